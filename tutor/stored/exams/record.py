"""exam.json, version 2. docs/formats.md says what each key means, and they keep that meaning."""

import io
import json
import zipfile
import zlib

from tutor.calculator.settings import MEASURE_OF
from tutor.exams.key import Key, Question, SectionKey, VariantKey
from tutor.messages import Message, refusal
from tutor.stored.exams.question import Record, question_record, read_question
from tutor.stored.exams.tables import Stored
from tutor.stored.given import given_record, read_given
from tutor.stored.manifest import RECORD
from tutor.stored.migrations.exam import from_0c0bfef, from_b10274b
from tutor.table import File

FORMAT = "tree-tutor/exam"
VERSION = 2


def dump(key: Key) -> str:
    """One question to a line, for a lecturer who edits a range."""
    variants = [
        {"id": v.id, "table": next(filter(None, v.tables), None), "tables": v.tables}
        | {"questions": [*map(question_record, v.questions)], "by_hand": [*map(question_record, v.by_hand)]}
        for v in key.variants
    ]
    record: Record = {"format": FORMAT, "version": VERSION, "total": sum(q.marks for q in key.variants[0].questions)}
    first = next((section for section in key.sections if section.settings), SectionKey())
    record |= {
        "title": key.title,
        "lang": key.lang,
        "seed": key.seed,
        "settings": first.settings,
        "columns": first.columns,
    }
    record |= {"book": first.book} if first.book else {}
    record["sections"] = list(map(_section_record, key.sections))
    text = json.dumps(record | {"variants": variants, "files": key.files}, ensure_ascii=False)
    return text.replace('{"id": ', '\n {"id": ') + "\n"  # inside a string, the quotes would be escaped


def _section_record(section: SectionKey) -> Record:
    record = {"title": section.title, "settings": section.settings, "columns": section.columns, "book": section.book}
    return record | ({"tree": given_record(section.given)} if section.given else {})


def zipped_exam(file: File) -> Stored:
    """The exam's folder in a zip. One that was replaced lies deeper, in `previous-1`."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
        is_whole = archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        is_whole = False
    if not is_whole or not (records := [name for name in archive.namelist() if name.split("/")[-1] == RECORD]):
        raise refusal("grade.no_exam", file=file.name)
    archive.filename = file.name
    return zipfile.Path(archive, min(records, key=lambda name: name.count("/")).removesuffix(RECORD))


def read_exam(folder: Stored) -> Key:
    """The key to mark from. An older version is migrated in memory, and its file stays as it is."""
    path = folder / RECORD
    if not path.is_file():
        raise refusal("key.no_record", folder=folder)
    try:
        record = json.loads(path.read_bytes())
        if record["format"] != FORMAT:
            raise refusal("key.other_format", file=path)
        if record["version"] not in range(1, VERSION + 1):
            raise refusal("key.later_version", file=path, version=repr(record["version"]))
        lost = from_0c0bfef(record, folder) if record["version"] == 1 and "marking" not in record else []
        if record["version"] == 1:
            from_b10274b(record)
        return _key(record, (Message("key.old_marking", files=lost[:3] + ["…"] * bool(lost[3:])),) if lost else ())
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        fault = Message("key.fault.missing", name=error) if isinstance(error, KeyError) else error.args[0]
        raise refusal("key.damaged", file=path, fault=fault) from error


def _key(record: Record, notices: tuple[str, ...]) -> Key:
    sections = tuple(map(_section, record["sections"]))

    def read(questions: list[Record]) -> tuple[Question, ...]:
        homes = (sections[question["section"] - 1] for question in questions)
        pairs = zip(questions, homes, strict=True)
        return tuple(
            read_question(q, home.settings.get("digits", 0), home.columns.get("target", "")) for q, home in pairs
        )

    variants = tuple(
        VariantKey(v["id"], tuple(v["tables"]), read(v["questions"]), read(v["by_hand"])) for v in record["variants"]
    )
    if len({tuple(question.id for question in variant.questions) for variant in variants}) != 1:
        raise ValueError(Message("key.fault.ids"))
    return Key(record["title"], record["lang"], record["seed"], sections, variants, tuple(record["files"]), notices)


def _section(record: Record) -> SectionKey:
    settings, columns = record["settings"], record["columns"]
    if settings and (not isinstance(settings["digits"], int) or settings["criterion"] not in MEASURE_OF):
        raise ValueError(Message("key.fault.settings"))
    if settings and not isinstance(columns["target"], str):
        raise ValueError(Message("key.fault.target"))
    return SectionKey(
        record["title"], settings, columns, record["book"], read_given(record["tree"]) if "tree" in record else None
    )
