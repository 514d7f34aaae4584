"""What a search tells its budget's `trace`: one `Step` for each node of its tree.

Cells go by their places in reading order, and values by their ranks in the puzzle's domain.
`kernel/common/steps.hpp` is the kernel's side.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

Origin = Literal["start", "guess", "refuted", "learned", "restart", "implied"]
"""Why a step was taken. `refuted` is the other branch of a guess, `learned` is forced by a new
clause, and `implied` only applies more rules."""

Reason = Literal["rule", "region", "band", "cut", "touching", "cell", "row", "clash", "learned"]
"""What failed:

rule      a rule of the puzzle on just these cells
region    the region that holds these cells
band      two adjacent lines, taken together
cut       what a run of lines implies for the cells that stick in or out
touching  two of these cells would have stars that touch
cell      a cell has no value left, or would need two
row       no way to fill this line is left
clash     the facts contradict one another, as when two stars would touch
learned   the facts were ruled out earlier in the search
"""


class Fact(NamedTuple):
    """The cells have these values; or, unless it `holds`, they don't all have them."""

    places: Sequence[int]
    ranks: Sequence[int]
    holds: bool = True
    least: int = 0
    """In place of ranks: the cells are a rectangle, with so many stars or more."""


class Failure(NamedTuple):
    reason: Reason
    places: Sequence[int]
    facts: Sequence[Fact] = ()
    """For `clash` and `learned`."""


class Step(NamedTuple):
    """A guess hangs from the latest step one level up, and any other from the latest of its level.

    A solution belongs to the latest step before the engine yields it.
    """

    level: int
    """How many guesses are in force."""
    origin: Origin
    decision: Fact | None
    candidates: Sequence[int]
    """After propagation, a mask for each cell: bit 0 if it can still take the lowest value."""
    failure: Failure | None = None


Trace = Callable[[Step], None]
"""It may raise `LimitReached`, to end the search."""
