"""Picture files as people have them, through the commands."""

import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

import starcage
from support.cli import records, run
from support.pictures import STYLES, drawn, encoded
from support.serving import CAGES, STARS

QUEENS, FOUR = starcage.parse(STARS), starcage.parse(CAGES)
PLAIN = drawn(QUEENS)


@pytest.fixture
def saved(tmp_path):
    def save(data, name="board"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(PLAIN.rotate(90), "JPEG", exif=exif)


def transparent(ink):
    picture = Image.new("RGBA", PLAIN.size, ink)
    picture.putalpha(ImageOps.invert(PLAIN.convert("L")))
    return encoded(picture)


FILES = {
    "turned by EXIF": turned_by_exif,
    "black on nothing": lambda: transparent("black"),
    "white on nothing": lambda: transparent("white"),
    "palette": lambda: encoded(drawn(QUEENS, STYLES["pastel"]).quantize(32)),
    "one bit": lambda: encoded(
        ImageOps.invert(PLAIN.convert("L")).quantize(2).convert("L").point(lambda x: x < 99, "1")
    ),
    "16 bits": lambda: encoded(Image.fromarray(np.asarray(PLAIN.convert("L")).astype("u2") * 257)),
    "CMYK": lambda: encoded(PLAIN.convert("CMYK"), "JPEG"),
    "WebP": lambda: encoded(PLAIN, "WEBP"),
    "scanned PDF": lambda: encoded(PLAIN, "PDF"),
    "large": lambda: encoded(
        PLAIN.resize((1750, 1750)).resize((7000, 7000), Image.NEAREST), "JPEG"
    ),
}


@pytest.mark.parametrize("form", FILES)
def test_every_form_of_file_gives_the_same_board(form, saved):
    assert starcage.load(saved(FILES[form]())) == [QUEENS]


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "PDF"])
@pytest.mark.parametrize("share", [0.02, 0.6])
def test_a_truncated_file(format, share, saved):
    data = encoded(PLAIN, format)
    with pytest.raises(starcage.PuzzleError, match=r"board: the \w+ is cut off or damaged"):
        starcage.load(saved(data[: max(12, int(len(data) * share))]))


def png_that_claims(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return (
        encoded(PLAIN)[:12] + header + struct.pack(">I", zlib.crc32(header)) + encoded(PLAIN)[33:]
    )


TOO_MUCH = {
    "110,000,000 pixels": lambda: png_that_claims(11_000),
    "000,000 pixels": lambda: png_that_claims(100_000),
    "50,000,000 bytes": lambda: encoded(PLAIN) + bytes(50_000_000),
    "301 pages": lambda: encoded(
        dot := Image.new("1", (1, 1)), "PDF", save_all=True, append_images=[dot] * 300
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("limit", TOO_MUCH)
def test_a_limit_is_named_within_a_cap_on_memory(limit, saved):
    cap = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
    done = run("solve", saved(TOO_MUCH[limit]()), prelude=cap)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert limit in done.stderr


def test_a_record_has_what_was_read(saved):
    (record,) = records(run("solve", saved(encoded(drawn(FOUR))), "--json"))
    assert (starcage.parse(record["puzzle"]), record["verdict"]) == (FOUR, "unique")


def test_standard_input():
    done = run("convert", "-", "--to", "text", stdin=encoded(PLAIN))
    assert starcage.parse(done.stdout) == QUEENS


def test_a_hint_starts_from_the_marks_unless_a_position_is_given(saved):
    path = saved(encoded(drawn(FOUR, position={(0, 0): 2, (3, 3): 3}, pencil={(1, 1): [1]})))
    assert records(run("hint", path, "--json"))[0]["mistakes"] == [[3, 3]]
    assert records(run("hint", path, "....\n" * 4, "--json"))[0]["mistakes"] == []


def test_workers_take_pictures(saved):
    found = records(run("count", saved(encoded(PLAIN)), STARS, "--jobs", 2, "--json"))
    assert [record["count"] for record in found] == [1, 1]


def test_without_the_extra_one_line_names_it_and_text_is_still_solved(saved):
    prelude = "import sys; sys.modules['cv2'] = None"
    done = run("solve", saved(encoded(PLAIN)), "TO BE", "--json", prelude=prelude)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "the extra 'pictures'" in done.stderr
    assert "verdict" in records(done)[1]
