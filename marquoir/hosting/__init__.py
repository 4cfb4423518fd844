"""Private. What a host needs around the game: the welcome and privacy pages, being found, and tidying."""
