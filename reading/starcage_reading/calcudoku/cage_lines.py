"""One line of a cage list, as numbers, cell names and signs, and which sign is its operator."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from starcage_models.calcudoku.signs import operator_of
from starcage_reading.lines import Line
from starcage_reading.patterns import pattern

_TOKEN = pattern(
    r"(?i)r(?P<row>\d+)c(?P<column>\d+)|(?P<name>[a-wyz]\d\d?(?!\d))|(?P<number>\d+)"
    r"|(?P<word>[^\W\d]+(?:\.[^\W\d]+)*)|(?P<dash>(?<=\d)-(?=\d)|(?<=[\d)\]])-(?=[(\[]|r\d|[a-z]\d))"
    r"|(?P<sign>[^\s\w,;.()\[\]{}'\"])"
)
_NEGATIVE = pattern(r"(?<![\w)\]])[-−](\d+)")
SIGN_OF_LETTER = {"a": "+", "s": "-", "m": "*", "d": "/"}


class CageLine(NamedTuple):
    line: Line
    names: list[str]
    """Of cells, such as `B1`."""
    numbers: list[str]
    operators: list[str]
    """Those that can be nothing else."""
    others: list[str]
    """Signs and words that may be an operator, a label or just a separator."""
    negatives: list[str]
    """The numbers right behind a minus, which is among the operators too."""

    @property
    def is_cage(self) -> bool:
        return bool(self.numbers) and len(self.numbers) + len(self.names) > 1


def scan(line: Line) -> CageLine:
    has_minus = "-" in line.text or "−" in line.text
    found = CageLine(line, [], [], [], [], _NEGATIVE.findall(line.text) if has_minus else [])
    for token in _TOKEN.finditer(line.text.replace("->", " ")):
        if token["row"]:
            found.numbers.extend(token.group("row", "column"))
        elif token["name"] or token["number"]:
            (found.names if token["name"] else found.numbers).append(token[0])
        elif operator_of(token[0]) and not token["dash"] and token[0] not in ":|":
            found.operators.append(token[0])
        else:
            found.others.append(token[0])
    return found


def with_negative_targets(
    cages: Sequence[CageLine], targets: Sequence[str], lengths: Sequence[int], has_negatives: bool
) -> tuple[list[CageLine], list[str]]:
    """A minus is the target's beside another operator, on one cell, or among negative digits.

    It is not in a list that puts each operator right before its target.
    """
    signs_lead = any(re.search(r"[+*×/÷]\d", cage.line.text) for cage in cages)
    plain, signed = [], []
    for cage, target, length in zip(cages, targets, lengths, strict=True):
        is_sure = cage.operators[1:] or length == 1 or (has_negatives and not signs_lead)
        minus = next((sign for sign in cage.operators if sign in ("-", "−")), None)
        if minus and is_sure and target in cage.negatives:
            cage, target = cage._replace(operators=[*cage.operators]), f"-{target}"
            cage.operators.remove(minus)
        plain.append(cage)
        signed.append(target)
    return plain, signed


def signs(cages: Sequence[CageLine], lengths: Sequence[int]) -> list[str]:
    """Each cage's operator. What stands beside a sure one is a separator, and nothing else."""
    signed = [cage for cage in cages if cage.operators]
    separators = {other for cage in signed for other in cage.others}
    if not signed:
        separators = set.intersection(*(set(cage.others) for cage in cages))
    has_labels = any(len(word) == 1 and word.isalpha() for word in separators)
    peers = {length: cage for cage, length in zip(cages, lengths, strict=True) if cage.operators}

    def sign(cage: CageLine, length: int) -> str:
        if len(set(map(operator_of, cage.operators))) > 1:
            raise cage.line.error("reading.two_operators")
        if "?" in cage.others:  # Most likely a sign that did not survive being saved.
            raise cage.line.error("reading.unknown_operator", sign="'?'")
        if length == 1:
            return ""
        rest = [x for x in cage.others if x not in separators and not (has_labels and x.isalpha())]
        written = cage.operators or [SIGN_OF_LETTER.get(other.lower(), other) for other in rest]
        if not written and signed and any(map(operator_of, cage.others)):
            # The sign that parts the cells may be the operator too: it then comes once more.
            if length not in peers:
                raise cage.line.error("reading.unclear_operator")
            written = list(Counter(cage.others) - Counter(peers[length].others))
        return written[0] if written else ""

    return list(map(sign, cages, lengths))
