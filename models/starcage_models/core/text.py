"""Keeping users' text harmless where it is shown."""


def printable(text: str) -> str:
    """The text on one line, with control characters spelled out so that no terminal obeys them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
