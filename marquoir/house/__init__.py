"""A table's house rules and customs: which are in force, how they are kept, and their page. Private."""
