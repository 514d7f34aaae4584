"""Drawings as SVG."""

from html import escape

from starcage._drawing.shapes import PAPER, Drawing, Path, Shape, box
from starcage_common.text import printable


def svg(drawing: Drawing, title: str) -> str:
    width, height = _number(drawing.width), _number(drawing.height)
    background = Path([box(0, 0, drawing.width, drawing.height)], PAPER)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}pt" height="{height}pt"'
        f' viewBox="0 0 {width} {height}" stroke-linecap="square"'
        ' font-family="DejaVu Sans, Verdana, Arial, sans-serif">',
        f"<title>{escape(printable(title))}</title>",
        *filter(None, map(_element, (background, *drawing.shapes))),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _element(shape: Shape) -> str:
    if isinstance(shape, Path):
        pieces = (" ".join(f"{_number(x)},{_number(y)}" for x, y in p) for p in shape.pieces)
        data = "".join(f"M{piece}" for piece in pieces)
        stroke = f'fill="none" stroke="{shape.colour}" stroke-width="{_number(shape.width)}"'
        paint = stroke if shape.width else f'fill="{shape.colour}"'
        return data and f'<path d="{data}" {paint}/>'
    weight = ' font-weight="bold"' * shape.bold
    return (
        f'<text x="{_number(shape.x)}" y="{_number(shape.y)}" font-size="{_number(shape.size)}"'
        f' text-anchor="{shape.anchor}" fill="{shape.colour}"{weight}>{escape(shape.text)}</text>'
    )


def _number(value: float) -> str:
    return f"{round(value, 2):g}"
