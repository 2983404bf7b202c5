"""The manifest of a site, a report or an exam, version 1: the digest of each file that was written."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tutor.messages import refusal

VERSION = 1
RECORD = "exam.json"
"""An exam's key, in its folder."""


class Manifest(NamedTuple):
    file: str
    format: str
    messages: str
    """The area that words its refusals."""


SITE = Manifest("tree-tutor-site.json", "tree-tutor/site", "course")
REPORT = Manifest("tree-tutor-report.json", "tree-tutor/report", "report")
EXAM = Manifest(".tree-tutor-exam.json", "tree-tutor/exam-files", "folder")


def digest(content: bytes) -> str:
    """Git on Windows changes the line endings, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def dump_manifest(manifest: Manifest, digests: Mapping[str, str]) -> bytes:
    record = {"format": manifest.format, "version": VERSION, "files": digests}
    return (json.dumps(record, ensure_ascii=False, indent=1) + "\n").encode()


def read_manifest(manifest: Manifest, folder: Path, force: bool) -> dict[str, str]:
    """Empty if there is none or, by force, if it cannot be read."""
    path = folder / manifest.file
    with suppress(FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        record = json.loads(path.read_bytes())
        if (record["format"], record["version"]) == (manifest.format, VERSION):
            return {str(name): value for name, value in dict(record["files"]).items()}
    if path.exists() and not force:
        raise refusal(f"{manifest.messages}.damaged", file=path)
    return {}
