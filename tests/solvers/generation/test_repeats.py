import json

import starcage
from starcage import Cage, Calcudoku, Stardoku
from support.cli import records, run
from support.serving import CAGES, STARS


def orientations(board):
    last = board.size - 1
    for flip_rows, flip_columns, swap in ((n & 1, n & 2, n & 4) for n in range(8)):

        def move(r, c, flip_rows=flip_rows, flip_columns=flip_columns, swap=swap):
            r, c = last - r if flip_rows else r, last - c if flip_columns else c
            return (c, r) if swap else (r, c)

        if isinstance(board, Calcudoku):
            cages = [Cage([move(*x) for x in y.cells], y.operator, y.target) for y in board.cages]
            yield Calcudoku(board.size, cages)
        else:
            owner = {move(*x): n for n, region in enumerate(board.regions) for x in region}
            yield Stardoku(board.stars, [[owner[x] for x in row] for row in board.rows])


def test_an_audit_finds_every_orientation_and_nothing_else():
    boards = [*orientations(starcage.parse(STARS)), *orientations(starcage.parse(CAGES))]
    others = [CAGES.replace("B 6*", "B 5+"), f"{STARS}\ngiven r1c2=*", "EEN VIER", "VIER EEN"]
    lines = "\n".join(
        json.dumps({"id": f"p{n}", "puzzle": str(x)}) for n, x in enumerate(boards + others)
    )
    found = [x["same_as"] for x in records(run("audit", "-", "--json", stdin=lines))]
    assert found == [None, *["p0"] * 7, None, *["p8"] * 7, None, None, None, "p18"]
    assert "maybe turned or mirrored: 15." in run("audit", "-", stdin=lines).stdout


def test_a_run_has_no_repeats_whatever_the_jobs_and_says_when_it_runs_out():
    asked = "generate", "stardoku", "--size", 5, "--symmetry", "rotate", "--level", "easy"
    done = run(*asked, "--number", 60, "--seed", 1, "--json")
    *made, shortfall = records(done)
    assert done.returncode == 2 and f"only {len(made)} turned up" in shortfall["error"]
    classes = {frozenset(orientations(starcage.parse(x["puzzle"]))) for x in made}
    assert len(classes) == len(made) > 10
    assert run(*asked, "--number", 60, "--seed", 1, "--json", "--jobs", 2).stdout == done.stdout
    again = records(run(*asked, "--seed", made[-1]["seed"], "--json"))
    assert again == made[-1:]
