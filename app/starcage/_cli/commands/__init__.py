"""One module for each command, with a typer function `command`."""
