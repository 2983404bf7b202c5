"""Replacing files without losing one of hers, one that she edited, or an exam that students may have sat."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from tutor.api.files import holding, inside, previous_copy, protect, recover, replace_all, unused, write_all
from tutor.messages import Message, refusal
from tutor.stored.manifest import EXAM, RECORD, Manifest, digest, dump_manifest, read_manifest
from tutor.stored.written import note_written, was_written

ANSWERS = "answers.csv"
OUR_FOLDER = Path("output")
_ASKED = ("id", "asks", "rows", "candidate", "answer", "row")
"""What must stay of each question for the answers on a sheet to fit it."""


def put_files(files: Mapping[Path, bytes], inputs: Sequence[Path], force: bool) -> list[Message]:
    """Files that stand alone. Returns notices.

    A file that we did not write as it stands stops the run. In our default folder, which earlier releases filled
    without a note of it, such a file is kept under another name.
    """
    protect(files, inputs)
    old = {path: _content(path) for path in files if not force and path.is_file()}
    hers = [path for path, content in old.items() if content not in (b"", files[path]) and not was_written(content)]
    if elsewhere := [path for path in hers if path.parent != OUR_FOLDER]:
        raise refusal("files.not_ours", file=elsewhere[0])
    kept = {path: previous_copy(path) for path in hers}
    for content in files.values():
        note_written(content)
    write_all({copy: old[path] for path, copy in kept.items()} | dict(files))
    return [Message("files.kept", file=path, kept=copy) for path, copy in kept.items()]


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except PermissionError as error:
        raise refusal("files.locked", file=path) from error


def old_record(folder: Path, force: bool) -> dict[str, Any]:
    """As bare JSON, since an exam that cannot be read must be kept too."""
    if not (folder / RECORD).exists():
        return {}
    if not force:
        raise refusal("folder.occupied", folder=folder)
    with suppress(ValueError, TypeError):
        return dict(json.loads((folder / RECORD).read_bytes()))
    return {}


def old_seed(folder: Path, force: bool) -> int | None:
    recover(folder)
    seed = old_record(folder, force).get("seed")
    return seed if type(seed) is int else None


def put_exam(
    folder: Path, files: Mapping[str, bytes], inputs: Sequence[Path], force: bool
) -> tuple[list[str], list[str]]:
    """Returns the names of the files that were written, which lack an answer sheet that stays, and notices."""
    new = {name: digest(content) for name, content in files.items()}
    with holding(folder):
        old, written = old_record(folder, force), read_manifest(EXAM, folder, force=True)
        listed = old["files"] if isinstance(old.get("files"), list) else []
        before = {name: folder / name for name in inside(folder, [*map(str, listed), *files, EXAM.file])}
        # The releases wrote no manifest, so a file of theirs counts as edited unless it would be written again.
        edited = [
            name
            for name, path in before.items()
            if name != EXAM.file and digest(_content(path)) not in (written.get(name), new.get(name))
        ]
        filled = ANSWERS in edited and len(_content(folder / ANSWERS).strip().splitlines()) > 1
        sheet_stays = filled and (RECORD not in before or _goes_on(folder, files, _ASKED))
        previous, notices = unused(folder, "previous"), []
        if RECORD in before and not _goes_on(folder, files):
            notices.append(Message("folder.kept", folder=folder / previous))
        elif changed := [name for name in edited if not (name == ANSWERS and sheet_stays)]:
            notices.append(Message("folder.kept_edited", file=folder / changed[0], folder=folder / previous))
        kept = {f"{previous}/{name}": path for name, path in before.items() if notices}
        if sheet_stays:
            del before[ANSWERS]
            notices.append(Message("folder.sheet_stays" if old else "folder.sheet_kept", file=folder / ANSWERS))
        elif filled:
            notices.append(Message("folder.sheet_moved", folder=folder / previous, file=folder / previous / ANSWERS))
        names = [name for name in files if not (name == ANSWERS and sheet_stays)]
        if not force and (taken := next((name for name in names if (folder / name).exists()), None)):
            raise refusal("folder.exists", file=folder / taken)
        more: dict[str, bytes | Path] = {EXAM.file: dump_manifest(EXAM, new), **kept}
        replace_all(folder, chain(more.items(), ((name, files[name]) for name in names)), before, inputs)
    return names, list(notices)


def _goes_on(folder: Path, files: Mapping[str, bytes], parts: Sequence[str] = ()) -> bool:
    """Whether each old variant keeps its id, its table, and these parts of its questions or else all of them."""

    def variants(read: Callable[[str], bytes]) -> dict[str, object]:
        return {
            v["id"]: (
                [*map(read, filter(None, v.get("tables") or [v["table"]]))],
                [[q.get(part) for part in parts] or q for q in v["questions"] + v["by_hand"]],
            )
            for v in json.loads(read(RECORD))["variants"]
        }

    with suppress(ValueError, LookupError, TypeError, AttributeError, OSError):
        return variants(lambda name: (folder / name).read_bytes()).items() <= variants(files.__getitem__).items()
    return False


def put_pages(
    manifest: Manifest, folder: Path, files: Mapping[str, bytes], inputs: Sequence[Path], force: bool = False
) -> list[str]:
    """Replaces and removes only what an earlier run wrote. Returns notices."""
    area, new = manifest.messages, {name: digest(content) for name, content in files.items()}
    with holding(folder):
        listed = read_manifest(manifest, folder, force)
        found = {name: digest((folder / name).read_bytes()) for name in inside(folder, {**listed, **new})}
        ours = {*map(str, listed.values())}  # by content, since some systems take Ada.html for ada.html
        for name in new:
            if not force and (folder / name).exists() and found.get(name) not in ours and found.get(name) != new[name]:
                raise refusal(f"{area}.edited" if name in listed else f"{area}.foreign", file=folder / name)
        stale = [name for name in found if name not in new]
        unedited = [name for name in stale if found[name] == listed[name]]
        replace_all(folder, chain(files.items(), [(manifest.file, dump_manifest(manifest, new))]), unedited, inputs)
    return [Message(f"{area}.kept", file=folder / name) for name in stale if found[name] != listed[name]]
