"""How a command declares its arguments and options: as `Annotated[int, Option(...)]`.

A parameter whose type is a class with such parameters is a group of options.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import EnumType
from types import NoneType, UnionType
from typing import Annotated, Any, get_args, get_origin

from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError


class UsageError(PuzzleError):
    """The command line itself is at fault."""


class Option:
    """Without flags it is named after its parameter, and a switch then has a `--no-` form too.

    `parser` reads one text, and `callback` gets the whole value. Both may raise a `ValueError`.
    """

    def __init__(
        self,
        *flags: str,
        help: str = "",
        metavar: str = "",
        min: float | None = None,
        max: float | None = None,
        parser: Callable[[str], Any] | None = None,
        callback: Callable[[Any], Any] | None = None,
    ) -> None:
        self.flags, self.help, self.metavar = flags, help, metavar
        self.min, self.max, self.parser, self.callback = min, max, parser, callback


class Argument(Option):
    """Given by its place. A list takes all that the other arguments leave."""


class Parameter:
    """An argument or option of one command."""

    def __init__(self, name: str, annotation: Any, default: Any = ...) -> None:
        self.name, self.default, self.is_required = name, default, default is ...
        self.type, self.declared = get_args(annotation)
        if get_origin(self.type) is UnionType:
            (self.type,) = set(get_args(self.type)) - {NoneType}
        self.is_list = get_origin(self.type) is list
        if self.is_list:
            (self.type,) = get_args(self.type)
        self.is_argument, self.is_switch = isinstance(self.declared, Argument), self.type is bool
        members: Any = self.type if isinstance(self.type, EnumType) else ()
        self.choices: list[str] = [member.value for member in members]
        self.metavar: str = self.declared.metavar or "|".join(self.choices) or name.upper()
        word = name.replace("_", "-")
        self.flags: Sequence[str] = () if self.is_argument else self.declared.flags or [f"--{word}"]
        self.negations = [f"--no-{word}"] if self.is_switch and not self.declared.flags else []

    def __str__(self) -> str:
        return self.metavar if self.is_argument else self.flags[0]

    def value(self, given: Sequence[str]) -> Any:
        """From the texts that were given for it, which for a switch are its flags."""
        if not given and self.is_required:
            raise UsageError(say("commands.usage_missing", name=self))
        try:
            values = list(map(self._read, given))
            value = self.default if not values else values if self.is_list else values[-1]
            return self.declared.callback(value) if self.declared.callback else value
        except ValueError as error:
            raise UsageError(say("commands.usage_refused", name=self, reason=error)) from None

    def _read(self, text: str) -> Any:
        if self.is_switch:
            return text not in self.negations
        if self.declared.parser:
            return self.declared.parser(text)
        if self.choices and text not in self.choices:
            raise ValueError(say("commands.usage_no_choice", text=text, known=either(self.choices)))
        try:
            value = self.type(text)
        except ValueError:
            raise ValueError(say(f"commands.usage_no_{self.type.__name__}", text=text)) from None
        if self.declared.min is not None and not value >= self.declared.min:
            raise ValueError(say("commands.usage_too_low", least=self.declared.min))
        if self.declared.max is not None and not value <= self.declared.max:
            raise ValueError(say("commands.usage_too_high", most=self.declared.max))
        return value


def parameters_of(function: Callable[..., Any]) -> Iterator[Parameter]:
    """Its own, and then those of its groups."""
    declared = _signature(function)
    for name, annotation, default in declared:
        if get_origin(annotation) is Annotated:
            yield Parameter(name, annotation, default)
    for _, annotation, _ in declared:
        if get_origin(annotation) is not Annotated:
            yield from parameters_of(annotation)


def call(function: Callable[..., Any], values: Mapping[str, Any]) -> Any:
    """With the values that it has parameters for."""
    arguments = {
        name: values[name] if get_origin(annotation) is Annotated else call(annotation, values)
        for name, annotation, _ in _signature(function)
    }
    return function(**arguments)


def _signature(function: Any) -> list[tuple[str, Any, Any]]:
    """Each parameter's name, annotation and default. None may be keyword-only.

    `inspect` is slow to import.
    """
    if isinstance(function, type):
        function = getattr(function, "__new__" if issubclass(function, tuple) else "__init__")
    names = [name for name in function.__annotations__ if name != "return"]
    defaults = dict(zip(names[::-1], (function.__defaults__ or ())[::-1], strict=False))
    return [(name, function.__annotations__[name], defaults.get(name, ...)) for name in names]
