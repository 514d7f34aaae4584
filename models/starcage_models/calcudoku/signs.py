"""The operators as people type them."""

import re

# The bytes after × and ÷ are those signs as Windows programs save them in "ANSI" text.
_SIGNS = {"+": "+＋", "-": "-−–—", "*": "*xX×\udcd7·✕", "/": "/÷\udcf7:", "": "=!"}
_SIGNS |= {"mod": "%", "^": "^", "|": "|"}
_WORDS = {
    "+": "add|addition|plus|sum",
    "-": "sub|subtract|subtraction|minus|diff|difference",
    "*": "mul|mult|multiply|multiplication|times|prod|product",
    "/": "div|divide|division|quot|quotient|ratio",
    "mod": "mod|modulo|rem|remainder",
    "^": "pow|power|exp",
    "|": "or|bitor",
    "": "const|constant|eq|equal|equals|given|single|none|null|nop|noop|id|identity|value|fixed",
}
_OPERATORS = {sign: operator for operator, signs in _SIGNS.items() for sign in signs}
_OPERATORS |= {word: operator for operator, words in _WORDS.items() for word in words.split("|")}
_LONGEST_FIRST = sorted((word for word in _OPERATORS if word[1:]), key=len, reverse=True)
SIGN = f"(?:[{re.escape(''.join(_SIGNS.values()))}]|(?i:{'|'.join(_LONGEST_FIRST)}))"
"""A pattern for any operator, as a sign or as a word."""


def is_sign(written: str) -> bool:
    """Whether it fits SIGN."""
    return written.lower() in _OPERATORS


def operator_of(written: str) -> str | None:
    """Also of a name such as `Op.ADD`. Empty for the sign of a cage of one cell."""
    if written in _OPERATORS:
        return _OPERATORS[written]
    return _OPERATORS.get(re.split(r"[._]", written)[-1].lower())
