"""A board cut out of its picture and straightened, so that every cell is a square of one size."""

from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.legendre import legvander2d

from starcage_models.core.grid import Cell
from starcage_reading.pictures.light import is_photo
from starcage_reading.pictures.pixels import Array, cropped

BAND = 0.17
"""How far from its line a wall may reach, in cells."""


class Scan:
    def __init__(self, picture: Array, nodes: Array) -> None:
        """`nodes` are those of a square lattice."""
        self.picture, self.nodes = picture, nodes
        self.size = len(nodes) - 3
        self.resolution = float(np.linalg.norm(np.diff(nodes, axis=0), axis=2).mean())
        """The side of a cell in the picture, in pixels."""
        self.side = int(np.clip(1.5 * self.resolution, 48, max(48, min(96, 1800 / self.size))))
        self.margin = self.side // 4

    def flattened(self) -> "Scan":
        """With the lattice bent to follow the lines, as a lens or a curled page bends them."""
        if np.ptp(self.nodes[..., 0], axis=0).max() < 0.5 and not is_photo(self.pixels):
            return self
        scan = self
        for _ in range(4):
            down, across = (_bend(strips) for strips in scan._wide_strips)
            if max(np.abs(down).max(), np.abs(across).max()) < 0.02:
                break
            rows, columns = np.gradient(scan.nodes, axis=(0, 1))
            shift = down[..., None] * columns + across.T[..., None] * rows
            bent = Scan(self.picture, (scan.nodes + shift).astype("f"))
            if bent._straightness < scan._straightness:
                break
            scan = bent
        return scan

    @cached_property
    def _wide_strips(self) -> list[Array]:
        return list(self.strips(0.25))

    @cached_property
    def _straightness(self) -> float:
        """How sharp the lines stay when each is averaged along its length."""
        means = (np.abs(np.diff(strips)).mean((0, 2)) for strips in self._wide_strips)
        return float(sum(np.linalg.norm(mean, axis=1).sum() for mean in means))

    def turned(self, times: int) -> "Scan":
        return Scan(self.picture, np.rot90(self.nodes, times))

    def without_rim(self) -> "Scan":
        """Without the first row and the first column."""
        return Scan(self.picture, self.nodes[1:, 1:])

    @cached_property
    def pixels(self) -> Array:
        """With a margin around."""
        part, nodes = cropped(self.picture, self.nodes, self.side / self.resolution)
        places = (
            np.arange(self.size * self.side + 2 * self.margin) - self.margin + 0.5
        ) / self.side
        blend = np.maximum(0, 1 - np.abs(places[:, None] + 1 - np.arange(len(nodes)))).astype("f")
        x, y = (blend @ nodes[..., axis] @ blend.T for axis in (0, 1))
        return cv2.remap(part, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    @cached_property
    def grey(self) -> Array:
        return cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY)

    @cached_property
    def colours(self) -> Array:
        """Of each cell's ground, by row and column: marks cover the middle, and walls the rim."""
        spots = np.linspace(0.17, 0.83, 11)
        y, x = np.meshgrid(spots, spots)
        ring = np.maximum(np.abs(y - 0.5), np.abs(x - 0.5)) > 0.25
        rows, columns = ((self.side * z[ring]).astype(int) for z in (y, x))
        samples: Array = self.by_cell(self.pixels)[:, :, rows, columns]
        return np.median(samples, axis=2).astype("f")

    @cached_property
    def shades(self) -> Array:
        """The colours, in grey."""
        return cv2.cvtColor(self.colours, cv2.COLOR_RGB2GRAY)

    @cached_property
    def is_dark(self) -> bool:
        """Whether the writing is lighter than its ground."""
        middle = slice(self.side // 6, -self.side // 6, 2)
        change = self.by_cell(self.grey)[:, :, middle, middle] - self.shades[..., None, None]
        return bool(np.cbrt((change * np.abs(change)).sum((2, 3))).sum() > 0)

    @cached_property
    def selected(self) -> Cell | None:
        """The cell with a frame in a colour of its own, if there is just one."""
        cells, depth = self.by_cell(self.pixels), np.arange(self.side // 7)
        middle = 2 * self.side // 3
        rims = [cells[:, :, at, middle] for at in (depth, ~depth)]
        rims += [cells[:, :, middle, at] for at in (depth, ~depth)]
        pixels = np.array(rims, int)
        brightest = np.ptp(pixels, axis=-1).argmax(-1)[..., None, None]
        frames = np.take_along_axis(pixels, brightest, -2)[..., 0, :]
        uneven = np.ptp(frames, axis=0).max(-1)  # Its cage may have a frame in another colour.
        colourful = np.ptp(frames, axis=-1).min(0) - np.ptp(self.colours, axis=-1) - uneven / 2
        second, first = np.sort(colourful, axis=None)[-2:]
        return divmod(int(colourful.argmax()), self.size) if first > max(40, second + 20) else None

    @cached_property
    def goes_on(self) -> bool:
        """Whether the lines run on past a border, so that it is a part of a larger board."""
        reach = self.side // 8
        across = self.margin + self.side * np.arange(1, self.size)[:, None] + range(-reach, reach)
        limits = self.picture.shape[1::-1]
        for turns in range(4):
            grey, nodes = np.rot90(self.grey, turns), np.rot90(self.nodes, turns)
            beyond = (0.14 * nodes[0] + 0.86 * nodes[1])[1:-1].mean(0)
            if ((beyond > 0) & (beyond < limits)).all():
                rows = slice(self.margin - reach), slice(self.side * 2 // 3, self.side)
                outside, inside = (np.diff(grey[x].mean(0)[across]) for x in rows)
                unlike = np.abs(outside - inside).sum(1) / (np.abs(inside).sum(1) + 1e-6)
                if ((unlike < 0.7) & (np.abs(inside).sum(1) > 16)).mean() > 0.6:
                    return True
        return False

    def by_cell(self, layer: Array) -> Array:
        """A layer as large as the pixels, indexed by row and column and then by y and x."""
        inner = layer[self.margin : -self.margin, self.margin : -self.margin]
        shape = self.size, self.side, self.size, self.side, *layer.shape[2:]
        return inner.reshape(shape).swapaxes(1, 2)

    def strips(self, reach: float = BAND, in_colour: bool = False) -> Iterator[Array]:
        """Along the upright lines, then the flat: by cell, line, length, (channel) and breadth."""
        half = min(round(reach * self.side), self.margin)
        pixels = self.pixels if in_colour else self.grey
        for layer, start in (pixels, 0.3), (pixels.swapaxes(0, 1), 0.18):  # The top has the clues.
            along = (np.linspace(start, 0.82, 16) * self.side).astype(int)
            rows = self.margin + self.side * np.arange(self.size)[:, None] + along
            windows = sliding_window_view(layer, 2 * half, axis=1)
            yield windows[:, self.margin - half :: self.side][rows].swapaxes(1, 2).astype("f")


def _bend(strips: Array) -> Array:
    """How far the lines pass beside each node, in cells: a smooth fit that ignores outliers."""
    size = len(strips)
    halves = (
        strips.reshape(size, size + 1, 2, 8, -1).swapaxes(1, 2).reshape(2 * size, size + 1, 8, -1)
    )
    slope = np.diff(np.sort(halves, axis=2)[:, :, 2:-2].mean(2), axis=2) ** 2
    slope = (slope - 0.15 * slope.max(2, keepdims=True)).clip(0)
    strength = slope.sum(2) + 1e-6
    offsets = (slope @ np.linspace(-0.25, 0.25, slope.shape[2] + 2)[1:-1] / strength).ravel()
    trust = is_seen = np.minimum(strength.ravel() / np.quantile(strength, 0.6), 1) ** 0.5

    def terms(along: Array) -> Array:
        """Towards a book's spine the lines curl together, and each stands closer to the next."""
        y, x = np.meshgrid(along / size * 2 - 1, np.linspace(-1, 1, size + 1), indexing="ij")
        curl = legvander2d(y, x, [min(size, 6), 2]).reshape(y.size, -1)
        return np.hstack([curl, legvander2d(y, x, [1, min(size, 8)]).reshape(y.size, -1)])

    seen = terms((np.arange(size)[:, None] + (0.36, 0.68)).ravel())
    for scale in 0.06, 0.03, 0.015, 0.015:
        weighted = seen.T * trust**2
        fit = np.linalg.solve(weighted @ seen + 0.02 * np.eye(len(weighted)), weighted @ offsets)
        trust = is_seen / np.hypot(1, (seen @ fit - offsets) / scale)
    return np.pad((terms(np.arange(size + 1)) @ fit).reshape(size + 1, -1), 1, "edge")
