"""exam.toml, version 1. docs/formats.md says what each key means, and they keep that meaning."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tutor.exams.paper.blueprint import EVERY, Blueprint, Numbered, Place, Request
from tutor.exams.paper.marks import MAX_MARKS
from tutor.exams.paper.paper import tidy
from tutor.exams.questions import KINDS
from tutor.messages import Message
from tutor.options import EXAM, EXAMINING
from tutor.stored.toml import TomlFile
from tutor.table import suggest

VERSION = 1
_OPTIONS = ("title", "lang", *EXAM)
"""Those that may stand at the top as well as under [settings]."""
_COMMON = ("asks", "text", "marks", "lines")
_KEYS = (*_COMMON, "of", "at", "row", "round", "answer")
_MOST_LINES = 90


@dataclass(frozen=True)
class ExamFile:
    file: TomlFile
    table: Path | str
    options: dict[str, Any]
    blueprint: Blueprint | None
    """None for the usual paper."""
    introduction: str | None
    fields: tuple[str, ...] | None
    texts: Mapping[str, str]
    """All that may hold formulas, by key."""

    def key_of(self, option: str) -> str:
        return option if option in self.file.record else f"settings.{option}"


def is_exam_file(source: object) -> bool:
    return isinstance(source, str | Path) and Path(source).suffix.lower() == ".toml"


def read_exam_file(path: Path) -> ExamFile:
    known = ("version", "introduction", "table", "fields", *_OPTIONS, "settings", "questions")
    file = TomlFile(path, VERSION, known, dict.fromkeys(EXAMINING, Message("asking.misplaced")))
    record, reader = file.record, _Questions(file)
    options = file.settings(record.get("settings", {}), "settings", EXAMINING)
    for name in (name for name in _OPTIONS if name in record):
        if name in options:
            raise file.fault(name, Message("asking.twice"))
        options |= file.settings({name: record[name]}, "", EXAMINING)
    for name in options.keys() & {"templates", "font"}:
        options[name] = str(beside) if (beside := path.parent / options[name]).exists() else options[name]
    questions = reader.tables(record["questions"], "questions") if "questions" in record else {}
    return ExamFile(
        file,
        file.file(record.get("table"), "table", or_example=True),
        options,
        Blueprint(tuple(reader.question(value, key) for key, value in questions.items())) if questions else None,
        reader.text(record, "", "introduction"),
        reader.names(record["fields"], "fields") if "fields" in record else None,
        reader.texts,
    )


class _Questions:
    def __init__(self, file: TomlFile) -> None:
        self.file = file
        self.texts: dict[str, str] = {}

    def tables(self, value: object, key: str) -> dict[str, object]:
        if not isinstance(value, list) or not value:
            raise self.file.fault(key, Message("asking.not_sections", name="questions" + ".parts" * ("parts" in key)))
        return {f"{key}[{number}]": table for number, table in enumerate(value, start=1)}

    def text(self, table: Mapping[str, object], key: str, name: str) -> str | None:
        if name not in table:
            return None
        key = f"{key}.{name}".lstrip(".")
        self.texts[key] = self.file.text(table[name], key).strip()
        return self.texts[key] or None

    def names(self, value: object, key: str) -> tuple[str, ...]:
        items = value if isinstance(value, list) else [value]
        return tuple(str(item) if type(item) in (int, float) else self.file.text(item, key).strip() for item in items)

    def question(self, value: object, key: str) -> Numbered:
        table = self.file.table(value, key, (*_KEYS, "parts"), dict.fromkeys(EXAMINING, Message("asking.misplaced")))
        if "parts" not in table:
            return Numbered((self.request(table, key),))
        if misplaced := next((name for name in table if name not in ("parts", "text", "at")), None):
            raise self.file.fault(f"{key}.{misplaced}", Message("asking.in_parts"))
        at = self.place(table["at"], f"{key}.at") if "at" in table else None
        requests = (self.request(part, name) for name, part in self.tables(table["parts"], f"{key}.parts").items())
        placed = (replace(r, at=r.at or at) if "at" in KINDS[r.asks].keys else r for r in requests)
        return Numbered(tuple(placed), self.text(table, key, "text"))

    def request(self, value: object, key: str) -> Request:
        file = self.file
        table = file.table(value, key, _KEYS)
        typed = file.text(table.get("asks", ""), f"{key}.asks")
        if not (asks := kind_named(typed)):
            raise file.fault(f"{key}.asks", Message("asking.no_kind", cure=suggest(typed, list(KINDS))))
        if foreign := next((name for name in table if name not in (*_COMMON, *KINDS[asks].keys)), None):
            raise file.fault(f"{key}.{foreign}", Message("asking.foreign_key", asks=asks))
        marks, lines, of = table.get("marks"), table.get("lines"), self.names(table.get("of", []), f"{key}.of")
        if marks is not None and not (type(marks) in (int, float) and 0 < marks <= MAX_MARKS and 2 * marks % 1 == 0):
            raise file.fault(f"{key}.marks", Message("asking.bad_marks", most=MAX_MARKS))
        if lines is not None and not (type(lines) is int and 0 <= lines <= _MOST_LINES):
            raise file.fault(f"{key}.lines", Message("asking.bad_lines", most=_MOST_LINES))
        if (round := table.get("round")) is not None and not (type(round) is int and round > 0):
            raise file.fault(f"{key}.round", Message("asking.bad_round"))
        if "of" in table and (not of or len(set(of)) < len(of)):
            raise file.fault(f"{key}.of", Message("asking.bad_of"))
        return Request(
            asks,
            EVERY if table.get("of") == "all" else of,
            self.place(table["at"], f"{key}.at") if "at" in table else None,
            self.row(table["row"], f"{key}.row") if "row" in table else None,
            self.text(table, key, "text"),
            self.text(table, key, "answer"),
            marks and tidy(marks),
            lines,
            key,
            round,
        )

    def place(self, value: object, key: str) -> Place:
        if not isinstance(value, dict):
            if not all(conditions := self.names(value, key)) or not conditions:
                raise self.file.fault(key, Message("asking.no_condition", text=""))
            return Place(conditions)
        label = self.file.table(value, key, ("row",)).get("row")
        return Place(row=str(label) if type(label) is int else self.file.text(label, f"{key}.row"))

    def row(self, value: object, key: str) -> dict[str, str]:
        if not isinstance(value, dict):
            raise self.file.fault(key, Message("asking.bad_row"))
        return {name: "".join(self.names([cell], f"{key}.{name}")) for name, cell in value.items()}


def kind_named(typed: str) -> str | None:
    """Spelt with - or with _."""
    return next((name for name in KINDS if name.replace("_", "-") == typed.strip().lower().replace("_", "-")), None)
