"""`--by KEY`: the puzzles, sorted by the value of a key."""

from collections.abc import Callable, Iterable, Sequence
from math import isfinite

from starcage_benchmarks.harness.records import Instance, Scalar
from starcage_common.messages import either, say
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError

OWN_KEYS = "size", "kind", "verdict"
MOST_VALUES = 200
KEYS_NAMED = 20


def check_key(key: str, instances: Sequence[Instance]) -> None:
    """Refuse a bad key before any run is made."""
    known = list(dict.fromkeys([*OWN_KEYS, *(name for each in instances for name in each.keys)]))
    if key not in known:
        names = either(map(printable, known[:KEYS_NAMED]))
        raise PuzzleError(say("reports.unknown_key", key=printable(key), known=names))
    if len(grouped(key, instances, lambda _: "")) > MOST_VALUES:
        raise PuzzleError(say("reports.many_values", key=printable(key), most=MOST_VALUES))


def grouped(
    key: str, instances: Iterable[Instance], verdict: Callable[[Instance], str]
) -> list[tuple[Scalar, list[Instance]]]:
    """Numbers come first, then false and true, then text, and last the puzzles without the key."""
    groups: dict[tuple[int, Scalar], list[Instance]] = {}
    for instance in instances:
        own = {"size": instance.size, "kind": instance.puzzle.kind, "verdict": verdict(instance)}
        value = own[key] if key in own else instance.keys.get(key)
        groups.setdefault(_ranked(value), []).append(instance)
    return [(value, groups[rank, value]) for rank, value in sorted(groups)]


def _ranked(value: object) -> tuple[int, Scalar]:
    """The rank also keeps true apart from 1."""
    if isinstance(value, bool):
        return 1, value
    if isinstance(value, int) or (isinstance(value, float) and isfinite(value)):
        return 0, value
    return (3, None) if value is None else (2, str(value))
