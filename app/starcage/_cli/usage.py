"""Usage errors in the language that was asked for. Typer's own are only in English."""

from itertools import pairwise
from typing import Any

from typer import BadParameter, Exit
from typer.core import TyperCommand

from starcage._cli import output
from starcage._cli.options import Refusal
from starcage_common.messages import LANGUAGES, say, speaking

UsageError: Any = BadParameter.__base__  # Typer does not export it.


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if (language := _language_in(args)) == "en":
            return super().parse_args(ctx, args)
        with speaking(language):
            try:
                return super().parse_args(ctx, args)
            except UsageError as error:
                advice = say("commands.usage_help", command=ctx.command_path)
                output.complain(f"{_fault(error, ctx)} {advice}")
                raise Exit(output.Exit.BAD_INPUT) from None


def _language_in(arguments: list[str]) -> str:
    """Found by hand, as the parser may fail before it gets there."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    asked = [code for flag, code in pairwise(words) if flag == "--language" and code in LANGUAGES]
    return asked[-1] if asked else "en"


def _fault(error: Any, context: Any) -> str:
    if hasattr(error, "option_name"):
        return say("commands.usage_bad_option", name=error.option_name)
    if not isinstance(error, BadParameter) or not error.param:
        return say("commands.usage_bad_arguments")
    name = error.param.get_error_hint(context)
    if isinstance(error, Refusal):
        return say("commands.usage_refused", name=name, reason=error.message)
    return say("commands.usage_bad_value" if error.message else "commands.usage_missing", name=name)
