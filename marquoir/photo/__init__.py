"""Reads a photo of the table."""
