"""Published puzzles, kept beside the project. Tests that read them skip when they are absent."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


def shared_file(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is absent")
    return path


def corpus(name):
    """The records of one set, such as `stardoku-10`."""
    lines = shared_file(f"corpus/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
