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


def several(units: Sequence[Unit], adjacent: bool = False) -> Unit | Message:
    """`row 2`, `regions A and C`; and of adjacent ones, `rows 2 to 5`."""
    if len(units) == 1:
        return units[0]
    labels: object = [unit.label for unit in units]
    if adjacent and len(units) > 2:
        labels = Message("hints.range", first=units[0].label, last=units[-1].label)
    return Message(f"stardoku_hints.several_{units[0].rule}", labels=labels)


def briefer(reason: Message) -> Message:
    """For a link of a chain."""
    match reason.code:
        case "stardoku_hints.full":
            return now_full([reason])
        case "stardoku_hints.packing":
            return Message("stardoku_hints.placements", **reason.values)
        case "stardoku_hints.crowding":
            return Message("stardoku_hints.crowding_briefly", **reason.values)
    return reason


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
