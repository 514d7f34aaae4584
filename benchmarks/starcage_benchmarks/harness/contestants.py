"""Contestants by name, each with any `+setting=value` after it.

A name is an engine, a peer, `dimacs=COMMAND`, `minizinc=COMMAND` or `module:function`. From Python,
a function can take the place of a name.
"""

import json
import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from starcage_benchmarks.harness import functions
from starcage_benchmarks.harness.records import digest
from starcage_benchmarks.peers import linear, programs
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, require_extra
from starcage_models.core.puzzle import Values
from starcage_solvers import kernel
from starcage_solvers.engines.budget import Engine
from starcage_solvers.engines.registry import ENGINES, NamedEngine, assignments, named_engine
from starcage_solvers.engines.settings import SEED
from starcage_solvers.exchange.statement import check_encoding

PEER = "cadical"
LONGEST_SWEEP = 100

Definition = str | functions.Pickled


class Contestant(NamedTuple):
    engine: Callable[[int], Engine]
    """For a seed."""
    code: str | None = None
    """A digest of the file that holds a user's function or program."""


def everyone() -> list[str]:
    return [name for name in (*ENGINES, PEER) if name != "native" or kernel.AVAILABLE]


def is_engine(definition: Definition) -> bool:
    return isinstance(definition, str) and _split(definition)[0] in ENGINES


def is_users(definition: Definition) -> bool:
    """Whether it is a function or a program, which may do anything."""
    return not isinstance(definition, str) or re.match(r"[^+]*[:=]", definition) is not None


def seed_for(definition: Definition, offered: int) -> int:
    """A contestant's own `+seed=N` wins."""
    own = assignments(_split(definition)[1]).get("seed", "") if isinstance(definition, str) else ""
    return int(own) if re.fullmatch(r"[0-9]{1,18}", own) else offered


def expand_sweep(name: str) -> list[str]:
    """`cpsat+a=1/2+b=3/4` stands for four contestants."""
    base, parts = _split(name)
    options = [
        [f"{key}{sign}{value}" for value in values.split("/")]
        for key, sign, values in (part.partition("=") for part in parts)
    ]
    if prod(map(len, options)) > LONGEST_SWEEP:
        raise PuzzleError(say("bench.long_sweep", name=name, most=LONGEST_SWEEP))
    return ["+".join([base, *chosen]) for chosen in product(*options)]


def load(definition: Definition) -> Contestant:
    """This may import a user's code, so only a contestant's own process calls it."""
    if not isinstance(definition, str):
        function, code = functions.unpickled(definition)
        return Contestant(partial(functions.engine, function), code)
    base, parts = _split(definition)
    if base in ENGINES:
        return Contestant(partial(_seeded, named_engine(definition)))
    settings = assignments(parts)
    if is_users(definition) and "=" not in base:
        function, code = functions.imported(base)
        keywords = {name: _argument(text) for name, text in settings.items()}
        return Contestant(partial(functions.engine, partial(function, **keywords)), code)
    peer, program = _load_program(base) if "=" in base else (_load_peer(base), None)
    check_encoding(encoding := settings.pop("encoding", "plain"))
    SEED.read(settings.pop("seed", "0"))
    if settings:
        raise PuzzleError(say("bench.only_encoding", name=base))
    return Contestant(lambda seed: partial(peer, encoding=encoding, seed=seed), program)


def _seeded(engine: NamedEngine, seed: int) -> Engine:
    return engine.changed(engine.name, {"seed": seed})


def _split(name: str) -> tuple[str, list[str]]:
    """A command may hold a plus sign, so only what looks like a setting comes off its end."""
    if command := re.fullmatch(r"(\w+=.*?)((?:\+\w+=[\w./-]+)*)", name, re.S):
        return command[1], command[2].split("+")[1:]
    base, *parts = name.split("+")
    return base, parts


def _load_peer(name: str) -> Callable[..., Iterator[Values]]:
    if name == "exact" and not find_spec("exact"):
        raise PuzzleError(say("bench.exact_missing"))
    if name in linear.SOLVERS:
        return partial(linear.solutions, solver=name)
    require_extra("bench", "pysat")
    from starcage_benchmarks.peers import sat

    if name not in sat.SOLVERS:
        known = ", ".join([*ENGINES, *sorted(sat.SOLVERS), *linear.SOLVERS])
        raise PuzzleError(say("bench.no_such_engine", known=known))
    return partial(sat.solutions, solver=name)


def _load_program(name: str) -> tuple[Callable[..., Iterator[Values]], str]:
    language, _, line = name.partition("=")
    try:
        command = shlex.split(line, posix=os.name == "posix")
    except ValueError as error:
        raise PuzzleError(say("bench.unreadable_command", cause=str(error).lower())) from None
    if language not in programs.LANGUAGES or not command:
        raise PuzzleError(say("bench.bad_program"))
    if not (path := shutil.which(command[0])):
        raise PuzzleError(say("bench.program_missing", program=command[0]))
    code = digest(Path(path).read_bytes())
    return partial(programs.solutions, language=language, command=command), code


def _argument(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return {"True": True, "False": False}.get(text, text)
