"""Any board in each form that a collection can have, and the slips that people make in one."""

import json
from string import ascii_letters, ascii_lowercase

import yaml

import starcage

WORDS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "": "eq"}


def rows(board):
    return [list(board.layout[at : at + board.size]) for at in range(0, board.size**2, board.size)]


def letters(board):
    return ["".join(ascii_lowercase[n].upper() for n in row) for row in rows(board)]


def table(cells, joint=" "):
    return "\n".join(joint.join(map(str, row)) for row in cells)


def each_cage(board, line, cell="{r},{c}", joint=" "):
    return "\n".join(
        line.format(
            label=ascii_letters.swapcase()[n],
            n=n,
            sign=cage.operator,
            op=cage.operator or "=",
            word=WORDS[cage.operator],
            target=cage.target,
            cells=joint.join(
                cell.format(r=r, c=c, R=r + 1, C=c + 1, L=ascii_lowercase[c], n=r * board.size + c)
                for r, c in cage.cells
            ),
        )
        for n, cage in enumerate(board.cages)
    )


def written(format):
    return lambda board: starcage.convert(board, format)


def solved(board):
    return starcage.solve(board).solutions[0]


def regions_by_line(board):
    return "\n".join(" ".join(f"{r + 1},{c + 1}" for r, c in cells) for cells in board.regions)


PARAGRAPHS = {
    "stardoku": {
        "text": str,
        "janko": written("janko"),
        "bare": lambda b: "\n".join(letters(b)),
        "numbers": lambda b: table(rows(b), ","),
        "with its size": lambda b: f"{b.size}\n{table(rows(b))}",
        "with a title": lambda b: f"Puzzle of the day\n{b}",
        "with an id": lambda b: f"# id: {letters(b)[1]}\n{b}",
        "with the count below": lambda b: "\n".join([*letters(b), "1 star"]),
        "with its solution": lambda b: f"{b}\n\nSolution:\n{solved(b)}",
        "a region a line": lambda b: f"{b.size}x{b.size}\n{regions_by_line(b)}",
    },
    "calcudoku": {
        "text": str,
        "janko": written("janko"),
        "without a gap": lambda b: str(b).replace("\n\n", "\n"),
        "with a title": lambda b: f"Puzzle of the day\n\n{b}",
        "clues first": lambda b: (
            each_cage(b, "{label}: {target}{sign}") + "\n\n" + table(letters(b))
        ),
        "clues without spaces": lambda b: (
            table(letters(b), "") + "\n" + each_cage(b, "{label}{op}{target}")
        ),
        "numbered cages": lambda b: table(rows(b)) + "\n\n" + each_cage(b, "{n} {op} {target}"),
        "named cells": lambda b: each_cage(b, "{target}{sign} {cells}", "r{R}c{C}"),
        "pairs": lambda b: f"{b.size}\n" + each_cage(b, "{op} {target} {cells}"),
        "letters for columns": lambda b: (
            f"{b.size}\n" + each_cage(b, "{target} {op} {cells}", "{L}{R}")
        ),
        "cell numbers": lambda b: each_cage(b, "{target}{sign} {cells}", "{n}", ","),
        "dashes": lambda b: each_cage(b, "{cells} {word} {target}", "({r},{c})", "-"),
    },
}
"""Those that have a blank line between two boards."""

LINES = {
    "stardoku": {
        "sbn": written("sbn"),
        "puzzlink": written("puzzlink"),
        "json": written("json"),
        "task": lambda b: ",".join(str(n + 1) for n in b.layout),
        "letters": lambda b: "".join(letters(b)),
        "arrays": lambda b: json.dumps(rows(b)),
    },
    "calcudoku": {"keen": written("keen"), "json": written("json")},
}

VALUES = {
    "stardoku": {
        "a record": lambda b: {"puzzle": str(b)},
        "an array": rows,
        "rows under a key": lambda b: {"stars": b.stars, "grid": letters(b)},
        "under an unknown key": lambda b: {"level": 3, "patches": rows(b)},
        "an ID under a key": lambda b: {"title": "One", "code": starcage.convert(b, "sbn")},
        "further down": lambda b: {"game": {"regions": rows(b)}, "solution": solved(b).to_json()},
        "cells by region": lambda b: {"regions": [list(map(list, x)) for x in b.regions]},
        "a record a cell": lambda b: {
            "cells": [
                {"row": r, "col": c, "color": n}
                for (r, c), n in zip(b.cells, b.layout, strict=True)
            ]
        },
    },
    "calcudoku": {
        "a record": lambda b: {"puzzle": str(b)},
        "cages": lambda b: {
            "cages": [
                {"op": str(x.operator), "target": x.target, "cells": list(map(list, x.cells))}
                for x in b.cages
            ]
        },
        "tuples": lambda b: [
            [x.target, str(x.operator), list(map(list, x.cells))] for x in b.cages
        ],
        "labels and clues": lambda b: {
            "grid": letters(b),
            "clues": {ascii_lowercase[n].upper(): x.clue for n, x in enumerate(b.cages)},
        },
        "three lists": lambda b: {
            "cages": rows(b),
            "targets": [x.target for x in b.cages],
            "ops": [str(x.operator) for x in b.cages],
        },
    },
}
"""A board as a value in data."""

DOCUMENTS = {
    "a JSON list": json.dumps,
    "JSON under a key": lambda items: json.dumps({"name": "Week", "levels": items}, indent=1),
    "JSON by name": lambda items: json.dumps(dict(zip(["mon", "tue", "wed"], items, strict=True))),
    "YAML": lambda items: yaml.safe_dump({"levels": items}),
    "Python": lambda items: f"LEVELS = {items!r}",
}


def with_a_slip(text, random, signs="ABZ019+-?. "):
    """A sign lost, added or changed; or a line lost, doubled or set apart."""
    lines = text.split("\n")
    slip = random.randrange(6 if lines[1:] else 3)
    if slip < 3:
        at = random.choice([at for at, sign in enumerate(text) if sign != "\n"])
        return text[:at] + random.choice(signs) * (slip > 0) + text[at + (slip < 2) :]
    at = random.randrange(len(lines))
    lines[at : at + 1] = [[], [lines[at]] * 2, [lines[at], ""]][slip - 3]
    return "\n".join(lines)


def with_a_faulty_value(value, random):
    """An item lost, doubled or changed, somewhere in it."""
    if isinstance(value, str):
        return with_a_slip(value, random) if value else "~"
    if not isinstance(value, list | dict):
        return random.choice([value + 1, 99, None, "?"])
    changed = type(value)(value)
    place = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.8:
        changed[place] = with_a_faulty_value(value[place], random)
    elif isinstance(value, dict) or random.random() < 0.5:
        del changed[place]
    else:
        changed.insert(place, value[place])
    return changed
