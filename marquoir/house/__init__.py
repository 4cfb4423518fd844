"""The reader's house rules: where they are kept, what they are called, and their page. Private."""
