"""Pickles of a data class that has gained fields."""

from typing import Any


class PickledInOrder:
    """An older pickle lacks the last fields, which then get their defaults.

    The data class must have no slots: with those, Python before 3.11.4 replaces these methods.
    """

    def __getstate__(self) -> list[Any]:
        return [*vars(self).values()]

    def __setstate__(self, state: list[Any]) -> None:
        type(self).__init__(self, *state)
