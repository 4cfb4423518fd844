"""Reads a score sheet as a person would: file → grid → layout → lines → matches. `reader` runs the steps."""
