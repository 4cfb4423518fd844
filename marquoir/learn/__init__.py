"""Learning by playing: a lesson, then a whole round against the phone. Private."""
