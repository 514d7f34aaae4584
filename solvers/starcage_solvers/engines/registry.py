"""The engines, by name. `ENGINE+setting=value+…` is an engine with other settings."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines import auto, backtrack, cpsat, native
from starcage_solvers.engines.budget import Budget, Engine
from starcage_solvers.engines.settings import Setting, Strategy


class NamedEngine:
    """An engine with a value for each of its settings."""

    def __init__(
        self,
        name: str,
        search: Callable[[Puzzle, Budget, Strategy], Iterator[Values]],
        settings: tuple[Setting, ...],
        strategy: Strategy,
        takes_parameter: Callable[[str, str], bool] | None = None,
    ) -> None:
        self.name, self.search, self.settings, self.strategy = name, search, settings, strategy
        self.takes_parameter = takes_parameter
        """For an engine that hands further settings on to its solver."""

    def changed(self, name: str, values: Mapping[str, str | int]) -> "NamedEngine":
        strategy = self.strategy.changed(values)
        return NamedEngine(name, self.search, self.settings, strategy, self.takes_parameter)

    def __call__(self, puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
        return self.search(puzzle, budget, self.strategy)

    @property
    def base(self) -> str:
        """The name without its settings."""
        return self.name.partition("+")[0]

    def meaning(self, setting: Setting) -> str:
        owner = "native" if self.base == "auto" and setting in native.SETTINGS else self.base
        return say(f"settings.{owner.partition('-')[0]}_{setting.name}")

    def read(self, name: str, text: str) -> str | int:
        """A setting's value."""
        for setting in self.settings:
            if setting.name == name:
                return setting.read(text)
        if self.takes_parameter and self.takes_parameter(name, text):
            return text
        code = "settings.no_parameter" if self.takes_parameter else "settings.unknown"
        known = either(setting.name for setting in self.settings)
        raise PuzzleError(say(code, engine=self.base, name=name, value=text, known=known))


ENGINES = {
    name: NamedEngine(name, search, settings, Strategy.usual(settings), takes_parameter)
    for name, search, settings, takes_parameter in (
        ("auto", auto.solutions, auto.SETTINGS, None),
        ("cpsat", cpsat.tuned, cpsat.SETTINGS, cpsat.takes_parameter),
        ("cpsat-textbook", cpsat.textbook, cpsat.TEXTBOOK_SETTINGS, cpsat.takes_parameter),
        ("backtrack", backtrack.solutions, backtrack.SETTINGS, None),
        ("native", native.solutions, native.SETTINGS, None),
    )
}


def find_engine(engine: str | Engine) -> Engine:
    return named_engine(engine) if isinstance(engine, str) else engine


def named_engine(name: str) -> NamedEngine:
    if name in ENGINES:
        return ENGINES[name]
    base, *rest = name.split("+")
    if base not in ENGINES:
        raise PuzzleError(say("engines.unknown", given=base, known=", ".join(ENGINES)))
    engine = ENGINES[base]
    values = {key: engine.read(key, text) for key, text in assignments(rest).items()}
    return engine.changed(name, values)


def assignments(texts: Iterable[str]) -> dict[str, str]:
    """From the parts of a name that follow a plus sign."""
    found: dict[str, str] = {}
    for text in texts:
        name, _, value = text.partition("=")
        if not name.isidentifier() or not value:
            raise PuzzleError(say("settings.no_assignment", text=text))
        if name in found:
            raise PuzzleError(say("settings.twice", name=name))
        found[name] = value
    return found
