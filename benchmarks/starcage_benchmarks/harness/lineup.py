"""Who takes part in a benchmark, under which names, and who is the baseline."""

from collections.abc import Iterable, Mapping, Set
from itertools import count
from typing import NamedTuple

from starcage_benchmarks.harness import functions
from starcage_benchmarks.harness.contestants import (
    PEER,
    Definition,
    everyone,
    expand_sweep,
    is_engine,
)
from starcage_benchmarks.harness.functions import Function
from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError
from starcage_solvers.engines.registry import ENGINES, assignments, named_engine

Entrant = str | Function
Entrants = Entrant | Iterable[Entrant] | Mapping[str, Entrant]
"""A text may hold several names, with commas between them."""


class Lineup(NamedTuple):
    definitions: dict[str, Definition]
    baseline: str
    ablated: str | None


def lineup(
    engines: Entrants | None, baseline: Entrant | None, ablate: str | None, kinds: Set[str]
) -> Lineup:
    """`kinds` are those of the puzzles."""
    ablation = [] if ablate is None else _ablation(ablate, kinds)
    if engines is None:
        engines = [] if ablation else everyone()
    if isinstance(engines, Mapping):
        entrants = {name: name for name in ablation} | dict(engines)
    else:
        listed = [engines] if isinstance(engines, str) or callable(engines) else engines
        entrants = _named([*ablation, *listed])
    if baseline and baseline not in entrants.values() and baseline not in list(entrants):
        if len(extra := _named([baseline], taken=entrants)) > 1:
            raise PuzzleError(say("commands.bench_baseline_sweep"))
        entrants |= extra
    if not entrants:
        raise PuzzleError(say("bench.no_contestant"))
    for name in entrants:  # The report tells an ablation's techniques by the names.
        if ablate and is_engine(str(name)) and entrants[name] != name:
            raise PuzzleError(say("bench.name_taken", name=name))
    chosen = _name_of(baseline or ablate or PEER, entrants)
    if ablate and chosen != ablate:
        raise PuzzleError(say("bench.baseline_of_ablation", engine=ablate))
    definitions = {name: _definition(name, each) for name, each in entrants.items()}
    return Lineup(definitions, chosen, ablate)


def _ablation(name: str, kinds: Set[str]) -> list[str]:
    """The engine, and then the engine with each of its techniques off in turn."""
    if not is_engine(name):
        known = [x for x, engine in ENGINES.items() if any(s.is_technique for s in engine.settings)]
        raise PuzzleError(say("bench.not_ablatable", name=name, known=either(known)))
    fixed = assignments(name.split("+")[1:])
    techniques = (x for x in named_engine(name).settings if x.is_technique and x.name not in fixed)
    settings = (x for x in techniques if not kinds.isdisjoint(x.kinds or kinds))
    if not (others := [f"{name}+{x.name}={x.values[-1]}" for x in settings if x.values]):
        raise PuzzleError(say("bench.no_technique", name=name))
    return [name, *others]


def _named(entrants: Iterable[Entrant], taken: Iterable[str] = ()) -> dict[str, Entrant]:
    """A function goes by its own name, with a number if another contestant has that."""
    spread = [x for each in entrants for x in (_names(each) if isinstance(each, str) else [each])]
    used = {*taken, *(each for each in spread if isinstance(each, str))}
    named: dict[str, Entrant] = {}
    for each in spread:
        if isinstance(each, str):
            named[each] = each
        elif each not in named.values():
            inner = getattr(each, "func", each)
            own = getattr(inner, "__name__", type(inner).__name__).strip("<>")
            names = (f"{own} ({number})" if number > 1 else own for number in count(1))
            named[next(x for x in names if x not in used and x not in named)] = each
    return named


def _names(text: str) -> list[str]:
    if not all(names := [name.strip() for name in text.split(",")]):
        raise PuzzleError(say("commands.bench_empty_name"))
    return [each for name in names for each in expand_sweep(name)]


def _name_of(wanted: Entrant, entrants: Mapping[str, Entrant]) -> str:
    """Or else the first."""
    if isinstance(wanted, str) and (wanted := wanted.strip()) in entrants:
        return wanted
    return next((name for name in entrants if entrants[name] == wanted), next(iter(entrants)))


def _definition(name: object, entrant: object) -> Definition:
    if not isinstance(name, str) or not name.strip():
        raise TypeError(f"a contestant's name is text, not {name!r}.")
    if callable(entrant):
        return functions.pickled(name, entrant)
    if not isinstance(entrant, str):
        raise TypeError(f"expected an engine's name or a function, not {type(entrant).__name__}.")
    if expand_sweep(entrant)[1:]:
        raise PuzzleError(say("bench.named_sweep", name=name))
    return entrant
