"""Moodle's Responses export, as a sheet of answers.

Its headings and labels are in the teacher's language, so columns are known by place and content. A row starts with
two names. Each question has its text, if that was asked for, then the response, then perhaps the right answer.
Moodle takes a `<` in a cell for the start of a tag, and drops all up to the next `>` or the cell's end.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tutor.exams.answers import Choice
from tutor.exams.key import Key, Question
from tutor.exams.marking.sheets.headings import is_numbered
from tutor.exams.variants.names import bare_variant
from tutor.messages import refusal
from tutor.table import Grid, fold

CUT = "<…"
"""Stands for an answer that the export has lost."""

_TAG = re.compile(r"<(?!\s)[^>]*>?")
_GRADE = re.compile(r".+/\s*\d+(?:[.,]\d+)?")
_UNFINISHED = re.compile("in progress|overdue|never submitted|进行中|進行中|从未提交|從未提交")
_FIRST_PART = re.compile(r"([^\d:：;]{1,20})1([^\d:：;]{0,12}[:：])")
_VARIANT = re.compile(r"[^\[]{0,30}\[([^\]]{1,20})\]")
_NUMBERED = re.compile(r"\D*(\d+)\D*")
_RIGHT_ANSWER = re.compile("right answer|正确答案|正確答案")
_ID_NUMBER = re.compile("id number|学号|學號")
_HAN = re.compile("[\u3400-\u9fff]+")


def exportable(option: str) -> str:
    """With a full-width ＜, which the export keeps and marking reads as `<`."""
    return re.sub(r"<(?!\s)", "＜", option)


def from_moodle(key: Key, sheet: Grid) -> Grid | None:
    """None for any other sheet."""
    columns = list(zip(*sheet.rows, strict=True))
    names = [fold(name) for name in sheet.header]
    numbered = (at for at in range(2, len(names)) if _NUMBERED.fullmatch(names[at]) and not is_numbered(names[at]))
    cloze = [at for at in numbered if _has_parts(columns[at])]
    if not cloze:
        return None
    ids = [question.id for question in key.variants[0].questions]
    responses = [at for at in cloze if not _RIGHT_ANSWER.match(names[at]) and not _follows(at, cloze, names)]
    ours = [at for at in responses if any(_fits(_parts(cell), key) for cell in columns[at])]
    tagged = [at for at in ours if any(map(_VARIANT.match, columns[at - 1]))]
    if len(tagged or ours) != 1:
        raise refusal("sheet.moodle_several" if ours else "sheet.moodle_other", file=sheet.name, n=len(ids))
    (place,) = tagged or ours
    if tagged:
        variants = [tag[1] if (tag := _VARIANT.match(text)) else "-" for text in columns[place - 1]]
    elif "variant" in names or len(key.variants) == 1:
        variants = [row[names.index("variant")] if "variant" in names else "" for row in sheet.rows]
    else:
        raise refusal("sheet.moodle_variant", file=sheet.name)
    by_hand = [question.id for question in key.variants[0].by_hand if question.id in names]
    about = [
        at for at, name in enumerate(names) if name not in ("student", "variant") and not _NUMBERED.fullmatch(name)
    ]
    rows, questions = [], {bare_variant(variant.id): variant.questions for variant in key.variants}
    for line, row, student, variant in zip(sheet.lines, sheet.rows, _students(names, columns), variants, strict=True):
        parts = _parts(row[place])
        if (found := max(parts, default=0)) > len(ids):
            raise refusal("sheet.moodle_parts", file=sheet.name, row=line, found=found, n=len(ids))
        answers = _answers(parts, questions.get(bare_variant(variant), key.variants[0].questions), row[place - 1])
        answers += [row[names.index(id)] for id in by_hand]
        answers = answers if _is_finished(names, row[:place]) else [""] * len(answers)
        rows.append((student, *(row[at] for at in about), variant, *answers))
    return replace(
        sheet, header=("student", *(sheet.header[at] for at in about), "variant", *ids, *by_hand), rows=tuple(rows)
    )


def _has_parts(cells: Sequence[str]) -> bool:
    """Moodle writes a dash where there is no response."""
    answered = [cell for cell in cells if cell.strip("'-")]
    return bool(answered) and all(map(_FIRST_PART.match, answered))


def _follows(at: int, cloze: Sequence[int], names: Sequence[str]) -> bool:
    """Whether it is the right answer to the response before it."""
    return at - 1 in cloze and _NUMBERED.findall(names[at - 1]) == _NUMBERED.findall(names[at])


def _is_finished(names: Sequence[str], cells: Sequence[str]) -> bool:
    """An unfinished attempt has a dash for its grade. Where grades are hidden, only its status tells."""
    return not any(
        _UNFINISHED.fullmatch(fold(cell)) or (_GRADE.fullmatch(name) and cell.lstrip("'") == "-")
        for name, cell in zip(names[2:], cells[2:], strict=False)
    )


def _parts(cell: str) -> dict[int, str]:
    """Of "part 1: 0.971; part 2: …", by number. An answer may hold a semicolon too."""
    if not (first := _FIRST_PART.match(cell)):
        return {}
    answer, *rest = re.split(rf"; {re.escape(first[1])}(\d{{1,4}}){re.escape(first[2])}", cell[first.end() :])
    return {1: answer.strip()} | {int(n): text.strip() for n, text in zip(rest[::2], rest[1::2], strict=True)}


def _fits(parts: Mapping[int, str], key: Key) -> bool:
    """Whether it has this exam's parts, or stops at one that could hold a `<`."""
    last, count = max(parts, default=0), len(key.variants[0].questions)
    return last == count or (0 < last < count and any(_cut_choices(v.questions[last - 1]) for v in key.variants))


def _cut_choices(question: Question) -> list[str]:
    return [*filter(_TAG.search, question.answer.choices)] if isinstance(question.answer, Choice) else []


def _answers(parts: Mapping[int, str], questions: Sequence[Question], question_text: str) -> list[str]:
    """CUT for a part that is missing, for the one before it, and for what may be the remains of a choice."""

    def answer(number: int, question: Question) -> str:
        if number not in parts or (number < len(questions) and number + 1 not in parts):
            return CUT
        at_risk = (choice for choice in _cut_choices(question) if exportable(choice) not in question_text)
        return CUT if any(_TAG.sub("", choice).strip() == parts[number] for choice in at_risk) else parts[number]

    return [answer(number, question) if parts else "" for number, question in enumerate(questions, 1)]


def _students(names: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    """With her number, or with her address if a namesake has another."""
    blank = [""] * len(columns[0])
    numbers = next((cells for name, cells in zip(names, columns, strict=True) if _ID_NUMBER.fullmatch(name)), blank)
    addresses = next((cells for cells in columns[2:] if all("@" in cell for cell in cells)), blank)
    people = [
        f"{number} {first}{'' if _HAN.fullmatch(first + second) else ' '}{second}".strip()
        for number, first, second in zip(numbers, columns[0], columns[1], strict=True)
    ]
    known = defaultdict(set)
    for person, address in zip(people, addresses, strict=True):
        known[person].add(address)
    return [f"{p} ({address})" if len(known[p]) > 1 else p for p, address in zip(people, addresses, strict=True)]
