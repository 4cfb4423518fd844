"""Build the pocket edition: a folder for any static host."""
