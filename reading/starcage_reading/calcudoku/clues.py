"""The clues on a line: `A 6+`, `A+6`, `a=6+ b=2/`, or `6+ 2/` without labels."""

import re
from typing import NamedTuple

from starcage_models.calcudoku.signs import SIGN, is_sign
from starcage_reading.lines import Line
from starcage_reading.patterns import pattern

_BARE = rf"(?:\d++{SIGN}?|{SIGN}[-−]?\d++|[-−]\d++{SIGN})"
"""A pattern for a clue without a label or a space."""

# SIGN is slow to compile. So this takes any word or mark for one, and `_clue` then looks it up.
_SIGN = r"(?:[a-zA-Z]++|[^\w\s])"
_CLUE = rf"(?:(\d++|[-−]\d++(?= ?{_SIGN})) ?({_SIGN}?)|({_SIGN}) ?([-−]?\d++)|(\?))"
_LABELLED = rf"(\w++|[^\w\s])( ?(?:[:=]|->) ?| ){_CLUE}"
_UNSPACED = rf"([^\W\d])(){_CLUE}", rf"([^\W\d]\w*+)(){_CLUE}"
_UNLABELLED = rf"()(){_CLUE}"
IN_A_CELL = rf"(\w+)[.:(=]({_BARE})\)?"
_LABEL_AND_JOINT = pattern(r"\w++[.:(=]")
_ONE_OF_SEVERAL = rf"(?<!\w)(\w++ ?[:=] ?{_BARE})(?:[\s,;]+|$)"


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
    return all(word in (".", "-") or _is_bare(line, word) for word in line.words)


def _is_bare(line: Line, word: str) -> bool:
    clue = _clue(line, word) if " " not in word else None
    return bool(clue and clue.target and not clue.label)


def clue_in_cell(word: str) -> re.Match[str] | None:
    """The label and the clue of `a.6+`, as a cage's first cell may have them."""
    return re.fullmatch(IN_A_CELL, word) if _LABEL_AND_JOINT.match(word) else None


def one_clue(line: Line) -> WrittenClue | None:
    words = line.words
    # A bar may part the label from the clue, as in a table. Without others, it is the operator.
    if line.text[-1:] == "|" and re.fullmatch(r"[^|]*\d ?\|", line.text):
        words = line.with_text(line.text.replace("|", "or")).words
    return _clue(line, " ".join(words)) if len(words) < 5 else None


def _clue(line: Line, text: str) -> WrittenClue | None:
    may_lack_label = " " not in text or not text[0].isalpha()
    for form in [_UNLABELLED] * may_lack_label + [_LABELLED, *_UNSPACED]:
        if match := re.fullmatch(form, text):
            label, joint, target, sign, first_sign, last_target, no_clue = match.groups("")
            written, number = sign or first_sign, (target or last_target).replace("−", "-")
            if not written or is_sign(written):
                return WrittenClue(line, label, joint, written or no_clue, number, bool(first_sign))
    return None


def is_signed_clue(text: str) -> bool:
    """`-1` is rather a number."""
    clue = _clue(Line(0, text), text) if 1 < len(text) < 20 else None
    return bool(clue and not clue.label and clue.sign and not clue.is_sign_first)
