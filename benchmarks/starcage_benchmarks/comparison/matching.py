"""Which runs of two folders belong together."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path

from starcage_benchmarks.harness.records import Measurement, Settings, as_dict
from starcage_benchmarks.harness.store import RESULTS, Line, read_lines
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError

Runs = dict[str, dict[str, list[Line]]]
"""By contestant, and then by the puzzle's digest."""


@dataclass(frozen=True)
class Match:
    """One contestant on one puzzle, in both folders. The names are those in the new one."""

    set: str
    id: str
    digest: str
    old: list[Measurement]
    new: list[Measurement]


@dataclass(frozen=True)
class Contest:
    """One contestant under one choice of settings."""

    settings: Settings
    old_engine: str
    engine: str
    matches: list[Match]


class Matching:
    """Refuses folders that have nothing to compare."""

    def __init__(self, old: Path, new: Path) -> None:
        self.contests: list[Contest] = []
        self.notes: list[str] = []
        self._machines: tuple[dict[str, None], dict[str, None]] = {}, {}
        before, after = self._read(old), self._read(new)
        if not (shared := [settings for settings in after if settings in before]):
            old_text, new_text = (described([*x], [*before, *after]) for x in (before, after))
            raise PuzzleError(say("compare.other_settings", old=old_text, new=new_text))
        for folder, found in (old, before), (new, after):
            if others := [settings for settings in found if settings not in shared]:
                text = described(others, [*found])
                self.notes.append(say("compare.settings_left_out", folder=folder, settings=text))
        for settings in shared:
            self.contests += self._contests(settings, before[settings], after[settings])
        if not self.contests:
            raise PuzzleError(say("compare.nothing_shared", old=old, new=new))
        if self._machines[0].keys() != self._machines[1].keys():
            old_text, new_text = map("; ".join, self._machines)
            self.notes.append(say("compare.other_machine", old=old_text, new=new_text))

    def _read(self, folder: Path) -> dict[Settings, Runs]:
        """Runs with another seed are just more repeats. Only a contestant's last code counts."""
        if not (lines := read_lines(folder)):
            raise PuzzleError(say("compare.no_runs", path=folder / RESULTS))
        if odd := next((line for line in lines if not _is_sound(line)), None):
            raise PuzzleError(say("compare.odd_run", path=folder / RESULTS, id=odd.run.id))
        found: dict[Settings, Runs] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
        codes = {(replace(x.settings, seed=0), x.run.engine): x.run.code for x in lines}
        for line in {(x.settings, x.run): x for x in lines}.values():
            settings, engine = replace(line.settings, seed=0), line.run.engine
            if line.run.code == codes[settings, engine]:
                found[settings][engine][line.run.digest].append(line)
            elif (note := say("compare.older_code", folder=folder, name=engine)) not in self.notes:
                self.notes.append(note)
        return found

    def _contests(self, settings: Settings, before: Runs, after: Runs) -> Iterator[Contest]:
        names = [(name, name) for name in sorted(after) if name in before]
        if len(before) == len(after) == 1:
            names = [(min(before), min(after))]
        elif alone := sorted(before.keys() ^ after.keys()):
            self.notes.append(say("compare.engines_left_out", names=alone))
        for old_name, name in names:
            old, new = before[old_name], after[name]
            matches = [self._match(old[digest], new[digest]) for digest in new if digest in old]
            if alone_puzzles := old.keys() ^ new.keys():
                self.notes.append(say("compare.puzzles_left_out", name=name, puzzles=alone_puzzles))
            if matches:
                yield Contest(
                    settings, old_name, name, sorted(matches, key=lambda x: (x.set, x.id))
                )

    def _match(self, old: list[Line], new: list[Line]) -> Match:
        for machines, lines in zip(self._machines, (old, new), strict=True):
            machines |= {_listed(line.host["machine"]): None for line in lines}
        runs = [x.measurement for x in old], [x.measurement for x in new]
        first = min(new, key=lambda line: (line.set, line.run.id))
        return Match(first.set, first.run.id, first.run.digest, *runs)


def described(some: list[Settings], among: list[Settings]) -> str:
    """By the settings that tell them from the others."""
    names = [x for x in as_dict(among[0]) if len({getattr(one, x) for one in among}) > 1]
    return "; ".join(_listed({name: getattr(one, name) for name in names}) for one in some)


def _listed(values: dict[str, object]) -> str:
    return ", ".join(f"{name}={value}" for name, value in values.items())


def _is_sound(line: Line) -> bool:
    run, made, limit = line.run, line.measurement, line.settings.time_limit
    texts = line.set, run.id, run.digest, run.engine, made.status, made.verdict, made.solution or ""
    return (
        all(isinstance(text, str) for text in texts)
        and all(isinstance(number, int) for number in (made.orientation, made.engine_seed))
        and isinstance(limit, int | float)
        and 0 < limit < inf
        and 0 <= made.seconds < inf
    )
