"""The most that one puzzle or picture may take. A collection of texts has no limit."""

LINE_LENGTH = 1_000_000
PUZZLE_LENGTH = 1_000_000  # Characters, over all its lines.
BOARD_LINES = 800  # The longest Calcudoku takes 25 rows and 625 clues.
DEPTH = 64  # Of nested data.
SETTINGS = 1000  # Keys or lines beside one board.
VALUES = 1_000_000  # In one document, with YAML's aliases written out.

PICTURE_BYTES = 50_000_000
PIXELS = 64_000_000
PAGES = 300
