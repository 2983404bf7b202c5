"""What --font names: a family, a file or a folder."""

import shutil
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tutor.messages import refusal
from tutor.writers.printing.needs import require_typst

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


@dataclass(frozen=True)
class Face:
    family: str
    file: Path | None = None
    index: int = 0
    """Within a file that holds several."""


def faces(font: str | None, scratch: str) -> list[Face]:
    """One for each family, in the order in which to try them. `scratch` is an empty folder of our own."""
    if not font:
        return []
    path = Path(font).expanduser()
    if path.exists():
        return _faces_in(path, scratch)
    if path.suffix.lower() in _SUFFIXES or path.name != font:
        raise refusal("printing.font.no_file", path=font)
    if not font.isprintable():
        raise refusal("printing.font.no_name", name=repr(font))
    return [Face(font)]


def first_face(font: str | None) -> Face | None:
    """For a format that only names its font."""
    with scratch_for(font) as scratch:
        return next(iter(faces(font, scratch)), None)


def scratch_for(font: str | None) -> AbstractContextManager[str]:
    """Only a font's file needs a folder."""
    return TemporaryDirectory() if font and Path(font).expanduser().is_file() else nullcontext("")


def _faces_in(path: Path, scratch: str) -> list[Face]:
    require_typst("printing.font_needs_typst")
    import typst

    # typst scans only folders, and the file's own may hold anything.
    folder = Path(shutil.copy(path, scratch)).parent if path.is_file() else path.resolve()
    found = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder]).fonts()
    # The regular face stands for its family. Of a collection's regions, the wording is in the mainland's script.
    found.sort(key=lambda f: (f.style != "normal", abs(f.weight - 400), not f.family.endswith(" SC"), f.path, f.index))
    families: dict[str, Face] = {}
    for face in found:
        families.setdefault(face.family, Face(face.family, Path(face.path or path), face.index))
    if not families:
        raise refusal("printing.font.empty", path=str(path), suffixes=_SUFFIXES)
    return list(families.values())
