"""The web application. It runs each route in a thread, within limits."""

import asyncio
import mimetypes
from collections.abc import Collection
from functools import partial
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from starcage._web import document, routes
from starcage._web.guards import Guard, json_response
from starcage._web.question import Question, Upload
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_solvers.engines.budget import Budget, LimitReached

REQUEST_BYTES = 256 * 1024
UPLOAD_BYTES = 20_000_000
UPLOAD_TYPES = (
    "image/png",
    "image/jpeg",
    "image/webp",
    "image/heic",
    "image/heif",
    "image/avif",
    "image/tiff",
    "application/pdf",
    "application/octet-stream",
)
QUICK_AT_ONCE = 4
GRACE = 0.5
"""Seconds in which a route that has used up its time can still say why."""
PATIENCE = 3.0
"""Seconds that a request waits for a free place before it is refused."""


def create_app(*, names: Collection[str], time_limit: float, solves: int) -> ASGIApp:
    """`names` are the host names to answer to, besides loopback and the server's own address."""
    mimetypes.add_type("text/javascript", ".js")  # Some Windows systems say text/plain.
    # Reading has places of its own, so that it never waits for a search.
    pools = {routes.QUICK: QUICK_AT_ONCE, routes.SEARCHING: solves, routes.UPLOADING: 1}
    api = [
        Route(f"/{route.__name__}", partial(_answer, route, places, time_limit), methods=["POST"])
        for group, size in pools.items()
        for places in [asyncio.Semaphore(size)]
        for route in group
    ]
    files = Mount("/static", StaticFiles(directory=document.STATIC))
    page = document.served(time_limit)
    app = Starlette(
        routes=[Route("/", lambda _: HTMLResponse(page)), files, Mount("/api", routes=api)],
        exception_handlers={HTTPException: _refusal},
    )
    return Guard(app, names)


async def _refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    is_visit = "text/html" in request.headers.get("accept", "")
    if error.status_code == 404 and is_visit:  # Such as /stardoku, for /#stardoku.
        return RedirectResponse(f"/#{quote(request.url.path.strip('/'))}")
    return json_response({"error": error.detail}, error.status_code, error.headers)


async def _answer(
    route: routes.Route, places: asyncio.Semaphore, time_limit: float, request: Request
) -> Response:
    try:
        question = await _question(route, request)
    except PuzzleError as error:
        raise HTTPException(400, str(error)) from None
    with question.in_its_language():  # The thread that does the work gets a copy of this context.
        return await _run(route, question, places, time_limit, request)


async def _run(
    route: routes.Route,
    question: Question,
    places: asyncio.Semaphore,
    time_limit: float,
    request: Request,
) -> Response:
    await _take_place(places)
    # Once the body is read, the next message says that the client has gone.
    gone = asyncio.ensure_future(request.receive())
    question.budget = budget = Budget.start(time_limit, threads=1)
    budget.cancelled = gone.done
    work = asyncio.ensure_future(run_in_threadpool(route, question, budget))
    work.add_done_callback(lambda _: places.release())
    try:
        # Drawing does not watch the budget, and keeps its place until it ends.
        patience = time_limit + GRACE if route in routes.QUICK else None
        answer = await asyncio.wait_for(asyncio.shield(work), patience)
        return json_response(answer | question.remarks(question.notes))
    except PuzzleError as error:
        return json_response(question.refusal(error), 400)
    except (LimitReached, TimeoutError):
        raise HTTPException(503, say("server.time_limit", seconds=time_limit)) from None
    finally:
        gone.cancel()


async def _question(route: routes.Route, request: Request) -> Question:
    # No form on another site can send these types.
    media_type = request.headers.get("content-type", "").partition(";")[0].lower()
    if route in routes.UPLOADING:
        if media_type not in UPLOAD_TYPES:
            raise HTTPException(415, say("server.send_a_file", types=", ".join(UPLOAD_TYPES)))
        return Upload(await _body(request, UPLOAD_BYTES), request.query_params)
    if media_type != "application/json":
        raise HTTPException(415, say("server.send_json"))
    return Question(await _body(request, REQUEST_BYTES))


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise HTTPException(413, say("server.too_large", limit=limit))
    except ClientDisconnect:
        raise HTTPException(400, say("server.cut_off")) from None
    return bytes(body)


async def _take_place(places: asyncio.Semaphore) -> None:
    try:
        async with asyncio.timeout(PATIENCE):
            await places.acquire()
    except TimeoutError:
        raise HTTPException(429, say("server.busy"), {"Retry-After": "1"}) from None
