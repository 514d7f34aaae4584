"""What a soft clue may say, by a small model of our own, which `scripts/train_clue_model.py` makes.

RapidOCR's model reads any font and handwriting, but takes a blurred ÷ for + and is sure of it.
This one knows only printed clues, with the walls beside them, and hesitates where it should.
"""

from functools import cache
from math import log
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np
import onnxruntime

from starcage_reading.pictures.pixels import Array
from starcage_reading.pictures.recognition import Guesses, decode, open_model

HEIGHT, TEXT_HEIGHT, STRETCH = 24, 16, 1.15
"""Of a strip, as in training."""
_LOOKS = (1.0, 1.0), (0.92, 1.08), (1.08, 0.92)
"""By how much a clue is drawn higher, and wider."""


def recognise(darkness: Array, place: tuple[slice, slice]) -> Guesses:
    """The clue at that place in a scan whose ink is higher than its ground."""
    looks = [decode(_chances(_strip(darkness, place, *look))) for look in _LOOKS]
    texts = sorted(set().union(*looks))
    return {text: -log(fmean(chances.get(text, 0) for chances in looks)) for text in texts}


def _chances(strip: Array) -> Array:
    (scores,) = _model().run(None, {"strips": strip[None, None]})
    chances: Array = np.exp(scores[0].T)
    return chances


def _strip(darkness: Array, place: tuple[slice, slice], taller: float, wider: float) -> Array:
    rows, columns = place
    height, width = darkness[place].shape
    down = taller * TEXT_HEIGHT / height
    across = down * STRETCH * wider
    middle = rows.start + (height - 1) / 2
    move = [(across, 0, 5 - across * (columns.start - 0.5)), (0, down, 11.5 - down * middle)]
    size = round(across * width + 5 + 0.7 * TEXT_HEIGHT), HEIGHT
    strip = cv2.warpAffine(darkness, np.array(move), size, borderMode=cv2.BORDER_REPLICATE)
    around = darkness[rows.start : rows.stop + height, columns.start : columns.stop + height]
    ground = np.quantile(around, 0.3)
    ink = max(np.quantile(darkness[place], 0.9) - ground, 1)
    scaled: Array = ((strip - ground) / ink).clip(-0.5, 2).astype("f")
    return scaled


@cache
def _model() -> onnxruntime.InferenceSession:
    return open_model(Path(__file__).with_name("clues.onnx"))
