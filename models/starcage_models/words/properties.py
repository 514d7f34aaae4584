"""What a word may have to be."""

from enum import StrEnum


class Property(StrEnum):
    SQUARE = "square"
    CUBE = "cube"
    TRIANGULAR = "triangular"
    PRIME = "prime"
