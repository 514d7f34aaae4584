"""One suite for every translation of every type of rule, against brute force and the rule check.

The engines' suite has the built-in kinds in CP-SAT, and that of the exports has real solvers.
"""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.formula import CNF
from pysat.solvers import Glucose4

import starcage
from starcage import Solution
from starcage_models.core.cpsat import relax
from starcage_models.core.rules import Different, Sum
from starcage_solvers import kernel
from starcage_solvers.counting import sweeps
from starcage_solvers.engines import backtrack, cpsat, native, rule_search
from starcage_solvers.engines.budget import Budget
from support import ruled
from support.puzzles import STRATEGIES, brute_force, shadings, stages_of
from support.shading import Odd, Shading

pytestmark = pytest.mark.usefixtures("with_shading")

PUZZLES = {name: STRATEGIES[name] for name in ("givens", "variants", "words")} | {
    "shading": shadings()
}
BOARDS = [name for name in PUZZLES if name != "words"]


def by_rules(puzzle, budget):
    return rule_search.solutions(puzzle, budget, backtrack.USUAL)


def cell_variables(puzzle, text):
    """For each cell, each value's literal, by the documented numbering alone."""
    if letters := dict(x[::-1] for x in re.findall(r"Variable (\d+) \+ d is true if (\w)", text)):
        return [{d: int(letters[x]) + d for d in range(10)} for x in "".join(puzzle.words)]
    places, values = range(len(puzzle.cells)), puzzle.domain
    if "if that cell has the digit" in text:
        return [{v: at * len(values) + k + 1 for k, v in enumerate(values)} for at in places]
    return [{1: at + 1, 0: -at - 1} for at in places]


def by_clauses(puzzle, encoding="plain"):
    text = starcage.export(puzzle, "cnf", encoding=encoding)
    cells = cell_variables(puzzle, text)
    with Glucose4(CNF(from_string=text)) as solver:
        while solver.solve():
            true = {x for x in solver.get_model() if x > 0}
            chosen = [(v, x) for c in cells for v, x in c.items() if (abs(x) in true) == (x > 0)]
            yield puzzle._packed(value for value, _ in chosen)
            solver.add_clause([-literal for _, literal in chosen])


def counted(puzzle):
    *_, (count, is_exact) = sweeps.bounds(stages_of(puzzle), Budget(), lambda: None)
    assert is_exact
    return count


@pytest.mark.parametrize("encoding", ["plain", "tuned"])
@pytest.mark.parametrize("kind", PUZZLES)
@given(data=st.data())
def test_the_clauses_have_just_the_solutions(kind, encoding, data):
    puzzle = data.draw(PUZZLES[kind])
    assert sorted(by_clauses(puzzle, encoding)) == brute_force(puzzle)


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku"])
@given(data=st.data())
def test_variants_and_added_rules_mean_the_same_in_clauses_and_in_a_count(kind, data):
    puzzle = data.draw(ruled.ruled_puzzles(kind))
    expected = ruled.solutions_of(puzzle)
    assert counted(puzzle) == len(expected)
    for encoding in "plain", "tuned":
        assert sorted(map(tuple, by_clauses(puzzle, encoding))) == expected


@pytest.mark.parametrize("kind", BOARDS)
@settings(max_examples=20)
@given(data=st.data())
def test_the_automata_accept_just_the_solutions(kind, data):
    puzzle = data.draw(PUZZLES[kind])
    assert sorted(by_rules(puzzle, Budget())) == brute_force(puzzle)


@pytest.mark.parametrize("kind", BOARDS)
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_a_relaxed_model_has_just_the_rules_that_hold(kind, data, rng):
    """A filling near a solution fits, unless the check finds fault with a unit that is kept."""
    puzzle = data.draw(PUZZLES[kind])
    anything = bytes(rng.choices(puzzle.domain, k=len(puzzle.cells)))
    values = bytearray(rng.choice(brute_force(puzzle) or [anything]))
    for place in rng.choices(range(len(values)), k=2):
        values[place] = rng.choice(puzzle.domain)
    broken = {(x.rule, x.cells) for x in Solution(puzzle, bytes(values)).violations()}
    wrong = [unit for unit in puzzle._conditions if (unit.rule, unit.cells) in broken]
    right = [unit for unit in puzzle._conditions if unit not in wrong]
    model, holds = relax(puzzle, puzzle._conditions)
    for cell, value in zip(puzzle.cells, values, strict=True):
        model.cp.add(model.variables[cell] == value)

    def fits(units):
        cp = model.cp.clone()
        cp.add_assumptions(holds[unit] for unit in units)
        return cpsat.satisfy(cp, Budget(), model.parameters)[0]

    assert fits(right) == {rule for rule, _ in broken}.isdisjoint({"touching", "blocked"})
    assert not any(fits([unit]) for unit in wrong)


class Ruled(Shading):
    """A 2×2 board with any values and any rules, which has no check of its own."""

    def __init__(self, domain, rules):
        super().__init__("AB/CD")
        vars(self).update(domain=domain, _own_rules=lambda: rules, _violations=lambda _: [])


@st.composite
def rules_and_tests(draw):
    cells = tuple(draw(st.permutations([*product((0, 1), repeat=2)])))
    plus, rest = cells[: (cut := draw(st.integers(1, 4)))], cells[cut:]
    minus, low = rest[: draw(st.integers(0, 2))], draw(st.integers(-1, 3))
    high = low + draw(st.integers(0, 2))

    terms = {"cells": plus + minus, "weights": [1] * len(plus) + [-1] * len(minus)}

    def total(solution):
        return sum(solution[x] for x in plus) - sum(solution[x] for x in minus)

    return draw(
        st.sampled_from(
            [
                (Sum(**terms, at_least=low, at_most=high), lambda x: low <= total(x) <= high),
                (Sum(**terms, exactly=low), lambda solution: total(solution) == low),
                (Different(plus), lambda solution: len({solution[x] for x in plus}) == cut),
            ]
        )
    )


@settings(max_examples=80)
@given(
    domain=st.sampled_from([range(2), range(3), range(1, 3), range(1, 5)]),
    drawn=st.lists(rules_and_tests(), min_size=1, max_size=3),
)
def test_the_general_rules_mean_the_same_in_every_translation(domain, drawn):
    puzzle = Ruled(domain, [rule for rule, _ in drawn])
    fillings = (Solution(puzzle, bytes(values)) for values in product(domain, repeat=4))
    expected = [one.values for one in fillings if all(test(one) for _, test in drawn)]
    in_kernel = [native.solutions] * kernel.AVAILABLE
    for engine in cpsat.textbook, cpsat.tuned, by_rules, *in_kernel:
        assert sorted(engine(puzzle, Budget())) == expected
    assert sorted(by_clauses(puzzle)) == expected
    assert counted(puzzle) == len(expected)


@pytest.mark.parametrize("engine", ["auto", "cpsat", "cpsat-textbook"])
@settings(max_examples=10)
@given(puzzle=shadings())
def test_a_new_type_of_rule_needs_only_an_automaton(engine, puzzle):
    assert any(isinstance(rule, Odd) for rule in puzzle.rules)
    assert sorted(one.values for one in starcage.solutions(puzzle, engine)) == brute_force(puzzle)
    assert counted(puzzle) == len(brute_force(puzzle))
