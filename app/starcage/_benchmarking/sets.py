"""The puzzles of a benchmark, in sets."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import resources
from math import isfinite
from pathlib import Path

from starcage._arguments import PuzzleLike, puzzle_of
from starcage_benchmarks.harness.records import Instance, Scalar
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading import Entry

Source = str | os.PathLike[str]
Members = PuzzleLike | Source | Iterable[PuzzleLike | Source]
Puzzles = Members | Mapping[str, Members]

UNNAMED = "input"
"""The set of the puzzles that are not from a file."""


def instances(
    puzzles: Puzzles | None, read: Callable[[Source], Iterable[Entry]], as_recorded: bool
) -> list[Instance]:
    """By default the suite. Unless `as_recorded`, a file's counts are those of other puzzles."""
    found, numbers = [], Counter[str]()
    for name, member in _members(_suite() if puzzles is None else puzzles):
        if not isinstance(member, str | os.PathLike):
            numbers[name] += 1
            found.append(Instance(name, f"{name}:{numbers[name]}", puzzle_of(member)))
            continue
        for entry in read(member):
            assert entry.puzzle
            keys = {key: value for key, value in entry.record.items() if _is_scalar(value)}
            known = {key: n for key, n in keys.items() if as_recorded and type(n) is int}
            count, at_least = known.get("count"), known.get("at_least", 0)
            found.append(Instance(name, str(entry.id), entry.puzzle, count, at_least, keys))
    if not found:
        raise PuzzleError(say("commands.bench_no_puzzle"))
    return found


def _suite() -> list[str]:
    folder = resources.files("starcage.data") / "suite"
    return sorted(str(file) for file in folder.iterdir() if file.name.endswith(".jsonl"))


def _members(puzzles: Puzzles) -> Iterator[tuple[str, PuzzleLike | Source]]:
    """Each with its set's name: a file's stem where that tells it from the others."""
    from starcage_benchmarks.report.summary import OVERALL

    if isinstance(puzzles, Mapping):
        if OVERALL in puzzles:
            raise PuzzleError(say("bench.name_taken", name=OVERALL))
        yield from ((str(name), x) for name, members in puzzles.items() for x in _listed(members))
        return
    members = _listed(puzzles)
    paths = [os.fspath(x) if isinstance(x, str | os.PathLike) else "" for x in members]
    files = filter(os.path.isfile, paths)  # `Path.is_file` fails on a long link or ID.
    stems = {path: Path(path).stem for path in files}
    taken = Counter([OVERALL, *stems.values()])
    names = {path: stem if taken[stem] == 1 else path for path, stem in stems.items()}
    yield from ((names.get(path, UNNAMED), x) for path, x in zip(paths, members, strict=True))


def _listed(members: Members) -> list[PuzzleLike | Source]:
    """A source that is named twice is read once."""
    if isinstance(members, str) or not isinstance(members, Iterable):
        return [members]
    return list({x if isinstance(x, str) else n: x for n, x in enumerate(members)}.values())


def _is_scalar(value: object) -> bool:
    return isfinite(value) if isinstance(value, float) else isinstance(value, Scalar)
