"""A sheet of answers, matched to the exam's variants and marked row by row."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tutor.exams.key import VariantKey
from tutor.exams.marking.script import Marker, Script
from tutor.exams.variants.names import bare_variant, squeezed
from tutor.messages import refusal
from tutor.table import Grid, as_typed

# Each is matched without case or spaces.
_COLUMNS = {
    "variant": re.compile(r"(variant|version|paper)(no\.?|number|id)?|卷别|卷号|试卷(编号|号)?|版本"),
    "number": re.compile(r"(student_?)?(id|number)|student_?no\.?|学号|考号"),
    "student": re.compile(r"student|(student_?|full)?name|(学生)?姓名|学生"),
}
_QUESTION = re.compile(
    r"(?:q|question|第|题目?|问题)?[._#-]?0*(\d+)题?\(?([a-z](?![a-z]))?\)?[.:]?(?:[(\[【].*[)\]】])?"
)
_ABSENT = re.compile(r"[(（]?(?:absent|缺考|缓考)[)）]?", re.IGNORECASE)
_OF_A_NAME = re.compile("name|姓|名", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    student: str
    typed_variant: str
    variant: VariantKey | None
    script: Script | None
    repeats: tuple[int, ...]
    """All the rows that name this student, if there are several."""
    absent: bool = False
    """She then has no script."""


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names the student's column and a question's."""
    meanings = set(map(meaning_of, cells)) - {""}
    is_a_person = any("@" in cell for cell in cells)  # in Moodle's export, "Student" and "1" may be her names
    return bool(meanings & {"student", "number"} and meanings - _COLUMNS.keys()) and not is_a_person


def by_hand_columns(variant: VariantKey, sheet: Grid) -> dict[str, int]:
    places = {question.id: _place(question.id, sheet, needed=False) for question in variant.by_hand}
    return {id: place for id, place in places.items() if place is not None}


def mark_sheet(marker: Marker, sheet: Grid) -> list[Entry]:
    key = marker.key
    by_hand = by_hand_columns(key.variants[0], sheet)
    ids = [question.id for question in key.variants[0].questions]
    number = None if "student" in map(str.casefold, sheet.header) else _place("number", sheet, needed=False)
    naming = [place for place in (number, _place("student", sheet, needed=number is None)) if place is not None]
    variant_place = _place("variant", sheet, needed=len(key.variants) > 1)
    students = [" ".join(row[place] for place in naming).strip() for row in sheet.rows]
    answering = {id: at for id in ids if (at := _place(id, sheet, needed=True)) is not None} | by_hand
    taken = {*naming, *answering.values()}
    others = [at for at, name in enumerate(sheet.header) if at not in taken and not _OF_A_NAME.search(name)]

    variants = {bare_variant(variant.id): variant for variant in key.variants}
    entries = []
    for line, student, row in zip(sheet.lines, students, sheet.rows, strict=True):
        typed = "" if variant_place is None else str(row[variant_place])
        variant = key.variants[0] if not typed and len(variants) == 1 else variants.get(bare_variant(typed))
        cells = {id: as_typed(row[at]) if id in by_hand else str(row[at]) for id, at in answering.items()}
        absent = _is_absent(cells, variant or key.variants[0]) or any(_ABSENT.fullmatch(row[at]) for at in others)
        script = marker.mark(variant, cells) if variant and not absent else None
        entries.append(Entry(line, student, typed, variant, script, (), absent))
    return _with_repeats(entries)


def _is_absent(answers: Mapping[str, str], variant: VariantKey) -> bool:
    """She has no answer at all, or a cell says so."""
    questions = (q for q in (*variant.questions, *variant.by_hand) if _ABSENT.fullmatch(answers.get(q.id, "")))
    is_empty = bool(answers) and not any(map(str.strip, answers.values()))
    return is_empty or any(not question.answer.offers(answers[question.id]) for question in questions)


def _with_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """A row without a mark, such as an attempt that she left, repeats no other."""
    found = defaultdict(list)
    for entry in entries:
        if entry.student and not entry.absent:
            found[entry.student.casefold()].append(entry.line)
    repeats = {student: tuple(lines) for student, lines in found.items() if lines[1:]}
    return [e if e.absent else replace(e, repeats=repeats.get(e.student.casefold(), ())) for e in entries]


def meaning_of(name: str) -> str:
    """One of _COLUMNS, a question's id, or nothing."""
    if question := _QUESTION.fullmatch(squeezed(name)):
        return f"q{question[1]}{question[2] or ''}"
    return next((meaning for meaning, pattern in _COLUMNS.items() if pattern.fullmatch(squeezed(name))), "")


def _place(meaning: str, sheet: Grid, needed: bool) -> int | None:
    """The column named as in answers.csv, or else the only one that means it."""
    names = [name for name in sheet.header if meaning_of(name) == meaning]
    names = [name for name in names if name == meaning] or [n for n in names if n.casefold() == meaning] or names
    if names[1:] and meaning != "number":
        raise refusal("sheet.two_columns", file=sheet.name, columns=names, name=meaning)
    if needed and not names:
        raise refusal("sheet.no_column", file=sheet.name, name=meaning)
    return sheet.header.index(names[0]) if names else None
