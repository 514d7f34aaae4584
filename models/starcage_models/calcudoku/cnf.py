"""Calcudoku as clauses: a table for a small cage, and a chain of running totals for a large one."""

from collections.abc import Sequence

from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.cnf import Choice, Decoder, Formula, digit_decoder
from starcage_models.core.errors import Unsupported

LONGEST_TABLE = 1000
WIDEST_CHAIN = 20_000

State = tuple[int, int]
"""The sum or product so far and, where it matters, the largest digit."""
Chain = list[dict[State, dict[int, State]]]
"""For each cell of a cage: from each state, the digits that can still reach the clue."""


def encode(puzzle: Calcudoku, formula: Formula) -> Decoder:
    choice = {cell: formula.choice(puzzle.domain) for cell in puzzle.cells}
    for line in (*puzzle.rows, *puzzle.columns):
        for digit in puzzle.domain:
            formula.exactly_one([choice[cell][digit] for cell in line])
    for cage in puzzle.cages:
        choices = [choice[cell] for cell in cage.cells]
        signs = cage.operator.value or ("+*-/" if len(choices) == 2 else "+*")
        chains = [chain for sign in signs if (chain := _chain(cage, sign, puzzle.size))[0]]
        if (rows := _rows(cage, chains)) is not None:
            formula.table(choices, rows)
        else:
            formula.add([_follow(chain, choices, formula) for chain in chains])
    return digit_decoder(list(choice.values()))


def _chain(cage: Cage, sign: str, size: int) -> Chain:
    target, adds, ranks = cage.target, sign in "+-", sign in "-/"
    ceiling = {"-": 2 * size, "/": size * size}.get(sign, target)

    def moves(total: int, largest: int) -> dict[int, State]:
        return {
            digit: (after, max(largest, digit) if ranks else 0)
            for digit in range(1, size + 1)
            if (after := total + digit if adds else total * digit) <= ceiling
            and (sign != "*" or target % after == 0)
        }

    def fits(total: int, largest: int) -> bool:
        if ranks:
            return 2 * largest - total == target if adds else largest**2 == total * target
        return total == target

    chain: Chain = []
    states = {(0 if adds else 1, 0)}
    for _ in cage.cells:
        if len(states) > WIDEST_CHAIN:
            raise Unsupported(f"the cage {cage.clue} is too large to write as clauses.")
        chain.append({state: moves(*state) for state in states})
        states = {after for digits in chain[-1].values() for after in digits.values()}
    states = {state for state in states if fits(*state)}
    for link in reversed(chain):
        for state, digits in list(link.items()):
            link[state] = {digit: after for digit, after in digits.items() if after in states}
            if not link[state]:
                del link[state]
        states = set(link)
    return chain


def _rows(cage: Cage, chains: list[Chain]) -> set[tuple[int, ...]] | None:
    """Every way to fill the cage without a repeat in a line, or None if there are too many."""
    rows: set[tuple[int, ...]] = set()
    for chain in chains:
        paths: list[tuple[tuple[int, ...], State]] = [((), state) for state in chain[0]]
        for place, ((row, column), link) in enumerate(zip(cage.cells, chain, strict=True)):
            seen = [i for i, (r, c) in enumerate(cage.cells[:place]) if r == row or c == column]
            paths = [
                ((*digits, digit), after)
                for digits, state in paths
                for taken in [[digits[i] for i in seen]]
                for digit, after in link[state].items()
                if digit not in taken
            ]
            if len(paths) > LONGEST_TABLE:
                return None
        rows.update(digits for digits, _ in paths)
    return rows


def _follow(chain: Chain, choices: Sequence[Choice], formula: Formula) -> int:
    """A literal that makes the choices take a path through the chain."""
    nodes = [dict(zip(link, formula.variables(len(link)), strict=True)) for link in chain]
    for link, choice, here, onward in zip(chain, choices, nodes, [*nodes[1:], {}], strict=True):
        for state, digits in link.items():
            formula.add([-here[state], *(choice[digit] for digit in digits)])
            if onward:
                formula.add([-here[state], *{onward[after] for after in digits.values()}])
                for digit, after in digits.items():
                    formula.add((-here[state], -choice[digit], onward[after]))
    (start,) = nodes[0].values()
    return start
