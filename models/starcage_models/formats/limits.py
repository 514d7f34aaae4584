"""The most text that one puzzle may take. A collection has no limit."""

LINE_LENGTH = 1_000_000
PUZZLE_LENGTH = 1_000_000  # Characters, over all its lines.
BOARD_LINES = 400  # The longest Calcudoku takes 16 rows and 256 clues.
TITLE_LINES = 30
JSON_DEPTH = 64

LONG_LINE = f"this line is past the limit of {LINE_LENGTH:,} characters."
