"""Which clue of an impossible Calcudoku was copied wrongly, and what it may have been."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from operator import ne

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core import limits
from starcage_solvers.calcudoku.clues import is_killer, targets
from starcage_solvers.diagnosis.repairing import Suspect
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.listing import some_solutions

LISTED = 200
"""Solutions without a cage's clue. If there are more, its other clues are tried one by one."""
LIKELY = 2
"""The farthest from its clue that a slip of the pen is."""


def suspects(puzzle: Calcudoku, budget: Budget) -> list[Suspect]:
    clues: dict[Cage, list[str]] = {}
    for old, new in slips(puzzle, budget):
        clues.setdefault(old, []).append(new.clue)
    return [Suspect(cage.cells, tuple(found)) for cage, found in clues.items()]


def slips(puzzle: Calcudoku, budget: Budget) -> list[tuple[Cage, Cage]]:
    """Each cage with each clue for it that gives a solution, the likeliest first.

    Of equally likely slips, those come first that leave one solution, as a printed puzzle has.
    """
    found = [(old, new) for old in puzzle.cages for new in _other_clues(puzzle, old, budget)]

    def rank(slip: tuple[Cage, Cage]) -> tuple[bool, bool, int]:
        far = _distance(*slip)
        return far > LIKELY, len(some_solutions(puzzle._with_clue(slip[1]), budget, 2)) > 1, far

    return sorted(found, key=rank)


def _other_clues(puzzle: Calcudoku, cage: Cage, budget: Budget) -> list[Cage]:
    solutions = some_solutions(puzzle._without_clue(cage), budget, LISTED)
    found: dict[Cage, None] = {}
    operators = [Operator.ADD] if is_killer(puzzle) else _operators(cage)
    for one in solutions:
        budget.check()  # A large cage makes many towers.
        found |= dict.fromkeys(_clued(cage, operators, [one[cell] for cell in cage.cells]))
    if len(solutions) == LISTED:
        near = {*_near(cage, operators, puzzle.domain)}
        for new in sorted(near - found.keys(), key=lambda x: x.clue):
            if some_solutions(puzzle._with_clue(new), budget, 1):
                found[new] = None
    return list(found)


def _operators(cage: Cage) -> Sequence[Operator]:
    if cage.operator is Operator.HIDDEN:
        return hideable(len(cage.cells))
    return sorted({cage.operator, *hideable(2)} - {Operator.NO_CLUE})


def _written(cage: Cage, operator: Operator, target: int) -> Cage:
    """A hidden operator stays hidden."""
    return Cage(cage.cells, cage.operator and operator, target, cage.label)


def _clued(cage: Cage, operators: Sequence[Operator], digits: Sequence[int]) -> Iterator[Cage]:
    """The cage under each clue that these digits make."""
    for operator in operators:
        for target in targets(operator, digits):
            yield _written(cage, operator, target)


def _near(cage: Cage, operators: Sequence[Operator], digits: Sequence[int]) -> Iterator[Cage]:
    """The clues that are a slip away, and for a small cage all that it can have."""
    text = str(abs(cage.target))
    signs = (1, -1) if digits[0] < 0 or cage.target < 0 else (1,)
    spellings = {text[:at] + text[at : at + 2][::-1] + text[at + 2 :] for at in range(len(text))}
    for at, width, digit in product(range(len(text) + 1), (0, 1), ["", *"0123456789"]):
        spellings.add(text[:at] + digit + text[at + width :])
    spellings |= {str(abs(cage.target + 1)), str(abs(cage.target - 1))}
    for spelling in (x for x in spellings if 0 < len(x) <= limits.CLUE_DIGITS):
        yield from (_written(cage, cage.operator, sign * int(spelling)) for sign in signs)
    yield from (_written(cage, operator, cage.target) for operator in operators)
    if len(cage.cells) < 4:
        for filling in combinations_with_replacement(digits, len(cage.cells)):
            yield from _clued(cage, operators, filling)


def _distance(old: Cage, new: Cage) -> int:
    """1 for one off, another operator or sign, or swapped digits; 2 for one digit; then more."""
    written, meant = str(old.target), str(new.target)
    if old.operator != new.operator:
        return 1 if written == meant else 4
    is_one_off = abs(old.target - new.target) == 1
    if is_one_off or old.target == -new.target or sorted(written) == sorted(meant):
        return 1
    is_one_digit = len(written) == len(meant) and sum(map(ne, written, meant)) == 1
    shorter, longer = sorted((written, meant), key=len)
    is_dropped = any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))
    return 2 if is_one_digit or is_dropped else 3
