"""Pictures and formulas as PNG. typst draws them. The browser page, which lacks it, lends a canvas for pictures."""

import json
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from tutor.document.document import Document
from tutor.document.pictures.shapes import Picture
from tutor.messages import refusal
from tutor.writers.printing import needs
from tutor.writers.printing.fonts import scratch_for

Canvas = Callable[[str, int, int, float], bytes]
"""From the shapes as JSON, the width and height in dots, and the dots to a pixel, to rows of RGBA."""

_ZOOM = 2
_LONGEST_SIDE = 8000
"""In dots. A huge tree is drawn less finely."""


class Painter(Protocol):
    def picture(self, picture: Picture, zoom: float) -> bytes: ...

    def formula(self, tex: str, displayed: bool) -> bytes: ...


class _CanvasPainter:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def picture(self, picture: Picture, zoom: float) -> bytes:
        width, height = round(picture.width * zoom), round(picture.height * zoom)
        shapes = json.dumps([shape._asdict() | {"tag": shape.tag} for shape in picture.shapes])
        return _encoded(width, height, self._canvas(shapes, width, height, zoom))

    def formula(self, tex: str, displayed: bool) -> bytes:
        raise refusal("printing.formula_pictures")


_lent: Painter | None = None


def use_canvas(canvas: Canvas) -> None:
    global _lent
    _lent = _CanvasPainter(canvas)


def check() -> None:
    if not _lent:
        needs.require_typst("printing.png_needs_typst")


@contextmanager
def painter(document: Document, font: str | None) -> Iterator[Painter]:
    if _lent:
        yield _lent
        return
    from tutor.writers.pdf import TypstPainter

    with scratch_for(font) as scratch:
        yield TypstPainter(document, font, scratch)


def painted(picture: Picture, by: Painter) -> bytes:
    return by.picture(picture, min(_ZOOM, _LONGEST_SIDE / max(picture.width, picture.height)))


def write(picture: Picture, document: Document, font: str | None) -> bytes:
    """`document` gives the language and the templates."""
    with painter(document, font) as by:
        return painted(picture, by)


def _encoded(width: int, height: int, dots: bytes) -> bytes:
    """A canvas gives its own PNG only through a promise, which Python cannot wait for."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + dots[start : start + 4 * width] for start in range(0, len(dots), 4 * width))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
