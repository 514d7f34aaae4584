"""A puzzle as a CP-SAT model in which each unit's rule can be switched off."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from starcage_models.core.model import LEAN, Model
from starcage_models.core.puzzle import Unit

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

REPEATABLE = LEAN | {"num_workers": 1}
"""Workers race, and a conflict should be the same each time."""


@dataclass(frozen=True)
class Relaxed(Model):
    holds: Mapping[Unit, "IntVar"] = field(default_factory=dict)
    """A unit's rule applies only while its literal is true."""
