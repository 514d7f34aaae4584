"""From the words of a command line to the values of its parameters.

argparse takes no value such as `-2..2`, and getopt and optparse guess at abbreviations, which the
next new option would break. All three give their faults only in English.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

from starcage._cli.parameters import Parameter, UsageError
from starcage_common.messages import LANGUAGES, either, say


class CommandLine:
    def __init__(self, parameters: Sequence[Parameter], words: list[str]) -> None:
        self.parameters = parameters
        self.arguments: list[str] = []
        self.given: dict[str, list[str]] = {p.name: [] for p in parameters}
        """For each option, its texts. For a switch, its flags."""
        self._options = {flag: p for p in parameters for flag in (*p.flags, *p.negations)}
        rest = iter(words)
        for word in rest:
            if word == "--":
                self.arguments += rest
            elif word == "-" or not word.startswith("-"):
                self.arguments.append(word)
            else:
                self._read_option(word, rest)

    def parameter_values(self) -> dict[str, Any]:
        given = self.given | self._placed()
        return {p.name: p.value(given[p.name]) for p in self.parameters}

    def _read_option(self, word: str, rest: Iterator[str]) -> None:
        """Its value is attached, as in `--output=FILE` and `-oFILE`, or else is the next word."""
        flag, sign, attached = word.partition("=") if word[1] == "-" else (word[:2], "", word[2:])
        if not (option := self._options.get(flag)):
            raise unknown("commands.usage_no_option", flag, self._options)
        if option.is_switch and word != flag:
            raise UsageError(say("commands.usage_takes_no_value", name=flag))
        text = flag if option.is_switch else attached if sign or attached else next(rest, None)
        if text is None:
            raise UsageError(say("commands.usage_needs_value", name=flag))
        self.given[option.name].append(text)

    def _placed(self) -> dict[str, list[str]]:
        wanted, rest = [p for p in self.parameters if p.is_argument], self.arguments
        placed = {}
        for number, p in enumerate(wanted, 1):
            taken = max(1, len(rest) - len(wanted[number:])) if p.is_list else 1
            placed[p.name], rest = rest[:taken], rest[taken:]
        if rest:
            raise UsageError(say("commands.usage_extra", text=rest[0]))
        return placed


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
