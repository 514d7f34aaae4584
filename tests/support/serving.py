"""A server of the page, started as a user would start it, and boards to try it with."""

import re
import subprocess
import sys
from contextlib import contextmanager

CAGES = """\
A A B C
D D B E
F G G E
F H I I

A 2/
B 6*
C 4
D 1-
E 2-
F 4/
G 6+
H 3
I 1-"""
CAGES_SOLVED = [[2, 1, 3, 4], [3, 4, 2, 1], [1, 2, 4, 3], [4, 3, 1, 2]]

# The first row is 1 2 3 or 2 1 3, and each goes on in two ways.
LOOSE_CAGES = "A A B\nC C C\nD D D\n\nA 3+\nB 3\nC 6+\nD 6+"

# A 4×4 board has two ways to place stars, and the one-cell region A allows only one.
STARS = "1\nBACC\nBBCC\nBBDC\nDDDD"
STARS_SOLVED = [".*..", "...*", "*...", "..*."]


@contextmanager
def served(*options, prelude=""):
    """Yields the process, with the `address` that it printed. It runs `prelude` first."""
    program = f"{prelude}\nfrom starcage._cli import main\nmain()"
    command = [sys.executable, "-c", program, "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.address = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.kill()
