"""Ways to spoil a picture, each from a little at level 0 to past reading at level 1."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from starcage_reading.pictures.pixels import Array


def blurred(picture: Array, level: float, _: Generator) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), _width(picture) * (1 + 5 * level) / 1000)


def shaken(picture: Array, level: float, random: Generator) -> Array:
    length = int(_width(picture) * (4 + 18 * level) / 1000) | 1
    path = np.zeros((length, length), "f")
    path[length // 2] = 1
    turn = cv2.getRotationMatrix2D((length // 2, length // 2), random.uniform(0, 180), 1)
    kernel = cv2.warpAffine(path, turn, path.shape)
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def shrunk(picture: Array, level: float, _: Generator) -> Array:
    scale = min((600 - 430 * level) / _width(picture), 0.8)
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def compressed(picture: Array, level: float, random: Generator) -> Array:
    quality = [cv2.IMWRITE_JPEG_QUALITY, round(30 - 25 * level)]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", shrunk(picture, 0, random), quality)[1], 1))


def shaded(picture: Array, level: float, random: Generator) -> Array:
    """Beyond a line, with a hard or a soft edge."""
    x, y = _from_a_spot(picture, random)
    angle, softness = random.uniform(0, 2 * np.pi), random.choice([0.01, 0.06, 0.3])
    shadow = (1 + np.tanh((x * np.cos(angle) + y * np.sin(angle)) / softness)) / 2
    lit: Array = picture * (1 - (0.35 + 0.55 * level) * shadow)
    return lit.astype("u1")


def with_glare(picture: Array, level: float, random: Generator) -> Array:
    distance = np.hypot(*_from_a_spot(picture, random)) / (0.04 + 0.12 * level)
    glare = np.minimum(2 * np.exp(-(distance**2)), 1)
    lit: Array = picture * (1 - glare) + 250 * glare
    return lit.astype("u1")


def cropped(picture: Array, level: float, random: Generator) -> Array:
    cut = int(_width(picture) * (0.02 + 0.22 * level))
    top, bottom, left, right = cut * random.permutation([1, int(random.integers(2)), 0, 0])
    return picture[top : len(picture) - bottom, left : picture.shape[1] - right]


def _width(picture: Array) -> int:
    return int(min(picture.shape[:2]))


def _from_a_spot(picture: Array, random: Generator) -> tuple[Array, Array]:
    """How far each pixel is across and down from a place near the middle, in widths."""
    y, x, _ = np.ogrid[: len(picture), : picture.shape[1], :1]
    down, across = random.uniform(0.25, 0.75, 2) * picture.shape[:2]
    return (x - across) / _width(picture), (y - down) / _width(picture)


DAMAGES: dict[str, Callable[[Array, float, Generator], Array]] = {
    "blur": blurred,
    "shake": shaken,
    "low resolution": shrunk,
    "JPEG": compressed,
    "shade": shaded,
    "glare": with_glare,
    "crop": cropped,
}
