"""How a command declares its arguments and options."""

from typer import Argument as Argument
from typer import Option as Option
