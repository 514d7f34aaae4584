"""What the docs promise still holds: names, signatures, flags, JSON keys and stored puzzles.

`python tests/test_promises.py` adds what is new to `stored/surface.txt`. No line may leave it.
"""

import dataclasses
import enum
import inspect
import json
from tempfile import TemporaryDirectory

import httpx
import pytest

import starcage
import starcage.assignment
from starcage._cli import app
from starcage._web import routes as web
from support.cli import records, run
from support.corpus import ROOT
from support.serving import CAGES, STARS, served

SURFACE = ROOT / "tests/stored/surface.txt"
AMBIGUOUS, IMPOSSIBLE = "1\nAAAA\nBBBB\nCCCC\nDDDD", "1\nAB\nAB"
BUILT_BY_USERS = "Cage", "Calcudoku", "Solution", "Stardoku", "Words", "Oplossing", "Puzzel"
JSON_RUNS = [
    ["solve", "data/puzzel.txt", "missing.txt"],
    ["solve", "TO", "--all"],
    ["count", "TO"],
    ["sample", "TO"],
    ["check", "TO", "12"],
    ["diagnose", "data/puzzel.txt", AMBIGUOUS, IMPOSSIBLE, "TO"],
    ["explain", "data/puzzel.txt"],
    ["hint", "data/puzzel.txt"],
    ["generate", "calcudoku", "--seed", "1", "--size", "4"],
    ["generate", "stardoku", "--seed", "1", "--size", "6"],
    ["generate", "words", "--seed", "1", "--with", "YEAR"],
    ["audit", "data/puzzel.txt", AMBIGUOUS],
]
QUESTIONS = [
    {"puzzle": STARS, "to": "text", "position": [[r, c, 0] for r in range(4) for c in range(4)]},
    {"puzzle": CAGES, "kind": "calcudoku", "size": 4},
    {"kind": "stardoku", "size": 5},
    *({"puzzle": puzzle} for puzzle in (AMBIGUOUS, IMPOSSIBLE, "TO")),
]


def parameters(name, function):
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if p.kind is p.KEYWORD_ONLY else place
        if p.name != "self":
            yield f"{name}({where}: {p.name}{'' if p.default is p.empty else f'={p.default!r}'})"


def python_names():
    for module in starcage, starcage.assignment:
        for short in module.__all__:
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isfunction(thing):
                yield from parameters(name, thing)
            elif issubclass(thing, enum.Enum):
                yield from (f"{name}.{member.name} = {member.value!r}" for member in thing)
            elif not issubclass(thing, Exception):
                yield from members(name, thing)


def members(name, kind):
    if kind.__name__ in BUILT_BY_USERS:
        yield from parameters(name, kind)
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else []
    inherited = dir(tuple) if issubclass(kind, tuple) else ()
    for member in {*dir(kind), *(field.name for field in fields), *getattr(kind, "_fields", ())}:
        if not member.startswith("_") and member not in inherited:
            yield f"{name}.{member}"
            if inspect.isfunction(method := getattr(kind, member, None)):
                yield from parameters(f"{name}.{member}", method)


def flags():
    for name in app.COMMANDS:
        for p in app.parameters(app.command_named(name)):
            yield from (
                f"starcage {name} {x}" for x in (*p.flags, *p.negations) if p.name != "help"
            )


def keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            key = "LABEL" if path.endswith(".cages") else key
            yield f"{path}.{key}"
            if key not in ("engines", "clues", "unsolved"):  # Their keys are data.
                yield from keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys(item, path)


def routes():
    with served() as server, httpx.Client(base_url=server.address, trust_env=False) as client:
        for route in *web.QUICK, *web.SEARCHING:
            path = f"/api/{route.__name__}"
            for question in QUESTIONS:
                yield from keys(client.post(path, json=question).json(), f"route {path}")


def surface():
    found = {*python_names(), *flags(), *routes()}
    with TemporaryDirectory() as folder:
        bench = ["bench", "TO", "--engines", "backtrack", "--repeats", "1", "--out", folder]
        proofs = [
            ["certify", "data/puzzel.txt", "-o", folder],
            ["audit", "AA", "--certify", folder],
        ]
        for arguments in *JSON_RUNS, bench, *proofs:
            found.update(keys(records(run(*arguments, "--json")), f"json {arguments[0]}"))
    return found


def test_the_public_surface_is_the_pinned_one():
    pinned, found = set(SURFACE.read_text().splitlines()), surface()
    assert pinned - found == set(), "programs that use these would break"
    assert found - pinned == set(), "these are new: pin them, or make them private"


STORED = json.loads((ROOT / "tests/stored/puzzles.json").read_text("utf-8"))


@pytest.mark.parametrize("name", STORED)
def test_a_stored_file_still_opens_whole(name, tmp_path):
    path = tmp_path / "stored.txt"
    path.write_text(STORED[name]["file"], "utf-8")
    found = [sorted(map(str, starcage.solutions(puzzle))) for puzzle in starcage.load(path)]
    assert found == STORED[name]["solutions"]


if __name__ == "__main__":
    lines = surface().union(SURFACE.read_text().splitlines())
    SURFACE.write_text("".join(line + "\n" for line in sorted(lines)))
