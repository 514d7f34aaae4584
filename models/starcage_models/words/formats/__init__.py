"""The form in which square words are written."""

from starcage_models.words.formats import sentence
from starcage_models.words.formats.solutions import read_position, read_solution

__all__ = ["FORMATS", "read_position", "read_solution"]

FORMATS = (sentence.FORMAT,)
