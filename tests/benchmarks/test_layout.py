"""Tables as Markdown and LaTeX, read back by the programs that users give them to."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from starcage_benchmarks.report.layout import lay_out

TEXTS = [
    "a|b\\|c\\",
    "*x* _y_ `z` ~~s~~",
    "<b>&amp;</b>",
    "[a](b)",
    r"$1 & 50% #2 ^{\input{x}} --",
    "≥ 2× één 日",
]


def table(form):
    return lay_out(["name", "n"], [(TEXTS[1], [[text, "1"] for text in TEXTS])], form, legend="a_b")


def test_a_terminals_columns_line_up_through_the_sections():
    text = lay_out(["name", "n"], [("a", [["x\x1b", "1"]]), ("b", [["y", "100"]])], legend="end")
    assert text == "a\n  name     n\n  x\\x1b    1\n\nb\n  name     n\n  y      100\n\nend"


def test_text_stays_text_in_html():
    cells = ElementTree.fromstring(f"<div>{table('html')}</div>").iter("td")
    assert [cell.text for cell in cells][::2] == TEXTS


def test_text_stays_text_in_markdown():
    markdown_it = pytest.importorskip("markdown_it")
    html = markdown_it.MarkdownIt().enable(["table", "strikethrough"]).render(table("markdown"))
    page = ElementTree.fromstring(f"<div>{html}</div>")
    assert [cell.text for cell in page.iter("td")][::2] == TEXTS
    assert page.find("p/strong").text == TEXTS[1]


def test_latex_gets_no_command_from_a_user():
    assert r"\$1 \& 50\% \#2 \textasciicircum{}\{\textbackslash{}input\{x\}\} -{}-" in table(
        "latex"
    )
    assert table("latex").isascii()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_without_a_package(tmp_path):
    document = rf"\documentclass{{article}}\begin{{document}}{table('latex')}\end{{document}}"
    (tmp_path / "table.tex").write_text(document)
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "table.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
