"""Writing files whole or not at all, and never over an input."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tutor.messages import Message, TutorError, refusal

WORKSHOP = ".tree-tutor.part"
"""Inside a folder that is being replaced: `new` has the drafts, renamed `ready` once `old` has all that goes."""


def write_all(files: Mapping[Path, bytes], inputs: Sequence[Path] = ()) -> None:
    """Files that stand alone. Every one is first written beside its place, and only then are they all moved in."""
    protect(files, inputs)
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():  # a device takes the bytes; a folder refuses them
                path.write_bytes(content)
            else:
                drafts[path] = path.resolve().with_name(f".{path.name}.part")
                _draft(drafts[path], content, path)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        raise _cannot_write(path, error) from error
    finally:
        for draft in filter(os.path.lexists, drafts.values()):
            draft.unlink()


@contextmanager
def drafted(files: Iterable[tuple[str, bytes]]) -> Iterator[dict[str, Path]]:
    """Each file waits on disk, and not in memory, until all are made."""
    with TemporaryDirectory() as folder:
        drafts: dict[str, Path] = {}
        for place, (name, content) in enumerate(files):
            drafts[name] = Path(folder, str(place))
            try:
                drafts[name].write_bytes(content)
            except OSError as error:
                raise _cannot_write(drafts[name], error) from error
        yield drafts


def replace_all(folder: Path, files: Mapping[str, bytes | Path], remove: Iterable[str], inputs: Sequence[Path]) -> None:
    """Files that belong together, in a folder that is held. Old and new ones never stand in it side by side.

    Each is given as its content, or as a file to copy.
    """
    leaving = sorted({*files, *remove}, key=_is_record, reverse=True)
    protect((folder / name for name in leaving), inputs)
    workshop, name = folder / WORKSHOP, ""
    try:
        for name, content in files.items():
            _draft(workshop / "new" / name, content, folder / name)
        for name in leaving:
            if (folder / name).is_dir():
                raise refusal("files.cannot_write", file=folder / name, reason=Message("files.is_folder"))
            if os.path.lexists(folder / name):
                _move(folder / name, workshop / "old" / name)
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (workshop / "new").replace(workshop / "ready")
    except OSError as error:
        raise _cannot_write(folder / name, error) from error


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Keep other runs out. Before and after, a replacement that is under way is finished or else undone."""
    with _lock(folder):
        _settle(folder)
        for leftover in [*folder.glob(".tree-tutor-*.part"), *folder.glob("*/.tree-tutor-*.part")]:  # of version 0.1
            leftover.unlink()
        try:
            yield
        finally:
            try:
                _settle(folder)
            except KeyboardInterrupt:
                _settle(folder)
                raise


def recover(folder: Path) -> None:
    """Before a folder is read, in case a run was killed in it."""
    if (folder / WORKSHOP).exists():
        with holding(folder):
            pass


def _settle(folder: Path) -> None:
    workshop = folder / WORKSHOP
    source = workshop / ("ready" if (workshop / "ready").exists() else "old")
    names = [path.relative_to(source).as_posix() for path in source.rglob("*") if not path.is_dir()]
    for name in sorted(names, key=_is_record):
        try:
            if not os.path.lexists(folder / name):  # or else someone has saved one since
                _move(source / name, folder / name)
        except OSError as error:
            raise _cannot_write(folder / name, error) from error
    for part in filter(Path.exists, (workshop / "old", workshop)):  # without `ready`, what is in `old` would come back
        shutil.rmtree(part)


def _is_record(name: str) -> bool:
    """A record is the first to go and the last to come, so a folder that has one is whole."""
    return name.endswith(".json") and "/" not in name


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """The system lets go of it when the process ends, however it ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":
            try:
                handle = os.open(folder / ".tree-tutor.lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
            except FileExistsError:
                raise refusal("files.busy", folder=folder) from None
        else:
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:  # any other comes from a network drive that has no locks
                if isinstance(error, BlockingIOError):
                    os.close(handle)
                    raise refusal("files.busy", folder=folder) from None
    except OSError as error:
        raise _cannot_write(folder, error) from error
    try:
        yield
    finally:
        os.close(handle)


def _draft(draft: Path, content: bytes | Path, place: Path) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Path):
        shutil.copyfile(content, draft)
    else:
        draft.write_bytes(content)
    if place.is_file():
        shutil.copymode(place, draft)


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _cannot_write(path: Path, error: OSError) -> TutorError:
    if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113 (Path.is_file may raise)
        return refusal("files.locked", file=path)
    reason = Message("files.not_folder") if isinstance(error, FileExistsError) else error.strerror
    return refusal("files.cannot_write", file=path, reason=reason)


def unused(folder: Path, stem: str, suffix: str = "") -> str:
    """The first of STEM-1, STEM-2 … that the folder does not have."""
    return next(name for number in count(1) if not os.path.lexists(folder / (name := f"{stem}-{number}{suffix}")))


def inside(folder: Path, names: Iterable[str]) -> list[str]:
    """Those that are files within the folder. A stored list of files may have been edited."""
    root = folder.resolve()
    plain = (name for name in names if not Path(name).is_absolute() and ".." not in Path(name).parts)
    return [name for name in plain if (folder / name).is_file() and root in (folder / name).resolve().parents]


def protect(paths: Iterable[Path], inputs: Iterable[Path]) -> None:
    sources = [source for source in inputs if source.is_file()]
    for path in paths:
        if path.is_file() and any(path.samefile(source) for source in sources):
            raise refusal("files.input", file=path)
