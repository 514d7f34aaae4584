"""The form in which square words are written."""

from starcage_reading.format import Notation
from starcage_reading.words import sentence
from starcage_reading.words.solutions import read_position, read_solution

NOTATION = Notation([sentence.FORMAT], read_solution, read_position)
