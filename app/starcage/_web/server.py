"""Listening on an address, and serving until a signal comes."""

import socket
from types import FrameType

import uvicorn
from starlette.types import ASGIApp

from starcage_common import cleanup
from starcage_common.messages import cause_of, say
from starcage_models.core.errors import PuzzleError


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(socket.getaddrinfo(host, port, family)[0][4], family=family)
    except (socket.gaierror, UnicodeError):
        raise PuzzleError(say("server.bad_host", host=host)) from None
    except OSError as error:
        cause = cause_of(error).lower()
        raise PuzzleError(say("server.cannot_listen", host=host, port=port, cause=cause)) from None


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # The server keeps nothing, so there is no reason to wait for a solve or a client.
        cleanup.leave(128 + sig)
