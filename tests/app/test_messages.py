import ast
import re

import pytest

from starcage._messages import translated
from starcage_reading.accounting import FORMS
from support.corpus import ROOT

READERS = [
    *ROOT.glob("reading/**/*.py"),
    *ROOT.glob("models/*/*/puzzle.py"),
    *ROOT.glob("solvers/*/*/repair.py"),
]
NOT_ON_THE_PAGE = {"solutions.py", "sources.py", "filled_grid.py", "templates.py", "writing.py"}
EXAMPLES = {  # Of the texts that are put together with others.
    "the board is not square: it has X; X.": "the board is not square: it has 1 row of 4 cells; X.",
    "X were taken for a solution, and skipped.": (
        "lines 1 to 4 were taken for a solution, and skipped."
    ),
    "line X, X, X.": "line 1, 'X', was not taken for a puzzle.",
    "docs/formats.md lists the forms that starcage reads.": f"X; {FORMS}",
    "Xthis X×X board has no star count (X): give it with --stars.": (
        "this X board has no star count (X): give it with --stars."
    ),
    "this has no boardX, as the items beside it do.": (
        "this has no board under X, as the items beside it do."
    ),
    "X is not a X: use X.": "X is not a property: use X.",
    "has a password: save it without.": "the PDF has a password: save it without.",
    "Split X, X, into X.": "Split cage A at r1c1, 6+, into X.",
    "Change the clue of X from X to X.": "Change the clue of cage A at r1c1 from 6+ to 7+.",
}


def sentences(node):
    """The texts in the code that end in a full stop, with X for each part that varies."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.JoinedStr(values):
            yield "".join(part.value if isinstance(part, ast.Constant) else "X" for part in values)
        case ast.Constant(str(text)):
            yield text
        case _:
            for child in ast.iter_child_nodes(node):
                yield from sentences(child)


def test_every_message_of_a_reader_is_in_the_catalogue():
    trees = (ast.parse(x.read_text("utf-8")) for x in READERS if x.name not in NOT_ON_THE_PAGE)
    found = {x for tree in trees for x in sentences(tree) if re.fullmatch(r".* .* .*\w\.", x)}
    assert len(found) > 120
    assert sorted(x for x in map(EXAMPLES.get, found, found) if translated(x, "nl") == x) == []


@pytest.mark.parametrize(
    ("english", "dutch"),
    [
        (
            "line 3: this row has 1 cell, not 4. For one sentence a line, use --kind words.",
            "regel 3: deze rij heeft 1 vakje in plaats van 4.",
        ),
        (
            "line 1, 'cats and dogs, r1c1', was taken for a title.",
            "regel 1, 'cats and dogs, r1c1', is als titel opgevat.",
        ),
        (
            "no star count, so assuming 2 stars, as is usual for such a board. --stars gives "
            "another count.",
            "het aantal sterren ontbreekt; gekozen is voor 2 sterren, zoals gebruikelijk bij zo'n "
            "bord. Hieronder kun je een ander aantal opgeven.",
        ),
        (
            "this 9×9 board has no star count (with 1 star it has several solutions; with 2 stars "
            "it has one solution): give it with --stars.",
            "bij dit bord van 9×9 staat geen aantal sterren (met 1 ster zijn er meerdere "
            "oplossingen; met 2 sterren is er één oplossing): geef het hieronder op.",
        ),
        (
            "'wrap' names a rule that starcage lacks: --ignore wrap goes on without it.",
            "'wrap' noemt een regel die starcage niet kent: haal het weg om zonder verder te gaan.",
        ),
        ("Move r2c1 from region B to region A.", "Verplaats r2k1 van gebied B naar gebied A."),
    ],
)
def test_the_parts_of_a_message_are_translated_but_not_the_users_text(english, dutch):
    assert translated(english, "nl") == dutch
    assert "--" not in translated(english, "en")
