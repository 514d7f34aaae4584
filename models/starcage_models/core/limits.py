"""The largest input that starcage takes. Past these, it refuses at once."""

STARDOKU_SIZE = 64
STARS = 99
CALCUDOKU_SIZE = 16
CLUE_DIGITS = 300  # The product of a whole 16×16 board has 214 digits.
WORD_LENGTH = 40
WORD_COUNT = 1000
