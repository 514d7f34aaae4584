"""Finds the command, and turns whatever ends it into an exit code."""

import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

import starcage
from starcage._cli import output, usage
from starcage._cli.input_files import InputFiles
from starcage._cli.options import with_shared_options
from starcage._cli.output import Exit
from starcage_common.messages import cause_of, say, speaking
from starcage_models.core.errors import MissingExtra, PuzzleError
from starcage_solvers import kernel
from starcage_solvers.engines.budget import LimitReached

COMMANDS = sorted(path.stem for path in Path(__file__).parent.glob("commands/[a-z]*.py"))


def run(arguments: list[str]) -> None:
    output.prepare()
    # Loading only the command in hand keeps start-up short.
    names = arguments[:1] if arguments[:1] and arguments[0] in COMMANDS else COMMANDS
    try:
        build(names)(arguments, prog_name="starcage")
    except OSError as error:
        output.discard(sys.stdout)
        place = f"{error.filename}: " if error.filename else ""
        output.complain(f"{place}{cause_of(error)}.")
        sys.exit(Exit.BAD_INPUT)


def build(names: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_starcage)
    for name in names:
        command = import_module(f"starcage._cli.commands.{name}").command
        app.command(name, cls=usage.Command)(_with_exit_codes(with_shared_options(command)))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        state = "compiled kernel" if kernel.AVAILABLE else "the compiled kernel is missing"
        output.write(f"starcage {starcage.__version__} ({state})")
        raise typer.Exit


def _starcage(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Solve, count, set and benchmark Stardoku, Calcudoku and square-word puzzles."""


def _with_exit_codes(command: Callable[..., Exit | None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(**arguments: Any) -> None:
        with speaking(arguments["language"] or "en"):
            raise typer.Exit(_exit_code(command, arguments))

    return guarded


def _exit_code(command: Callable[..., Exit | None], arguments: dict[str, Any]) -> Exit:
    try:
        InputFiles.of_command(arguments).refuse_as_streams()
        status = command(**arguments) or Exit.ANSWERED
        sys.stdout.flush()
        return status
    except (PuzzleError, MissingExtra) as error:
        output.complain(str(error))
        return Exit.BAD_INPUT
    except LimitReached:
        output.complain(say("commands.time_limit"))
        return Exit.LIMIT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:  # Here, as click would make it exit code 1.
        output.discard(sys.stdout)
        return Exit.CLOSED_PIPE
