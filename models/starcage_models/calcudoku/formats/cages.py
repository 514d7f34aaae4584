"""What the Calcudoku formats share: operators as they are typed, and cages from labels."""

import re
from collections.abc import Iterable, Sequence

from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_models.core.walls import require_no_givens
from starcage_models.formats import variants
from starcage_models.formats.lines import Line, quoted

_SIGNS = {"+": "+＋", "-": "-−–—", "*": "*xX×·✕", "/": "/÷:", "": "=!"}
_SIGNS |= {"mod": "%", "^": "^", "|": "|"}
_WORDS = {
    "+": "add|addition|plus|sum",
    "-": "sub|subtract|subtraction|minus|diff|difference",
    "*": "mul|mult|multiply|multiplication|times|prod|product",
    "/": "div|divide|division|quot|quotient|ratio",
    "mod": "mod|modulo|rem|remainder",
    "^": "pow|power|exp",
    "|": "or|bitor",
    "": "const|constant|eq|equal|equals|given|single|none|null|nop|noop|id|identity|value|fixed",
}
_OPERATORS = {sign: operator for operator, signs in _SIGNS.items() for sign in signs}
_OPERATORS |= {word: operator for operator, words in _WORDS.items() for word in words.split("|")}
_LONGEST_FIRST = sorted((word for word in _OPERATORS if word[1:]), key=len, reverse=True)
SIGN = f"(?:[{re.escape(''.join(_SIGNS.values()))}]|(?i:{'|'.join(_LONGEST_FIRST)}))"
"""A pattern for any operator, as a sign or as a word."""
NEGATIVE = "this clue is negative, and boards with negative digits are not supported."


def operator_of(written: str) -> str | None:
    """Also of a name such as `Op.ADD`. Empty for the sign of a cage of one cell."""
    return _OPERATORS.get(written, _OPERATORS.get(re.split(r"[._]", written)[-1].lower() or "?!"))


def cage(line: Line, cells: Sequence[Cell], sign: str, target: str, label: str = "") -> Cage:
    if sign == "?":
        return Cage(cells, sign, None, label)
    operator = operator_of(sign) if sign else ""
    if operator is None and len(cells) > 1:
        raise line.error(f"{quoted(sign)} is not an operator that starcage knows.")
    if sign and not operator and len(cells) > 1:
        raise line.error(
            f"{sign} is for a cage of one cell, but this one has {len(cells)}: give its operator, "
            "or a bare number to hide it."
        )
    try:
        return Cage(cells, operator or "", line.integer(target), label)
    except PuzzleError as fault:
        raise line.error(str(fault)) from None


def require_classic(puzzle: Calcudoku, format: str) -> None:
    """For a format that knows only + − × ÷ and the digits from 1."""
    require_no_givens(puzzle, format)
    if puzzle.first_digit != 1:
        raise PuzzleError(f"{format} can't hold digits from 0: use text or json.")
    for cage in puzzle.cages:
        if cage.operator not in (*hideable(2), Operator.HIDDEN):
            raise PuzzleError(f"{format} can't hold the clue {cage.clue}: use text or json.")


def _first_digit(lines: Sequence[Line], size: int) -> int:
    firsts = set()
    for line in (line for line in lines if line.keyword == "digits"):
        span = re.fullmatch(
            r"(?i)digits[ :=]*([-−]?\d{1,3}) ?(?:[-–]|\.\.|to) ?([-−]?\d{1,3})",
            " ".join(line.words),
        )
        if span and not span[1].isdecimal():
            raise line.error("boards with negative digits are not supported.")
        if not span or (span[1], span[2]) not in (("0", str(size - 1)), ("1", str(size))):
            raise line.error(f"a {size}×{size} board has the digits 1-{size}, or 0-{size - 1}.")
        firsts.add(int(span[1]))
        if len(firsts) > 1:
            raise line.error("the digits are set twice, in two ways.")
    return min(firsts, default=1)


def with_variants(lines: Sequence[Line], size: int, cages: Iterable[Cage]) -> Calcudoku:
    givens = variants.read_givens(lines, lambda x: int(x) if x.isdecimal() else None, "r2c3=5")
    return Calcudoku(size, cages, givens=givens, first_digit=_first_digit(lines, size))


def read_size(line: Line, digits: str) -> int:
    size = line.integer(digits)
    if not 1 <= size <= CALCUDOKU_SIZE:
        raise PuzzleError(f"a Calcudoku has 1 to {CALCUDOKU_SIZE} rows, not {size:,}.")
    return size
