"""`starcage serve`."""

from typing import Annotated

from starcage._cli import output
from starcage._cli.parameters import Option
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, require_extra


def command(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Another host name to answer to.")
    ] = None,
    time_limit: Annotated[float, Option(metavar="SECONDS", help="For one request.")] = 20,
    jobs: Annotated[int, Option(min=1, max=32, metavar="N", help="Solves at once.")] = 4,
) -> None:
    """Play, draw and check puzzles in a browser."""
    require_extra("web", "starlette", "uvicorn")
    if not time_limit > 0:
        raise PuzzleError(say("commands.serve_time_limit", seconds=time_limit))
    from starcage._web import app, server

    with server.listen(host, port) as listener:
        page = app.create_app(names=[host, *(allow_host or [])], time_limit=time_limit, solves=jobs)
        output.write(say("commands.serve_address", address=server.address(listener)))
        server.Server(page).run([listener])
