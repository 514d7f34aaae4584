"""Reading puzzles as people have them: one tolerant layer before each kind's `formats`.

`sources` decodes bytes, and `lines` cleans them. `splitting` cuts the input at the puzzles that are
known by their look, such as links. Of the rest, `documents` takes JSON, YAML and code, `boards` the
lines that some format reads whole, and `leftovers` judges what remains. `entries` joins these.
"""

from starcage_models.formats.entries import (
    Entry,
    Unread,
    find_entries,
    parse_entry,
    read_entries,
    read_file,
)
from starcage_models.formats.format import Options
from starcage_models.formats.solutions import read_position, read_solution
from starcage_models.formats.sources import read_text
from starcage_models.formats.writing import write

__all__ = [
    "Entry",
    "Options",
    "Unread",
    "find_entries",
    "parse_entry",
    "read_entries",
    "read_file",
    "read_position",
    "read_solution",
    "read_text",
    "write",
]
