"""From a board's rules to the steps of a sweep: what is settled at once, and the best order."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from math import log2

from starcage.models.kinds import part
from starcage.models.puzzle import Board
from starcage.solvers.merging.rules import Compiler, Domain, Impossible, Rule, Tick, state_count
from starcage.solvers.merging.steps import Checks, Step, make_steps

Lines = list[list[int]]
"""All cells in the order of filling, in the groups that a step should take together."""


def plan(puzzle: Board, tick: Tick) -> list[Step]:
    # A region that is also a line is one rule.
    given: list[Rule] = list(dict.fromkeys(part("solvers", puzzle.kind, "merge").rules(puzzle)))
    domains: list[Domain] = [tuple(puzzle.domain)] * puzzle.size**2
    compiler = Compiler(tick)
    try:
        ties = _narrow([rule for rule in given if not rule.implied], domains, compiler)
        rules = [rule for rule in ties if ties[rule]]
        pieces = _pieces(len(domains), ties.values())
        orders = [_lines(pieces, line_of, domains) for line_of in zip(*puzzle.cells, strict=True)]
        lines = min(orders, key=lambda o: _breadth(o, _checks(o, rules, domains, compiler)))
        rules += [rule for rule in given if rule.implied]
        checks = _checks(lines, rules, domains, compiler)
    except Impossible:
        return [Step(moves=0, words=1, fields=[])]
    return list(make_steps(lines, checks, domains, tick))


def _narrow(rules: list[Rule], domains: list[Domain], compiler: Compiler) -> dict[Rule, list[int]]:
    """Strike the values that some rule forbids. Returns the cells that each rule still ties."""
    rules_at = defaultdict(list)
    for rule in rules:
        for cell in rule.cells:
            rules_at[cell].append(rule)
    ties: dict[Rule, list[int]] = {}
    waiting = dict.fromkeys(rules)
    while waiting:
        del waiting[rule := next(iter(waiting))]
        automaton = compiler.automaton(rule, domains)
        ties[rule] = []
        for cell, effects in zip(rule.cells, automaton, strict=True):
            if len(set(effects.values())) > 1:
                ties[rule].append(cell)
            if len(effects) < len(domains[cell]):
                domains[cell] = tuple(effects)
                waiting.update(dict.fromkeys(rules_at[cell]))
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


def _checks(
    lines: Lines, rules: list[Rule], domains: Sequence[Domain], compiler: Compiler
) -> Checks:
    turn = {cell: turn for turn, cell in enumerate(cell for line in lines for cell in line)}
    checks = []
    for rule in rules:
        cells = tuple(sorted(rule.cells, key=turn.__getitem__))
        automaton = compiler.automaton(rule._replace(cells=cells), domains)
        checks.append(dict(zip(cells, automaton, strict=True)))
    return checks


def _breadth(lines: Lines, checks: Checks) -> int:
    """The number of states between all lines, if the rules were independent."""
    line_of = {cell: number for number, line in enumerate(lines) for cell in line}
    changes = [0.0] * len(lines)
    for check in checks:
        for earlier, (cell, effects) in zip(check, [*check.items()][1:], strict=False):
            bits = log2(state_count(effects))
            changes[line_of[earlier]] += bits
            changes[line_of[cell]] -= bits
    return sum(1 << max(0, round(bits)) for bits in accumulate(changes))
