"""The largest input that starcage takes. Past these, it refuses at once."""

STARDOKU_SIZE = 64
STARS = 99
CALCUDOKU_SIZE = 25
CLUE_DIGITS = 300
WORD_LENGTH = 40
WORD_COUNT = 1000
SAMPLE_SIZE = 100_000
