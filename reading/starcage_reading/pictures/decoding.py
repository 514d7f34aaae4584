"""From the bytes of a picture or a PDF to pages, within the limits."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from io import BytesIO
from math import ceil, prod
from threading import Lock
from typing import Any, NamedTuple

from PIL import ExifTags, Image, ImageOps, ImageStat

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading import limits

LONGEST_SIDE = 3200
"""In pixels. More detail only takes longer."""
PDF_SIDE = 2400

_NOT_READ = {"EPS", "WMF", "BUFR", "GRIB", "HDF5", "MPEG"}
"""Pillow knows these, but needs another program to draw them."""
_PDFIUM = Lock()
"""It is not safe in threads."""


class Page(NamedTuple):
    number: int | None
    """None for a picture, which is not part of a document."""
    picture: Image.Image | PuzzleError
    """Upright and in RGB."""


def formats_of(data: bytes) -> list[str]:
    """Those of Pillow's that start so."""
    for load_decoders in Image.preinit, _load_rarer_decoders:
        load_decoders()
        tests = {name: test for name, (_, test) in Image.OPEN.items() if name not in _NOT_READ}
        if formats := [name for name, test in tests.items() if test and test(data[:16].ljust(16))]:
            return formats
    return []


@cache
def _load_rarer_decoders() -> None:
    import pi_heif  # These take as long to import as a screenshot takes to read.

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    Image.init()


def pages(data: bytes) -> Iterator[Page]:
    """A fault of the whole file is raised, and a page has its own."""
    if not (formats := formats_of(data)):
        yield from _pdf_pages(data)
        return
    with _decoding():
        file = _opened(data, formats)
        frames, is_whole = _tiff_pages(file) if file.format == "TIFF" else ([file.tell()], True)
    for number, frame in enumerate(frames, 1):
        yield Page(number if frames[1:] or not is_whole else None, _frame(file, frame))
    if not is_whole:
        yield Page(len(frames) + 1, PuzzleError(say("pictures.damaged")))


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of its own limit, or of odd EXIF data.
            yield
    except PuzzleError:
        raise
    except Image.DecompressionBombError:
        raise _too_large(limits.PIXELS) from None
    except MemoryError:
        raise PuzzleError(say("pictures.no_memory")) from None
    except Exception:  # Each decoder has errors of its own.
        raise PuzzleError(say("pictures.damaged")) from None


def _too_large(most: int) -> PuzzleError:
    return PuzzleError(say("pictures.too_many_pixels", most=most))


def _opened(data: bytes, formats: list[str]) -> Image.Image:
    if "JPEG" not in formats:
        return Image.open(BytesIO(data), formats=formats)
    file = Image.OPEN["JPEG"][0](BytesIO(data), "")  # `open` refuses 200 megapixels.
    if prod(file.size) > limits.JPEG_PIXELS:
        raise _too_large(limits.JPEG_PIXELS)
    file.draft(None, (file.width * LONGEST_SIDE // max(file.size) // 2 + 1, 1))
    return file


def _tiff_pages(file: Image.Image) -> tuple[list[int], bool]:
    """Its frames without the previews, and whether the file ends after a whole one."""
    frames, is_whole = [0], True
    for frame in range(1, 2 * limits.PAGES + 1):
        try:
            # Pillow only warns of a frame whose tags are cut off.
            with warnings.catch_warnings(record=True, action="always") as warned:
                file.seek(frame)
                is_preview = file.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1
        except EOFError:
            break
        except Exception:
            return frames, False
        frames, is_whole = frames + [frame] * (not is_preview), not warned
    if len(frames) > limits.PAGES:
        raise PuzzleError(say("files.too_many_pages", most=limits.PAGES))
    return (frames, True) if is_whole else (frames[:-1] or frames, False)


def _frame(file: Image.Image, frame: int) -> Image.Image | PuzzleError:
    try:
        with _decoding():
            file.seek(frame)
            if prod(file.size) > limits.PIXELS:
                raise _too_large(limits.PIXELS)
            file.load()
            return _upright(_opaque(_reduced(file)), file)
    except PuzzleError as error:
        return error


def _upright(picture: Image.Image, file: Image.Image) -> Image.Image:
    """Of the file's EXIF data only the orientation is taken, as the rest may be damaged."""
    bare = picture.copy()
    bare.info = {}
    with suppress(Exception):
        bare.getexif()[ExifTags.Base.Orientation] = file.getexif()[ExifTags.Base.Orientation]
        ImageOps.exif_transpose(bare, in_place=True)
    return bare


def _reduced(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Converting 16 bits would clip them, not scale them.
        picture = picture.convert("I").point(lambda grey: grey / 257).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    factor = ceil(max(picture.size) / LONGEST_SIDE)
    return picture.reduce(factor) if factor > 1 else picture


def _opaque(picture: Image.Image) -> Image.Image:
    """On white, unless the drawing is all light and so was meant for a dark page."""
    if picture.mode == "RGB":
        return picture
    alpha = picture.getchannel("A")
    drawn = ImageStat.Stat(picture.convert("L"), alpha)
    count, total = drawn.count[0], drawn.sum[0]
    is_light = count < picture.width * picture.height / 2 and total > 170 * count
    page = Image.new("RGB", picture.size, "black" if is_light else "white")
    page.paste(picture, mask=alpha)
    return page


def _pdf_pages(data: bytes) -> Iterator[Page]:
    if b"%%EOF" not in data[-4096:]:  # PDFium would make the best of it, and lose pages.
        raise PuzzleError(say("pictures.pdf_damaged"))
    with _pdf(data) as document:
        count = len(document)
        if count > limits.PAGES:
            raise PuzzleError(say("pictures.too_many_pages", pages=count, most=limits.PAGES))
        first = 2 if _has_own_cover(document) else 1
    for number in range(first, count + 1):
        yield Page(number, _pdf_page(data, number))


@contextmanager
def _pdf(data: bytes) -> Iterator[Any]:
    import pypdfium2 as pdfium

    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            yield document
    except pdfium.PdfiumError as error:
        code = "pictures.pdf_password" if "password" in str(error) else "pictures.pdf_damaged"
        raise PuzzleError(say(code)) from None


def _has_own_cover(document: Any) -> bool:
    """The cover of one of our books repeats a puzzle, without the number that those have."""
    is_own = len(document) > 1 and document.get_metadata_value("Creator") == "starcage"
    return is_own and not re.search(r"(?m)^1\. ", document[0].get_textpage().get_text_bounded())


def _pdf_page(data: bytes, number: int) -> Image.Image | PuzzleError:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    try:
        with _pdf(data) as document:
            page = document[number - 1]
            for part in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
                if prod(part.get_px_size()) > limits.PIXELS:
                    raise _too_large(limits.PIXELS)
            with closing(page.render(scale=PDF_SIDE / max(*page.get_size(), 1))) as drawn:
                picture: Image.Image = drawn.to_pil().convert("RGB")
                return picture
    except PuzzleError as error:
        return error
