"""Filling a folder without losing an exam that students may have sat, or a page that was edited."""

import json
from collections import ChainMap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from tutor.api.files import holding, inside, recover, replace_all, unused
from tutor.messages import Message, refusal
from tutor.stored.exam import RECORD
from tutor.stored.manifest import Manifest, digest, dump_manifest, read_manifest

ANSWERS = "answers.csv"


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


def put_exam(folder: Path, files: dict[str, Path], inputs: Sequence[Path], force: bool) -> list[str]:
    """Returns notices. An answer sheet that stays is taken out of `files`."""
    with holding(folder):
        old = old_record(folder, force)
        listed = old["files"] if isinstance(old.get("files"), list) else []
        before = {name: folder / name for name in inside(folder, [*map(str, listed), *files])}
        filled = ANSWERS in before and len(before[ANSWERS].read_bytes().strip().splitlines()) > 1
        notices, kept = [], {}
        if RECORD in before and not _goes_on(before, files):
            previous = unused(folder, "previous")
            kept = {f"{previous}/{name}": path for name, path in before.items()}
            notices.append(Message("folder.kept", folder=folder / previous))
        if filled and kept and not _goes_on(before, files, ("id", "asks", "rows", "candidate", "answer", "row")):
            notices.append(Message("folder.sheet_moved", folder=folder / previous, file=folder / previous / ANSWERS))
        elif filled:
            del files[ANSWERS], before[ANSWERS]
            notices.append(Message("folder.sheet_stays" if old else "folder.sheet_kept", file=folder / ANSWERS))
        if not force and (taken := next((name for name in files if (folder / name).exists()), None)):
            raise refusal("folder.exists", file=folder / taken)
        replace_all(folder, kept | files, before, inputs)
    return list(notices)


def _goes_on(old: Mapping[str, Path], new: Mapping[str, Path], parts: Sequence[str] = ()) -> bool:
    """Whether each old variant is in the new exam, with its table, and these parts of its questions or else all."""

    def variants(files: Mapping[str, Path]) -> list[object]:
        return [
            (
                files[v["table"]].read_bytes(),
                [[q.get(part) for part in parts] or q for q in v["questions"] + v["by_hand"]],
            )
            for v in json.loads(files[RECORD].read_bytes())["variants"]
        ]

    with suppress(ValueError, LookupError, TypeError, AttributeError):
        before = variants(old)
        return before == variants(new)[: len(before)]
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
        # Chained and not copied, as the pages may be put together one at a time.
        whole = ChainMap({manifest.file: dump_manifest(manifest, new)}, cast("dict[str, bytes]", files))
        replace_all(folder, whole, unedited, inputs)
    return [Message(f"{area}.kept", file=folder / name) for name in stale if found[name] != listed[name]]
