"""What `explain` and `hint` share."""

from textwrap import fill

from starcage._drawing.terminal import Screen
from starcage_common.text import printable
from starcage_solvers.hints.steps import Step


def wrapped(text: str, screen: Screen, bullet: str = "") -> str:
    width = max(40, min(100, screen.width))
    return fill(printable(text), width, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def told(step: Step, screen: Screen, bullet: str = "") -> str:
    """The conclusion, and below it a part a line."""
    parts = (wrapped(part.text, screen, " " * len(bullet) + "- ") for part in step.parts)
    return "\n".join([wrapped(step.conclusion, screen, bullet), *parts])
