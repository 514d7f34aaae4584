"""The parts of a Stardoku hint that depend on more than one rule's values."""

from collections.abc import Sequence

from starcage_common.messages import Message, Series, either
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit
from starcage_solvers.hints.steps import sentences

LISTED = 6
"""More cells than this are summed up, where there are words for them."""


def at_most(count: int) -> Message:
    return Message("stardoku_hints.at_most" if count else "stardoku_hints.none", count=count)


def several(units: Sequence[Unit]) -> Unit | Message:
    """`row 2`, `rows 2 to 5`, `regions A to D, F and H`."""
    if len(units) == 1:
        return units[0]
    runs: list[list[str]] = []
    for label in sorted((unit.label for unit in units), key=lambda label: (len(label), label)):
        if runs and label == _after(runs[-1][-1]):
            runs[-1].append(label)
        else:
            runs.append([label])
    labels: list[object] = []
    for run in runs:
        labels += [Message("hints.range", first=run[0], last=run[-1])] if run[2:] else run
    return Message(f"stardoku_hints.several_{units[0].rule}", labels=labels)


def _after(label: str) -> str | None:
    """The next number or letter, with the same prime."""
    name = label.rstrip("'")
    if name.isdecimal():
        return f"{int(name) + 1}{label[len(name) :]}"
    is_letter = len(name) == 1 and name.isascii() and name.isalpha()
    return chr(ord(name) + 1) + label[1:] if is_letter else None


def briefer(reason: Message, before: Message | None) -> Message:
    """For a link of a chain, which comes after that other reason."""
    match reason.code:
        case "stardoku_hints.squeeze" if before and _is_same_squeeze(reason, before):
            return Message("stardoku_hints.squeeze_again", **reason.values)
        case "stardoku_hints.full":
            return now_full([reason])
        case "stardoku_hints.packing":
            return Message("stardoku_hints.placements", **reason.values)
        case "stardoku_hints.crowding":
            return Message("stardoku_hints.crowding_briefly", **reason.values)
    return reason


def _is_same_squeeze(one: Message, other: Message) -> bool:
    return one.code == other.code and one.values["band"] == other.values["band"]


def now_full(reasons: Sequence[Message]) -> Message:
    return Message("stardoku_hints.now_full", unit=[subject(reason) for reason in reasons])


def told(why: Sequence[Message], placed: list[Cell], removed: list[Cell]) -> Series:
    """The marks are filled in only now, as a chain may cut a finding down."""
    marks = {"placed": placed, "removed": either(removed), "gone": removed}
    return sentences(Message(part.code, **marks, **part.values) for part in why)


def claim(cells: list[Cell], are_stars: bool) -> Message:
    code = "stardoku_hints.is_star" if are_stars else "stardoku_hints.is_empty"
    return Message(code, cells=cells)


def conclusion(placed: list[Cell], removed: list[Cell], summary: Message | None) -> Message:
    if summary and len(removed) > LISTED:
        return summary
    return claim(placed or removed, bool(placed))


def subject(reason: Message) -> object:
    """Where a player should look to find it."""
    return next(filter(None, map(reason.values.get, ("lines", "inner", "unit", "star", "cells"))))
