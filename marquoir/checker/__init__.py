"""Check a move, and practice: questions, explanations, pages and API. Private."""
