"""One HTML file in which puzzles are played with no server: the page, with the answers in it."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from html import escape
from typing import Any

from starcage._web import STATIC
from starcage._web.outlines import as_written, cage_combinations, outline
from starcage_common.messages import LANGUAGES, say
from starcage_common.text import printable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.hints.explaining import hints_in_turn
from starcage_solvers.hints.mistakes import LISTED, PositionChecker

ENTRY = "published/main.js"

_IMPORT = re.compile(r'(?<=from ")\.[^"]+|(?<=^import ")\.[^"]+', re.MULTILINE)
_SERVED_ONLY = re.compile(r"<!-- served -->.*?<!-- /served -->", re.DOTALL)


class Unplayable(PuzzleError):
    """Without a solver, a player's entries could not be judged."""


def stored_game(puzzle: Puzzle, budget: Budget) -> dict[str, Any]:
    """All that the server would be asked in a game. Raises `Unplayable` and `LimitReached`."""
    puzzle = as_written(puzzle)
    checker = PositionChecker(puzzle, budget)
    if not checker.known:
        raise Unplayable(say("server.no_solution"))
    if not checker.knows_all:
        raise Unplayable(say("server.too_many_solutions", count=LISTED))
    game: dict[str, Any] = {
        "key": sha256(str(puzzle).encode()).hexdigest()[:16],
        "puzzle": outline(puzzle),
        "solutions": [solution.to_json() for solution in checker.known],
        "cages": cage_combinations(puzzle, budget) if isinstance(puzzle, Calcudoku) else None,
        "hints": [],
        "has_all_hints": False,
    }
    with suppress(LimitReached):
        for found in hints_in_turn(checker):
            game["hints"].append({one: found.step(one).to_json() for one in LANGUAGES})
        game["has_all_hints"] = True
    return game


def playable_page(games: Sequence[Mapping[str, Any]], title: str) -> str:
    """Each game has a `name` and a `level` too."""
    book = {"title": title, "games": games}
    import_map = json.dumps({"imports": _modules(ENTRY, {})})
    page = _SERVED_ONLY.sub("", _read("index.html"))
    styles = "".join(map(_read, re.findall(r'"stylesheet" href="static/(.+?)"', page)))
    policy = (
        f"default-src 'none'; script-src data: {_digest(import_map)}; style-src {_digest(styles)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    page = re.sub(r' *<link rel="stylesheet".*\n', "", page)
    page = page.replace("static/icon.svg", _data_url("image/svg+xml", _read("icon.svg")))
    page = page.replace("static/icons.svg", "")
    page = page.replace("<body>", f"<body>\n<div hidden>{_read('icons.svg')}</div>")
    start = _data_url("text/javascript", f'import "{ENTRY}";')
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f"<title>{escape(printable(title or 'starcage'))}</title>",
        f"<style>{styles}</style>",
        f'<script type="importmap">{import_map}</script>',
        f'<script type="module" src="{start}"></script>',
        f'<script type="application/json" id="book">{_inert_json(book)}</script>',
    ]
    return page.replace("</head>", "\n".join([*head, "</head>"]), 1)


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """The module and all that it imports, as addresses by name. Those have no folder to be
    relative to, so each import gets the name."""

    def named(relative: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0]))
        if imported not in found:
            _modules(imported, found)
        return imported

    found[name] = ""
    found[name] = _data_url("text/javascript", _IMPORT.sub(named, _read(name)))
    return found


def _read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{b64encode(text.encode()).decode()}"


def _digest(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def _inert_json(value: Any) -> str:
    """No text in it can end the element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
