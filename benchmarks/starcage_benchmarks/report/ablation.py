"""What a technique is worth: the engine without it, against the whole engine."""

from collections.abc import Iterable
from dataclasses import dataclass

from starcage_benchmarks.harness.contestants import is_engine
from starcage_benchmarks.report.samples import Factor, Pair, Search
from starcage_solvers.engines.registry import named_engine


@dataclass(frozen=True)
class Worth:
    """Each factor is the figure without the technique over that with it."""

    technique: str
    time: Factor | None
    mean_time: Factor | None
    decisions: Factor | None
    conflicts: Factor | None
    search: Search | None

    @classmethod
    def of(cls, technique: str, pair: Pair) -> "Worth":
        counts = pair.count("decisions"), pair.count("conflicts")
        return cls(technique, pair.time(), pair.mean_time(), *counts, pair.search())


def techniques(ablated: str, contestants: Iterable[str]) -> dict[str, str]:
    """The contestants that differ from the engine in one technique, and how: `cuts=off`."""
    whole = named_engine(ablated)
    switches = {setting.name for setting in whole.settings if setting.values}
    found = {}
    for engine in map(named_engine, filter(is_engine, contestants)):
        changed = [name for name, _ in engine.strategy.items() ^ whole.strategy.items()]
        if engine.base == whole.base and len(set(changed)) == 1 and changed[0] in switches:
            found[engine.name] = f"{changed[0]}={engine.strategy[changed[0]]}"
    return found
