"""Joining PDF files into one."""

from collections.abc import Sequence
from pathlib import Path

from pypdf import PdfReader, PdfWriter

_MOST_UNSHARED = 100
"""Half of each file is fonts that others have too. After so many files, only one copy of each is kept."""


def bind(files: Sequence[Path], fresh_sheets: bool, bound: Path) -> None:
    """The first file gives the title and the PDF/A profile."""
    writer = PdfWriter(files[0])
    for count, file in enumerate(files[1:], start=2):
        if fresh_sheets and len(writer.pages) % 2:
            writer.add_blank_page()
        with PdfReader(file) as reader:  # left open, each would keep all its objects until the end
            writer.append(reader)
            writer.reset_translation(reader)
        if count % _MOST_UNSHARED == 0 or count == len(files):
            writer.compress_identical_objects()
    writer.write(bound)
