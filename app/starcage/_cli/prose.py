"""What `explain` and `hint` share."""

from textwrap import fill

from starcage._drawing.terminal import Screen
from starcage_common.text import printable
from starcage_solvers.hints.explaining import Hint
from starcage_solvers.hints.steps import Step


def wrapped(text: str, screen: Screen, bullet: str = "") -> str:
    width = max(40, min(100, screen.width))
    return fill(printable(text), width, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def told(step: Step, screen: Screen, bullet: str = "") -> str:
    """The conclusion, and below it a part a line."""
    parts = (wrapped(part.text, screen, " " * len(bullet) + "- ") for part in step.parts)
    return "\n".join([wrapped(step.conclusion, screen, bullet), *parts])


def told_mistake(hint: Hint, screen: Screen) -> str:
    """What is wrong, and below it why. A hint without parts has only its text."""
    verdict, *reasons = [part.text for part in hint.parts] or [hint.text]
    return "\n".join([wrapped(verdict, screen), *(wrapped(text, screen, "- ") for text in reasons)])
