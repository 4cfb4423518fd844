"""Private. Scorebooks, players, matches and rounds."""

__all__: list[str] = []
