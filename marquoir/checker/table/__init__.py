"""The whole table on one screen: entering it, what is owed on it, and judging a move. Private."""
