"""Zip files."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def zipped(files: Mapping[str, str]) -> bytes:
    """Without dates, so that the same input gives the same bytes."""
    archive = BytesIO()
    with ZipFile(archive, "w") as file:
        for name, text in files.items():
            file.writestr(ZipInfo(name), text.strip().encode(), ZIP_DEFLATED)
    return archive.getvalue()
