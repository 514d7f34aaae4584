"""Stardoku as CP-SAT models."""

from collections.abc import Iterable
from itertools import pairwise

from ortools.sat.python import cp_model

from starcage_models.core.grid import Cell
from starcage_models.core.model import Model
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
    """The same rules, counted over pieces of 2×2 blocks, with the counts that they imply."""
    cp = cp_model.CpModel()
    pieces = Pieces(cp)
    star = {cell: pieces[(cell,)] for cell in puzzle.cells}
    stars = puzzle.stars
    for cell in puzzle.blocked:
        cp.add(star[cell] == 0)
    for cell, given in puzzle.givens.items():
        cp.add(star[cell] == given)
    for axis, lines in enumerate((puzzle.rows, puzzle.columns)):
        for line in lines:
            cp.add(pieces.count(line, axis, 0) == stars)
        for number, (a, b) in enumerate(pairwise(lines)):
            for lead in 0, 1:  # Two adjacent lines, with their blocks laid in both ways.
                head = pieces.count(a[:lead] + b[:lead], axis, number)
                cp.add(head + pieces.count(a[lead:] + b[lead:], axis, number) == 2 * stars)
        for region in puzzle.regions:
            for parity in 0, 1:
                cp.add(pieces.count(region, axis, parity) == stars)
        for cut in range(1, puzzle.size):
            regions, lost, gained = _split_at(puzzle, axis, cut)
            balance = pieces.count(gained, axis, cut) - pieces.count(lost, axis, cut)
            cp.add(balance == (cut - regions) * stars)
    return Model(puzzle, cp, star, _PARAMETERS)


def _split_at(puzzle: Stardoku, axis: int, cut: int) -> tuple[int, list[Cell], list[Cell]]:
    """The lines before the cut as a number of whole regions, less some cells, plus some others."""
    regions = 0
    lost: list[Cell] = []
    gained: list[Cell] = []
    for region in puzzle.regions:
        before = [cell for cell in region if cell[axis] < cut]
        if 2 * len(before) > len(region):
            regions += 1
            lost += [cell for cell in region if cell[axis] >= cut]
        else:
            gained += before
    return regions, lost, gained


class Pieces(dict[tuple[Cell, ...], cp_model.IntVar]):
    """For each part of a 2×2 block, whether it holds a star. It can't hold two."""

    def __init__(self, cp: cp_model.CpModel) -> None:
        self.cp = cp

    def __missing__(self, piece: tuple[Cell, ...]) -> cp_model.IntVar:
        total = self[piece] = self.cp.new_bool_var(f"star{piece[0]}" if len(piece) == 1 else "")
        for axis in 0, 1:
            one = tuple(cell for cell in piece if cell[axis] == piece[0][axis])
            other = tuple(cell for cell in piece if cell not in one)
            if other:
                self.cp.add_exactly_one(~total, self[one], self[other])
        return total

    def count(self, cells: Iterable[Cell], axis: int, parity: int) -> cp_model.LinearExpr:
        """The stars in these cells, swept in strips of two lines that start at this parity."""
        pieces: list[list[Cell]] = []
        last_strip, reach = None, 0
        for strip, place, cell in sorted(((c[axis] - parity) // 2, c[1 - axis], c) for c in cells):
            if strip != last_strip or place > reach:
                pieces.append([])
                last_strip, reach = strip, place + 1
            pieces[-1].append(cell)
        return cp_model.LinearExpr.sum([self[tuple(sorted(piece))] for piece in pieces])
