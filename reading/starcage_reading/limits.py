"""The most that one puzzle or picture may take. A collection of texts has no limit."""

from starcage_reading.patterns import pattern

LINE_LENGTH = 1_000_000
PUZZLE_LENGTH = 1_000_000  # Characters, over all its lines.
RULES_LENGTH = 25_000_000  # Of its added rules, which any that a puzzle takes fit in.
BOARD_LINES = 800  # The longest Calcudoku takes 25 rows and 625 clues.
DEPTH = 64  # Of nested data.
SETTINGS = 1000  # Keys or lines beside one board, besides its added rules.
VALUES = 1_000_000  # In one document, with YAML's aliases written out.

PICTURE_BYTES = 50_000_000
PIXELS = 110_000_000  # To decode them takes up to a gigabyte.
JPEG_PIXELS = 210_000_000  # It is decoded at a smaller scale.
PAGES = 300

_WITH_RULES = pattern(r'(?i)\s*(sum|different|table) |\{ ?"[^{\[]*?\\n(sum|different|table) ')


def line_length(line: str) -> int:
    """The limit for a line that starts so. A rule may be long, as may JSON with rules."""
    return RULES_LENGTH if _WITH_RULES.match(line, 0, LINE_LENGTH) else LINE_LENGTH


def is_too_long(line: str) -> bool:
    return len(line) > LINE_LENGTH and len(line) > line_length(line)
