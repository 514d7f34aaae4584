"""The Stardoku ladder on variants and with added rules, against a brute force."""

import re
from collections import Counter
from random import Random

import pytest

import starcage
from starcage import Stardoku, Sum, Table
from starcage_solvers import kernel
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import explaining
from starcage_solvers.stardoku.ladder.notes import StarNotes
from starcage_solvers.stardoku.ladder.rungs import first_rung, probes
from support.corpus import corpus
from support.ruled import ruled, solutions_of

SEEDS = range(60)
COUNTED = re.compile(r"(?i)\b(row|column|region) (\S+) (still needs|has) (\d+) stars?,")


def star_sets(board):
    return [{c for c, x in zip(board.cells, one, strict=True) if x} for one in solutions_of(board)]


def gaps(size, rows, columns):
    """Two stars in each line, with so many cells between them."""
    board = Stardoku(2, ["." * size] * size)
    for line, gap in zip(board.rows + board.columns, rows + columns, strict=True):
        if gap is not None:
            pairs = [(first, first + gap + 1) for first in range(size - gap - 1)]
            ways = [[int(place in pair) for place in range(size)] for pair in pairs]
            board = board.with_rules(Table(line, ways))
    return board


def check_counts(board, text, stars):
    for rule, label, verb, said in COUNTED.findall(text):
        unit = next(x for x in board.units if (x.rule, x.label) == (rule.lower(), label))
        has, wanted = len(stars.intersection(unit.cells)), getattr(board, f"{unit.rule}_stars")
        assert int(said) == (has if verb == "has" else wanted - has), text


def check_explanation(board, solutions, language="en"):
    told = starcage.explain(board, language=language)
    assert told.outcome == ("impossible", "solved", "ambiguous")[min(len(solutions), 2)]
    placed, removed = {cell for cell, star in board.givens.items() if star}, set()
    for step in told.steps:
        supposed = set(placed)
        for part in step.parts:
            check_counts(board, part.text, supposed)
            supposed |= {mark[:2] for mark in part.place}
        placed |= {mark[:2] for mark in step.place}
        removed |= {mark[:2] for mark in step.remove}
    if solutions:
        assert placed == set.intersection(*solutions)
        assert not removed & set.union(*solutions)
    return told


@pytest.mark.parametrize("seed", SEEDS)
def test_steps_settle_what_all_solutions_share(seed):
    board = ruled("stardoku", seed)
    told = check_explanation(board, star_sets(board), "nl" if seed % 4 == 0 else "en")
    if told.outcome == "solved":
        assert explaining.grade(board, Budget()) == told.grade


@pytest.mark.kernel
@pytest.mark.parametrize("seed", SEEDS[21:50])
def test_python_takes_the_steps_that_the_kernel_takes(seed, monkeypatch):
    board = ruled("stardoku", seed)
    if len(solutions_of(board)) > 20:  # Python takes long to find that no supposition fails.
        board = board._with_entries(dict.fromkeys(sorted(star_sets(board)[0])[::2], 1))
    compiled = starcage.explain(board), explaining.grade(board, Budget())
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert (starcage.explain(board), explaining.grade(board, Budget())) == compiled


def checked_findings(seed):
    """Also those that an easier one hides, on the way to a solution."""
    board, rng = ruled("stardoku", seed), Random(seed)
    notes, techniques = StarNotes(board, Budget()), Counter()
    solutions = [*map(notes.grid.pack, star_sets(board))]
    while solutions and notes.open:
        found = [*first_rung(notes)] or [x for probe in probes(notes, 4) for x in probe.ask(notes)]
        for finding in found:
            assert not finding.impossible
            assert all(x & (finding.place | finding.remove) == finding.place for x in solutions)
            techniques[finding.technique] += 1
        if found:
            notes.mark(found[0].place, found[0].remove)
        else:
            cell = notes.grid.pack([rng.choice(notes.grid.unpack(notes.open))])
            notes.mark(cell & solutions[0], cell)
            solutions = [x for x in solutions if x & cell == solutions[0] & cell]
    return techniques


def test_every_finding_holds_in_every_solution():
    seen = sum(map(checked_findings, SEEDS), Counter())
    assert seen.keys() >= {"added rule", "confinement", "squeeze", "last star", "band"}


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_a_hint_names_a_wrong_star_or_takes_a_true_step(seed):
    board = ruled("stardoku", seed)
    solutions = star_sets(board)
    for cell in Random(seed).choices(board.cells, k=3) if solutions else ():
        hint, left = starcage.hint(board, {cell: 1}), [x for x in solutions if cell in x]
        assert hint.mistakes == (() if left else (cell,))
        for stars in left if hint.step else ():
            assert all(mark[:2] in stars for mark in hint.step.place)
            assert not any(mark[:2] in stars for mark in hint.step.remove)


def test_full_lines_that_break_a_rule_or_use_a_blocked_cell_are_not_solved():
    stars = [(0, 1), (1, 3), (2, 0), (3, 2)]
    board = Stardoku(1, ["...."] * 4, givens=dict.fromkeys(stars, 1))
    assert starcage.explain(board).outcome == "solved"
    assert starcage.explain(board.with_rules(Sum([(0, 0)], 1))).outcome == "impossible"
    notes = StarNotes(Stardoku(1, [".#..", "....", "....", "...."]), Budget())
    notes.mark(notes.grid.pack(stars), 0)
    assert not notes.solved


def test_counts_that_do_not_add_up_are_the_first_step():
    (step,) = starcage.explain(Stardoku(1, ["....."] * 4, column_stars=1)).steps
    assert "4 stars for rows 1 to 4, but 5 for columns 1 to 5" in step.text


def test_a_supposition_tells_the_added_rules_that_it_uses():
    same = [Sum([(0, 0), (5, 5)], 0, weights=[1, -1], name="twins")]
    board = Stardoku(1, ["......"] * 6).with_rules(*same, Sum([(0, 0), (5, 5)], at_most=1))
    step = starcage.explain(board).steps[0]
    assert (step.technique, step.remove) == ("supposition", ((0, 0, 1),))
    assert "“twins”" in step.text
    assert "Rule 2" in step.text


def test_a_rule_that_wants_touching_stars_says_so():
    board = Stardoku(1, ["......"] * 6).with_rules(Sum([(0, 0), (1, 1)], 2))
    (step,) = starcage.explain(board).steps
    assert "r1c1 and r2c2, which would touch" in step.text


def test_published_gaps_are_explained():
    for record in corpus("gaps")[:20:4]:
        board = gaps(record["size"], record["rows"], record["columns"])
        check_explanation(
            board, [{(r, c) for r, c in board.cells if record["solution"][r][c] == "*"}]
        )
