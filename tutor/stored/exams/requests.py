"""The questions of an exam.toml."""

import re
from collections.abc import Mapping
from dataclasses import replace

from tutor.exams.paper.blueprint import EVERY, Blueprint, Numbered, Place, Request
from tutor.exams.paper.exercise import tidy
from tutor.exams.paper.marks import MAX_MARKS
from tutor.exams.questions import KINDS, TableAsk
from tutor.messages import Message
from tutor.options import EXAMINING
from tutor.stored.toml import TomlFile
from tutor.table import suggest

_COMMON = ("asks", "text", "marks", "lines")
_SHARED = ("of", "at", "row", "round", "form", "count")
"""Those that are read here. Any other key of a kind goes to it as she typed it."""
_KEYS = tuple(dict.fromkeys([*_COMMON, *_SHARED, *(key for kind in KINDS.values() for key in kind.keys)]))
_MOST_COUNT = 100
_MOST_LINES = 90


class QuestionReader:
    def __init__(self, file: TomlFile) -> None:
        self.file = file
        self.texts: dict[str, str] = {}
        """All that may hold formulas, by key."""

    def tables(self, record: Mapping[str, object], key: str, name: str) -> dict[str, object]:
        """A list of them, by their keys."""
        if not isinstance(value := record[name], list) or not value:
            raise self.file.fault(key + name, Message("asking.not_sections", name=re.sub(r"\[\d+\]", "", key + name)))
        return {f"{key}{name}[{number}]": table for number, table in enumerate(value, start=1)}

    def blueprint(self, record: Mapping[str, object], key: str) -> Blueprint:
        tables = self.tables(record, key, "questions").items()
        return Blueprint(tuple(question for name, table in tables for question in self.questions(table, name)))

    def text(self, table: Mapping[str, object], key: str, name: str) -> str | None:
        if name not in table:
            return None
        key = f"{key.rstrip('.')}.{name}".lstrip(".")
        self.texts[key] = self.file.text(table[name], key).strip()
        return self.texts[key] or None

    def names(self, value: object, key: str) -> tuple[str, ...]:
        items = value if isinstance(value, list) else [value]
        return tuple(str(item) if type(item) in (int, float) else self.file.text(item, key).strip() for item in items)

    def questions(self, value: object, key: str) -> list[Numbered]:
        """One, or as many as its `count`."""
        table = self.file.table(value, key, (*_KEYS, "parts"), dict.fromkeys(EXAMINING, Message("asking.misplaced")))
        if "parts" not in table:
            return [Numbered((request,)) for request in self.requests(table, key)]
        if misplaced := next((name for name in table if name not in ("parts", "text", "at")), None):
            raise self.file.fault(f"{key}.{misplaced}", Message("asking.in_parts"))
        at = self.place(table["at"], f"{key}.at") if "at" in table else None
        requests = (
            r for name, part in self.tables(table, f"{key}.", "parts").items() for r in self.requests(part, name)
        )
        placed = (replace(r, at=r.at or at) if "at" in KINDS[r.asks].keys else r for r in requests)
        return [Numbered(tuple(placed), self.text(table, key, "text"))]

    def requests(self, value: object, key: str) -> list[Request]:
        file = self.file
        table = file.table(value, key, _KEYS)
        typed = file.text(table.get("asks", ""), f"{key}.asks")
        if not (asks := kind_named(typed)):
            raise file.fault(f"{key}.asks", Message("asking.no_kind", cure=suggest(typed, list(KINDS))))
        keys = (*_COMMON, *KINDS[asks].keys, *["form"] * issubclass(KINDS[asks], TableAsk))
        if foreign := next((name for name in table if name not in keys), None):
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
        if table.get("form", "choice") != "choice":
            raise file.fault(f"{key}.form", Message("asking.one_of", names=["choice"]))
        if not (type(count := table.get("count", 1)) is int and 0 < count <= _MOST_COUNT):
            raise file.fault(f"{key}.count", Message("asking.bad_count", most=_MOST_COUNT))
        own = {name: value for name, value in table.items() if name not in (*_COMMON, *_SHARED)}
        for name, value in own.items():
            self._note_texts(value, f"{key}.{name}")
        request = Request(
            asks,
            EVERY if table.get("of") == "all" else of,
            self.place(table["at"], f"{key}.at") if "at" in table else None,
            self.row(table["row"], f"{key}.row") if "row" in table else None,
            self.text(table, key, "text"),
            marks and tidy(marks),
            lines,
            key,
            round,
            "form" in table,
            own,
        )
        return [replace(request) for _ in range(count)]

    def _note_texts(self, value: object, key: str) -> None:
        if isinstance(value, str):
            self.texts[key] = self.file.text(value, key)
        for number, item in enumerate(value if isinstance(value, list) else (), start=1):
            self._note_texts(item, f"{key}[{number}]")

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
