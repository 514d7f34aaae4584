"""Drawings as PNG and PDF, through matplotlib."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from math import sqrt
from typing import BinaryIO

from matplotlib import font_manager, style
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D

from starcage._drawing.shapes import Drawing, Path, Text, text_width
from starcage_common.text import printable

FONT = "DejaVu Sans"  # It comes with matplotlib.
DPI = 200
MOST_PIXELS = 40e6
LONGEST_SIDE = 60_000


def write_png(drawing: Drawing, file: BinaryIO) -> None:
    width, height = drawing.width / 72, drawing.height / 72
    dpi = min(DPI, sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    with _plain_settings():
        _figure(drawing).savefig(file, format="png", dpi=dpi, metadata={"Software": "starcage"})


def write_pdf(pages: Iterable[Drawing], title: str, file: BinaryIO) -> None:
    # Without a date, the same puzzles give the same file.
    metadata = {"Title": printable(title), "Creator": "starcage", "CreationDate": None}
    with _plain_settings(), PdfPages(file, metadata=metadata) as pdf:
        for page in pages:
            pdf.savefig(_figure(page))


@contextmanager
def _plain_settings() -> Iterator[None]:
    """A user's own settings could crop the page. Type 42 fonts keep the text searchable."""
    with style.context(["default", {"pdf.fonttype": 42}]):
        yield


def _figure(drawing: Drawing) -> Figure:
    figure = Figure((drawing.width / 72, drawing.height / 72))
    figure.add_artist(_Painter(drawing))
    return figure


class _Painter(Artist):
    """Paints straight on the renderer: that is quick, and never takes a `$` for mathematics."""

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self.drawing = drawing

    def draw(self, renderer: RendererBase) -> None:
        scale = float(renderer.points_to_pixels(1.0))  # type: ignore[arg-type]
        page = Affine2D().scale(1, -1).translate(0, self.drawing.height).scale(scale)
        for shape in self.drawing.shapes:
            pen = renderer.new_gc()
            pen.set_foreground(shape.colour)
            if isinstance(shape, Text):
                _write(shape, renderer, pen, page, scale)
            elif shape.pieces:
                _paint(shape, renderer, pen, page)
            pen.restore()


def _paint(path: Path, renderer: RendererBase, pen: GraphicsContextBase, page: Affine2D) -> None:
    pen.set_linewidth(path.width)
    pen.set_capstyle("projecting")
    pen.set_joinstyle("miter")
    outline = Outline(
        [point for piece in path.pieces for point in piece],
        [Outline.LINETO if i else Outline.MOVETO for p in path.pieces for i in range(len(p))],
    )
    renderer.draw_path(pen, outline, page, None if path.width else to_rgb(path.colour))


def _write(
    shape: Text, renderer: RendererBase, pen: GraphicsContextBase, page: Affine2D, scale: float
) -> None:
    families = {character: _family_with(character, shape.bold) for character in shape.text}
    text = "".join(c if families[c] else f"[{ord(c):X}]" for c in shape.text)
    font = FontProperties(
        family=list(dict.fromkeys([FONT, *filter(None, families.values())])),
        weight="bold" if shape.bold else "normal",
        size=shape.size,
    )
    width = renderer.get_text_width_height_descent(text, font, ismath=False)[0]
    room = 1.1 * scale * text_width(shape.text, shape.size, shape.bold)
    if not text.isascii() or text != shape.text:  # The layout's estimate may be far out.
        font.set_size(shape.size * room / max(width, room))
        width = min(width, room)
    x, y = page.transform((shape.x, shape.y))
    x -= width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
    if renderer.flipy():
        y = renderer.get_canvas_width_height()[1] - y
    renderer.draw_text(pen, x, y, text, font, 0, ismath=False)


@cache
def _family_with(character: str, bold: bool) -> str | None:
    """An installed font that has the character. Without one, its code is printed instead."""
    weight = 700 if bold else 400
    fonts = [
        f for f in font_manager.fontManager.ttflist if (f.weight, f.style) == (weight, "normal")
    ]
    for entry in sorted(fonts, key=lambda entry: (entry.name != FONT, entry.name)):
        with suppress(OSError, RuntimeError):  # It has gone, or it is damaged.
            font = font_manager.get_font(entry.fname)
            if "Last Resort" not in entry.name and font.get_char_index(ord(character)):
                return entry.name
    return None
