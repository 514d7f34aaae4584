"""Finds the command, and turns whatever ends it into an exit code."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import starcage
from starcage._cli import commands, output
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Language
from starcage._cli.output import Exit
from starcage._cli.parameters import Option, Parameter, UsageError, call, parameters_of
from starcage._cli.parsing import CommandLine, language_in, unknown
from starcage_common.messages import cause_of, say, speaking
from starcage_models.core.errors import MissingExtra, PuzzleError
from starcage_solvers import kernel
from starcage_solvers.engines.budget import LimitReached

Command = Callable[..., Exit | None]

_FILES = sorted(os.listdir(commands.__path__[0]))
COMMANDS = [file[:-3] for file in _FILES if file.endswith(".py") and file[0].isalpha()]

_HELP = Parameter("help", Annotated[bool, Option("--help", "-h", help="Show this help.")], False)
_VERSION = Parameter(
    "version", Annotated[bool, Option("--version", help="Show the version.")], False
)


def run(words: list[str]) -> None:
    output.prepare()
    try:
        status = _exit_code(words)
    except KeyboardInterrupt:
        status = Exit.INTERRUPTED
    except BrokenPipeError:
        output.discard(sys.stdout)
        status = Exit.CLOSED_PIPE
    except OSError as error:
        output.discard(sys.stdout)
        place = f"{error.filename}: " if error.filename else ""
        output.complain(f"{place}{cause_of(error)}.")
        status = Exit.BAD_INPUT
    sys.exit(status)


def command_named(name: str) -> Command:
    """Loading only the command in hand keeps start-up short."""
    command: Command = import_module(f"{commands.__name__}.{name}").command
    return command


def parameters(command: Command) -> list[Parameter]:
    own = list(parameters_of(command))
    if all(p.name != "language" for p in own):
        own.append(Parameter("language", Language, None))
    return [*own, _HELP]


def _exit_code(words: list[str]) -> Exit:
    name = words[0] if words and words[0] in COMMANDS else None
    with speaking(language_in(words)):
        try:
            return _run_command(name, words[1:]) if name else _run_without_command(words)
        except UsageError as error:
            program = f"starcage {name}" if name else "starcage"
            advice = say("commands.usage_help", command=program)
            output.complain(f"{error} {advice}")
            return Exit.BAD_INPUT


def _run_command(name: str, words: list[str]) -> Exit:
    command = command_named(name)
    line = CommandLine(parameters(command), words)
    if line.given["help"]:
        from starcage._cli import help_text

        output.write(help_text.of_command(name, command, line.parameters))
        return Exit.ANSWERED
    values = line.parameter_values()
    with speaking(values["language"] or "en"):
        return _outcome(command, values)


def _outcome(command: Command, values: dict[str, Any]) -> Exit:
    try:
        InputFiles.of_command(values).refuse_as_streams()
        status = call(command, values) or Exit.ANSWERED
        sys.stdout.flush()
        return status
    except (PuzzleError, MissingExtra) as error:
        output.complain(str(error))
        return Exit.BAD_INPUT
    except LimitReached:
        output.complain(say("commands.time_limit"))
        return Exit.LIMIT


def _run_without_command(words: list[str]) -> Exit:
    from starcage._cli import help_text

    line = CommandLine([_VERSION, _HELP], words[:1])
    if line.arguments:
        raise unknown("commands.usage_no_command", words[0], COMMANDS)
    if line.given["version"]:
        state = "compiled kernel" if kernel.AVAILABLE else "the compiled kernel is missing"
        output.write(f"starcage {starcage.__version__} ({state})")
        return Exit.ANSWERED
    text = help_text.of_program(line.parameters, {name: command_named(name) for name in COMMANDS})
    if line.given["help"]:
        output.write(text)
        return Exit.ANSWERED
    print(text, file=sys.stderr)
    return Exit.BAD_INPUT
