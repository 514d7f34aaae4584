"""Small forms of text: for a terminal, in columns, and of numbers."""

from collections.abc import Collection, Sequence

# As in `string`, which compiles a pattern when it is imported.
UPPERCASE, LOWERCASE = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"
DIGITS = "0123456789"


def printable(text: str) -> str:
    """The text on one line, with control characters spelled out so that no terminal obeys them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def signed(number: object) -> str:
    """With the minus sign of print."""
    return str(number).replace("-", "−")


def aligned(rows: Sequence[Sequence[str]], names: Collection[int]) -> list[str]:
    """A line for each row. The columns with `names` go to the left, and numbers to the right."""
    from rich.console import Console
    from rich.table import Column, Table

    sides = (Column(justify="left" if i in names else "right") for i in range(len(rows[0])))
    table = Table.grid(*sides, padding=(0, 2))
    for row in rows:
        table.add_row(*row)
    console = Console(width=2**24, markup=False, emoji=False)
    return [
        "".join(s.text for s in line).rstrip() for line in console.render_lines(table, pad=False)
    ]


def percent(share: float) -> str:
    """Of something that is neither impossible nor certain, so never 0 or 100."""
    return str(min(max(round(100 * share), 1), 99))
