"""Writing files whole or not at all, and never over an input."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from tutor.messages import Message, TutorError, refusal

WORKSHOP = ".tree-tutor.part"
"""Inside a folder that is being replaced: `new` has the drafts, renamed `ready` once `old` has all that goes."""
LOCK = ".tree-tutor.lock"


def write_all(files: Mapping[Path, bytes], inputs: Sequence[Path] = ()) -> None:
    """Files that stand alone. Every one is first written beside its place, and only then are they all moved in."""
    protect(files, inputs)
    drafts: dict[Path, Path] = {}
    added: list[Path] = []
    path = Path()
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():  # a device takes the bytes; a folder refuses them
                path.write_bytes(content)
            else:
                drafts[path] = path.resolve().with_name(f".{path.name}.part")
                _draft(drafts[path], content, path)
        for path, draft in drafts.items():
            added += [] if os.path.lexists(path) else [path]
            draft.replace(path.resolve())
    except OSError as error:
        _delete(added)
        raise _cannot_write(path, error) from error
    finally:
        _delete(drafts.values())


class Spool(Mapping[str, bytes]):
    """Contents by name, held in one open file and not in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._spans = file, dict[str, tuple[int, int]]()

    def add(self, name: str, content: bytes) -> None:
        self._spans[name] = self._file.seek(0, os.SEEK_END), self._file.write(content)
        self._file.flush()

    def __getitem__(self, name: str) -> bytes:
        start, size = self._spans[name]
        self._file.seek(start)
        return self._file.read(size)

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)


@contextmanager
def drafted(files: Iterable[tuple[str, bytes]], folder: Path) -> Iterator[Spool]:
    """The files wait on the folder's own disk until all are made. The system removes them, even if we are killed."""
    nearest = next(filter(os.path.isdir, (folder, *folder.absolute().parents)), None)
    with _writing(folder), TemporaryFile(dir=nearest) as file:
        spool = Spool(file)
        for name, content in files:
            spool.add(name, content)
        yield spool


def replace_all(
    folder: Path, files: Iterable[tuple[str, bytes | Path]], remove: Iterable[str], inputs: Sequence[Path]
) -> None:
    """Files that belong together, in a folder that is held. Old and new ones never stand in it side by side.

    Each is a name with its content, or with a file to copy.
    """
    workshop, name, coming = folder / WORKSHOP, "", []
    try:
        for name, content in files:
            _draft(workshop / "new" / name, content, folder / name)
            coming.append(name)
        leaving = sorted({*coming, *remove}, key=_arrival, reverse=True)
        protect((folder / name for name in leaving), inputs)
        for name in leaving:
            if (folder / name).is_dir():
                raise refusal("files.cannot_write", file=folder / name, reason=Message("files.is_folder"))
            if os.path.lexists(folder / name):
                _move(folder / name, workshop / "old" / name)
        for name in coming:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (workshop / "new").replace(workshop / "ready")
    except OSError as error:
        raise _cannot_write(folder / name, error) from error


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Keep other runs out. Before and after, a replacement that is under way is finished or else undone."""
    with _lock(folder):
        _settle(folder)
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
    if (folder / WORKSHOP).exists() or (folder / LOCK).exists():
        with holding(folder):
            pass


def _settle(folder: Path) -> None:
    workshop = folder / WORKSHOP
    source = workshop / ("ready" if (workshop / "ready").exists() else "old")
    names = [path.relative_to(source).as_posix() for path in _files_in(source)]
    for name in sorted(names, key=_arrival):
        if not os.path.lexists(folder / name):  # or else someone has saved one since
            with _writing(folder / name):
                _move(source / name, folder / name)
    for part in filter(Path.exists, (workshop / "old", workshop)):  # without `ready`, what is in `old` would come back
        with _writing(folder):
            _delete(_files_in(part))
            shutil.rmtree(part)


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if not path.is_dir()]


def _arrival(name: str) -> tuple[bool, str]:
    """A record is the first to go and the last to come, so a folder that has one is whole."""
    return name.endswith(".json") and "/" not in name, name


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """The system lets go of it when the process ends, however it ends."""
    from filelock import FileLock, Timeout  # the browser page writes no folder, and does without it

    with ExitStack() as held:
        with _writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(folder / LOCK, blocking=False))
            except Timeout:
                raise refusal("files.busy", folder=folder) from None
        try:
            yield
        finally:
            with suppress(OSError):  # Windows refuses, and there filelock removes it
                (folder / LOCK).unlink()


def _delete(paths: Iterable[Path]) -> None:
    for path in filter(os.path.lexists, paths):
        try:
            path.unlink()
        except PermissionError:  # Windows deletes no file that is read-only
            path.chmod(stat.S_IWRITE)
            path.unlink()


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


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(path, error) from error


def _cannot_write(path: Path, error: OSError) -> TutorError:
    if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113 (Path.is_file may raise)
        return refusal("files.locked", file=path)
    reason = Message("files.not_folder") if isinstance(error, FileExistsError) else error.strerror
    return refusal("files.cannot_write", file=path, reason=reason)


def unused(folder: Path, stem: str, suffix: str = "") -> str:
    """The first of STEM-1, STEM-2 … that the folder does not have."""
    return next(name for number in count(1) if not os.path.lexists(folder / (name := f"{stem}-{number}{suffix}")))


def previous_copy(path: Path) -> Path:
    """Where a file is kept before it is replaced."""
    return path.with_name(unused(path.parent, f"{path.stem}-previous", path.suffix))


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
