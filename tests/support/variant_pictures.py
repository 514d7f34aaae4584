"""What setters draw on a board for a variant's rules. Each gives a function for `drawn`."""

from dataclasses import replace

from support.pictures import group_colour


def box_layout(board, rows, columns):
    return [r // rows * board.width + c // columns for r, c in board.cells]


def walls(layout, width, colour, inset=0, dashed=False):
    return lambda canvas: canvas.walls(layout, width, colour, inset, dashed)


def colours(layout):
    def draw(canvas):
        for cell, number in zip(canvas.board.cells, layout, strict=True):
            canvas.fill(cell, group_colour(number, replace(canvas.style, colours=0.3)))

    return draw


def shaded(cells, colour="#ddd"):
    def draw(canvas):
        for cell in cells:
            canvas.fill(cell, colour)

    return draw


def diagonals(colour="#888", width=0.03, both=True, dashed=False):
    def draw(canvas):
        size = canvas.board.size
        dashes = [(x / 5, x / 5 + 0.12) for x in range(5 * size)] if dashed else [(0, size)]
        for a, b in dashes:
            for ends in [(a, size - a, b, size - b), (a, a, b, b)][: 1 + both]:
                canvas.pen.line(canvas.at(*ends), colour, round(width * canvas.unit))

    return draw


def outside(rows, columns, far=False):
    """Texts to the left and above; or far, to the right and below. They need a wide margin."""

    def draw(canvas):
        x, y = (canvas.board.width + 0.5, canvas.board.height + 0.5) if far else (-0.5, -0.5)
        places = [(x, at + 0.5, text) for at, text in enumerate(rows)]
        for place in places + [(at + 0.5, y, text) for at, text in enumerate(columns)]:
            canvas.text(*place, 0.5, canvas.style.ink, "mm")

    return draw


def dots(*places):
    def draw(canvas):
        for x, y in places:
            canvas.pen.ellipse(canvas.at(x - 0.12, y - 0.12, x + 0.12, y + 0.12), canvas.style.ink)

    return draw
