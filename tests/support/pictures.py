"""Drawing boards as apps and papers do, and spoiling the pictures as people do."""

import colorsys
from dataclasses import dataclass
from io import BytesIO
from math import cos, pi, sin

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

SMOOTH = 3
"""Drawn so many times as large, and then reduced."""


@dataclass(frozen=True)
class Style:
    """Widths are in cells."""

    cell: int = 56
    ground: str = "white"
    ink: str = "black"
    line: str = "#999"
    line_width: float = 0.02
    dashed: bool = False
    wall: str = "black"
    wall_width: float = 0.07
    dashed_walls: bool = False
    inset: float = 0
    """Each group has an outline of its own, so far inside its cells."""
    radius: float = 0
    """Of such an outline's corners."""
    colours: float = 0
    """How saturated the groups are."""
    gap: float = 0
    """Between rounded tiles."""
    font: str | None = None
    clue_size: float = 0.26
    signs: str = "+-x/"
    star: str = "star"
    cross: float = 0.12
    """Half its width. A negative one is a dot."""
    margin: float = 0.3


DARK = {"ground": "#1b1b1f", "ink": "#eee", "wall": "#ddd", "line": "#444"}
STYLES = {
    "print": Style(),
    "dark": Style(**DARK, cross=-0.06),
    "dashed": Style(dashed=True, line="#555", wall_width=0.05, cross=0.25),
    "faint": Style(line="#eee", wall_width=0.02, ink="#33a", clue_size=0.3, star="disc"),
    "pastel": Style(colours=0.35, line="#333", star="crown"),
    "colours only": Style(colours=0.45, wall_width=0, line="white", line_width=0.03),
    "tiles": Style(colours=0.5, wall_width=0, line_width=0, gap=0.08, star="crown"),
    "outlined": Style(inset=0.06, wall_width=0.03, line="#ddd", clue_size=0.24),
    "rounded": Style(**DARK, inset=0.04, radius=0.16, wall_width=0.025, line_width=0),
}


class Canvas:
    def __init__(self, board, style):
        self.board, self.style, self.unit = board, style, style.cell * SMOOTH
        sides = [round((x + 2 * style.margin) * self.unit) for x in (board.width, board.height)]
        self.picture = Image.new("RGB", sides, style.ground)
        self.pen = ImageDraw.Draw(self.picture)

    def at(self, *numbers):
        return [(number + self.style.margin) * self.unit for number in numbers]

    def bar(self, x, y, to_x, to_y, width, colour):
        if width:
            half = width / 2
            left, top, right, bottom = self.at(x - half, y - half, to_x + half, to_y + half)
            self.pen.rectangle([left, top, max(left, right - 1), max(top, bottom - 1)], colour)

    def line(self, x, y, to_x, to_y, width, colour, dashed=False):
        """It runs right or down."""
        steps = round(6 * (to_x - x + to_y - y))
        for start, end in (
            [(n / steps, (n + 0.5) / steps) for n in range(steps)] if dashed else [(0, 1)]
        ):
            ends = [z for t in (start, end) for z in (x + t * (to_x - x), y + t * (to_y - y))]
            self.bar(*ends, width, colour)

    def fill(self, cell, colour):
        gap = self.style.gap
        edges = np.add(cell[::-1] * 2, [gap / 2] * 2 + [1 - gap / 2] * 2)
        self.pen.rounded_rectangle(self.at(*edges), 1.5 * gap * self.unit, colour)

    def walls(self, layout, width, colour, inset=0, dashed=False):
        group = dict(zip(self.board.cells, layout, strict=True))
        for (row, column), number in group.items():
            up, down, left, right = (
                group.get((row + r, column + c)) != number
                for r, c in [(-1, 0), (1, 0), (0, -1), (0, 1)]
            )
            x, to_x = column + inset * (left or -1), column + 1 - inset * (right or -1)
            y, to_y = row + inset * (up or -1), row + 1 - inset * (down or -1)
            bars = (x, y, to_x, y), (x, to_y, to_x, to_y), (x, y, x, to_y), (to_x, y, to_x, to_y)
            for is_wall, bar in zip((up, down, left, right), bars, strict=True):
                self.line(*bar, width * is_wall, colour, dashed)

    def outline(self, cells, width, colour):
        """Set in from the cells, with rounded corners."""
        area = np.zeros(self.picture.size[::-1], "u1")
        for row, column in cells:
            left, top, right, bottom = map(round, self.at(column, row, column + 1, row + 1))
            area[top:bottom, left:right] = 255
        depth = cv2.distanceTransform(area, cv2.DIST_L2, 5) / self.unit
        is_outside = depth < self.style.inset + self.style.radius
        away = cv2.distanceTransform(is_outside.astype("u1"), cv2.DIST_L2, 5) / self.unit
        self.picture.paste(colour, Image.fromarray(abs(away - self.style.radius) < width / 2))

    def text(self, x, y, text, size, colour, anchor="lt"):
        font, size = self.style.font, size * self.unit
        font = ImageFont.truetype(font, size) if font else ImageFont.load_default(size)
        width = font.getlength(text) / self.unit
        if width > 0.8:
            font = font.font_variant(size=size * 0.8 / width)
        self.pen.text(self.at(x, y), text, colour, font, anchor)

    def polygon(self, x, y, points):
        self.pen.polygon([(*self.at(x + dx, y + dy),) for dx, dy in points], self.style.ink)


def drawn(
    puzzle,
    style=STYLES["print"],
    position=(),
    pencil=(),
    highlight=None,
    clues=(),
    under=(),
    over=(),
):
    """`clues` has texts to print instead of the puzzle's own.

    `under` and `over` have functions that draw more on the canvas: below the lines, and above.
    """
    canvas = Canvas(puzzle, style)
    for cell, number in zip(puzzle.cells, puzzle.layout, strict=True):
        canvas.fill(cell, group_colour(number, style, cell == highlight))
    for draw in under:
        draw(canvas)
    thin = style.line_width, style.line, style.dashed
    for x in range(puzzle.width + 1):
        canvas.line(x, 0, x, puzzle.height, *thin)
    for y in range(puzzle.height + 1):
        canvas.line(0, y, puzzle.width, y, *thin)
    if style.radius:
        for number in set(puzzle.layout):
            cells = [x for x, y in zip(puzzle.cells, puzzle.layout, strict=True) if y == number]
            canvas.outline(cells, style.wall_width, style.wall)
    else:
        canvas.walls(puzzle.layout, style.wall_width, style.wall, style.inset, style.dashed_walls)
    for draw in over:
        draw(canvas)
    signs = str.maketrans("+−×÷", style.signs)
    for (row, column), clue in {**puzzle.clues, **dict(clues)}.items():
        x, y = column + 0.09 + style.inset, row + 0.1 + style.inset
        canvas.text(x, y, clue.translate(signs), style.clue_size, style.ink)
    for (row, column), value in dict(position).items():
        if puzzle.clues:
            canvas.text(column + 0.5, row + 0.62, str(value), 0.5, style.ink, "mm")
        else:
            _mark(canvas, column + 0.5, row + 0.5, value)
    for (row, column), digits in dict(pencil).items():
        for digit in digits:  # As on a keypad, which is lower in a cell with a clue.
            top, step = (0.52, 0.16) if (row, column) in puzzle.clues else (0.22, 0.28)
            x, y = column + 0.22 + 0.28 * ((digit - 1) % 3), row + top + step * ((digit - 1) // 3)
            canvas.text(x, y, str(digit), 0.18, "#777", "mm")
    return canvas.picture.reduce(SMOOTH)


def group_colour(number, style, is_highlighted=False):
    if not style.colours:
        return "#cc5" if is_highlighted else style.ground
    hue, value = number * 0.382 % 1, (0.98 - 0.1 * (number % 3)) * (0.82 if is_highlighted else 1)
    return tuple(round(255 * x) for x in colorsys.hsv_to_rgb(hue, style.colours, value))


def _mark(canvas, x, y, is_star):
    style = canvas.style
    if is_star and style.star == "star":
        radii = [0.36, 0.15] * 5
        canvas.polygon(
            x, y, [(r * sin(i * pi / 5), -r * cos(i * pi / 5)) for i, r in enumerate(radii)]
        )
    elif is_star and style.star == "crown":
        tips = [(-0.3, -0.16), (-0.13, 0), (0, -0.26), (0.13, 0), (0.3, -0.16)]
        canvas.polygon(x, y, [*tips, (0.22, 0.22), (-0.22, 0.22)])
    elif is_star or style.cross < 0:
        radius = 0.28 if is_star else -style.cross
        canvas.pen.ellipse(canvas.at(x - radius, y - radius, x + radius, y + radius), style.ink)
    else:
        for arm in style.cross, -style.cross:
            ends = canvas.at(x - arm, y - style.cross, x + arm, y + style.cross)
            canvas.pen.line(ends, style.ink, round((0.02 + style.cross / 8) * canvas.unit))


def captioned(board, above="", below="", style=STYLES["print"]):
    font = ImageFont.load_default(board.width / 24)
    room = round(4.5 * font.size)
    page = Image.new("RGB", (board.width, board.height + 2 * room), style.ground)
    page.paste(board, (0, room))
    pen = ImageDraw.Draw(page)
    pen.text([board.width / 2, room], above, style.ink, font, "md")
    pen.text([0.3 * style.cell, room + board.height], below, style.ink, font, "la")
    return page


def on_screen(board, ground="white", ink="black"):
    """With a heading above it, and a keypad below."""
    width = board.width + 20
    screen = Image.new("RGB", (width, 2 * width), ground)
    pen, font, key = ImageDraw.Draw(screen), ImageFont.load_default(width / 18), width // 7
    pen.rectangle([0, 0, width, key], "#246")
    pen.text([key, key / 4], "Daily puzzle 214     0:47", "white", font)
    screen.paste(board, (10, key + 10))
    for number in range(9):
        x, y = (2 + number % 3) * key, width + (2 + number // 3) * key
        pen.rounded_rectangle([x, y, x + key - 8, y + key - 8], 8, None, ink, 2)
        pen.text([x + key / 2, y + key / 2], str(number + 1), ink, font, "mm")
    return screen


def photographed(board, seed, tilt=0.07, curl=0.006):
    """On a table: askew, curled, unevenly lit, soft and grainy."""
    rng = np.random.default_rng(seed)
    paper = np.pad(np.asarray(board), [(board.width // 8,) * 2] * 2 + [(0, 0)], "edge")
    height, width = paper.shape[:2]
    y, x = np.mgrid[:height, :width].astype("f")
    bend = rng.uniform(-curl, curl, 2).astype("f") * width
    bent = x + bend[0] * np.sin(pi * y / height), y + bend[1] * np.sin(pi * x / width)
    paper = cv2.remap(paper, *bent, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    corners, angle = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), rng.uniform(-3 * tilt, 3 * tilt)
    turn = np.array([(cos(angle), sin(angle)), (-sin(angle), cos(angle))])
    moved = (corners - 0.5 + rng.uniform(-tilt, tilt, (4, 2))) @ turn + 0.6
    warp = cv2.getPerspectiveTransform(
        *((z * (width, height)).astype("f") for z in (corners, moved))
    )
    size = round(1.2 * width), round(1.2 * height)
    photo = cv2.warpPerspective(paper, warp, size, borderValue=(120, 90, 60))
    light = cv2.resize(
        rng.uniform(0.55, 1, (3, 3)).astype("f"), size, interpolation=cv2.INTER_CUBIC
    )
    lit = photo * (light[..., None] * np.float32([1, 0.97, 0.88]))
    photo = cv2.GaussianBlur(lit, None, rng.uniform(0.6, 1.3))
    grain = 3 * rng.standard_normal(photo.shape, "f")
    return Image.fromarray((photo + grain).clip(0, 255).astype("u1"))


def in_a_dim_book(board, seed):
    """Dark, yellow, grainy and out of focus, with its left edge curling into the spine."""
    rng = np.random.default_rng(seed)
    photo = np.asarray(photographed(board, seed, tilt=0.03), "f")
    y, x = np.mgrid[: len(photo), : photo.shape[1]].astype("f")
    curl = np.exp(-5 * x / photo.shape[1]) * board.width / 20
    photo = cv2.remap(photo, x - curl, y - curl, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    dim = cv2.GaussianBlur(photo, None, board.width / 500) * (0.45, 0.38, 0.3) + 20
    return Image.fromarray((dim + rng.normal(0, 4, dim.shape)).clip(0, 255).astype("u1"))


def encoded(picture, format="PNG", **options):
    picture.save(file := BytesIO(), format, **options)
    return file.getvalue()
