"""Files as the page saves them, each a `name` with its `data`."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

from tutor.table import File

Download = dict[str, Any]


def download(name: str, data: bytes) -> Download:
    return {"name": name, "data": data}


def zipped(name: str, files: Iterable[tuple[str, bytes]]) -> Download:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as folder:
        for member, content in files:
            folder.writestr(member, content)
    return download(f"{name}.zip", archive.getvalue())


def together(name: str, files: Mapping[str, bytes]) -> Download:
    """One file as it is, and several as a zip with this name."""
    return zipped(name, files.items()) if len(files) > 1 else download(*next(iter(files.items())))


def uploaded(file: Mapping[str, Any]) -> File:
    return File(bytes(file["data"]), file["name"])


def members(file: File) -> dict[str, bytes]:
    """Empty for anything but a whole zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            return {member.filename: archive.read(member) for member in archive.infolist() if not member.is_dir()}
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        return {}
