"""The largest input that starcage takes. Past these, it refuses at once."""

STARDOKU_SIZE = 64
STARS = 99
CALCUDOKU_SIZE = 25
CLUE_DIGITS = 300
WORD_LENGTH = 40
WORD_COUNT = 1000
SAMPLE_SIZE = 100_000
DIGIT = 999
"""Of a Calcudoku, either way from 0. So are the next two."""
WEIGHT = 10**9
TOTAL = 10**15
RULE_COUNT = 20_000
RULES_SIZE = 1_000_000
"""The cells of a puzzle's added rules and the values of its tables, all together."""
RULE_NAME = 80
