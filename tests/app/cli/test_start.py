"""`solve` starts quickly, as it loads little that it does not use."""

import json
import subprocess
import sys

import pytest

from support.cli import run_apart

SAY_MODULES = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
GRID = "1\nABBB\nABCB\nDDCC\nDDDC"
SLOW = """
    argparse copy csv dataclasses gettext inspect locale logging multiprocessing numpy ortools
    pathlib rich shutil string
    subprocess textwrap urllib yaml starcage._cli.commands.count starcage._core starcage._web
    starcage_benchmarks starcage_reading.pictures starcage_solvers.counting starcage_solvers.hints
"""
DATA = "starcage_reading.data.searching"
CALCUDOKU, WORDS = "starcage_models.calcudoku.puzzle", "starcage_models.words.puzzle"


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("text", "unused"),
    [
        (GRID, f"{DATA} {CALCUDOKU} {WORDS} starcage_models.core.rules"),
        (json.dumps({"puzzle": GRID}), "starcage_reading.data.parsers"),
        ("3:_a_3a_aa,a3d3s1m2a3", f"{DATA} {WORDS}"),
        ("MERRY XMAS TO ALL", f"{DATA} {CALCUDOKU} starcage_models.core.rules"),
    ],
)
def test_solve_leaves_slow_modules_alone(text, unused):
    done = run_apart("solve", "-", "--engine", "native", stdin=text, prelude=SAY_MODULES)
    loaded = set(done.stderr.split())
    assert "(native, " in done.stdout and "starcage._cli.commands.solve" in loaded
    assert loaded & {*SLOW.split(), *unused.split()} == set()


def test_a_worker_builds_models_without_the_public_package():
    program = """import sys
from starcage_models.calcudoku import rules
from starcage_models.words import rules
assert "starcage" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], check=True)
