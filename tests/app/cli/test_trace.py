"""`starcage trace`: its events, its sentences, its limits and its refusals."""

import pytest

import starcage
from starcage._tracing.sentences import Narrator
from starcage_solvers import kernel
from starcage_solvers.engines.steps import Fact, Failure, Step
from support.cli import records, run
from support.ruled import ruled, solutions_of

ENGINES = ["backtrack", pytest.param("native", marks=pytest.mark.kernel)]
SENTENCE = "MERRY XMAS TO ALL"
STRIPES = "1\n" + "\n".join(letter * 5 for letter in "ABCDE")  # It has 14 solutions.
CAGES = "A A B\nC D B\nC D D\n\nA 3+\nB 3/\nC 1-\nD 6+"


def events(puzzle, *options):
    return records(run("trace", "-", "--json", *options, stdin=str(puzzle)))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("kind", ["stardoku", "calcudoku", "words"])
def test_the_changes_down_to_each_solution_spell_it_out(kind, engine):
    puzzles = ((x, solutions_of(x)) for x in (ruled(kind, seed) for seed in range(100)))
    puzzle, expected = next((x, known) for x, known in puzzles if 2 < len(known) < 30)
    *steps, end = events(puzzle, "--all", "--engine", engine)
    boards, found = {None: {}}, []
    for event in steps:
        if event["event"] == "node":
            changes = {tuple(x["cell"]): x["candidates"] for x in event["changes"]}
            boards[event["node"]] = boards[event["parent"]] | changes
        else:
            found.append(tuple(x for cell in puzzle._unknowns for x in boards[event["node"]][cell]))
    assert sorted(found) == expected
    assert (end["count"], end["exact"], end["cut_off"]) == (len(expected), True, None)
    assert end["nodes"] == len(boards) - 1


@pytest.mark.parametrize("engine", ENGINES)
def test_a_search_is_cut_off_only_if_a_node_is_left_out(engine):
    *whole, end = events(CAGES, "--engine", engine, "--all")
    assert events(CAGES, "--engine", engine, "--all", "--node-limit", end["nodes"])[-1] == end
    *whole, end = events(STRIPES, "--engine", engine, "--all")
    assert end["count"] == 14
    first = next(event["node"] for event in whole if event["event"] == "solution")
    for limit, verdict in (first, "unknown"), (first + 1, "solved"):
        *part, end = events(STRIPES, "--engine", engine, "--node-limit", limit)
        assert part == whole[: len(part)]
        assert (end["nodes"], end["cut_off"], end["verdict"]) == (limit, "nodes", verdict)


@pytest.mark.parametrize(("options", "count"), [((), 2), (("--first",), 1)])
def test_it_stops_where_solve_does(options, count):
    end = events(STRIPES, *options)[-1]
    assert (end["count"], end["exact"], end["cut_off"]) == (count, False, None)


def test_at_the_time_limit_the_page_is_written_and_says_so(tmp_path):
    done = run("trace", SENTENCE, "--time-limit", 0, "-o", tmp_path / "tree.html")
    page = (tmp_path / "tree.html").read_text("utf-8")
    assert done.returncode == 3
    assert all(x in done.stdout and x in page for x in ("Cut off at the time limit", "Unknown"))


def test_without_the_kernel_it_traces_the_backtracker(monkeypatch):
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert events(CAGES)[-1]["engine"] == "backtrack"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([SENTENCE], "-o tree.html"),
        ([SENTENCE, "--json", "--engine", "cpsat+cuts=off"], "CP-SAT"),
        ([SENTENCE, "--json", "--node-limit", 1_000_001], "--node-limit"),
        ([SENTENCE, "--json", "--first", "--all"], "--first"),
        ([SENTENCE, "--json", "-o", "no/such/folder.html"], "no/such/folder.html"),
        (["two.txt", "--json"], "two.txt"),
        (["one.txt", "-o", "one.txt"], "one.txt"),
    ],
)
def test_a_refusal_comes_before_any_output(tmp_path, arguments, complaint):
    (tmp_path / "one.txt").write_text(STRIPES)
    (tmp_path / "two.txt").write_text(f"{STRIPES}\n\n{STRIPES}")
    done = run("trace", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr
    assert (tmp_path / "one.txt").read_text() == STRIPES


@pytest.mark.parametrize(
    ("text", "failure", "sentence"),
    [
        (STRIPES, ("rule", range(1, 25, 5)), "Column 2 can no longer get exactly 1 star."),
        (STRIPES, ("region", [5, 6]), "Region B can no longer get exactly 1 star."),
        (STRIPES, ("rule", range(5)), "Row 1 and region A can no longer be satisfied together."),
        (STRIPES, ("band", range(5, 15)), "Row 2 and row 3 together can no longer"),
        (
            STRIPES,
            ("clash", [0, 6], [Fact([0], [1]), Fact([6], [1])]),
            "The stars in r1c1 and",
        ),
        (STRIPES, ("clash", [0, 7], [Fact([0], [1]), Fact([7], [1])]), "Propagation leads to"),
        (STRIPES, ("clash", [0, 1, 5], [Fact([0, 1], [0, 0], False), Fact([5], [1])]), "Two stars"),
        (STRIPES, ("clash", [0, 1, 5], [Fact([0, 1], [0, 0]), Fact([5], [1])]), "Propagation"),
        (CAGES, ("rule", [2, 5]), "Cage B (3÷) can no longer be filled."),
        (CAGES, ("clash", [0, 6], [Fact([0], [1]), Fact([6], [1])]), "Column 1 would have 2 twice"),
        (f'{CAGES}\nsum r1c1 r3c3 = 4 "corners"', ("rule", [0, 8]), "Rule “corners” can no longer"),
        ("AB BA:prime", ("rule", [2, 3]), "Word BA can no longer be a prime."),
        ("AB CA", ("rule", [0, 1, 2]), "The letters can no longer all get different digits."),
    ],
)
def test_a_failure_names_its_rule(text, failure, sentence):
    assert Narrator(starcage.parse(text)).failure(Failure(*failure))[0].startswith(sentence)


@pytest.mark.parametrize(
    ("text", "fact", "words"),
    [
        (STRIPES, Fact([1], [0], False), "there is a star in r1c2"),
        (STRIPES, Fact([1], [1], False), "there is no star in r1c2"),
        (STRIPES, Fact([0, 1], [0, 0], False), "there is a star in r1c1 or r1c2"),
        (STRIPES, Fact([0, 1], [0, 0]), "there is no star in r1c1 or r1c2"),
        (STRIPES, Fact(range(5), [0, 0, 1, 0, 0]), "row 1 has its star in r1c3"),
        (CAGES, Fact([3], [0], False), "r2c1 is not 1"),
        ("ABA", Fact([0, 1, 2], [1, 2, 1]), "A is 1 and B is 2"),
    ],
)
def test_a_decision_is_told_in_the_puzzles_words(text, fact, words):
    assert Narrator(starcage.parse(text)).step(Step(1, "guess", fact, ())) == f"Guess: {words}."
