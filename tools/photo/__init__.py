"""Draws cards, trains the two networks that read them, and measures the result."""
