"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
import shutil

import pytest

from support.cli import shell
from support.corpus import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def in_a_scratch_project(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page, in_a_scratch_project):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert outcome.attempted
    assert not outcome.failed


@pages_with("console")
def test_commands(page, in_a_scratch_project):
    commands = re.findall(r"^\$ (.*)", "".join(blocks(page, "console")).replace("\\\n", ""), re.M)
    assert commands
    for command in commands:
        assert command.startswith("starcage ")
        done = shell(command.removeprefix("starcage "))
        expected = re.search(r"# exit (\d+)$", command)
        assert done.returncode == (int(expected[1]) if expected else 0), (command, done.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
