"""Private. Practice: ten moves to call or to let pass."""
