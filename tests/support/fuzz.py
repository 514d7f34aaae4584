"""Fuzzes the readers under atheris: run `scripts/fuzz`. The first byte picks the options."""

import gc
import sys
from pathlib import Path
from types import FunctionType

import atheris

from support.readers import OPTIONS, SAMPLES, check_puzzles, check_solutions


def test_one_input(data):
    choice = data[0] if data else 0
    options = OPTIONS[choice] if choice < len(OPTIONS) else OPTIONS[0]
    check_puzzles(data[1:], options)
    if choice == len(OPTIONS):
        check_solutions(data[1:], options)


if __name__ == "__main__":
    corpus = Path("build/fuzz/corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(SAMPLES):
        (corpus / f"sample-{number}").write_bytes(b"\0" + sample.encode())
        (corpus / f"solution-{number}").write_bytes(bytes([len(OPTIONS)]) + sample.encode()[:80])
    # atheris.instrument_imports would miss an editable install.
    for function in gc.get_objects():
        if isinstance(function, FunctionType) and str(function.__module__).startswith(
            "starcage_models"
        ):
            atheris.instrument_func(function)
    atheris.Setup(sys.argv, test_one_input)
    atheris.Fuzz()
