"""What can be varied in an engine. Each engine declares its settings, and gets a `Strategy`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError

SWITCH = ("on", "off")
LARGEST_NUMBER = 2**31 - 1
_SWITCHED = {"true": "on", "1": "on", "false": "off", "0": "off"}


class Setting(NamedTuple):
    name: str
    values: tuple[str, ...] | None = SWITCH
    """From the default down to the plainest, or None for a number, whose default is 0."""
    kinds: tuple[str, ...] | None = None
    """Of the puzzles on which it can make a difference, if not all."""
    is_technique: bool = True
    """Whether its last value does without something, which an ablation then measures."""

    @property
    def default(self) -> str | int:
        return self.values[0] if self.values else 0

    def read(self, text: str) -> str | int:
        if self.values is None:
            if text.isascii() and text.isdecimal() and int(text[:20]) <= LARGEST_NUMBER:
                return int(text[:20])
            raise PuzzleError(
                say("settings.bad_number", name=self.name, most=LARGEST_NUMBER, value=text)
            )
        if (value := _SWITCHED.get(text.lower(), text.lower())) not in self.values:
            known = either(self.values)
            raise PuzzleError(say("settings.bad_value", name=self.name, known=known, value=text))
        return value


SEED = Setting("seed", None, is_technique=False)


def switches(*names: str, kinds: tuple[str, ...] | None = None) -> tuple[Setting, ...]:
    return tuple(Setting(name, kinds=kinds) for name in names)


class Strategy(dict[str, Any]):
    """A value for each setting of an engine. It is never changed."""

    @classmethod
    def usual(cls, settings: tuple[Setting, ...]) -> "Strategy":
        return cls({setting.name: setting.default for setting in settings})

    def changed(self, values: Mapping[str, Any]) -> "Strategy":
        return Strategy({**self, **values})

    @cached_property
    def off(self) -> tuple[str, ...]:
        """The techniques that are switched off."""
        return tuple(name for name, value in self.items() if value == "off")

    @cached_property
    def for_kernel(self) -> tuple[Sequence[str], int]:
        """See `Strategy` in `kernel/common/search.hpp`."""
        return self.off, self["seed"]
