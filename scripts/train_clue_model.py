"""Trains the small model that reads soft clues, on clues that are drawn and spoilt here.

    python scripts/train_clue_model.py FOLDER_OF_FONTS reading/starcage_reading/pictures/clues.onnx

It needs torch, onnx, OpenCV and Pillow, and half an hour. docs/architecture.md names the fonts.
"""

import random
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from random import choice, choices, gauss, uniform

import cv2
import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import nn

Pair = tuple[int, int]

SIGNS = ["", *"0123456789+-*/%^|?mod"]
"""As in `recognition.py`. The three numbers below are as in `soft_print.py`."""
HEIGHT, TEXT_HEIGHT, STRETCH = 24, 16, 1.15
PRINTED = {"-": "−−−-–", "*": "×××xX*", "/": "÷÷÷÷÷/:"}
DRAWN = 32
"""The height of a digit as it is drawn, in pixels."""
STEPS, BATCH = 14_000, 40


@cache
def glyph(font: Path, character: str) -> np.ndarray:
    """Its ink, on a strip as wide as it advances and three digits high."""
    _, top, _, bottom = ImageFont.truetype(font, 200).getbbox("8")
    face = ImageFont.truetype(font, 200 * DRAWN / (bottom - top))
    strip = Image.new("L", (round(face.getlength(character)) + 1, 3 * DRAWN))
    ImageDraw.Draw(strip).text((0, 2 * DRAWN), character, 255, face, "ls")
    return np.asarray(strip, "f") / 255


def random_clue(digits: int) -> str:
    number = str(random.randrange(10 ** (digits - 1) * (digits > 1), 10**digits))
    sign = choices(["", *"+-*/%^|", "mod"], [14, 20, 20, 20, 20, 1, 1, 1, 1])[0]
    return choices([number + sign, sign + number, "?"], [95, 4, 0.5])[0]


def typeset(clue: str, fonts: list[Path]) -> np.ndarray:
    font, tracking = choice(fonts), round(gauss(-1, 1.5))
    ink, x = np.zeros((3 * DRAWN, (2 * len(clue) + 4) * DRAWN), "f"), DRAWN
    for character in clue:
        shape = glyph(font, choice(PRINTED.get(character, character)))
        if character in "+-*/" and random.random() < 0.5:  # Often from another font.
            shape = glyph(choice(fonts), choice(PRINTED.get(character, character)))
            scale, middle = uniform(0.8, 1.5), 1.55 * DRAWN
            move = np.array([(scale, 0, 0), (0, scale, middle * (1 - scale) + gauss(-1, 2))])
            shape = cv2.warpAffine(shape, move, (round(shape.shape[1] * scale), 3 * DRAWN))
            x += choice([0, 0, 0, 0, 3, 10])
        place = ink[:, x : x + shape.shape[1]]
        np.maximum(place, shape, out=place)
        x += shape.shape[1] + tracking
    return ink


def with_lines(text: np.ndarray, left: int, right: int) -> np.ndarray:
    """The walls beside and above a clue, and perhaps the next line, and a speck."""
    lines = np.zeros_like(text)
    if random.random() < 0.85:
        width, darkness = random.randint(2, 14), uniform(0.6, 1.3)
        x, y = (edge - round(random.triangular(1, 14, 5)) for edge in (left, DRAWN))
        lines[:, max(x - width, 0) : x] = lines[y - width : y] = darkness
    if random.random() < 0.3:
        x = right + random.randint(2, 30)
        lines[:, x : x + random.randint(2, 12)] = uniform(0.2, 1.2)
    if random.random() < 0.15:
        place = random.randrange(right + DRAWN), random.randrange(3 * DRAWN)
        cv2.circle(lines, place, random.randint(1, 3), [uniform(0.2, 0.8)], -1)
    return np.maximum(text, lines)


def photographed(ink: np.ndarray) -> tuple[np.ndarray, float]:
    """Shaken, out of focus, small, grainy and compressed. With how far the ink has spread."""
    blur, shake = random.triangular(0.2, 4.6, 2.8), choice([0, 0, 1]) * uniform(0, 6)
    if shake:
        path, way = np.zeros((15, 15), "f"), uniform(0, np.pi)
        for step in np.linspace(-shake, shake, choice([2, 9, 9])):
            path[round(7 + step * np.sin(way)), round(7 + step * np.cos(way))] += uniform(0.3, 1)
        ink = cv2.filter2D(ink, -1, path / path.sum())
    ink = cv2.GaussianBlur(ink, (0, 0), blur * uniform(0.8, 1.2), sigmaY=blur * uniform(0.8, 1.2))
    scale = choice([uniform(7, 14), uniform(12, 26), uniform(12, 26)]) / DRAWN
    small = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    glare = cv2.GaussianBlur(small, (0, 0), scale * uniform(5, 10))
    small = (small + uniform(0, 0.35) * (glare - small)).clip(0) ** uniform(0.75, 1.3)
    grain = cv2.GaussianBlur(np.random.randn(*small.shape).astype("f"), (3, 3), uniform(0.3, 1.2))
    depth = uniform(50, 160)
    grey = 200 - depth * (small + grain * uniform(0, 0.33) ** 2)
    grey += choice([0, uniform(0, 1.5)]) * (grey - cv2.GaussianBlur(grey, (0, 0), uniform(0.7, 2)))
    quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 98)]
    grey = cv2.imdecode(cv2.imencode(".jpg", grey.clip(0, 255).astype("u1"), quality)[1], 0)
    seen = cv2.resize((200 - grey.astype("f")) / depth, ink.shape[::-1])
    return cv2.GaussianBlur(seen, (0, 0), uniform(0.3, 1.3)), np.hypot(blur, shake / 2)


def example(clue: str, fonts: list[Path]) -> np.ndarray:
    """Cut out as the reader does it, which finds the edges of a clue only roughly."""
    text = typeset(clue, fonts)
    left, _, width, _ = cv2.boundingRect((text > 0.3).view(np.uint8))
    right = left + width
    seen, spread = photographed(with_lines(text, left, right)[:, : right + 2 * DRAWN])
    seen = seen / max(np.quantile(seen[DRAWN : 2 * DRAWN, left:right], 0.9), 0.05)
    top, bottom = DRAWN - spread / 3 + gauss(0, 2), 2 * DRAWN + spread + gauss(0, 2)
    down = TEXT_HEIGHT / (bottom - top)
    across, slant, slope = down * STRETCH * uniform(0.75, 1.2), gauss(0, 0.03), gauss(0, 0.012)
    start = 5 - across * (left - spread / 2 + gauss(0, 2)) - slant * 1.5 * DRAWN
    move = [(across, slant, start), (slope, down, 4 - down * top - slope * (left + right) / 2)]
    length = round(across * width + 5 + uniform(0.35, 1.2) * TEXT_HEIGHT)
    strip = cv2.warpAffine(seen, np.array(move), (length, HEIGHT))
    return (strip * uniform(0.75, 1.2) + gauss(0, 0.04)).clip(-0.5, 2)


def batches(fonts: list[Path]) -> Iterator[tuple[torch.Tensor, list[str]]]:
    """Each of strips that are about as long, so that little is padded."""
    while True:
        lengths = choices(range(1, 7), [40, 34, 17, 6, 2, 1], k=5 * BATCH)
        clues = [random_clue(digits) for digits in lengths]
        examples = sorted(((example(x, fonts), x) for x in clues), key=lambda x: x[0].shape[1])
        for start in random.sample(range(0, len(examples), BATCH), 5):
            strips, clues = zip(*examples[start : start + BATCH], strict=True)
            padded = [np.pad(x, [(0, 0), (0, strips[-1].shape[1] - x.shape[1])]) for x in strips]
            yield torch.tensor(np.array(padded, "f"))[:, None], list(clues)


def layer(given: int, made: int, kernel: Pair, padding: Pair, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(given, made, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True))


def network() -> nn.Module:
    """From strips to a score for each sign, at every fourth pixel along them."""
    return nn.Sequential(
        layer(1, 24, (5, 5), (2, 2), stride=2),
        layer(24, 32, (3, 3), (1, 1)),
        layer(32, 56, (3, 3), (1, 1), stride=2),
        layer(56, 56, (3, 3), (1, 1)),
        layer(56, 144, (HEIGHT // 4, 1), (0, 0)),
        layer(144, 144, (1, 3), (0, 1)),
        layer(144, 144, (1, 3), (0, 1)),
        nn.Conv2d(144, len(SIGNS), 1),
        nn.Flatten(2),
        nn.LogSoftmax(1),
    )


def main(folder: str, output: str) -> None:
    for seed in random.seed, np.random.seed, torch.manual_seed:
        seed(0)
    files = sorted(Path(folder).rglob("*.[ot]tf"))
    fonts = [x for x in files if not re.search("(?i)italic|oblique|thin|extralight", x.name)]
    model = network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, STEPS, pct_start=0.1)
    losses = []
    for step, (strips, clues) in enumerate(islice(batches(fonts), STEPS), 1):
        scores = model(strips).permute(2, 0, 1)
        signs = torch.tensor([SIGNS.index(x) for x in "".join(clues)])
        lengths = [len(scores)] * BATCH, [*map(len, clues)]
        loss = nn.functional.ctc_loss(scores, signs, *lengths, reduction="sum", zero_infinity=True)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5 * BATCH)
        optimiser.step()
        schedule.step()
        losses.append(loss.item() / BATCH)
        if step % 500 == 0:
            print(f"step {step}: {np.mean(losses[-500:]):.3f} nats a clue", flush=True)
            free = {"strips": {0: "strip", 3: "width"}}
            torch.onnx.export(
                model, (strips,), output, input_names=["strips"], dynamic_axes=free, dynamo=False
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
