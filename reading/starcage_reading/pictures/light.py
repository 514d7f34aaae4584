"""Making a photo look like a print: even light, white paper, and little grain."""

import cv2
import numpy as np

from starcage_reading.pictures.pixels import Array, box, shrunk

SIDE = 200
"""Of the picture as its light is measured, in pixels."""
WHITE = 240
DARKEST = 40
"""What is darker than this all around is taken for dark, and not for badly lit."""
GRAIN = 2.0
"""So much of it does no harm: the median difference between two pixels side by side."""


def is_photo(picture: Array) -> bool:
    """A screen or a print is flat between its edges, and a photo nowhere."""
    grey = cv2.cvtColor(shrunk(picture, SIDE / max(picture.shape)), cv2.COLOR_RGB2GRAY)
    return bool((cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, box(3, 3)) == 0).mean() < 0.15)


def developed(picture: Array) -> Array:
    """What is no photo stays as it is."""
    if min(picture.shape[:2]) < SIDE or not is_photo(picture):
        return picture
    small = shrunk(picture, SIDE / max(picture.shape))
    # So smooth that the regions keep their colours, and the edge of a shadow becomes no line.
    light = cv2.GaussianBlur(cv2.dilate(small, box(SIDE / 8, SIDE / 8)), (0, 0), SIDE / 10)
    light = cv2.resize(np.maximum(light, DARKEST), picture.shape[1::-1])
    return _without_grain(cv2.divide(picture, light, scale=WHITE))


def _without_grain(photo: Array) -> Array:
    grey, *hues = cv2.split(cv2.cvtColor(photo, cv2.COLOR_RGB2YCrCb))
    grain = np.median(cv2.absdiff(grey[::8, 2:], grey[::8, :-2])) / GRAIN
    if grain <= 1:
        return photo
    smooth = [cv2.GaussianBlur(grey, (0, 0), 0.3 * grain)]
    smooth += [cv2.blur(hue, box(5 * grain, 5 * grain).shape) for hue in hues]
    smoothed: Array = cv2.cvtColor(cv2.merge(smooth), cv2.COLOR_YCrCb2RGB)
    return smoothed
