"""Fuzzes the readers under atheris: run `scripts/fuzz`. The first byte picks the options."""

import gc
import sys
import warnings
from functools import partial
from importlib import import_module
from pathlib import Path
from types import FunctionType

import atheris

from starcage_solvers.engines.budget import Budget
from support.readers import OPTIONS, SAMPLES, check_puzzles, check_solutions

HURRIED = [options._replace(budget=partial(Budget.start, 0.01)) for options in OPTIONS]


def test_one_input(data):
    choice = data[0] if data else 0
    options = HURRIED[choice if choice < len(OPTIONS) else 0]
    check_puzzles(data[1:], options)
    if choice == len(OPTIONS):
        check_solutions(data[1:], options)


if __name__ == "__main__":
    corpus = Path("build/fuzz/corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(SAMPLES):
        (corpus / f"sample-{number}").write_bytes(b"\0" + sample.encode())
        (corpus / f"solution-{number}").write_bytes(bytes([len(OPTIONS)]) + sample.encode()[:80])
    import_module("starcage_reading.data.parsers")  # It would load only on first use.
    warnings.simplefilter("ignore")
    # atheris.instrument_imports would miss an editable install.
    for function in gc.get_objects():
        if isinstance(function, FunctionType) and "starcage_reading" in str(function.__module__):
            atheris.instrument_func(function)
    atheris.Setup(sys.argv, test_one_input)
    atheris.Fuzz()
