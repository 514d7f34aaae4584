"""The ways in which the Python backtrackers can be varied, for benchmarks."""

from typing import Literal, get_args

from starcage.models.errors import PuzzleError

Branching = Literal["fewest", "first"]
"""Branch where the choices are fewest, or in reading order."""

Propagation = Literal["full", "basic"]


def check_variant(branching: str = "fewest", propagation: str = "full") -> None:
    for name, value, known in (
        ("branching", branching, get_args(Branching)),
        ("propagation", propagation, get_args(Propagation)),
    ):
        if value not in known:
            raise PuzzleError(f"{name} is {' or '.join(known)}, not {value!r}.")
