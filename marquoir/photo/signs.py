"""What the networks take and give. The training code and the reader both keep to it."""

# What a corner may show, in the order of the reader's outputs. One more output means "not an index".
RANK_SIGNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "1", "V", "D", "R")
SUIT_SIGNS = ("S", "H", "D", "C")
FRENCH_SIGNS = {"1": "A", "V": "J", "D": "Q", "R": "K"}

# The finder describes the picture in square cells of this many pixels.
CELL = 8
# It gives an index's length as the logarithm of its ratio to this one.
USUAL_LENGTH = 28

# The reader sees an index upright, in a patch of this size, where the index is this many pixels long.
PATCH_WIDTH = 32
PATCH_HEIGHT = 48
LENGTH_IN_PATCH = 36
# It says how far off the patch was cut, multiplied by this.
CORRECTION_GAIN = 8
