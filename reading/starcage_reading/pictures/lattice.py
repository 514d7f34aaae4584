"""Finding the lattices in a picture: evenly spaced lines, within a whole border."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from starcage_models.core.limits import STARDOKU_SIZE
from starcage_reading.pictures.outlines import outlines
from starcage_reading.pictures.pixels import Array, box, cropped, strongest_channel

SIDE = 800
"""Of an outline as it is searched, in pixels."""
SLACK = 0.13
"""How far from its place a line may lie, in cells."""
SMALLEST_CELL = 9
_DRIFTS = np.linspace(-0.14, 0.14, 15, dtype="f")
"""On paper that is not flat, the cells grow from one end to the other: by twice such a share."""
_OUTSIDE = 200, 90, 140
"""An unlikely colour. So the picture's edge makes a line, for a border that was cropped away."""


class Lattice(NamedTuple):
    nodes: Array
    """Where in the picture the lines cross, by row and column, with a ring of cells around."""
    drawn: float
    """The length of its lines in pixels, less what speaks against it."""
    is_sure: bool
    """Whether it fills its outline and explains the lines there, so that no closer look helps."""

    @property
    def corners(self) -> Array:
        return self.nodes[[1, 1, -2, -2], [1, -2, -2, 1]]

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns."""
        return len(self.nodes) - 3, self.nodes.shape[1] - 3

    @property
    def is_square(self) -> bool:
        return len(set(self.shape)) == 1

    @property
    def area(self) -> float:
        return cv2.contourArea(self.corners)

    def holds(self, corners: Array) -> bool:
        return cv2.pointPolygonTest(self.corners, corners.mean(0).tolist(), False) > 0


def find_lattices(picture: Array) -> list[Lattice]:
    """In reading order."""
    fitted: list[Lattice] = []
    best: list[Lattice] = []

    def is_taken(corners: Array) -> bool:
        area = cv2.contourArea(corners)
        return any(
            area < x.area * (1.3 if x.is_sure and x.holds(corners) else 0.06 * x.is_square)
            for x in best
        )

    for corners in outlines(picture, is_taken):
        if new := _fit(picture, corners):
            fitted.append(new)
            best = _without_rivals(fitted)
    return _in_reading_order([x for whole in best for x in _parts(whole, fitted)])


def _without_rivals(lattices: list[Lattice]) -> list[Lattice]:
    """Of those that overlap the earliest, unless a later one is clearly better."""
    kept: list[Lattice] = []
    for new in lattices:
        rivals = [x for x in kept if x.holds(new.corners) or new.holds(x.corners)]
        if all(new.drawn > 1.02 * rival.drawn for rival in rivals):
            kept = [x for x in kept if not any(x is rival for rival in rivals)] + [new]
    return kept


def _parts(whole: Lattice, lattices: list[Lattice]) -> list[Lattice]:
    """The lines of several boards on a page may happen to fit one lattice."""
    small = (x for x in lattices if x.is_sure and x.area < whole.area * 0.6)
    parts = _without_rivals([x for x in small if whole.holds(x.corners)])
    return parts if sum(x.drawn for x in parts) > whole.drawn else [whole]


def _in_reading_order(lattices: list[Lattice]) -> list[Lattice]:
    ordered: list[Lattice] = []
    rest = sorted(lattices, key=lambda lattice: lattice.corners[:, 1].min())
    while rest:
        middle = rest[0].corners[:, 1].mean()
        beside = sum(lattice.corners[:, 1].min() < middle for lattice in rest)
        ordered += sorted(rest[:beside], key=lambda lattice: lattice.corners[:, 0].mean())
        rest = rest[beside:]
    return ordered


class _Strokes:
    """The straight strokes that run down a patch. The ones across are those of its transpose."""

    def __init__(self, patch: Array) -> None:
        smooth = cv2.blur(patch, (1, 3))
        left, right = smooth[:, :-2], smooth[:, 2:]
        # Along a line the contrast keeps its sign, and along text it doesn't.
        slopes = [strongest_channel(cv2.subtract(*pair)) for pair in ((left, right), (right, left))]
        noise = float(np.median(np.maximum(*slopes)[::7, ::7]))
        runs = []
        for slope in slopes:
            is_edge = cv2.dilate((slope > 5 + 2 * noise).view(np.uint8), box(3, 1))
            columns = cv2.copyMakeBorder(cv2.transpose(is_edge), 1, 1, 1, 1, cv2.BORDER_CONSTANT)
            flat = columns.ravel()
            start, end = np.flatnonzero(flat[1:] != flat[:-1]).reshape(-1, 2).T
            runs.append((*np.divmod(start, columns.shape[1]), end - start))
        self.x, self.top, self.length = np.concatenate(runs, axis=1)
        self.width = patch.shape[1]

    def profile(self, cell: float) -> Array:
        """For each x, the total length of strokes that could be sides of such cells."""
        lengths = self.length * (self.length > 0.55 * cell)
        return np.bincount(self.x, lengths, self.width)

    def sides(self, xs: Array, ys: Array) -> Array:
        """For each line and each row, whether that side of a cell is drawn."""
        cell = np.diff(ys).mean()
        line = np.searchsorted((xs[1:] + xs[:-1]) / 2, self.x)
        near = (np.abs(self.x - xs[line]) < SLACK * cell + 1) & (self.length > 0.5 * cell)
        top, bottom = self.top[near, None], (self.top + self.length)[near, None]
        covers = np.minimum(bottom, ys[1:]) - np.maximum(top, ys[:-1]) > 0.5 * cell
        drawn = np.zeros((len(xs), len(ys) - 1), bool)
        np.logical_or.at(drawn, line[near], covers)
        return drawn

    def line_sets(self, is_askew: bool) -> list[tuple[float, Array]]:
        """The likeliest sets of evenly spaced lines, each with the share of strokes off them."""
        scales = SMALLEST_CELL * 1.3 ** np.arange(int(np.log(self.width / 20) / np.log(1.3)))
        found = [
            x for cell in scales for x in _line_sets(self.profile(1.15 * cell), cell, is_askew)
        ]
        best = sorted(found, key=lambda lines: -lines.score)[:10]
        return [(x.stray, _through(x.lines, x.places, is_askew)) for x in best]


class _LineSet(NamedTuple):
    score: float
    stray: float
    lines: Array
    """The numbers of those that were seen."""
    places: Array


def _line_sets(profile: Array, cell: float, is_askew: bool) -> list[_LineSet]:
    """The best for cells of about this size.

    An outline that is askew is only taken for a board's own; an upright one may be a whole screen.
    """
    places, lengths = _peaks(profile, cell)
    spans = places - places[:, None]
    # A border is drawn for most of its length.
    is_border = np.minimum.outer(lengths, lengths) > spans / 2
    shortest = max(2.9 * cell, len(profile) * (0.75 if is_askew else 0.25))
    first, last = np.nonzero(is_border & (spans > shortest))
    sizes = np.arange(3, STARDOKU_SIZE + 1, dtype="f")
    periods = spans[first, last, None] / sizes / cell
    has_lines = (last - first)[:, None] > 0.6 * sizes
    pair, which = np.nonzero((periods > 0.98) & (periods < 1.32) & has_lines)
    if not len(pair):
        return []
    drifts = _DRIFTS if is_askew else np.zeros(1, "f")
    start, span = places[first[pair], None], spans[first, last][pair, None]
    size = sizes[which, None]
    # From here on by drift, by guess and by peak.
    along = (places - start) / span
    steps = size * (along + drifts[:, None, None] * along * (1 - along))
    error = np.abs(steps - steps.round())
    shares = np.minimum(lengths / span, 1) * (np.abs(along - 0.5) < 0.5 + SLACK / size)
    on = (shares * (error < SLACK) * (1 - error)).sum(2)
    off = (shares * (error >= SLACK)).sum(2)
    score = (on - off - 0.15 * (size.T + 1)) * span.T * (1 - np.abs(drifts[:, None]) / 4)
    found = []
    for guess in np.argsort(-score.max(0))[:4]:
        if score[at := (score[:, guess].argmax(), guess)] > 0:
            lines = steps[at].round().astype(int)
            fitting = (error[at] < SLACK) & (lines >= 0) & (lines <= size[guess])
            found.append(_LineSet(score[at], off[at] / on[at], lines[fitting], places[fitting]))
    return found


def _peaks(profile: Array, cell: float) -> tuple[Array, Array]:
    """The middle and the length of each line. Its two edges count as one."""
    reach = max(3, round(0.2 * cell))
    rest, peaks = profile.tolist(), list[tuple[float, float]]()
    tall = np.flatnonzero(profile > 0.6 * cell)
    for at in tall[np.argsort(-profile[tall], kind="stable")].tolist():
        if (length := rest[at]) and len(peaks) < 80:
            around = range(max(at - reach, 0), min(at + reach + 1, len(rest)))
            strong = [x for x in around if rest[x] > 0.4 * length]
            peaks.append(((strong[0] + strong[-1]) / 2, length))
            start = max(min(around.start, strong[0] - reach // 2), 0)
            end = min(max(around.stop, strong[-1] + reach // 2 + 1), len(rest))
            rest[start:end] = [0] * (end - start)
    places, lengths = np.array(sorted(peaks), "f").reshape(-1, 2).T
    return places, lengths


def _through(lines: Array, places: Array, is_askew: bool) -> Array:
    """The place of every line, from some. A thick border often lies outside the cells."""
    size = lines.max()
    is_inner = (lines > 0) & (lines < size)
    degree = 2 if is_askew and len(set(lines)) > 4 else 1
    curve = np.polyfit(lines, places, degree, w=np.where(is_inner, 1, 0.2))
    fitted: Array = np.polyval(curve, np.arange(size + 1))
    fitted[lines[is_inner]] = (fitted[lines] + places)[is_inner] / 2
    return fitted


def _fit(picture: Array, corners: Array) -> Lattice | None:
    """The best lattice that is square to an outline, and within it."""
    sides = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
    extent = (sides[:2] + sides[2:]) / 2
    scale = min(SIDE / np.sqrt(extent.prod()), 2 * SIDE / extent.max(), 1.5)
    margin = 12
    straight = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * extent * scale + margin).astype("f")
    to_picture = cv2.getPerspectiveTransform(straight, corners.astype("f"))
    frame = straight + margin * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], "f")
    part, moved = cropped(picture, cv2.perspectiveTransform(frame[None], to_picture)[0], scale)
    to_patch = cv2.getPerspectiveTransform(moved, frame)
    patch = cv2.warpPerspective(part, to_patch, frame[2].astype(int).tolist(), borderValue=_OUTSIDE)
    down, across = _Strokes(patch), _Strokes(cv2.transpose(patch))
    is_askew = corners[0, 1] != corners[1, 1] or corners[0, 0] != corners[3, 0]
    best = None
    for (stray, xs), (more, ys) in product(down.line_sets(is_askew), across.line_sets(is_askew)):
        # Cells that are far from square are a table's, unless they make a square board.
        most = 1.4 if len(xs) == len(ys) else 1.2
        if 1 / most < np.diff(xs).mean() / np.diff(ys).mean() < most and stray + more < 0.6:
            size, xs, ys = min(len(xs), len(ys)) - 1, _with_ring(xs), _with_ring(ys)
            drawn = _drawn(down.sides(xs[1:-1], ys), across.sides(ys[1:-1], xs))
            drawn *= (1 - stray - more) * np.diff(xs).mean() / scale
            if drawn > (best.drawn if best else 0):
                mesh = np.stack(np.meshgrid(xs, ys), -1).astype("f")
                filled = np.ptp(xs[1:-1]) * np.ptp(ys[1:-1]) / extent.prod() / scale**2
                is_plain = len(xs) == len(ys) and stray + more < 0.2
                is_sure = is_plain and filled > 0.75 and drawn > 0.8 * size * extent.mean()
                best = Lattice(cv2.perspectiveTransform(mesh, to_picture), drawn, is_sure)
    return best


def _with_ring(lines: Array) -> Array:
    return np.pad(lines, 1, "reflect", reflect_type="odd")


def _drawn(*directions: Array) -> float:
    """How many sides of cells. 0 unless the border is whole, and the lines end there."""
    total, bare_rims = 0.0, 0
    for sides in directions:
        board = sides[:, 1:-1]
        is_closed = board[[0, -1]].mean(1).min() > 0.7
        goes_on = (sides[:, [0, -1]].sum(0) > 0.6 * sides[:, [1, -2]].sum(0)).any()
        is_too_fine = (board[1:-1].mean(1) > 0.1).mean() < 0.6
        if not is_closed or goes_on or is_too_fine:
            return 0
        total += board.sum() - 0.2 * (~board).sum()
        bare_rims += (~board[1:-1, [0, -1]].any(0)).sum()  # Likely a margin, within a frame.
    # Too fine a lattice counts a double line twice, and has many sides that are not drawn.
    share = np.mean([sides[:, 1:-1].mean() for sides in directions])
    return float(total * share**0.5 * 0.7**bare_rims)
