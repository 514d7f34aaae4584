"""A puzzle as a CP-SAT model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar


@dataclass(frozen=True)
class Model:
    """Add constraints to `cp`, and then solve or count the model as you would a puzzle.

    Every helper variable of a built-in model is fixed by the cells' values. Otherwise, listing
    would give a solution once for each way to set them.
    """

    puzzle: Puzzle
    cp: "CpModel"
    variables: Mapping[Cell, "IntVar"]
    """The value of each of the puzzle's cells."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """The CP-SAT settings that suit this model."""
    _built_with: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        vars(self).update(_built_with=len(self.cp.proto.variables))

    @property
    def _has_added_variables(self) -> bool:
        return len(self.cp.proto.variables) > self._built_with
