"""Reading puzzles as people have them: one tolerant layer before each kind's strict `formats`.

`sources` decodes bytes, `lines` cleans them, `splitting` finds where each puzzle starts,
`detection` picks its format, both by the lines' `shapes`, and `entries` joins these steps.
"""

from starcage.models.reading.entries import (
    Entry,
    Unread,
    find_entries,
    parse_entry,
    read_entries,
    read_file,
)
from starcage.models.reading.format import Options
from starcage.models.reading.solutions import read_position, read_solution
from starcage.models.reading.sources import read_text
from starcage.models.reading.writing import write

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
