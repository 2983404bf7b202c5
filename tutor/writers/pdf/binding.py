"""Joining PDF files into one."""

import gc
from collections.abc import Mapping
from io import BytesIO

from pypdf import PdfReader, PdfWriter

_MOST_UNSHARED = 100
"""Half of each file is fonts that others have too. After so many files, only one copy of each is kept."""


def bind(files: Mapping[str, bytes], fresh_sheets: bool) -> bytes:
    """Each gets one bookmark, with its name. The first file gives the title and the PDF/A profile."""
    (name, file), *rest = files.items()
    writer = PdfWriter(BytesIO(file))
    writer.root_object.pop("/Outlines", None)
    writer.add_outline_item(title=name, page_number=0)
    for count, (name, file) in enumerate(rest, start=2):
        if fresh_sheets and len(writer.pages) % 2:
            writer.add_blank_page()
        with PdfReader(BytesIO(file)) as reader:  # left open, each would keep all its objects until the end
            writer.append(reader, name, import_outline=False)
            writer.reset_translation(reader)
        if count % _MOST_UNSHARED == 0 or count == len(files):
            writer.compress_identical_objects()
            gc.collect()  # a reader's objects are in cycles
    writer.write(bound := BytesIO())
    return bound.getvalue()
