"""exam.toml, version 1. docs/formats.md says what each key means, and they keep that meaning."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tutor.exams.paper.blueprint import Blueprint
from tutor.messages import Message
from tutor.options import DRAWING, EXAM, EXAMINING, LOGIC, WORKING
from tutor.stored.exams.requests import QuestionReader
from tutor.stored.toml import TomlFile
from tutor.table import Source

VERSION = 1
_OPTIONS = ("title", "lang", *EXAM)
"""Those that may stand at the top as well as under [settings]."""
_OF_A_SECTION = WORKING | {name: EXAM[name] for name in ("ask", "rows")}
_COUNTED = ("counts", "probabilities", "splits", "joint")
_ABOUT = ("school", "course", "term", "time")
_MISPLACED = dict.fromkeys(EXAMINING, Message("asking.misplaced"))


@dataclass(frozen=True)
class SectionPlan:
    """What the teacher wants of one section."""

    table: Source | None
    key: str = ""
    """Its place in the file, such as `sections[2].`. Empty where the file has no sections."""
    counted: Mapping[str, Any] = field(default_factory=dict)
    """In place of a table: one of the inputs of `tree-tutor entropy`."""
    options: Mapping[str, Any] = field(default_factory=dict)
    blueprint: Blueprint | None = None
    """None for the default questions."""
    title: str = ""
    text: str = ""
    draw: bool = True
    formula: str | None = None
    """In place of a table."""


@dataclass(frozen=True)
class PaperHeading:
    introduction: str | None = None
    fields: tuple[str, ...] | None = None
    """What a student fills in. None for the language's usual ones."""
    about: Mapping[str, str] = field(default_factory=dict)
    """Any of the school, the course, the term and the time allowed."""
    open_book: bool | None = None


@dataclass(frozen=True)
class ExamFile:
    file: TomlFile
    options: dict[str, Any]
    heading: PaperHeading
    sections: tuple[SectionPlan, ...]
    texts: Mapping[str, str]
    """All that may hold formulas, by key."""
    bank: Path | None = None
    """Her own concept questions."""

    def key_of(self, option: str, section: SectionPlan | None) -> str:
        if section and option in section.options:
            return f"{section.key}settings.{option}"
        return option if option in self.file.record else f"settings.{option}"


def is_exam_file(source: object) -> bool:
    return isinstance(source, str | Path) and Path(source).suffix.lower() == ".toml"


def read_exam_file(path: Path) -> ExamFile:
    on_top = {spelt: name for name in _OPTIONS for spelt in (name.replace("_", "-"), name)}
    known = (
        "version",
        "introduction",
        "table",
        "fields",
        "bank",
        *on_top,
        *_ABOUT,
        "open-book",
        "settings",
        "questions",
        "sections",
    )
    file = TomlFile(path, VERSION, known, _MISPLACED)
    record, reader = file.record, QuestionReader(file)
    options = file.settings(record.get("settings", {}), "settings", EXAMINING)
    for spelt in (spelt for spelt in on_top if spelt in record):
        if on_top[spelt] in options:
            raise file.fault(spelt, Message("asking.twice"))
        options |= file.settings({spelt: record[spelt]}, "", EXAMINING)
    for name in options.keys() & {"templates", "font"}:
        options[name] = str(beside) if (beside := path.parent / options[name]).exists() else options[name]
    heading = PaperHeading(
        reader.text(record, "", "introduction"),
        reader.names(record["fields"], "fields") if "fields" in record else None,
        {name: "".join(reader.names([record[name]], name)) for name in _ABOUT if name in record},
        _switch(file, record, "", "open-book"),
    )
    if "sections" not in record:
        sections = [_section(reader, {name: record[name] for name in ("table", "questions") if name in record}, "")]
    elif beside := next((name for name in ("table", "questions") if name in record), None):
        raise file.fault(beside, Message("asking.beside_sections"))
    else:
        sections = [_section(reader, value, f"{key}.") for key, value in reader.tables(record, "", "sections").items()]
    bank = Path(file.file(record["bank"], "bank")) if "bank" in record else None
    return ExamFile(file, options, heading, tuple(sections), reader.texts, bank)


def _section(reader: QuestionReader, value: object, key: str) -> SectionPlan:
    file, known = reader.file, ("title", "text", "table", *_COUNTED, "formula", "tree", "draw", "settings", "questions")
    record = file.table(value, key.rstrip("."), known, _MISPLACED)
    sources = [name for name in ("table", *_COUNTED, "formula") if name in record]
    if sources[1:]:
        raise file.fault(key + sources[1], Message("asking.one_source", names=sources))
    if not sources and not record.keys() & {"questions", "tree"}:
        raise file.fault(f"{key}table", Message("toml.not_file"))
    options = file.settings(record.get("settings", {}), f"{key}settings", _OF_A_SECTION)
    if "tree" in record:
        text = file.text(record["tree"], f"{key}tree")
        options["tree"] = text if "\n" in text or text.startswith("{") else file.file(text, f"{key}tree")
    if "tree" in options and "formula" in record:
        raise file.fault(f"{key}tree", Message("asking.one_source", names=["formula", "tree"]))
    if "formula" in record or ("tree" in options and not sources):
        taken = ("ask", "tree", *(LOGIC if "formula" in record else DRAWING))
        if unused := [name for name in options if name not in taken]:
            raise file.fault(f"{key}settings.{unused[0]}", Message("asking.no_table"))
    elif options and not sources:
        raise file.fault(f"{key}settings", Message("asking.no_table"))
    return SectionPlan(
        file.file(record["table"], f"{key}table", or_example=True) if "table" in record else None,
        key,
        {name: _counts(reader, record[name], key, name) for name in _COUNTED if name in record},
        options,
        reader.blueprint(record, key) if "questions" in record else None,
        reader.text(record, key, "title") or "",
        reader.text(record, key, "text") or "",
        _switch(file, record, key, "draw") is not False and "formula" not in record,
        file.text(record["formula"], f"{key}formula") if "formula" in record else None,
    )


def _counts(reader: QuestionReader, value: Any, key: str, name: str) -> object:
    """As `tree-tutor entropy` is given it. Lists of numbers may stand for the text."""
    if name == "joint":
        return str(reader.file.file(value, key + name))
    if name != "splits":
        return ",".join(reader.names(value, key + name))

    def split(branches: object) -> str:
        each = branches if isinstance(branches, list) else [branches]
        return ",".join(":".join(reader.names(branch, key + name)) for branch in each)

    if isinstance(value, dict):
        return tuple(f"{feature}={split(branches)}" for feature, branches in value.items())
    return tuple(map(split, value if isinstance(value, list) else [value]))


def _switch(file: TomlFile, record: Mapping[str, Any], key: str, name: str) -> bool | None:
    if not isinstance(value := record.get(name), bool | None):
        raise file.fault(key + name, Message("asking.not_switch"))
    return value
