"""Immutable values, for the classes that `solve` loads.

To import `dataclasses` and make these with it would take a quarter of that command's time.
"""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import Any, ClassVar, NoReturn, Self, get_origin


class Frozen:
    """Its fields are its annotated attributes, which its constructor puts in `vars(self)`."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]] = ()
    _compared: ClassVar[tuple[str, ...]] = ()
    _shown: ClassVar[tuple[str, ...]] = ()
    _key: ClassVar[Callable[[Any], object]]

    def __init_subclass__(
        cls, uncompared: Collection[str] = (), unshown: Collection[str] = ()
    ) -> None:
        origins: dict[str, object] = {x: get_origin(y) for x, y in cls.__annotations__.items()}
        own = [x for x in origins if origins[x] is not ClassVar]
        cls._fields += tuple(own)
        cls._compared += tuple(x for x in own if x not in uncompared)
        cls._shown += tuple(x for x in own if x not in unshown and x[0] != "_")
        cls._key = attrgetter(*cls._compared)
        cls.__match_args__ = tuple(x for x in cls._fields if x[0] != "_")  # type: ignore[attr-defined, misc]

    def _asdict(self) -> dict[str, Any]:
        """The fields that were set. Cached properties are none."""
        return {name: vars(self)[name] for name in self._fields if name in vars(self)}

    def _replace(self, **fields: Any) -> Self:
        """Without the constructor's checks."""
        twin = object.__new__(type(self))
        vars(twin).update(self._asdict(), **fields)
        return twin

    def __eq__(self, other: object) -> bool:
        key = type(self)._key
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(type(self)._key(self))

    def __repr__(self) -> str:
        parts = (f"{name}={getattr(self, name)!r}" for name in self._shown)
        return f"{type(self).__qualname__}({', '.join(parts)})"

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"cannot change field {name!r}")

    __delattr__ = __setattr__
