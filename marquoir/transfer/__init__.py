"""Scores in and out: JSON, CSV and BG Stats. docs/formats.md describes them."""
