"""Private. What every other package may use: languages, dates, JSON and the error that a user can mend."""
