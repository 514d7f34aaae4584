"""What a word may have to be."""

from enum import StrEnum

LEADING_ZEROS_MARK = ":leading-zeros"
"""Ends the text form of a sentence whose words may start with 0."""


class Property(StrEnum):
    SQUARE = "square"
    CUBE = "cube"
    TRIANGULAR = "triangular"
    PRIME = "prime"
