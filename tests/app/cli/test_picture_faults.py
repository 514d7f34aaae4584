"""What the user gets for a picture that is doubtful, partly unreadable, or slow to read."""

import pickle
import struct
from base64 import b64decode

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageStat

import starcage
from starcage import Stardoku
from starcage_reading import picture_puzzles, read_file, reading_options
from starcage_reading.pictures.decoding import pages
from starcage_reading.pictures.reading import DoubtfulPicture, PictureReading
from starcage_reading.sources import is_picture
from starcage_solvers.engines.budget import Budget
from support.cli import records, run
from support.pictures import drawn, encoded
from support.serving import CAGES, STARS

QUEENS, FOUR = starcage.parse(STARS), starcage.parse(CAGES)
PLAIN = drawn(QUEENS)


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "board").write_bytes(data)
        return tmp_path / "board"

    return save


@pytest.fixture
def doubtful(saved, monkeypatch):
    def read(view, options):
        reading = PictureReading(FOUR, {}, (), (((2, 0), (2, 1)),), ((0, 0),))
        raise DoubtfulPicture("check r1c1.", reading)

    monkeypatch.setattr(picture_puzzles, "_READERS", {"calcudoku": read})
    return saved(encoded(drawn(FOUR)))


def test_a_doubtful_picture_has_its_text_and_no_verdict(doubtful):
    done = run("solve", doubtful, "--json")
    (record,) = records(done)
    assert (done.returncode, [*record]) == (2, ["id", "error", "puzzle", "doubtful_cells"])
    assert (record["puzzle"], record["doubtful_cells"]) == (str(FOUR), [[0, 0], [2, 0], [2, 1]])
    assert "verdict" not in run("solve", "-", "--json", stdin=done.stdout).stdout


@pytest.mark.parametrize("command", [["count"], ["export", "--to", "cnf"]])
def test_a_command_shows_the_text_below_its_error(command, doubtful):
    done = run(*command, doubtful)
    assert (done.returncode, done.stdout) == (2, "")
    assert "check r1c1." in done.stderr and done.stderr.endswith(f"\n{FOUR}\n")


def test_convert_writes_the_text_with_an_errors_exit_code(doubtful, tmp_path):
    done = run("convert", doubtful, "--to", "text")
    assert (done.returncode, starcage.parse(done.stdout)) == (2, FOUR)
    done = run("convert", doubtful, "TO BE", "--to", "text", "-o", tmp_path / "new.txt")
    assert (done.returncode, starcage.load(tmp_path / "new.txt")[0]) == (2, FOUR)


def test_the_error_of_load_has_the_text_and_pickles(doubtful):
    with pytest.raises(starcage.PuzzleError, match="check r1c1") as caught:
        starcage.load(doubtful)
    assert pickle.loads(pickle.dumps(caught.value)).puzzle == str(FOUR)
    (entry,) = read_file(str(doubtful), reading_options())
    assert pickle.loads(pickle.dumps(entry)) == entry


def prose():
    page = Image.new("RGB", (500, 700), "white")
    lines = "Every row, column and region holds two stars\n" * 20
    ImageDraw.Draw(page).text((50, 50), lines, "black", ImageFont.load_default(18))
    ImageDraw.Draw(page).rectangle((40, 40, 460, 480), None, "black", 2)
    return page


def test_each_unreadable_page_gets_its_error(saved):
    squares = drawn(Stardoku(1, ["....."] * 5))
    others = [prose(), PLAIN.filter(ImageFilter.GaussianBlur(12)), squares]
    path = saved(encoded(PLAIN, "PDF", save_all=True, append_images=others))
    first, *faults = records(run("solve", path, "--json"))
    assert first["verdict"] == "unique"
    assert [record["error"].split(": ")[1] for record in faults] == ["page 3", "page 4"]


def test_a_tiff_that_is_cut_off_loses_no_page_in_silence():
    dot = Image.new("L", (8, 8), 200)
    data = encoded(dot, "TIFF", save_all=True, append_images=[dot] * 2, compression="tiff_lzw")
    for length in range(len(data) // 2, len(data) - 20, 7):
        *_, last = pages(data[:length])
        assert isinstance(last.picture, starcage.PuzzleError)


def with_bad_exif():
    """It is to be turned, and its resolution is a text."""
    tags = struct.pack(">HHIHH", 274, 3, 1, 6, 0) + struct.pack(">HHI4s", 282, 2, 4, b"abc\0")
    return encoded(
        PLAIN.rotate(90), "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + tags + bytes(4)
    )


def with_large_xmp():
    data, xmp = encoded(PLAIN, "JPEG"), b"http://ns.adobe.com/xap/1.0/\0".ljust(65000)
    return data[:2] + 3 * (b"\xff\xe1" + struct.pack(">H", len(xmp) + 2) + xmp) + data[2:]


# This is PLAIN. The extra has no encoder for it.
HEIC = """
AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAVdtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAA
ACJpbG9jAAAAAERAAAEAAQAAAAABewABAAAAAAAAAmIAAAAjaWluZgAAAAAAAQAAABVpbmZlAgAAAAABAABodmMxAAAAAA5waXRt
AAAAAAABAAAA12lwcnAAAAC4aXBjbwAAAHlodmNDAQNwAAAAkAAAAAAAPPAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMA
AAMAPLoCQGEAAQAsQgEBA3AAAAMAkAAAAwAAAwA8oAhIBCckmW6kkprm4CGgwIAAAAyAAAADAIRiAAEAB0QBwXKwYkAAAAATY29s
cm5jbHgAAQANAAaAAAAAFGlzcGUAAAAAAAABAgAAAQIAAAAQcGl4aQAAAAADCAgIAAAAF2lwbWEAAAAAAAAAAQABBIECAwQAAAJq
bWRhdAAAAl4oAa8ZKIjIjPYYvzkgD0+hkt7p1DgteLJVaMGCI/LzlitkzKrJfqX4ftHB1qDgaVK/0XVDxohzJvtA7HzT7PnUtEUV
3YyK9ttlmd2HgNCzcsysBTX/Q8kEW3GR79Rk3DkehJCxYTOfWV+jtc9UPIAYfsPcmCn8M2gbbf1IhJuTR504CUoHuQzJFOWR8SgY
MYtoJcsLIA+IB98RKQsqkrjzK06VgsbJnnABVIO1H4TEWzLFLG7j10fNbiaWq6+vPESKHrruRN51+rSHDdtobzjyKPuCg70Mpazg
TPomNSuwI4VRphQaofM7MoSPkaFCyf28o7nWQSlx8kqjXLfn4jrObLEmmB4RnjlJN+ODVaStD3ypzqBJYnPoOU+rhl+iA1rsbZWK
ftUFgtNGpM4Hmm9qAOGtoxazcNc8TK3+nk8NyI8yxHPSYQqYVU2YiTq35kn+X5KM1pKI1ns/R0HtJlmQe3HkPJejFQHshghOsyWX
7x8ZrjO4HBzY7ngPS2aNNL85cmelspEt8wGQZCUxaF/oTn8wwBOzHBNPq5KJmMnKYjkriHpl7//hw4pzmF8FGZ/oMbJMzqazUoG9
ZzUi7sydyNsPallefnAUKeUBudADYE87eXNA9WqoUXWoYwhTrpmL5OqXGTkz5aLy4wQSAF5AMdRyiQx5dlyHT7JJbto0T52lbHZZ
TdKreRJmkQXmUyW6Aqx73lPU/6sGWEilYGOS2/hk0eB2mNjYko6CGEVdUzjxitaC1GqT+AYdSVyabPGiKR5G3GwyD8Rp2j6lKaGq
VEDL3WvAKGCXCd8VDsA=
"""

FILES = {
    "bad EXIF": with_bad_exif,
    "no EXIF in its place": lambda: encoded(PLAIN, "WEBP", exif=b"nonsense"),
    "large XMP": with_large_xmp,
    "HEIC": lambda: b64decode(HEIC),
    "AVIF": lambda: encoded(PLAIN, "AVIF", speed=10),
    "TIFF": lambda: encoded(PLAIN, "TIFF"),
    "byte-order mark": lambda: b"\xef\xbb\xbf" + encoded(PLAIN, "PDF"),
}


@pytest.mark.parametrize("form", FILES)
def test_files_of_phones_and_scanners(form):
    data = FILES[form]()
    assert is_picture(data)
    (page,) = pages(data)
    difference = ImageChops.difference(page.picture.resize(PLAIN.size), PLAIN)
    assert max(ImageStat.Stat(difference).mean) < 8


def test_a_photo_of_200_megapixels():
    (page,) = pages(encoded(Image.new("L", (16320, 12240)), "JPEG"))
    assert page.picture.size == (2040, 1530)


def test_a_format_that_runs_another_program_stays_out(saved):
    data = b"\xc5\xd0\xd3\xc6" + bytes(200) + encoded(PLAIN.resize((4, 4)), "EPS")
    assert "binary file" in run("solve", saved(data)).stderr


def test_the_time_limit_covers_reading(saved):
    path = saved(encoded(PLAIN))
    done = run("solve", path, "--time-limit", 0, "--json")
    assert (done.returncode, [*records(done)[0]]) == (3, ["id", "error"])
    with pytest.raises(starcage.LimitReached):
        starcage.load(path, time_limit=0)


@pytest.mark.parametrize(("seconds", "left"), [(4, 6), (11, None)])
def test_each_board_has_its_own_time_and_passes_on_the_rest(seconds, left, saved, monkeypatch):
    now = [0]

    def read(view, options):
        now[0] += seconds
        return PictureReading(QUEENS, {})

    monkeypatch.setattr(Budget, "clock", lambda: now[0])
    monkeypatch.setattr(picture_puzzles, "_READERS", {"stardoku": read})
    path = saved(encoded(PLAIN, "TIFF", save_all=True, append_images=[PLAIN]))
    entries = read_file(str(path), reading_options(budget=lambda: Budget.start(10)))
    assert [None if x.is_stopped else x.seconds_left for x in entries] == [left, left]
