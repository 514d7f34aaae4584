"""Stardoku as CP-SAT models."""

from ortools.sat.python import cp_model

from starcage.models.model import Model
from starcage.models.stardoku.puzzle import Stardoku


def textbook_model(puzzle: Stardoku) -> Model:
    """The rules, as they are stated."""
    cp = cp_model.CpModel()
    star = {cell: cp.new_bool_var(f"star{cell}") for cell in puzzle.cells}
    stars = min(puzzle.stars, puzzle.size + 1)  # As impossible as any more, and fits 64 bits.
    for unit in puzzle.units:
        cp.add(sum(star[cell] for cell in unit.cells) == stars)
    for a, b in puzzle.touching_pairs:
        cp.add(star[a] + star[b] <= 1)
    for cell in puzzle.blocked:
        cp.add(star[cell] == 0)
    return Model(puzzle, cp, star)


def tuned_model(puzzle: Stardoku) -> Model:
    model = textbook_model(puzzle)
    return Model(puzzle, model.cp, model.variables, {"linearization_level": 0})
