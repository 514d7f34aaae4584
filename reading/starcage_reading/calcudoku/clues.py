"""The clues on a line: `A 6+`, `A+6`, `a=6+ b=2/`, or `6+ 2/` without labels."""

import re
from dataclasses import replace
from typing import NamedTuple

from starcage_models.calcudoku.signs import SIGN
from starcage_reading.lines import Line

BARE = rf"(?:\d++{SIGN}?|{SIGN}[-−]?\d++|[-−]\d++{SIGN})"
"""A pattern for a clue without a label or a space."""

# These are compiled on first use: they are slow to compile, and a Stardoku needs none.
_CLUE = rf"(?:(\d++|[-−]\d++(?= ?{SIGN})) ?({SIGN}?)|({SIGN}) ?([-−]?\d++)|(\?))"
_LABELLED = rf"(\w++|[^\w\s])( ?(?:[:=]|->) ?| ){_CLUE}"
_UNSPACED = rf"([^\W\d]|[^\W\d]\w*+(?=\W))(){_CLUE}"
_UNLABELLED = rf"()(){_CLUE}"
_ONE_OF_SEVERAL = rf"(?<!\w)(\w++ ?[:=] ?{BARE})(?:[\s,;]+|$)"


class WrittenClue(NamedTuple):
    line: Line
    label: str
    joint: str
    """What stands between the label and the rest: nothing, a space, `:` or `=`."""
    sign: str
    target: str
    is_sign_first: bool


def clues_in(line: Line) -> list[WrittenClue]:
    """There are none, unless the line has nothing else."""
    if clue := one_clue(line):
        return [clue]
    parts = line.words
    if "=" in line.text or ":" in line.text:
        labelled = re.findall(_ONE_OF_SEVERAL, line.text)
        parts = parts if re.sub(_ONE_OF_SEVERAL, "", line.text) else labelled
    clues = []
    for part in parts:
        clue = _clue(line, part)
        if not clue or (clue.label and not (clue.sign.strip("xX") or clue.joint)):
            return []  # `c12` is a label.
        clues.append(clue)
    return clues


def is_row_of_clues(line: Line) -> bool:
    """As janko has them: a dot or a dash where there is none."""
    return all(word in (".", "-") or re.fullmatch(BARE, word) for word in line.words)


def one_clue(line: Line) -> WrittenClue | None:
    words = line.words
    # A bar may part the label from the clue, as in a table. Without others, it is the operator.
    if line.text[-1:] == "|" and re.fullmatch(r"[^|]*\d ?\|", line.text):
        words = replace(line, text=line.text.replace("|", "or")).words
    return _clue(line, " ".join(words)) if len(words) < 5 else None


def _clue(line: Line, text: str) -> WrittenClue | None:
    may_lack_label = " " not in text or not text[0].isalpha()
    match = re.fullmatch(_UNLABELLED, text) if may_lack_label else None
    if not (match := match or re.fullmatch(_LABELLED, text) or re.fullmatch(_UNSPACED, text)):
        return None
    label, joint, target, sign, first_sign, last_target, no_clue = match.groups("")
    written = sign or first_sign or no_clue
    number = (target or last_target).replace("−", "-")
    return WrittenClue(line, label, joint, written, number, bool(first_sign))


def is_signed_clue(text: str) -> bool:
    """`-1` is rather a number."""
    clue = _clue(Line(0, text), text) if 1 < len(text) < 20 else None
    return bool(clue and not clue.label and clue.sign and not clue.is_sign_first)
