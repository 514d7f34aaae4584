"""The kinds of puzzle that are known. They import the shared code; it never imports them."""

from typing import Any

from starcage_solvers.contract import Kind, P

KINDS: dict[str, Kind[Any]] = {}


def register(kind: Kind[Any]) -> None:
    KINDS[kind.name] = kind


def kind_of(puzzle: P) -> Kind[P]:
    return KINDS.get(puzzle.kind) or Kind(puzzle.kind, lambda: puzzle)
