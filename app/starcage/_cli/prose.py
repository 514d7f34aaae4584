"""What `explain` and `hint` share."""

from textwrap import fill
from typing import Annotated

from typer import BadParameter, Option

from starcage._drawing.terminal import Screen
from starcage.models.text import printable
from starcage.solvers.wording import LANGUAGES, check_language


def _known_language(name: str) -> str:
    try:
        check_language(name)
    except ValueError as error:
        raise BadParameter(str(error)) from None
    return name


Language = Annotated[
    str, Option(metavar="CODE", callback=_known_language, help=" or ".join(LANGUAGES))
]


def wrapped(text: str, screen: Screen, bullet: str = "") -> str:
    width = max(40, min(100, screen.width))
    return fill(printable(text), width, initial_indent=bullet, subsequent_indent=" " * len(bullet))
