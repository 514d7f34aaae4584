"""Each format is read by a real solver, which must reach the answer that brute force gives."""

import re
import shutil
import subprocess

import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4

import starcage
from starcage_solvers.exchange.exports import FORMATS
from support.puzzles import board
from support.running import run

PUZZLES = {
    "stars": board(1, "BACC BBCC BBDC DDDD"),
    "two ways": board(1, "AAAA BBBB CCCC DD@D"),
    "no room": board(1, "AAB AAB CCC"),
    "one cell": board(1, "A"),
    "cages": starcage.parse("A A B\nC C C\nD D D\n\nA 3+\nB 3\nC 6+\nD 6x"),
    "wrong clue": starcage.parse("A A\nB B\n\nA 9+\nB 3+"),
    "words": starcage.parse("TO:prime OT:prime TOO"),
    "no word": starcage.parse("AA"),
    "star rules": starcage.parse(
        "1\n.....\n.....\n.....\n.....\n.....\n"
        "sum r1c1:r2c2 -1*r5c5 >= 1\nsum 3*r1c1 -2*r3c3 r4c4 <= 2\ntable r1c2 r2c4 = 0 0, 1 1"
    ),
    "digit rules": starcage.parse(
        "A A B\nC C B\n\nA -3-\nB ?\nC -2*\ndigits -2,1,300\n"
        "sum r1c1 -2*r2c2 <= 0\ndifferent r1c1 r2c3"
    ),
}
every_encoding = pytest.mark.parametrize("encoding", ["plain", "tuned"])


def printed(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], capture_output=True, text=True).stdout


def by_cadical(file, variables):
    text = printed("cadical", "-q", file)
    if "s UNSATISFIABLE" in text:
        return None
    return variables.decode({int(x) for x in re.findall(r" (\d+)", text)})


def by_exact(file, variables):
    """Its package has no reader, so this one follows the competition's grammar to the letter."""
    exact = pytest.importorskip("exact")
    header, *lines = file.read_text().splitlines()
    form = r"\* #variable= (\d+) #constraint= (\d+) #equal= (\d+) intsize= (\d+)"
    count, rows, equalities, bits = map(int, re.fullmatch(form, header).groups())
    lines = [line for line in lines if not line.startswith("*")]
    assert (len(lines), sum(" = " in line for line in lines)) == (rows, equalities)
    largest = max(sum(map(int, re.findall(r"\b\d+", line))) for line in lines)
    assert 2 ** (bits - 1) <= largest < 2**bits
    solver, names = exact.Exact([("verbosity", "0")]), [f"x{n + 1}" for n in range(count)]
    for name in names:
        solver.addVariable(name)
    for line in lines:
        total, relation, bound = re.fullmatch(r"((?:[+-]\d+ x\d+ )+)(>?=) (-?\d+) ;", line).groups()
        terms = [(int(factor), name) for factor, name in re.findall(r"(\S+) (\S+)", total)]
        solver.addConstraint(terms, True, int(bound), relation == "=", int(bound))
    if solver.runFull(False) == "UNSAT":
        return None
    values = solver.getLastSolutionFor(names)
    return variables.decode({n for n, value in enumerate(values, 1) if value})


def by_glpk(file, variables):
    report = file.with_suffix(".out")
    assert "rror" not in printed("glpsol", "--lp", file, "-o", report)
    if "INTEGER OPTIMAL" in (text := report.read_text()):
        return variables.decode({int(x) for x in re.findall(r" x(\d+) +\* +1 ", text)})
    assert "INTEGER EMPTY" in text
    return None


def by_minizinc(file, variables):
    text = printed("minizinc", "--solver", "gecode", file)
    if "=====UNSATISFIABLE=====" in text:
        return None
    return variables.puzzle._packed(map(int, text[: text.index("-----")].split()))


READERS = {"cnf": by_cadical, "opb": by_exact, "lp": by_glpk, "mzn": by_minizinc}


@every_encoding
@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("name", PUZZLES)
def test_a_real_solver_finds_just_the_puzzles_solutions(name, to, encoding, tmp_path):
    export, file = FORMATS[to](PUZZLES[name], encoding), tmp_path / f"puzzle.{to}"
    found = []
    file.write_text(starcage.export(PUZZLES[name], to, encoding=encoding), "ascii")
    while values := READERS[to](file, export.variables):
        found.append(values)
        export.forbid(values)
        file.write_text(str(export))
    assert sorted(found) == sorted(
        one.values for one in starcage.solutions(PUZZLES[name], "backtrack")
    )


@every_encoding
@pytest.mark.parametrize("name", PUZZLES)
def test_the_shown_variables_have_one_model_for_each_solution(name, encoding):
    text = starcage.export(PUZZLES[name], "cnf", encoding=encoding)
    (shown,) = re.findall(r"(?m)^c p show ([\d ]+) 0$", text)
    count = 0
    with Glucose4(CNF(from_string=text)) as solver:
        while solver.solve():
            true = set(solver.get_model())
            solver.add_clause([-x if x in true else x for x in map(int, shown.split())])
            count += 1
    assert count == starcage.count(PUZZLES[name], engine="backtrack").count


def test_the_command_writes_a_file_or_refuses_and_keeps_the_old_one(tmp_path):
    file = tmp_path / "out.cnf"
    run("export", "data/puzzel.txt", "--to", "cnf", "-o", file)
    assert file.read_text() == run("export", "data/puzzel.txt", "--to", "cnf").stdout
    before = file.read_text()
    assert before != run("export", "data/puzzel.txt", "--to", "cnf", "--encoding", "tuned").stdout
    refusal = run("export", "ABCDEFGHIJ:prime", "--to", "cnf", "-o", file, status=2)
    assert "too many candidates" in refusal.stderr
    assert "use cnf, opb, lp, mzn" in run("export", "TO", "--to", "smt", status=2).stderr
    assert file.read_text() == before
