"""A puzzle as a CP-SAT model in which each unit's rule can be switched off."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from starcage_models.core.model import Model
from starcage_models.core.puzzle import Unit

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

LEAN = {
    "linearization_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
    "num_workers": 1,  # Workers race, and a conflict should be the same each time.
}
"""Shrinking a conflict takes dozens of small solves, which preparation would only slow down."""


@dataclass(frozen=True)
class Relaxed(Model):
    holds: Mapping[Unit, "IntVar"] = field(default_factory=dict)
    """A unit's rule applies only while its literal is true."""
