"""What a short line of text may say, by the recognition model that comes with RapidOCR.

The model gives a chance for every character at each step along the line. RapidOCR's own decoder
keeps the best one only. Ours keeps to an alphabet, and keeps the runners-up for the solver.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from math import log
from pathlib import Path
from statistics import fmean
from unicodedata import normalize

import cv2
import numpy as np
import onnxruntime

from starcage_reading.pictures.pixels import Array

Guesses = dict[str, float]
"""Texts, each with its cost in nats."""

HEIGHT = 48
_LOOKS = (36, 1.3), (30, 1.0), (24, 1.5), (40, 0.9)
"""How high a line is shown, and how much wider than it is."""
SURE = 0.99
BEAM = 40
LEAST = 2e-6
"""A smaller chance is not followed up."""

# For each of our signs: the characters that are the same, and those that only look like it.
_ALPHABET = {
    "0": ("0０", "OoDQ。°"),
    "1": ("1１", "lIi|/!()[]丨'`"),
    "2": ("2２", "Zza"),
    "3": ("3３", "}з"),
    "4": ("4４", "yYuAH"),
    "5": ("5５", "Ss$"),
    "6": ("6６", "bG"),
    "7": ("7７", ">?)T"),
    "8": ("8８", "B&g"),
    "9": ("9９", "gqa"),
    "+": ("+＋十", "t†"),
    "-": ("-−–—一_", "~=·."),
    "*": ("×xX*✕", "·k"),
    "/": ("÷/:", ""),
    "%": ("%", ""),
    "^": ("^∧", ""),
    "|": ("|", "lI"),
    "?": ("?？", ""),
    **{letter: (letter, "") for letter in "mod"},
}
_SIGNS = ["", *_ALPHABET]


def recognise(lines: Sequence[Array]) -> list[Guesses]:
    """Each line is ink from 0 to 1. Where the model hesitates, it looks again at other scales."""
    first, *others = _LOOKS
    seen = [[chances] for chances in _look(lines, *first)]
    unsure = [at for at, (chances,) in enumerate(seen) if max(chances.values(), default=0) < SURE]
    for look in others:
        for at, chances in zip(unsure, _look([lines[at] for at in unsure], *look), strict=True):
            seen[at].append(chances)
    return [
        {
            text: _too_short(text, line) - log(fmean(chances.get(text, 0) for chances in looks))
            for text in sorted(set().union(*looks))
        }
        for line, looks in zip(lines, seen, strict=True)
    ]


def read_words(line: Array) -> str:
    """The likeliest text in any characters, for a line that is no clue."""
    session, _, characters = _model()
    pixels = np.stack([[1 - 2 * _strip(line, 36, 1.0)] * 3])
    (chances,) = session.run(None, {session.get_inputs()[0].name: pixels})
    text = "".join(characters[at] for at, _ in groupby(chances[0].argmax(1)))
    return normalize("NFKC", text).strip()


def _too_short(text: str, line: Array) -> float:
    """The model may overlook a dash that touches its digit, but the line is then too wide."""
    height, width = np.subtract(line.shape, 4)
    excess = float(np.clip((width / height - 0.9 * len(text) - 0.1) / 0.3, 0, 1))
    return 5.0 * excess if text.isdecimal() else 0.0


def _look(lines: Sequence[Array], height: int, stretch: float) -> list[dict[str, float]]:
    session, pooling, _ = _model()
    strips = [_strip(line, height, stretch) for line in lines]
    guesses: list[dict[str, float]] = [{} for _ in lines]
    for width in {strip.shape[1] for strip in strips}:
        alike = [at for at, strip in enumerate(strips) if strip.shape[1] == width]
        for batch in (alike[start : start + 32] for start in range(0, len(alike), 32)):
            pixels = np.stack([[1 - 2 * strips[at]] * 3 for at in batch])
            (chances,) = session.run(None, {session.get_inputs()[0].name: pixels})
            for at, steps in zip(batch, chances @ pooling, strict=True):
                guesses[at] = decode(steps)
    return guesses


def open_model(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


@cache
def _model() -> tuple[onnxruntime.InferenceSession, Array, list[str]]:
    """With the matrix that pools its characters into our signs, and those characters."""
    package = find_spec("rapidocr")  # To import it would take longer than to read the board.
    assert package and package.origin
    session = open_model(max(Path(package.origin).parent.glob("models/*_rec_*.onnx")))
    characters = ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    number = {character: at for at, character in enumerate(characters)}
    pooling = np.zeros((len(characters), len(_SIGNS)), "f")
    pooling[[0, -1], 0] = 1
    for at, (same, similar) in enumerate(_ALPHABET.values(), 1):
        pooling[[number[x] for x in similar if x in number], at] = 0.4
        pooling[[number[x] for x in same if x in number], at] = 1
    pooling[number["1"], [_SIGNS.index("/"), _SIGNS.index("|")]] = 0.03  # All are one stroke.
    return session, pooling, characters


def _strip(line: Array, height: int, stretch: float) -> Array:
    scale = height / len(line)
    width = int(np.clip(line.shape[1] * scale * stretch, 2, 40 * HEIGHT))
    text = cv2.resize(line, (width, height), interpolation=cv2.INTER_AREA if scale < 1 else 1)
    spare, above = 16 + -width % 16, (HEIGHT - height) // 2
    return np.pad(text, [(above, HEIGHT - height - above), (spare // 2, spare - spare // 2)])


def decode(steps: Array) -> dict[str, float]:
    """A beam search of CTC's paths. A state is a text, and the sign that its last step gave."""
    beam = {("", ""): 1.0}
    for chances in steps.tolist():
        likely = [(x, chance) for x, chance in zip(_SIGNS, chances, strict=True) if chance > LEAST]
        longer: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam.items():
            for sign, chance in likely:
                if so_far * chance > LEAST / 10:
                    longer[text + sign * (sign != last), sign] += so_far * chance
        beam = dict(sorted(longer.items(), key=lambda state: -state[1])[:BEAM])
    texts: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        texts[text] += chance
    return texts
