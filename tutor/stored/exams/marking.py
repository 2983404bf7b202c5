"""Marking that was saved from the browser page, version 1: a zip of its record and the files that she opened."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from tutor.messages import refusal

SAVED = "tree-tutor-marking.json"
VERSION = 1
_FILES = ("exam", "roster", "moodle")


def work_files(work: Mapping[str, Any]) -> Iterator[tuple[str, bytes]]:
    names = {role: work[role]["name"] for role in _FILES if role in work}
    record = {"version": VERSION, "files": names, "options": work["options"], "sheet": work["sheet"]}
    yield SAVED, json.dumps(record, ensure_ascii=False).encode()
    yield from ((f"{role}/{name}", bytes(work[role]["data"])) for role, name in names.items())


def read_work(file: str, members: Mapping[str, bytes]) -> dict[str, Any]:
    try:
        record = json.loads(members[SAVED])
        if record["version"] != VERSION:
            raise refusal("key.later_version", file=file, version=repr(record["version"]))
        files = {role: {"name": name, "data": members[f"{role}/{name}"]} for role, name in record["files"].items()}
        return files | {"options": record["options"], "sheet": record["sheet"]}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise refusal("browser.damaged", file=file) from error
