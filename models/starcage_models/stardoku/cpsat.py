"""Stardoku as CP-SAT models."""

from ortools.sat.python import cp_model

from starcage_models.core.cp_formula import CpFormula
from starcage_models.core.model import LISTING, Model
from starcage_models.stardoku.cnf import encode_tuned
from starcage_models.stardoku.puzzle import Stardoku


def textbook_model(puzzle: Stardoku) -> Model:
    """The rules, as they are stated."""
    cp = cp_model.CpModel()
    star = {cell: cp.new_bool_var(f"star{cell}") for cell in puzzle.cells}
    stars = puzzle.stars
    for unit in puzzle.units:
        cp.add(sum(star[cell] for cell in unit.cells) == stars)
    for a, b in puzzle.touching_pairs:
        cp.add(star[a] + star[b] <= 1)
    for cell in puzzle.blocked:
        cp.add(star[cell] == 0)
    for cell, given in puzzle.givens.items():
        cp.add(star[cell] == given)
    return Model(puzzle, cp, star)


def tuned_model(puzzle: Stardoku) -> Model:
    """The tuned formula: the same rules counted over pieces, with the counts that they imply."""
    encode_tuned(puzzle, formula := CpFormula())
    star = {c: formula.boolean(n).with_name(f"star{c}") for n, c in enumerate(puzzle.cells, 1)}
    return Model(puzzle, formula.cp, star, LISTING)
