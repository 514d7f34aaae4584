"""From constraints to the stages of a sweep: what is settled at once, and the best order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from math import log2

from starcage_models.core.automata import Constraint
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.rules import Rule
from starcage_models.core.transitions import Compiler, Domain, Impossible, Tick, state_count
from starcage_solvers.counting.moves import Checks
from starcage_solvers.counting.stages import MOST_MOVES, Stage, make_stages

Lines = list[list[int]]
"""All cells in the order of filling, in the groups that a stage should take together."""

TOO_BROAD = 2**8
"""An order with so many times the breadth of another is not worth trying."""


def plan(puzzle: Puzzle, tick: Tick, most_moves: int = MOST_MOVES) -> list[Stage]:
    return next(plans(puzzle, tick, most_moves))


def plans(puzzle: Puzzle, tick: Tick, most_moves: int = MOST_MOVES) -> Iterator[list[Stage]]:
    """From each side of the board that is worth trying, the likeliest first."""

    def stated(rules: Iterable[Rule]) -> list[Constraint]:
        # A region that is also a line is one constraint.
        return list(dict.fromkeys(x for rule in rules for x in rule._constraints(puzzle)))

    domains: list[Domain] = [tuple(puzzle.domain)] * len(puzzle.cells)
    compiler = Compiler(tick)
    try:
        ties = _narrow(stated(puzzle._all_rules()), domains, compiler)
        constraints = [constraint for constraint in ties if ties[constraint]]
        implied = stated(puzzle._implied_rules())
        pieces = _pieces(len(domains), ties.values())
        breadths = {}
        for line_of in zip(*puzzle.cells, strict=True):
            lines = _lines(pieces, line_of, domains)
            breadths[line_of] = _breadth(lines, _checks(lines, constraints, domains, compiler))
        for line_of in sorted(breadths, key=breadths.__getitem__):
            if breadths[line_of] >= TOO_BROAD * min(breadths.values()):
                return
            useful = constraints + [x for x in implied if _crosses(x, line_of, breadths)]
            for side in line_of, [-line for line in line_of]:
                lines = _lines(pieces, side, domains)
                checks = _checks(lines, useful, domains, compiler)
                yield make_stages(lines, checks, domains, tick, most_moves)
    except Impossible:
        yield [Stage(moves=0, words=1, fields=[])]


def _narrow(
    constraints: list[Constraint], domains: list[Domain], compiler: Compiler
) -> dict[Constraint, list[int]]:
    """Strike the values that a constraint forbids. Returns the cells that each one still ties."""
    constraints_at = defaultdict(list)
    for constraint in constraints:
        for cell in constraint.cells:
            constraints_at[cell].append(constraint)
    ties: dict[Constraint, list[int]] = {}
    waiting = dict.fromkeys(constraints)
    while waiting:
        del waiting[constraint := next(iter(waiting))]
        transitions = compiler.transitions(constraint, domains)
        ties[constraint] = []
        for cell, effects in zip(constraint.cells, transitions, strict=True):
            if len(set(effects.values())) > 1:
                ties[constraint].append(cell)
            if len(effects) < len(domains[cell]):
                domains[cell] = tuple(effects)
                waiting.update(dict.fromkeys(constraints_at[cell]))
    return ties


def _pieces(cell_count: int, ties: Iterable[list[int]]) -> list[int]:
    """For each cell, the first cell that it is tied to, however indirectly."""
    leader = list(range(cell_count))

    def first(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for cells in ties:
        firsts = sorted({first(cell) for cell in cells})
        for cell in firsts:
            leader[cell] = firsts[0]
    return [first(cell) for cell in range(cell_count)]


def _lines(pieces: list[int], line_of: Sequence[int], domains: Sequence[Domain]) -> Lines:
    """The settled cells, and then each independent piece of the board, line by line."""

    def place(cell: int) -> tuple[int, ...]:
        return (pieces[cell], line_of[cell]) if len(domains[cell]) > 1 else ()

    return [list(line) for _, line in groupby(sorted(range(len(domains)), key=place), place)]


def _crosses(implied: Constraint, line_of: Sequence[int], axes: Iterable[Sequence[int]]) -> bool:
    """An implied rule only drops states early. One that runs along the lines hardly does."""

    def span(axis: Sequence[int]) -> int:
        return len({axis[cell] for cell in implied.cells})

    return span(line_of) == max(map(span, axes))


def _checks(
    lines: Lines, constraints: list[Constraint], domains: Sequence[Domain], compiler: Compiler
) -> Checks:
    turn = {cell: turn for turn, cell in enumerate(cell for line in lines for cell in line)}
    checks = []
    for constraint in constraints:
        constraint = constraint.in_order(turn.__getitem__)
        transitions = compiler.transitions(constraint, domains)
        checks.append(dict(zip(constraint.cells, transitions, strict=True)))
    return checks


def _breadth(lines: Lines, checks: Checks) -> int:
    """The number of states between all lines, if the constraints were independent."""
    line_of = {cell: number for number, line in enumerate(lines) for cell in line}
    changes = [0.0] * len(lines)
    for check in checks:
        for earlier, (cell, effects) in zip(check, [*check.items()][1:], strict=False):
            bits = log2(state_count(effects))
            changes[line_of[earlier]] += bits
            changes[line_of[cell]] -= bits
    return sum(1 << max(0, round(bits)) for bits in accumulate(changes))
