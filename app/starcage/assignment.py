"""The API of two Dutch programming assignments, with their names and messages.

These classes are strict where the rest of starcage is lenient. Errors are raised explicitly, so
that they survive `python -O`.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from string import ascii_uppercase, digits
from typing import NoReturn

from starcage import _core  # noqa: F401 (It gives the puzzles their public names.)
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Solution
from starcage_models.stardoku.check import touching_stars
from starcage_models.stardoku.puzzle import Stardoku
from starcage_models.words.check import is_square

__all__ = ["Oplossing", "Puzzel", "iscorrect", "iskwadraat", "oplossing", "vervangen"]


def _require(condition: object, message: str) -> None:
    if not condition:
        raise AssertionError(message)


def _lines(path: str | os.PathLike[str], message: str) -> list[str]:
    try:
        # Not `splitlines`: a form feed, say, is a character like any other here.
        return Path(path).read_text(encoding="utf-8-sig").rstrip("\n").split("\n")
    except UnicodeDecodeError:
        raise AssertionError(message) from None


class _ReadOnly(property):
    """Python's own message for this differs from version to version."""

    def __set__(self, instance: object, value: object) -> NoReturn:
        raise AttributeError("can't set attribute")


class _Unlimited(Stardoku):
    """The assignment sets no limits, and never solves."""

    @staticmethod
    def _check_limits(height: int, width: int, *counts: int) -> None:
        pass


class Puzzel:
    """A Stardoku, read from a file with the star count and then the grid."""

    def __init__(self, locatie: str | os.PathLike[str]) -> None:
        stars, *self._rows = _lines(locatie, "ongeldige puzzel")
        _require(stars.isascii() and stars.strip().isdigit(), "ongeldige puzzel")
        try:
            self._puzzle = _Unlimited(int(stars), self._rows)
        except ValueError:
            raise AssertionError("ongeldige puzzel") from None

    @_ReadOnly
    def sterren(self) -> int:
        return self._puzzle.stars

    @_ReadOnly
    def dimensie(self) -> int:
        return self._puzzle.size

    def gebied(self, r: int, k: int) -> str:
        inside = all(isinstance(i, int) and 0 <= i < self._puzzle.size for i in (r, k))
        _require(inside, "ongeldige positie")
        return self._rows[r][k]

    def posities(self, karakter: str) -> set[Cell]:
        _require(karakter in self._puzzle.labels, "ongeldig gebied")
        return set(self._puzzle.regions[self._puzzle.labels.index(karakter)])

    def _as_puzzle(self) -> Stardoku:
        """For starcage's functions, which do have limits."""
        return Stardoku(self.sterren, self._rows)

    def __str__(self) -> str:
        return "\n".join(self._rows)


class Oplossing:
    """A proposed solution of a Stardoku, read from a file with rows of `.` and `*`."""

    def __init__(self, locatie: str | os.PathLike[str]) -> None:
        rows = self._rows = _lines(locatie, "ongeldige oplossing")
        well_formed = all(len(row) == len(rows) and set(row) <= set(".*") for row in rows)
        _require(well_formed, "ongeldige oplossing")

    @_ReadOnly
    def dimensie(self) -> int:
        return len(self._rows)

    @_ReadOnly
    def posities_sterren(self) -> set[Cell]:
        return {(r, k) for r, row in enumerate(self._rows) for k, x in enumerate(row) if x == "*"}

    def sterren_rijen(self) -> list[int]:
        return [row.count("*") for row in self._rows]

    def sterren_kolommen(self) -> list[int]:
        return [column.count("*") for column in zip(*self._rows, strict=True)]

    def sterren_met_buren(self) -> set[Cell]:
        pairs = touching_stars(self.posities_sterren)
        return {cell for pair in pairs for cell in pair}

    def sterren_gebieden(self, puzzel: Puzzel) -> dict[str, int]:
        same_size = self.dimensie == puzzel.dimensie
        _require(same_size, "puzzel en oplossing hebben verschillende dimensies")
        stars = self.posities_sterren
        return {label: len(stars & puzzel.posities(label)) for label in puzzel._puzzle.labels}

    def is_geldig(self, puzzel: Puzzel) -> bool:
        values = bytes(mark == "*" for row in self._rows for mark in row)
        same_size = self.dimensie == puzzel.dimensie
        return same_size and not Solution(puzzel._puzzle, values).violations()

    def __str__(self) -> str:
        return "\n".join(self._rows)


def oplossing(letters: str, cijfers: str = digits) -> dict[str, int]:
    """Each letter's digit, in order of the digits."""
    for text, alphabet in (letters, ascii_uppercase), (cijfers, digits):
        ten_distinct = isinstance(text, str) and len(text) == len(set(text) & set(alphabet)) == 10
        _require(ten_distinct, "ongeldige oplossing")
    return {letter: int(digit) for digit, letter in sorted(zip(cijfers, letters, strict=True))}


def vervangen(zin: str, l2c: Mapping[str, int]) -> str:
    """The sentence in digits."""
    spelled = isinstance(zin, str) and all(w and set(w) <= l2c.keys() for w in zin.split(" "))
    _require(spelled, "ongeldig raadsel")
    return "".join(str(l2c.get(letter, letter)) for letter in zin)


def iskwadraat(getal: int) -> bool:
    return is_square(getal)


def iscorrect(zin: str, letters: str, cijfers: str = digits) -> bool:
    """Whether every word becomes a square. A leading zero is allowed."""
    numbers = vervangen(zin, oplossing(letters, cijfers)).split()
    return all(is_square(int(number)) for number in numbers)
