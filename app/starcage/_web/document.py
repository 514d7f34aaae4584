"""The page's HTML: as it is served, and as one file that holds all that it needs.

A module inside a file has no folder to be relative to. So those that get published import each
other by name, as `starcage/dom.js`, and an import map says where they are.
"""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from starcage_common.messages import LANGUAGES, language, section

STATIC = Path(__file__).parent / "static"
STYLES = ("page", "cards", "controls", "board", "cells", "phones")
SERVED_STYLES = (*STYLES, "workshop")
SERVED_IMPORT_MAP = json.dumps({"imports": {"starcage/": "./static/"}})
SERVED_SCRIPTS = ("main.js", "play/picker.js", "workshop/")
"""A published file leaves these out, and the parts below."""
SERVED_PARTS = {
    "navigation": "navigation.html",
    "picker": "play/picker.html",
    "workshop": "workshop/view.html",
}
SHARED_TEXTS = {
    "cell_code": "grammar.cell",
    "rules.row": "unit.row",
    "rules.column": "unit.column",
    "rules.region": "unit.region",
    "rules.box": "unit.box",
    "numbered_rule": "unit.rule",
    "named_rule": "unit.named_rule",
    "added_rules": "puzzle.added_rules",
    "variants.stars_in_lines": "puzzle.stars_in_lines",
    "variants.stars_in_regions": "puzzle.stars_in_regions",
    "variants.no_regions": "puzzle.no_regions",
    "variants.two_sets": "puzzle.two_sets",
    "variants.digit_range": "puzzle.digit_range",
    "variants.digit_list": "puzzle.digit_list",
    "variants.boxes": "puzzle.boxes",
    "variants.no_repeats": "puzzle.no_repeats",
    "words": "puzzle.words",
    "levels.easy": "book.level_easy",
    "levels.medium": "book.level_medium",
    "levels.hard": "book.level_hard",
    "levels.expert": "book.level_expert",
    "keys_for.words": "page.keys_for.calcudoku",
}
"""The page's keys for what the catalogue already has under another code."""


def served(time_limit: float) -> str:
    head = [
        f'<meta name="time-limit" content="{time_limit:g}">',
        *(f'<link rel="stylesheet" href="static/styles/{name}.css">' for name in SERVED_STYLES),
        f'<script type="importmap">{SERVED_IMPORT_MAP}</script>',
        '<script type="module" src="static/main.js"></script>',
    ]
    parts = {slot: _read(name) for slot, name in SERVED_PARTS.items()}
    return _filled("starcage", "static/icon.svg", head, parts)


def published(title: str, book: dict[str, Any]) -> str:
    names = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js"))
    modules = {
        f"starcage/{name}": data_url("text/javascript", _read(name))
        for name in names
        if not name.startswith(SERVED_SCRIPTS)
    }
    start = data_url("text/javascript", 'import "starcage/published/main.js";')
    styles = "".join(_read(f"styles/{name}.css") for name in STYLES)
    head = [
        *offline_head(modules, start, styles),
        f'<script type="application/json" id="book">{inert_json(book)}</script>',
    ]
    icon = data_url("image/svg+xml", _read("icon.svg"))
    return _filled(title, icon, head, dict.fromkeys(SERVED_PARTS, ""))


def offline_head(modules: dict[str, str], start: str, styles: str) -> list[str]:
    """For a page in one file, which may load nothing else. The scripts are data URLs."""
    import_map = json.dumps({"imports": modules})
    policy = (
        f"default-src 'none'; script-src data: {digest(import_map)}; style-src {digest(styles)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f"<style>{styles}</style>",
        f'<script type="importmap">{import_map}</script>',
        f'<script type="module" src="{start}"></script>',
    ]


def texts(language: str) -> dict[str, str]:
    """The entries that catalogue.js reads."""
    entries = dict(section("page", language))
    for own_key, code in SHARED_TEXTS.items():
        name, key = code.split(".", 1)
        entries[own_key] = section(name, language)[key]
    return entries


def digest(inline: str) -> str:
    """What a content security policy names to allow this script or style."""
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def _filled(title: str, icon: str, head: list[str], parts: dict[str, str]) -> str:
    return Template(_read("index.html")).substitute(
        parts,
        language=language.get(),
        title=escape(title),
        icon=icon,
        head="\n  ".join(head),
        catalogue=inert_json({one: texts(one) for one in LANGUAGES}),
        icons=_read("icons.svg"),
    )


def _read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{b64encode(text.encode()).decode()}"


def inert_json(value: Any) -> str:
    """No text in it can end the element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
