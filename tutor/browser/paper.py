"""The Exam tab. Its `paper` is an exam.toml as plain data, and `files` has the data of each file that it names."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from tutor.api.exam import Exam
from tutor.browser.controls import PAPER_FILE
from tutor.browser.downloads import members, together, uploaded, zipped
from tutor.browser.request import PageRequest
from tutor.given import is_file
from tutor.messages import refusal
from tutor.options import ALL, EXAM, WORKING
from tutor.stored.exams.paper import VERSION, is_exam_file
from tutor.stored.manifest import RECORD, digest
from tutor.stored.toml import read_toml, toml_text

Record = dict[str, Any]
OWN_TABLE = ""
"""As a section's `table`: the one in the Table tab, with its settings."""
_FILE_KEYS = ("table", "joint", "bank", *(name for name, option in ALL.items() if option.kind == "table"))
_ON_TOP = ("title", "lang", *EXAM)
_IN_EVERY_FOLDER = re.compile(r"tables/.*|exam\.json|answers\.(csv|xlsx)")


def open_paper(request: PageRequest, result: dict[str, Any]) -> None:
    """From an exam.toml with the files that it names, loose or in a zip. Without one, they are just those files."""
    files: dict[str, bytes] = {}
    for file in map(uploaded, request.fields["opened"]):
        inner = members(file)
        files |= inner if any(map(is_exam_file, inner)) else {file.name: file.data}
    files = {_base(name): data for name, data in files.items() if not _base(name).startswith(".")}
    records = {name: read_toml(_written(name, data)) for name, data in files.items() if is_exam_file(name)}
    banks = {_base(str(record["bank"])) for record in records.values() if "bank" in record}
    papers = [name for name in records if name not in banks]
    if papers[1:]:
        raise refusal("browser.two_papers", files=papers)
    if papers:
        result["paper"] = _in_sections(records[papers[0]], papers[0])
    result["files"] = {name: data for name, data in files.items() if name not in papers}


def _base(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name


def _written(name: str, data: bytes) -> Path:
    (path := Path(_base(name))).write_bytes(data)
    return path


def _in_sections(record: Record, name: str) -> Record:
    """As the editor has it: always in sections, with keys spelt one way, and its files in one folder."""
    if record.pop("version", None) != VERSION:
        raise refusal("browser.not_a_paper", file=name, version=VERSION)
    paper: Record = json.loads(json.dumps(record, default=str))  # a term may be written as a date
    if "sections" not in paper:
        paper["sections"] = [{key: paper.pop(key) for key in ("table", "questions") if key in paper}]
    if not _is_editable(paper):
        raise refusal("browser.not_a_paper", file=name, version=VERSION)
    for table in _tables(paper):
        for key in [key for key in table if "_" in key]:
            table[key.replace("_", "-")] = table.pop(key)
    settings = paper.get("settings", {})
    paper |= {key: settings.pop(key) for key in list(settings) if key.replace("-", "_") in _ON_TOP and key not in paper}
    paper.setdefault("lang", "auto")  # as the command reads it, and not in the page's language
    paths: dict[str, str] = {}
    for table, key in _named_files(paper):
        if paths.setdefault(_base(table[key]), table[key]) != table[key]:
            raise refusal("browser.same_name", files=[paths[_base(table[key])], table[key]])
        table[key] = _base(table[key])
    return paper


def _is_editable(table: object) -> bool:
    """Whether it is nested as a paper is. Any other fault is shown beside the editor."""
    if not isinstance(table, dict) or not isinstance(table.get("settings", {}), dict):
        return False
    lists = (table.get(key, []) for key in ("sections", "questions", "parts"))
    return all(isinstance(inner, list) and all(map(_is_editable, inner)) for inner in lists)


def _tables(paper: Record) -> Iterator[Record]:
    """All of it but the questions."""
    for table in (paper, *paper["sections"]):
        yield from (table, table.get("settings", {}))


def _named_files(paper: Record) -> Iterator[tuple[Record, str]]:
    for table in _tables(paper):
        yield from ((table, key) for key in _FILE_KEYS if isinstance(table.get(key), str) and is_file(table[key]))


def _folder(request: PageRequest, **changes: Any) -> dict[str, bytes]:
    """exam.toml and its files, as the command would take them. They are also written."""
    paper, given = json.loads(json.dumps(request.fields["paper"])) | changes, request.fields["files"]
    names = {table[key] for table, key in _named_files(paper)}
    for name in names & given.keys():
        _written(name, bytes(given[name]))
    for section in (section for section in paper["sections"] if section.get("table") == OWN_TABLE):
        if not request.fields["table"].get("example") and not request.fields["table"]["text"].strip():
            raise refusal("browser.no_table")
        own = {name.replace("_", "-"): value for name, value in request.options.items() if _sets_a_paper(name)}
        section |= {"table": request.table, "settings": own | section.get("settings", {})}
    record = {"version": VERSION, "lang": request.fields["lang"]} | paper
    files = {name: Path(name).read_bytes() for name in (*sorted(names & given.keys()), *request.boxes)}
    return {PAPER_FILE: _written(PAPER_FILE, toml_text(record).encode()).read_bytes()} | files


def _sets_a_paper(option: str) -> bool:
    """What she chose for the look of her own solution has no bearing on a paper."""
    return option in WORKING and option not in ("ideas", "exact", "work", "encoding")


def _set(request: PageRequest, **changes: Any) -> Exam:
    _folder(request, **changes)
    return Exam(
        PAPER_FILE, {}, request.listener._replace(notify=lambda notices: request.listener.notify(_own(notices)))
    )


def _own(notices: Any) -> Iterator[str]:
    """Without the summary of each table that is read."""
    return (notice for notice in notices if not getattr(notice, "key", "").startswith("table.summary"))


def _name(request: PageRequest) -> str:
    paper, table = request.fields["paper"], request.fields["table"]
    first = next((section["table"] for section in paper["sections"] if "table" in section), "exam")
    name = paper.get("title") or Path(first or table.get("example") or table["name"]).stem
    return re.sub(r'[\\/:*?"<>|\s]+', " ", str(name)).strip()


def _pages(made: Exam, files: Mapping[str, bytes]) -> dict[str, Any]:
    return {"html": files["papers.html"].decode(), "keys": files["keys.html"].decode(), "seed": made.seed}


def save_paper(request: PageRequest, result: dict[str, Any]) -> None:
    result["file"] = together(f"{_name(request)}-paper", _folder(request))


def preview(request: PageRequest, result: dict[str, Any]) -> None:
    """Of the first variant, with no names."""
    variants = request.fields["paper"].get("variants")
    first = variants[:1] if isinstance(variants, list) else min(variants, 1) if isinstance(variants, int) else variants
    made = _set(request, variants=first, roster=None)
    result |= _pages(made, made.files("html"))


def exam(request: PageRequest, result: dict[str, Any]) -> None:
    made, name = _set(request), _name(request)
    request.listener.notify([made.summary])
    files = made.files(["html", *request.fields["formats"]])
    result |= _pages(made, files) | {"id": digest(files[RECORD]), "questions": _questions(files), "name": name}
    result["folder"] = zipped(f"{name}-exam", files.items())


def _questions(files: Mapping[str, bytes]) -> str:
    return digest(json.dumps(json.loads(files[RECORD])["variants"]).encode())


def save_exam(request: PageRequest, result: dict[str, Any]) -> None:
    """An exam that was set, in one more format. A later release may draw other papers from its seed, and refuses."""
    made, format = _set(request), request.fields["format"]
    files = made.files(format)
    if _questions(files) != request.fields["questions"]:
        raise refusal("browser.other_papers")
    request.listener.notify(made.left_out(files))
    own = {name: data for name, data in files.items() if not _IN_EVERY_FOLDER.fullmatch(name)}
    result["file"] = together(f"{_name(request)}-{format}", own)
