"""From the words of a command line to the values of its parameters.

This is optparse, as argparse takes no value such as `-2..2`, and no option between two inputs.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise
from optparse import Option, OptionParser
from typing import Any, NoReturn

from starcage._cli.parameters import Parameter, UsageError
from starcage_common.messages import LANGUAGES, either, say


class CommandLine(OptionParser):
    def __init__(self, parameters: Sequence[Parameter], words: list[str]) -> None:
        super().__init__(add_help_option=False)
        self.parameters = parameters
        self.given: dict[str, list[str]] = {p.name: [] for p in parameters}
        self.flags = {flag: p for p in parameters for flag in (*p.flags, *p.negations)}
        for flag, p in self.flags.items():
            takes = None if p.is_switch else "string"
            self.add_option(flag, type=takes, action="callback", callback=self._note)
        _, self.arguments = self.parse_args(words)

    def parameter_values(self) -> dict[str, Any]:
        given = self.given | self._placed()
        return {p.name: p.value(given[p.name]) for p in self.parameters}

    def _placed(self) -> dict[str, list[str]]:
        wanted, rest = [p for p in self.parameters if p.is_argument], self.arguments
        placed = {}
        for number, p in enumerate(wanted, 1):
            taken = max(1, len(rest) - len(wanted[number:])) if p.is_list else 1
            placed[p.name], rest = rest[:taken], rest[taken:]
        if rest:
            raise UsageError(say("commands.usage_extra", text=rest[0]))
        return placed

    def _note(self, option: Option, flag: str, text: str | None, parser: OptionParser) -> None:
        self.given[self.flags[flag].name].append(flag if text is None else text)

    def _match_long_opt(self, opt: str) -> str:
        """No abbreviations: the next new option would break a script that uses one."""
        if opt not in self.flags:
            raise unknown("commands.usage_no_option", opt, self.flags)
        return opt

    def error(self, msg: str) -> NoReturn:
        """Its own message is in English, but names the flag."""
        flag = next(word for word in msg.split() if word.startswith("-"))
        if flag not in self.flags:
            raise UsageError(say("commands.usage_no_option", name=flag))
        if self.flags[flag].is_switch:
            raise UsageError(say("commands.usage_takes_no_value", name=flag))
        raise UsageError(say("commands.usage_needs_value", name=flag))


def unknown(code: str, name: str, known: Collection[str]) -> UsageError:
    from difflib import get_close_matches

    close = get_close_matches(name, known, cutoff=0.7)
    advice = [say("commands.usage_did_you_mean", names=either(close))] if close else []
    return UsageError(" ".join([say(code, name=name), *advice]))


def language_in(words: list[str]) -> str:
    """For a usage error, as the parser may fail before it gets to `--language`."""
    parts = [part for word in words for part in word.split("=", 1)]
    asked = [code for flag, code in pairwise(parts) if flag == "--language" and code in LANGUAGES]
    return asked[-1] if asked else "en"
