"""The page: its files in `static`, and the server that answers its questions."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
