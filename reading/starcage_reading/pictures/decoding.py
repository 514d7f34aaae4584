"""From the bytes of a picture or a PDF to pages, within the limits."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from math import ceil, prod
from threading import Lock

from PIL import Image, ImageOps, ImageStat

from starcage_common.messages import Message, say
from starcage_models.core.errors import PuzzleError
from starcage_reading import limits

LONGEST_SIDE = 3200
"""In pixels. More detail only takes longer."""
PDF_SIDE = 2400

_PDFIUM = Lock()
"""It is not safe in threads."""
_TOO_LARGE = Message("pictures.too_many_pixels", most=limits.PIXELS)


def pages(data: bytes) -> Iterator[Image.Image]:
    """Each upright and in RGB."""
    if data.startswith(b"%PDF-"):
        yield from _pdf_pages(data)
    else:
        yield _picture(data)


def _picture(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of its own limit, or of odd EXIF data.
            picture: Image.Image = Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
            if picture.width * picture.height > limits.PIXELS:
                raise PuzzleError(str(_TOO_LARGE))
            picture.draft(None, (picture.width * LONGEST_SIDE // max(picture.size) // 2 + 1, 1))
            ImageOps.exif_transpose(picture, in_place=True)
            return _opaque(_reduced(picture))
    except PuzzleError:
        raise
    except Image.DecompressionBombError:
        raise PuzzleError(str(_TOO_LARGE)) from None
    except MemoryError:
        raise PuzzleError(say("pictures.no_memory")) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise PuzzleError(say("pictures.damaged")) from None


def _reduced(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Converting 16 bits would clip them, not scale them.
        picture = picture.point(lambda grey: grey / 257).convert("L")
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


def _pdf_pages(data: bytes) -> Iterator[Image.Image]:
    import pypdfium2 as pdfium

    if b"%%EOF" not in data[-4096:]:  # PDFium would make the best of it, and lose pages.
        raise PuzzleError(say("pictures.pdf_damaged"))
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            count = len(document)
        if count > limits.PAGES:
            raise PuzzleError(say("pictures.too_many_pages", pages=count, most=limits.PAGES))
        for number in range(count):
            with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
                page = document[number]
                for part in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
                    if prod(part.get_px_size()) > limits.PIXELS:
                        raise PuzzleError(str(_TOO_LARGE))
                with closing(page.render(scale=PDF_SIDE / max(*page.get_size(), 1))) as drawn:
                    picture = drawn.to_pil().convert("RGB")
            yield picture
    except pdfium.PdfiumError as error:
        code = "pictures.pdf_password" if "password" in str(error) else "pictures.pdf_damaged"
        raise PuzzleError(say(code)) from None
