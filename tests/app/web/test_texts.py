"""The page's scripts and HTML use just the texts that the catalogue has for them."""

import re
from string import Formatter

import pytest

from starcage._web.document import SHARED_TEXTS, STATIC, texts
from starcage_common.messages import LANGUAGES, section
from starcage_solvers.engines.result import Verdict

# As `text.name`, or `text.name.member`. A group may also be used whole, as `text.name[member]`.
USE = re.compile(r"(?<![.\w])text\.(\w+)(?:\.(\w+)|\[(\d+)\])?")
CALL = re.compile(r"(?<![.\w])text\.([\w.]+)\(")
TEXTS = {re.sub("_(.)", lambda x: x[1].upper(), key): text for key, text in texts("en").items()}


def source(pattern):
    files = (path for path in STATIC.rglob(pattern) if path.name != "catalogue.js")
    return "\n".join(path.read_text("utf-8") for path in files)


SCRIPTS = source("*.js")
USED = {".".join(filter(None, parts)) for parts in USE.findall(SCRIPTS)} | {
    *re.findall(r'data-(?:text|label)="(.*?)"', source("*.html"))
}


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def members(group):
    return {key.partition(".")[2] for key in TEXTS if key.startswith(f"{group}.")}


def test_every_text_that_is_used_exists():
    assert {name for name in USED if name not in TEXTS and not members(name)} == set()


def test_every_text_is_used():
    assert {key for key in TEXTS if not {key, key.partition(".")[0]} & USED} == set()
    assert SHARED_TEXTS.keys() & section("page", "en").keys() == set()


def test_a_text_with_blanks_is_called_with_their_values():
    called = set()
    for call in CALL.finditer(SCRIPTS):
        arguments, inner = SCRIPTS[call.end() :].partition(";")[0], 1
        while inner:
            arguments, inner = re.subn(r"\([^()]*\)", "", arguments)
        values = re.findall(r"[{,]\s*(\w+)", arguments.partition("}")[0])
        assert set(values) == blanks(TEXTS[call[1]]) != set(), call[1]
        called.add(call[1])
    assert {name for name in USED & TEXTS.keys() if blanks(TEXTS[name])} == called


def test_what_the_server_may_name_has_a_text():
    assert members("verdicts") >= set(Verdict)
    assert members("howTo") == members("keysFor") == {"stardoku", "calcudoku", "words"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_blank_has_a_form_that_only_python_knows(language):
    known = re.compile(r"\{\w+(:[^|{}]*\|[^|{}]*)?\}")
    assert [text for text in texts(language).values() if "{" in known.sub("", text)] == []
