"""Moodle's Responses export, as a sheet of answers.

Its headings and labels are in the teacher's language, so columns are known by place and content. A row starts with
two names. Each question has its text, if that was asked for, then the response, then perhaps the right answer.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tutor.exams.key import Key
from tutor.exams.marking.sheet import meaning_of
from tutor.messages import refusal
from tutor.table import Grid, fold

_FIRST_PART = re.compile(r"([^\d:：;]{1,20})1([^\d:：;]{0,12}[:：])")
_VARIANT = re.compile(r"[^\[]{0,30}\[([^\]]{1,20})\]")
_NUMBERED = re.compile(r"\D*(\d+)\D*")
_RIGHT_ANSWER = re.compile("right answer|正确答案|正確答案")
_ID_NUMBER = re.compile("id number|学号|學號")
_HAN = re.compile("[\u3400-\u9fff]+")


def from_moodle(key: Key, sheet: Grid) -> Grid | None:
    """None for any other sheet."""
    columns = list(zip(*sheet.rows, strict=True))
    names = [fold(name) for name in sheet.header]
    numbered = (at for at in range(2, len(names)) if _NUMBERED.fullmatch(names[at]) and not meaning_of(names[at]))
    cloze = [at for at in numbered if _has_parts(columns[at])]
    if not cloze:
        return None
    ids = [question.id for question in key.variants[0].questions]
    responses = [at for at in cloze if not _RIGHT_ANSWER.match(names[at]) and not _follows(at, cloze, names)]
    ours = [at for at in responses if any(len(_parts(cell)) == len(ids) for cell in columns[at])]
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
    rows = []
    for line, row, student, variant in zip(sheet.lines, sheet.rows, _students(names, columns), variants, strict=True):
        answers = _parts(row[place]) or [""] * len(ids)
        if len(answers) != len(ids):
            raise refusal("sheet.moodle_parts", file=sheet.name, row=line, found=len(answers), n=len(ids))
        rows.append((student, variant, *answers, *(row[names.index(id)] for id in by_hand)))
    return replace(sheet, header=("student", "variant", *ids, *by_hand), rows=tuple(rows))


def _has_parts(cells: Sequence[str]) -> bool:
    """Moodle writes a dash where there is no response."""
    answered = [cell for cell in cells if cell.strip("'-")]
    return bool(answered) and all(map(_FIRST_PART.match, answered))


def _follows(at: int, cloze: Sequence[int], names: Sequence[str]) -> bool:
    """Whether it is the right answer to the response before it."""
    return at - 1 in cloze and _NUMBERED.findall(names[at - 1]) == _NUMBERED.findall(names[at])


def _parts(cell: str) -> list[str]:
    """Of "part 1: 0.971; part 2: …". An answer may hold a semicolon too."""
    if not (first := _FIRST_PART.match(cell)):
        return []
    parts: list[str] = []
    rest, found = cell[first.end() :], ";"
    while found:
        part, found, rest = rest.partition(f"; {first[1]}{len(parts) + 2}{first[2]}")
        parts.append(part.strip())
    return parts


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
