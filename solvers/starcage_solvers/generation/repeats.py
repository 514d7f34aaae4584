"""Telling that a puzzle has come before, also when it is turned or mirrored."""

from hashlib import blake2b

from starcage_models.core.puzzle import Puzzle


def fingerprint(puzzle: Puzzle) -> bytes:
    """Short, so that those of millions of puzzles can be kept."""
    return blake2b(repr((puzzle.kind, puzzle._canonical_form())).encode(), digest_size=16).digest()
