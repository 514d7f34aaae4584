"""Files and pictures in, puzzles out; and writing the formats.

Split first, then read. `splitting` cuts the input into excerpts, one for each puzzle, by shape
alone: with `text` for grids and lists, and with `data` for JSON, YAML, markup and code. Each kind's
readers then see one excerpt, and must use all its blocks. `accounting` sees to it that every key
and line beside the board is obeyed, harmless, or an error. `entries` joins these.
"""

from starcage_reading.entries import (
    Entry,
    Unread,
    find_entries,
    parse_entry,
    read_entries,
    read_file,
)
from starcage_reading.notations import notes_on_no_solution, reading_options
from starcage_reading.options import Options
from starcage_reading.solutions import read_position, read_solution
from starcage_reading.sources import read_text
from starcage_reading.writing import write

__all__ = [
    "Entry",
    "Options",
    "Unread",
    "find_entries",
    "notes_on_no_solution",
    "parse_entry",
    "read_entries",
    "read_file",
    "read_position",
    "read_solution",
    "read_text",
    "reading_options",
    "write",
]
