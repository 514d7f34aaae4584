"""For tests that still import the studies by this name. They are in `benchmarks/studies`."""

from pathlib import Path

__path__ = [str(Path(__file__).parents[2] / "studies")]
