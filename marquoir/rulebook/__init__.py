"""The illustrated rules. The prose is in `text/`, one file a language. Private."""
