"""Keeping other sites away from the server, and foreign content out of the page."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from starcage._web.document import SERVED_IMPORT_MAP, digest
from starcage_common.messages import say, speaking

LOOPBACK = ("localhost", "127.0.0.1", "::1")

HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' {digest(SERVED_IMPORT_MAP)}; style-src 'self'; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",  # So that an upgrade never mixes old modules with new ones.
}

_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::[0-9]+)?")


def json_response(
    content: Any, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    # In ASCII: users' text may hold half a surrogate pair, which UTF-8 can't.
    return Response(json.dumps(content), status, headers, "application/json")


class Guard:
    """Refuses a foreign Host, as DNS rebinding would send, and a foreign Origin."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self.app = app
        self.names = {name.lower() for name in (*LOOPBACK, *names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        with speaking("en"):  # Whatever the command that started the server speaks.
            objection = self._objection(scope)
            app = json_response({"error": objection}, 403) if objection else self.app
            await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        own_address = scope["server"][0]
        if not parts or (parts["address"] or parts["name"]) not in {*self.names, own_address}:
            return say("server.foreign_host")
        if headers.get("origin", "").lower() not in ("", f"http://{host}", f"https://{host}"):
            return say("server.foreign_origin")
        return None
