"""Keeping a command from writing to a file that it reads."""

import os
import stat
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, Self

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError

PARAMETERS = "inputs", "source", "answer", "position", "rules", "words", "template", "old", "new"
"""Those of the commands' parameters that can name a file to read."""

Identity = tuple[int, int]
"""A file's device and inode, which all of its names and links share."""


class InputFiles:
    """The regular files among some sources. `-` is the file on standard input, if it is one."""

    def __init__(self, *sources: str | os.PathLike[str] | None) -> None:
        found = {_identity(sys.stdin if x == "-" else os.fspath(x)): x for x in sources if x}
        self._sources = {identity: source for identity, source in found.items() if identity}

    @classmethod
    def of_command(cls, arguments: Mapping[str, Any]) -> Self:
        given = map(arguments.get, PARAMETERS)
        return cls(*(x for one in given for x in (one if isinstance(one, list | tuple) else [one])))

    def includes(self, path: str | os.PathLike[str]) -> bool:
        """Whether to write to this path is to write to one of the inputs."""
        return _identity(os.path.realpath(path)) in self._sources

    def refuse_as_output(self, *paths: str | os.PathLike[str]) -> None:
        for path in filter(self.includes, paths):
            raise PuzzleError(say("commands.output_is_input", path=path))

    def refuse_as_streams(self) -> None:
        """A command that reads what it prints may never end."""
        for name, stream in ("stdout", sys.stdout), ("stderr", sys.stderr):
            if (identity := _identity(stream)) in self._sources:
                source = self._sources[identity]
                file = say("commands.file_on_stdin") if source == "-" else source
                raise PuzzleError(say(f"commands.{name}_is_input", file=file))


def _identity(file: str | IO[str] | None) -> Identity | None:
    """Only of a regular file, as a terminal can well be both input and output."""
    if file is not None:
        with suppress(OSError, ValueError):  # A source may be the puzzle itself.
            status = os.stat(file if isinstance(file, str) else file.fileno())
            if stat.S_ISREG(status.st_mode) and status.st_ino:  # Some file systems number none.
                return status.st_dev, status.st_ino
    return None
