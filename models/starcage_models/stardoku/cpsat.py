"""Stardoku as CP-SAT models."""

from ortools.sat.python import cp_model

from starcage_models.core.cp_formula import CpFormula
from starcage_models.core.model import Model
from starcage_models.stardoku.cnf import encode_tuned
from starcage_models.stardoku.puzzle import Stardoku

# The model already holds what these passes would look for, so they only cost time.
_PARAMETERS = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
    "enumerate_all_solutions": True,
}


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
    star = {
        cell: x.with_name(f"star{cell}")
        for cell, x in zip(puzzle.cells, formula.booleans, strict=False)
    }
    return Model(puzzle, formula.cp, star, _PARAMETERS)
