"""The ways in which walls or colours may divide a scan into regions or cages.

Each kind of *evidence* gives every inner side of a cell a weight. A *cut* makes walls of the sides
that weigh more. Costs are in nats: a cost of 1 more makes a thing e times less likely.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations
from math import isqrt

import numpy as np

from starcage_models.core.grid import Cell, beside, cells_by_label
from starcage_reading.pictures.pixels import Array
from starcage_reading.pictures.reading import Side
from starcage_reading.pictures.scan import Scan
from starcage_reading.walls import layout_within

SURE = 8.0
"""The cost of overruling a side that is plain to see."""
DOUBTFUL = 2.0
GRAIN = 1.5
"""Colours that are no further apart are one."""
CUTS = 4
FLIPS = 8


@dataclass(frozen=True)
class Partition:
    layout: tuple[int, ...]
    """Each cell's group, numbered in order of first appearance."""
    cost: float
    doubts: tuple[Side, ...] = ()
    """Sides that were hard to see, or that were overruled."""

    @property
    def groups(self) -> int:
        return max(self.layout) + 1

    @cached_property
    def members(self) -> list[list[Cell]]:
        """The cells of each group."""
        return list(cells_by_label(self.layout, isqrt(len(self.layout))).values())

    def doubts_beside(self, rivals: Iterable["Partition"]) -> set[Side]:
        """Its own, and the sides at which the rivals differ from it."""
        size = isqrt(len(self.layout))
        return {*self.doubts}.union(*(differences(size, self.layout, x.layout) for x in rivals))

    def regrouped(self, groups: Sequence[int], cost: float) -> "Partition":
        """With a new number for each group."""
        numbers: dict[int, int] = {}
        layout = tuple(numbers.setdefault(groups[old], len(numbers)) for old in self.layout)
        return replace(self, layout=layout, cost=self.cost + cost)


@cache
def sides(size: int) -> tuple[Side, ...]:
    """The upright ones and then the flat ones, each in reading order."""
    upright = (((r, c), (r, c + 1)) for r in range(size) for c in range(size - 1))
    flat = (((r, c), (r + 1, c)) for r in range(size - 1) for c in range(size))
    return (*upright, *flat)


def differences(size: int, one: Sequence[int], other: Sequence[int]) -> list[Side]:
    """The sides that are a wall in just one of two layouts."""
    differs = walls_of(size, one) != walls_of(size, other)
    return [sides(size)[at] for at in np.flatnonzero(differs)]


def ranked(partitions: Iterable[Partition]) -> list[Partition]:
    """The likeliest first, and each layout once."""
    best: dict[tuple[int, ...], Partition] = {}
    for partition in sorted(partitions, key=lambda partition: partition.cost):
        best.setdefault(partition.layout, partition)
    return list(best.values())


def by_walls(scan: Scan) -> list[Partition]:
    found = [x for weights in _line_weights(scan) for x in _partitions(scan.size, weights)]
    if cell := scan.selected:
        found += [x for partition in ranked(found)[:2] for x in _without_frame(cell, partition)]
    return found


def faded_sides(scan: Scan, partition: Partition) -> list[Side]:
    """Those of which half lacks the thin line that open sides have. Glare may hide a wall there."""
    down, across = (np.stack(np.split(x[:, 1:-1], 2, axis=2)).mean(3) for x in scan.strips())
    halves = np.hstack([x.reshape(2, -1, x.shape[-1]) for x in (down, across.swapaxes(1, 2))])
    contrast = np.ptp(halves, axis=2)
    thin = np.median(contrast[:, ~walls_of(scan.size, partition.layout)])
    is_light = halves.min(2) > 0.8 * np.median(scan.shades)  # A dark region shows no line either.
    is_faded = is_light & (contrast < (thin > 4) * thin / 3)
    return [sides(scan.size)[at] for at in np.flatnonzero(is_faded.any(0))]


def _without_frame(cell: Cell, partition: Partition) -> Iterator[Partition]:
    """The frame round the selected cell hides which of its sides are walls."""
    size = isqrt(len(partition.layout))
    group = {x: partition.layout[x[0] * size + x[1]] for x in (cell, *beside(cell, size, size))}
    others = sorted({*group.values()} - {group[cell]})
    for joined in (x for count in (1, 2, 3) for x in combinations(others, count)):
        groups = [group[cell] if x in joined else x for x in range(partition.groups)]
        opened = [(min(cell, x), max(cell, x)) for x in group if group[x] in joined]
        merged = partition.regrouped(groups, len(joined) / 2)
        yield replace(merged, doubts=(*partition.doubts, *opened))


def by_colour(scan: Scan) -> list[Partition]:
    flat = scan.colours.reshape(-1, 3)
    one, other = neighbours(scan.size)
    weights = np.log(np.maximum(colour_distance(flat[one], flat[other]), GRAIN) + 2)
    found = []
    for partition in _partitions(scan.size, weights, flips=0):
        # Walls are drawn for no other reason, but a cell may be shaded for many.
        found.append(plain := replace(partition, cost=partition.cost + 1.5))
        found += _without_highlight(scan, plain) if plain.cost < SURE else ()
    return found


def _without_highlight(scan: Scan, partition: Partition) -> Iterator[Partition]:
    """The cell under the pointer has another shade of its group's colour."""
    for group, (cell, *more) in enumerate(partition.members):
        for row, column in () if more else beside(cell, scan.size, scan.size):
            change = float(colour_distance(scan.colours[cell], scan.colours[row, column], 0))
            groups = list(range(partition.groups))
            groups[group] = partition.layout[row * scan.size + column]
            if change < 15:
                yield partition.regrouped(groups, 1 + change / 3)


def colour_distance(one: Array, other: Array, shade_counts: float = 0.4) -> Array:
    """A mere change of shade counts for less: it may be a shadow, or the pointer's."""
    brightness = [np.linalg.norm(x, axis=-1, keepdims=True) + 30 for x in (one, other)]
    hue = np.linalg.norm((one + 17) / brightness[0] - (other + 17) / brightness[1], axis=-1)
    shade = np.abs(np.log(brightness[0] / brightness[1]))[..., 0]
    distance: Array = 250 * np.hypot(hue, shade_counts * shade)
    return distance


def _line_weights(scan: Scan) -> Iterator[Array]:
    """How much darker than its cells each line is, and how much lighter."""
    dark, light, dashed = [], [], []
    for strips, axes in zip(scan.strips(), [(0, 1), (1, 0)], strict=True):
        shades = scan.shades.transpose(axes)
        grey = strips[:, 1:-1]
        # The ground is partly that right beside the line, which may be in a shadow or a clue.
        halves = grey.reshape(*grey.shape[:3], 2, -1)
        low = np.minimum(shades[:, :-1], shades[:, 1:])[..., None]
        low = np.minimum(low, (low + halves.max(4).min(3)) / 2)[..., None]
        high = np.maximum(shades[:, :-1], shades[:, 1:])[..., None]
        high = np.maximum(high, (high + halves.min(4).max(3)) / 2)[..., None]
        darkest, lightest = np.quantile(grey, [0.005, 0.995])
        darkness = (low - grey - 3 - 0.01 * low).clip(0).sum(3, keepdims=True)
        darkness = (darkness / np.maximum(low - darkest / 2, 30))[..., 0]
        lightness = (grey - high - 3 - 0.01 * high).clip(0).sum(3, keepdims=True)
        lightness = (lightness / np.maximum(lightest - high, 30))[..., 0]
        # Text and marks touch a side here and there, but a line runs all along it.
        dark.append(np.quantile(darkness, 0.3, axis=2).transpose(axes).ravel())
        light.append(np.quantile(lightness, 0.3, axis=2).transpose(axes).ravel())
        dashed.append((darkness + lightness).mean(2).transpose(axes).ravel())
    inks = [np.concatenate(ink) for ink in (dark, light, dashed)]
    for ink in inks:
        # Faint lines the other way round are only the ringing of the true ones.
        if (heavy := np.quantile(ink, 0.9)) > max(0.04, 0.3 * np.quantile(inks[2], 0.9)):
            yield np.log(ink + 0.15 * heavy)


def _partitions(size: int, weights: Array, flips: int = FLIPS) -> Iterator[Partition]:
    for cut, spread, cost in _cuts(weights):
        is_wall = weights > cut
        certainty = np.minimum(np.abs(weights - cut) / spread, SURE)
        cost += np.log1p(np.exp(-certainty)).sum()
        # A wall never just ends. Where one seems to, a side was misread.
        doubt = 3 * loose_ends(size, is_wall) - certainty
        suspects = [at for at in np.argsort(-doubt)[:flips] if doubt[at] > 2.5 - SURE]
        faint = [at for at in suspects if certainty[at] < 1.5 * DOUBTFUL][:5]
        for flipped in map(list, [(), *combinations(suspects, 1), *combinations(faint, 2)]):
            walls = is_wall.copy()
            walls[flipped] ^= True
            upright, flat = np.split(walls.view(np.uint8) + ord("0"), 2)
            layout = layout_within(size, upright.tobytes().decode(), flat.tobytes().decode())
            overruled = walls_of(size, layout) != is_wall
            doubts = np.flatnonzero(overruled | (certainty < DOUBTFUL))
            yield Partition(
                tuple(layout),
                float(cost + certainty[overruled].sum()),
                tuple(sides(size)[at] for at in doubts),
            )


def _cuts(weights: Array) -> Iterator[tuple[float, float, float]]:
    """At the widest gaps. Each with the weight that is worth one nat, and with its own cost."""
    ranked = np.sort(weights)
    span = 1 + len(ranked) // 60  # So that a stray weight in a gap doesn't hide it.
    gaps = ranked[span:] - ranked[:-span]
    gaps[: len(gaps) // 12] = gaps[len(gaps) - len(gaps) // 25 :] = 0
    cuts: list[tuple[float, float, float]] = []
    while len(cuts) < CUTS and gaps[at := int(gaps.argmax())] > 0.04:
        edge = at + int(np.diff(ranked[at : at + span + 1]).argmax())
        middle = (ranked[edge] + ranked[edge + 1]) / 2
        cuts.append((middle, gaps[at], 0.025 + 0.25 * float(ranked[: edge + 1].std())))
        gaps[max(at - span + 1, 0) : at + span] = 0
    for middle, _, spread in cuts:
        passed = sum(other < middle and gap > 0.3 for other, gap, _ in cuts)
        yield middle, spread, 2.0 * passed


def loose_ends(size: int, is_wall: Array) -> Array:
    """For each side, at how many of its two ends a lone wall stops."""
    upright, flat = np.split(is_wall.astype(int), 2)
    upright, flat = upright.reshape(size, -1), flat.reshape(-1, size)
    is_loose = (upright[:-1] + upright[1:] + flat[:, :-1] + flat[:, 1:] == 1).astype(int)
    down, across = np.pad(is_loose, ((1, 1), (0, 0))), np.pad(is_loose, ((0, 0), (1, 1)))
    return np.concatenate([down[:-1] + down[1:], across[:, :-1] + across[:, 1:]], axis=None)


def walls_of(size: int, layout: Sequence[int]) -> Array:
    one, other = np.array(layout)[neighbours(size)]
    walls: Array = one != other
    return walls


@cache
def neighbours(size: int) -> Array:
    """The numbers of the two cells at each side."""
    numbers: Array = (np.array(sides(size)) @ (size, 1)).T
    return numbers
