"""Pickles that list the fields of a class, which may gain more."""

from typing import Any, ClassVar


class PickledInOrder:
    """An older pickle lacks the last fields, which then get their defaults.

    A data class must have no slots: with those, Python before 3.11.4 replaces these methods.
    """

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]

    def __getstate__(self) -> list[Any]:
        return [getattr(self, name) for name in self.__match_args__]

    def __setstate__(self, state: list[Any]) -> None:
        type(self).__init__(self, *state)
