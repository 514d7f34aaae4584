"""The hints that a published file holds."""

from contextlib import suppress
from typing import Any

from starcage_common.messages import LANGUAGES
from starcage_solvers.engines.budget import LimitReached
from starcage_solvers.hints.explaining import hints_in_turn
from starcage_solvers.hints.mistakes import PositionChecker


def stored_hints(checker: PositionChecker) -> dict[str, Any]:
    """The keys of a stored game that are about hints. A time limit keeps those so far."""
    stored: dict[str, Any] = {"hints": [], "has_all_hints": False}
    with suppress(LimitReached):
        for found in hints_in_turn(checker):
            stored["hints"].append({one: found.step(one).to_json() for one in LANGUAGES})
        stored["has_all_hints"] = True
    return stored
