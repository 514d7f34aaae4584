"""Rows of text under their headings: for a terminal, or as Markdown, LaTeX or HTML."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from html import escape
from itertools import islice

from starcage_common.text import aligned, printable

Cells = Sequence[str]
Section = tuple[str, Sequence[Cells]]
"""A title, which may be empty, and its rows."""

_LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # The line break before a row would take these.
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\texttt{\char18}",
    "–": "--",
    "×": r"$\times$",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
    "≈": r"$\approx$",
    "ß": r"\ss{}",
    "ø": r"\o{}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))


def lay_out(
    headings: Cells,
    sections: Iterable[Section],
    form: str | None = None,
    names: Collection[int] = (0,),
    legend: str = "",
) -> str:
    """The form is None, `markdown`, `latex` or `html`. Any text may be a user's, and stays text.

    The columns with `names` go to the left, and numbers to the right.
    """
    tables = [
        (printable(title), [list(map(printable, row)) for row in (headings, *rows)])
        for title, rows in sections
    ]
    lines = list(map(printable, legend.splitlines()))
    if form is None:
        blocks = [*_terminal(tables, names), "\n".join(lines)]
    elif form == "html":
        blocks = [_html(tables, names), tagged("p", [" ".join(lines)] * bool(lines))]
    else:
        table, text = {"markdown": (_markdown, _as_markdown), "latex": (_latex, _as_latex)}[form]
        blocks = [*(table(*section, names) for section in tables), text(" ".join(lines))]
    return "\n\n".join(filter(None, blocks))


def tagged(tag: str, texts: Iterable[str]) -> str:
    """An HTML element for each text."""
    return "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts)


def _terminal(tables: Sequence[Section], names: Collection[int]) -> list[str]:
    """The columns line up through all sections."""
    lines = iter(aligned([row for _, rows in tables for row in rows], names) if tables else ())
    return [
        "\n  ".join([title, *islice(lines, len(rows))]).removeprefix("\n") for title, rows in tables
    ]


def _markdown(title: str, rows: Sequence[Cells], names: Collection[int]) -> str:
    head, *body = ([_as_markdown(cell) for cell in row] for row in rows)
    sides = [":--" if column in names else "--:" for column in range(len(head))]
    table = "\n".join(f"| {' | '.join(row)} |" for row in (head, sides, *body))
    return f"**{_as_markdown(title.strip())}**\n\n{table}" if title.strip() else table


def _as_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~^$&#@]|(?<=-)-", r"\\\g<0>", text)


def _latex(title: str, rows: Sequence[Cells], names: Collection[int]) -> str:
    """It needs no package. A table for each section lets a page end between them."""
    head, *body = (" & ".join(map(_as_latex, row)) + r" \\" for row in rows)
    sides = "".join("l" if column in names else "r" for column in range(len(rows[0])))
    caption = rf"\multicolumn{{{len(sides)}}}{{l}}{{\textbf{{{_as_latex(title)}}}}} \\"
    lines = [*[caption] * bool(title), r"\hline", head, r"\hline", *body, r"\hline"]
    start = rf"\noindent{{\footnotesize\setlength{{\tabcolsep}}{{4pt}}\begin{{tabular}}{{{sides}}}"
    return "\n".join([start, *lines, r"\end{tabular}}\medskip"])


def _as_latex(text: str) -> str:
    def spelled(character: str) -> str:
        if character in _LATEX or character.isascii():
            return _LATEX.get(character, character)
        parts = unicodedata.normalize("NFD", character)
        if re.fullmatch("[A-Za-z].", parts) and parts[1] in _ACCENTS:
            return f"\\{_ACCENTS[parts[1]]}{{{parts[0]}}}"
        return f"{{[U+{ord(character):04X}]}}"  # pdfLaTeX stops at a character that it lacks.

    pieces = re.split(r"(?<=-)(?=-)", unicodedata.normalize("NFC", text))  # Two make a dash.
    return "{}".join("".join(map(spelled, piece)) for piece in pieces)


def _html(tables: Sequence[Section], names: Collection[int]) -> str:
    def line(tag: str, row: Cells) -> str:
        cells = (
            f'<{tag} style="text-align:left">{escape(cell)}</{tag}>'
            if column in names
            else tagged(tag, [cell])
            for column, cell in enumerate(row)
        )
        return f"<tr>{''.join(cells)}</tr>"

    if not tables:
        return ""
    headings = tables[0][1][0]
    body = []
    for title, (_, *rows) in tables:
        span = f'<th colspan="{len(headings)}" style="text-align:left">{escape(title)}</th>'
        body += [*[f"<tr>{span}</tr>"] * bool(title), *(line("td", row) for row in rows)]
    table = "\n".join([f"<thead>{line('th', headings)}</thead><tbody>", *body, "</tbody>"])
    return f'<div style="overflow-x:auto"><table>{table}</table></div>'
