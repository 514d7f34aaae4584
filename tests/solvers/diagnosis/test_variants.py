"""Diagnoses of variants and added rules, against brute force."""

from collections import Counter
from itertools import permutations, product
from math import isqrt

import pytest
from ortools.sat.python import cp_model

import starcage
from starcage import Cage, Calcudoku, PuzzleError, Stardoku, Sum, Words
from support.ruled import clues_of, keeps, ruled, solutions_of


def sentence_can_hold(puzzle, units, rules):
    words = [unit.label for unit in units if unit.rule == "word"]
    spelled = "".join(puzzle.words)
    for digits in permutations("0123456789", len(puzzle.letters)):
        table = str.maketrans(puzzle.letters, "".join(digits))
        if all(str(isqrt(int(n)) ** 2) == n for n in (word.translate(table) for word in words)):
            value_of = dict(zip(puzzle.cells, map(int, spelled.translate(table)), strict=True))
            if all(keeps(rule, value_of) for rule in rules):
                return True
    return False


def board_can_hold(puzzle, units, rules):
    """By a model of the test's own: without its lines, a board has too many fillings to list."""
    model, domain = cp_model.CpModel(), cp_model.Domain.from_values(puzzle.domain)
    value = {cell: model.new_int_var_from_domain(domain, "") for cell in puzzle.cells}

    def allow(cells, test):
        rows = [*filter(test, product(puzzle.domain, repeat=len(cells)))]
        model.add_allowed_assignments([value[cell] for cell in cells], rows)

    for rule in rules:
        allow(rule.cells, lambda row, x=rule: keeps(x, dict(zip(x.cells, row, strict=True))))
    if puzzle.kind == "stardoku":
        for a, b in [*puzzle.touching_pairs, *((cell, cell) for cell in puzzle.blocked)]:
            model.add(value[a] + value[b] <= 1)
    for unit in units:
        held = [value[cell] for cell in unit.cells]
        if unit.rule == "given":
            model.add(held[0] == puzzle.givens[unit.cells[0]])
        elif unit.rule != "rule" and puzzle.kind == "stardoku":
            model.add(sum(held) == getattr(puzzle, f"{unit.rule}_stars"))
        elif unit.rule != "rule" and (unit.rule != "cage" or not puzzle.repeats):
            model.add_all_different(held)
        if unit.rule == "cage":
            cage = next(cage for cage in puzzle.cages if cage.cells == unit.cells)
            allow(cage.cells, lambda row, x=cage: x.target in clues_of(x.operator, row))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(model) != cp_model.INFEASIBLE


def can_hold(puzzle, units):
    rules = [x for x, unit in zip(puzzle._added, puzzle._added_units, strict=True) if unit in units]
    return (sentence_can_hold if puzzle.kind == "words" else board_can_hold)(puzzle, units, rules)


def variant(puzzle):
    names = "height width domain boxes repeats row_stars column_stars region_stars"
    sets = [len(getattr(puzzle, name, ())) for name in ("regions", "second_regions")]
    return [getattr(puzzle, name, None) for name in names.split()], sets


def check_open_cells(found, solutions):
    tallies = [*map(Counter, zip(*solutions, strict=True))]
    cells = zip(found.puzzle.cells, tallies, strict=True)
    assert found.open_cells == tuple(cell for cell, tally in cells if len(tally) > 1)
    if found.heat and found.heat.complete:
        is_stars = found.puzzle.kind == "stardoku"
        most = (tally[1] if is_stars else max(tally.values()) for tally in tallies)
        assert found.heat.shares == tuple(times / len(solutions) for times in most)


def check_conflict(found):
    puzzle, conflict = found.puzzle, set(found.conflict)
    assert found.minimal
    assert not can_hold(puzzle, conflict)
    assert all(can_hold(puzzle, conflict - {unit}) for unit in conflict)
    if puzzle.kind == "calcudoku":
        freeing = {x.cells for x in puzzle.cages if solutions_of(puzzle._without_clue(x))}
        assert {suspect.cells for suspect in found.suspects} == freeing


def check_repair(found):
    puzzle, repair = found.puzzle, found.repair
    if puzzle.kind == "words":  # Too many letters for brute force.
        assert starcage.solve(repair, engine="backtrack").verdict == "unique"
    else:
        assert len(solutions_of(repair)) == 1
    assert variant(repair) == variant(puzzle)
    told = " ".join(change.message for change in found.changes)
    silent = [x for x in puzzle._added_units if f"Take away {x}" not in told]
    assert puzzle.kind == "words" or len(repair._added) == len(silent)
    [solution] = starcage.solve(repair).solutions
    said = {repair._cell_said(cell): solution[cell] for cell in repair.cells}
    for rule, unit in zip(puzzle._added, puzzle._added_units, strict=True):
        if unit in silent:
            assert keeps(rule, {cell: said[puzzle._cell_said(cell)] for cell in rule.cells})


def check(puzzle):
    found = starcage.diagnose(puzzle, grade=False, words=["BAD", "CAB", "AD", "BE", "ACE", "DA"])
    solutions = solutions_of(puzzle)
    assert found.verdict == ["none", "unique", "multiple"][min(len(solutions), 2)]
    assert not found.unsettled
    if not solutions:
        check_conflict(found)
    elif solutions[1:]:
        check_open_cells(found, solutions)
    else:
        spare = [x for x, rest in puzzle._without_each_clue() if solutions_of(rest) == solutions]
        assert list(found.droppable) == spare
    if found.repair:
        check_repair(found)
    return found


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", ["stardoku", "calcudoku", "words"])
def test_a_diagnosis_agrees_with_brute_force(kind, seed):
    check(ruled(kind, seed))


def messages(found):
    return [change.message for change in found.changes]


def test_rules_on_a_letter_conflict_without_its_word():
    found = check(Words("AB CB").with_rules(Sum([(0, 0)], 1), Sum([(0, 0)], 3)))
    assert [*map(str, found.conflict)] == ["rule 1", "rule 2"]


def test_a_rule_that_is_impossible_by_itself_is_the_whole_conflict_and_is_taken_away():
    found = check(Words("ABB").with_rules(Sum([(0, 0)], 1), Sum([(0, 1)], 4), Sum([(0, 0)], 10)))
    assert [*map(str, found.conflict)] == ["rule 3"]
    assert messages(found) == ["Take away rule 3."]


def test_a_kept_rule_is_never_taken_away():
    puzzle = Words("ABB").with_rules(Sum([(0, 1)], 4), Sum([(0, 0)], 10, name="ten, or so"))
    assert messages(starcage.diagnose(puzzle)) == ["Take away rule “ten, or so”."]
    assert starcage.diagnose(puzzle, keep=["ten, or so"]).repair is None


def test_rules_of_one_name_are_taken_away_together():
    board = Stardoku(1, ["#...", "....", "....", "...."], givens={(0, 1): 1})
    rules = [Sum([(row, column) for column in range(4)], 0, name="empty") for row in (1, 2)]
    assert messages(check(board.with_rules(*rules))) == ["Take away rule “empty”."]


def test_a_board_without_regions_is_repaired_by_blocking_or_opening_a_cell():
    assert messages(check(Stardoku(1, ["...."] * 4))) == ["Block r1c2."]
    found = check(Stardoku(1, [".##.", "....", "....", "...."]))
    assert messages(found) == ["Open the blocked cell r1c2."]
    with pytest.raises(PuzzleError, match="no region 'A' to keep"):
        starcage.diagnose(found.puzzle, keep=["A"])


def test_a_fault_in_the_second_regions_is_named_and_mended_there():
    rows = [label * 4 for label in "ABCD"]
    found = check(Stardoku(1, rows, second_grid=["ABBB", "BBBB", "CCCC", "DDDD"]))
    assert "region A'" in map(str, found.conflict)
    assert messages(found) == ["Move r2c1 from region B' to region A'."]


def killer(*slips):
    """1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 1, in pairs side by side."""
    sums = [3, 7, 7, 3, 3, 7, 7, 3]
    cells = [[(row, column), (row, column + 1)] for row in range(4) for column in (0, 2)]
    cages = [Cage(x, "+", sums[n] + (n in slips)) for n, x in enumerate(cells)]
    return Calcudoku(4, cages, boxes=(2, 2), repeats=False)


@pytest.mark.parametrize("slips", [(), (0,), (0, 7)])
def test_a_killer_sudoku_keeps_to_sums(slips):
    found = check(killer(*slips))
    assert all(cage.operator == "+" for cage in found.repair.cages if cage.cells[1:])
    assert [suspect.clues for suspect in found.suspects] == [("3+",)] * (len(slips) == 1)


def test_a_conflict_names_a_box():
    blank = Cage(list(product(range(4), repeat=2)), "?", None)
    board = Calcudoku(4, [blank], boxes=(2, 2), givens={(0, 0): 1, (1, 1): 1})
    assert [*map(str, check(board).conflict)] == ["box 1", "given r1c1", "given r2c2"]


@pytest.mark.parametrize("repeats", [True, False])
def test_a_cage_whose_clue_is_dropped_keeps_its_ban_on_repeats(repeats):
    pair = Cage([(0, 0), (1, 1)], "+", 4)
    rest = [Cage([x], "?", None) for x in product(range(3), repeat=2) if x not in pair.cells]
    found = check(Calcudoku(3, [pair, *rest], repeats=repeats, givens={(0, 0): 1, (0, 1): 2}))
    assert ("cage A" in map(str, found.droppable)) == (not repeats)
