"""The Calcudoku rule check."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import TYPE_CHECKING

from starcage_models.core.puzzle import Values, Violation

if TYPE_CHECKING:
    from starcage_models.calcudoku.puzzle import Calcudoku


def violations(puzzle: "Calcudoku", values: Values) -> Iterator[Violation]:
    size, digits = puzzle.size, bytes(puzzle.domain)
    lines = puzzle._split_rows(values) + [values[column::size] for column in range(size)]
    for number, line in enumerate(lines):
        if missing := digits.translate(None, line):
            unit = puzzle.units[number]
            yield Violation(unit.rule, unit.cells, f"{unit} lacks {_listed(missing)}")
    contents: list[list[int]] = [[] for _ in puzzle.cages]
    for number, digit in zip(puzzle.layout, values, strict=True):
        contents[number].append(digit)
    for number, cage in enumerate(puzzle.cages):
        held = contents[number]
        if not _MAKES[cage.operator](held, cage.target):
            unit = puzzle.units[len(lines) + number]
            message = f"{unit} holds {_listed(held)}, which is not {cage.clue}"
            yield Violation("cage", cage.cells, message)


def _makes_somehow(digits: Sequence[int], target: int) -> bool:
    signs = "*-/" if len(digits) == 2 else "*"
    return sum(digits) == target or any(_MAKES[sign](digits, target) for sign in signs)


_MAKES: dict[str, Callable[[Sequence[int], int], bool]] = {
    "+": lambda digits, target: sum(digits) == target,
    "*": lambda digits, target: prod(digits) == target,
    "-": lambda digits, target: 2 * max(digits) - sum(digits) == target,
    "/": lambda digits, target: prod(sorted(digits)[:-1]) * target == max(digits),
    "": _makes_somehow,
}


def _listed(digits: Sequence[int]) -> str:
    return ", ".join(map(str, digits))
