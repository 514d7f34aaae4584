"""One Calcudoku and one Stardoku, each written in many of the ways that people have."""

import json

import starcage

CAGES = starcage.parse(
    "A A B C\nD E B C\nD E E F\nG G H F\n\nA 2/\nB 1-\nC 12*\nD 1-\nE 9+\nF 3+\nG 3-\nH 3"
)
REGIONS = starcage.parse("1\nAABBCC\nAABCCC\nAABCCC\nDDBBEE\nDDBBEF\nDDBBFF")
ROWS = [list(REGIONS.layout[start : start + 6]) for start in range(0, 36, 6)]
LETTERS = str(REGIONS).split()[1:]
LABELS = [list(CAGES.layout[start : start + 4]) for start in range(0, 16, 4)]
WORDS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "": "eq"}
SOLVED = "1 2 3 4\n2 1 4 3\n3 4 1 2\n4 3 2 1"


def pairs(row, column):
    return f"{row},{column}"


def cage_lines(line, cell, joint=" "):
    return "\n".join(
        line.format(
            op=cage.operator or "=",
            sign=cage.operator,
            word=WORDS[cage.operator],
            Word=WORDS[cage.operator].upper(),
            t=cage.target,
            n=len(cage.cells),
            i=number,
            label="abcdefgh"[number],
            cells=joint.join(cell(*place) for place in cage.cells),
        )
        for number, cage in enumerate(CAGES.cages)
    )


def grid(rows, joint=" "):
    return "\n".join(joint.join(map(str, row)) for row in rows)


def listed(cage):
    return [list(cell) for cell in cage.cells]


def named(row, column):
    return f"{'ABCD'[column]}{row + 1}"


def tupled(row, column):
    return f"({row}, {column})"


LETTER_GRID = grid([["abcdefgh"[n] for n in row] for row in LABELS], "")
OPERATORS, TARGETS = [str(c.operator) for c in CAGES.cages], [c.target for c in CAGES.cages]
CAGE_FORMS = {
    "target first": "4\n" + cage_lines("{t} {op} {cells}", pairs),
    "cells first": cage_lines("{cells} {op} {t}", lambda r, c: f"({r + 1},{c + 1})"),
    "with a cage count": "8\n" + cage_lines("{word} {t} {cells}", lambda r, c: f"{r} {c}"),
    "with cage sizes": "4 8\n" + cage_lines("{op} {t} {n} {cells}", lambda r, c: f"{r} {c}"),
    "with cage numbers": cage_lines("{i}: {t}{sign} {cells}", lambda r, c: f"r{r + 1}c{c + 1}"),
    "with labels": cage_lines("{label} {t} {op} {cells}", named),
    "dashes between cells": "4\n"
    + cage_lines("{t}#{cells}#{op}", lambda r, c: str(4 * r + c), "-"),
    "two digits a cell": "KenKen\n" + cage_lines("{t}{op}{cells}", lambda r, c: f"{r}{c}", "."),
    "letters as rows": cage_lines("{t}{sign}:{cells}", lambda r, c: f"{'abcd'[r]}{c + 1}", ","),
    "as CSV": "target,op,cells\n" + cage_lines('{t},{op},"{cells}"', named),
    "nested brackets": cage_lines("[{cells}] {op} {t}", lambda r, c: f"[{r},{c}]", ","),
    "with a solution": "4x4\n"
    + cage_lines("{t}{sign} {cells}", pairs)
    + "\n\nSolution:\n"
    + SOLVED,
    "JSON": json.dumps(
        {"cages": [{"op": c.operator, "target": c.target, "cells": listed(c)} for c in CAGES.cages]}
    ),
    "JSON with x and y": json.dumps(
        [
            {"id": n, "clue": c.clue, "squares": [{"x": x, "y": y} for y, x in c.cells]}
            for n, c in enumerate(CAGES.cages)
        ],
        indent=1,
    ),
    "JSON with a square": json.dumps(
        {"grid": LABELS, "clues": {n: c.clue for n, c in enumerate(CAGES.cages)}}, indent=1
    ),
    "JSON with records": json.dumps(
        {
            "grid": LABELS,
            "cages": [
                {"id": n, "operator": o, "value": t}
                for n, (o, t) in enumerate(zip(OPERATORS, TARGETS, strict=True))
            ],
        }
    ),
    "MiniZinc": f"% a puzzle\nn = 4;\ncage = [|{grid(LABELS, ',').replace(chr(10), '|')}|];\n"
    f"op = {json.dumps(OPERATORS)};\ntarget = {TARGETS};",
    "Python tuples": "size = 4\ncages = [\n"
    + cage_lines("    ({t}, '{sign}', [{cells}]),", tupled, ", ")
    + "\n]",
    "Python calls": "p = Puzzle(4, [\n"
    + cage_lines("  Cage([{cells}], Op.{Word}, {t}),", tupled, ", ")
    + "\n])",
    "Python keys": "cages = {\n"
    + cage_lines("  '{label}': dict(op='{op}', total={t}, cells=[{cells}]),", tupled, ", ")
    + "\n}",
    "JavaScript": "export const p = {\n  cages: [ // 8\n"
    + cage_lines(
        "    {{result: {t}, operation: '{word}', cells: [{cells}]}},",
        lambda r, c: str(4 * r + c),
        ", ",
    )
    + "\n  ],\n};",
    "strings in a list": "cages = [\n" + cage_lines('  "{t}{sign} {cells}",', named) + "\n]",
    "YAML": "cages:\n"
    + cage_lines(
        "  - op: {word}\n    value: {t}\n    cells:\n{cells}",
        lambda r, c: f"      - [{r}, {c}]",
        "\n",
    ),
    "YAML with bare signs": "cages:\n"
    + cage_lines("- op: {op}\n  value: {t}\n  cells: [{cells}]", named, ", "),
    "fenced YAML": "```yaml\n"
    + cage_lines("- op: {word}\n  value: {t}\n  cells: [{cells}]", named, ", ")
    + "\n```",
    "TOML": cage_lines(
        '[[cage]]\nop = "{op}"\ntarget = {t}\ncells = [{cells}]', lambda r, c: f"[{r},{c}]", ","
    ),
    "Lisp": "(\n" + cage_lines("({word} {t} ({cells}))", lambda r, c: f"({r} {c})") + "\n)",
    "arrows": cage_lines("{cells} -> {t}{sign}", named),
    "two grids": LETTER_GRID
    + "\n\n"
    + grid([CAGES.clues.get(c, ".") for c in row] for row in CAGES.rows),
    "clues on one line": LETTER_GRID
    + "\n"
    + cage_lines("{label}={t}{sign}", pairs).replace("\n", ", "),
    "clues as words": "4\n" + LETTER_GRID + "\n\n" + cage_lines("{label} {word} {t}", pairs),
    "clues without labels": LETTER_GRID
    + "\n\n"
    + cage_lines("{t}{sign}", pairs).replace("\n", " "),
    "size and cage count": "4 8\n" + grid(LABELS) + "\n" + cage_lines("{i} {op} {t}", pairs),
    "digits in the grid": LETTER_GRID.replace("h", "3")
    + "\n\n"
    + cage_lines("{label}: {t}{sign}", pairs).rpartition("\n")[0],
    "clues without spaces": LETTER_GRID + "\n" + cage_lines("{label}{op}{t}", pairs),
    "dashes between pairs": cage_lines("{cells} {word} {t}", lambda r, c: f"({r},{c})", "-"),
    "XML": "<board>\n"
    + cage_lines(
        '<cage op="{op}" target="{t}">{cells}</cage>', lambda r, c: f'<cell row="{r}" col="{c}"/>'
    )
    + "\n</board>",
    "Keen's link": "https://example.org/js/keen.html#"
    + starcage.convert(CAGES, "keen").replace(":", "%3A"),
}
PZPRV3 = "pzprv3\nstarbattle\n6\n6\n1\n6\n" + grid(ROWS) + "\n" + grid(["......"] * 6)
REGION_FORMS = {
    "size above": "6\n" + grid(ROWS),
    "size and stars": "6 1\n" + grid(LETTERS, ""),
    "named numbers": "n=6\nk=1\n\n" + grid(ROWS),
    "size by size": "6x6\n\n" + grid(ROWS, ","),
    "a solution below": grid(ROWS) + "\n\n" + str(starcage.solve(REGIONS).solutions[0]),
    "a sketch above": "#   AA....\n" + grid(LETTERS, ""),
    "one line": "".join(LETTERS),
    "one line with a prefix": "6x1." + "".join(LETTERS),
    "rows with slashes": "/".join(LETTERS),
    "a flat list": f"regions = {list(REGIONS.layout)}",
    "rows as strings": json.dumps({"name": "One", "rows": LETTERS}, indent=2),
    "a text in JSON": json.dumps({"day": 3, "board": "\n".join(LETTERS)}),
    "a record for each cell": json.dumps(
        {"cells": [{"col": c, "row": r, "color": ROWS[r][c]} for c in range(6) for r in range(6)]}
    ),
    "cells by region": json.dumps(
        {"regions": [{"id": n, "cells": cells} for n, cells in enumerate(REGIONS.regions)]}
    ),
    "JSON with a lone comma": '{\n "a": {"b": 1}\n,\n\n "puzzle": '
    + json.dumps(str(REGIONS))
    + "\n}",
    "relaxed JSON": "{\n  // mine\n  regions: " + str(ROWS) + ",\n}",
    "TypeScript": f"import {{ red }} from './p';\n"
    f"const level: Level = {{\n  colorRegions: {[list(row) for row in LETTERS]},\n}};",
    "Java": "int[][] board = new int[][]{\n{" + grid(ROWS, ", ").replace("\n", "},\n{") + "}\n};",
    "numpy": f"board = np.array({ROWS})",
    "rows in brackets": "[" + grid(ROWS, ", ").replace("\n", "]\n[") + "]",
    "a string in Python": 'GRID = """\n' + grid(LETTERS, "") + '\n"""',
    "YAML": "stars: 1\nregions:\n  - " + "\n  - ".join(LETTERS),
    "YAML block": "name: one\ngrid: |\n  " + "\n  ".join(LETTERS),
    "YAML in capitals": "Stars: 1\nBoard:\n  - " + "\n  - ".join(LETTERS),
    "rows in XML": '<board stars="1">\n<row>' + "</row>\n<row>".join(LETTERS) + "</row>\n</board>",
    "an HTML table": "<table>\n<tr><td>"
    + grid(LETTERS, "<td>").replace("\n", "\n<tr><td>")
    + "\n</table>",
    "a row of a spreadsheet": "name,N,board\none,6," + "".join(LETTERS),
    "a region a line": "\n".join(" ".join(pairs(*x) for x in cells) for cells in REGIONS.regions),
    "a count above one line": "1\n" + ",".join(map(str, REGIONS.layout)),
    "a greeting below": grid(LETTERS, "") + "\n\nGOOD LUCK",
    "pzprv3": PZPRV3,
    "pzprv3 in a link": "https://puzz.link/p?" + PZPRV3.replace("\n", "/").replace(" ", "_"),
    "janko.at": "begin\npuzzle starbattle\nsize 6\ndepth 1\nareas\n" + grid(ROWS) + "\nend",
}
