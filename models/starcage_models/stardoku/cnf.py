"""Stardoku as clauses: a sequential counter for each unit, and a clause for each touching pair."""

from starcage_models.core.board import BLOCKED
from starcage_models.core.cnf import Decoder, Formula
from starcage_models.core.puzzle import Values
from starcage_models.stardoku.puzzle import Stardoku


def encode(puzzle: Stardoku, formula: Formula) -> Decoder:
    size = puzzle.size
    stars = formula.variables(size * size)
    rows = [stars[start : start + size] for start in range(0, len(stars), size)]
    columns = [stars[start::size] for start in range(size)]
    regions: list[list[int]] = [[] for _ in range(size)]
    for star, region in zip(stars, puzzle.layout, strict=True):
        if region == BLOCKED:
            formula.add([-star])
        else:
            regions[region].append(star)
    for (row_number, column), given in puzzle.givens.items():
        formula.add([rows[row_number][column] * (1 if given else -1)])
    for unit in (*rows, *columns, *regions):
        formula.exactly(puzzle.stars, unit)
    for row, below in zip(rows, [*rows[1:], range(0)], strict=True):
        for neighbours in (row, row[1:]), (row, below), (row, below[1:]), (row[1:], below):
            for a, b in zip(*neighbours, strict=False):
                formula.add((-a, -b))

    def decode(model: list[int]) -> tuple[Values, list[int]]:
        cells = model[: len(stars)]
        return bytes([cell > 0 for cell in cells]), [cell for cell in cells if cell > 0]

    return decode
