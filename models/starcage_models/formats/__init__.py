"""Reading puzzles as people have them: one tolerant layer before each kind's strict `formats`.

`sources` decodes bytes, `lines` cleans them, `splitting` finds where each puzzle starts,
`detection` picks its format, both by the lines' `shapes`, and `entries` joins these steps.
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
