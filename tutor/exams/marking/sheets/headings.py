"""What the heading of a column stands for: something about the student, or one of the paper's questions."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from tutor.exams.key import Key
from tutor.exams.paper.numbering import numeral
from tutor.exams.variants.names import squeezed
from tutor.messages import Message, refusal
from tutor.table import Grid

# Each is matched without case or spaces. An account is any other text that only one student has.
_MEANINGS = {
    "variant": r"(variant|version|paper)(no\.?|number|id)?|卷别|卷号|试卷(编号|号)?|版本",
    "student": r"student",
    "name": r"(student'?s?_?|full_?)?name|(学生|考生)?姓名|学生|全名",
    "given": r"(first|given)_?names?|forenames?|名|名字",
    "family": r"(last|family)_?name|surname|姓|姓氏",
    "number": r"sisuserid|id_?number|(student_?)?(id|number)|student_?no\.?|(学生)?学号|學號|学号/工号|考号|准考证号",
    "account": r"e-?mail(_?address)?|user_?(name|id)|(sis)?login(id)?|identifier"
    r"|(电子)?邮[箱件](地址)?|用户名|账号|标识符",
    "group": r"class|section|group|班|(行政|教学|专业)?班级(名称)?|行政班|教学班",
    "comment": r"comments?|(教师)?评语",
    "status": r"status|状态",
    "ours": r"asfirstmarked|系统初评",
    "total": r"(total|总分)([(\[].*)?",
    "computed": r"overall|feedback|批改说明|.*(subtotal|小计)([(\[].*)?",
}
_NAMING = {"student", "name", "given", "family", "number", "account"}
_NUMERALS = {numeral(n, chinese).lower(): n for n in range(1, 40) for chinese in (True, False)}
_OUT_OF = re.compile(r"\[[\d.]+marks?\]$|\([\d.]+分\)$")
"""What our workbook puts after a label."""
_QUESTION = re.compile(
    r"(?:q|question|第|题目?|问题)?[._#-]?(?:0*(?P<digits>\d{1,4})|(?P<numeral>[一二三四五六七八九十]+|[ivx]+))"
    r"(?:大?题)?(?:、[^\d(]+题|[、.])?"
    r"(?:\(?(?P<letter>[a-z])(?![a-z])\)?|(?:\(|(?<=\D)|-)(?P<part>[1-9]\d?)(?:\)|$))?[.:]?(?:[(\[【].*[)\]】])?"
)


def meaning_of(heading: str) -> str:
    """A key of _MEANINGS, or nothing."""
    return next((meaning for meaning, pattern in _MEANINGS.items() if re.fullmatch(pattern, squeezed(heading))), "")


def named(grid: Grid, *meanings: str) -> list[str]:
    """The headings that have one of these meanings."""
    return [heading for heading in grid.header if meaning_of(heading) in meanings]


def names_students(cells: Sequence[str]) -> bool:
    """Whether a row is the header of a list of students."""
    is_a_person = any("@" in cell for cell in cells)  # in Moodle's export, "Student" may be her name
    return not is_a_person and not _NAMING.isdisjoint(map(meaning_of, cells))


def is_numbered(heading: str) -> bool:
    """Whether it is written as a question's number is."""
    return _number(heading) is not None


def names_the_whole(heading: str, number: str) -> bool:
    """Whether it is this number of a question, with no part. A bare 4 is not the 四 of a school's paper."""
    ours, theirs = _number(number), _number(heading)
    return bool(ours and theirs and theirs[:2] == ours[:2] and (number.isdigit() or theirs[2] == "numeral"))


def section_id(heading: str) -> str | None:
    """`part2` for a column of marks for all of Part 2."""
    found = re.fullmatch(r"(?:part|section|第(?=\d+部分))(\d+)(?:部分)?(?:[:(\[].*)?", squeezed(heading))
    return f"part{int(found[1])}" if found else None


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names the student's column, and a question's or the comment's."""
    return names_students(cells) and any(is_numbered(cell) or meaning_of(cell) == "comment" for cell in cells)


def the_one(grid: Grid, name: str, headings: Sequence[str]) -> str | None:
    """The heading that is spelt as in answers.csv, or else the only one."""
    found = [h for h in headings if h == name] or [h for h in headings if h.casefold() == name] or headings
    if found[1:]:
        raise refusal("sheet.two_columns", file=grid.name, columns=list(found), name=name)
    return found[0] if found else None


class QuestionColumns:
    """A sheet's columns for the questions of a paper."""

    def __init__(self, key: Key, grid: Grid) -> None:
        questions = key.variants[0].all_questions
        self._ids = {question.id for question in questions}
        labels = ((_number(q.printed), q.id) for q in questions if not q.printed.isdigit())
        self._printed = {found[:2]: id for found, id in labels if found}
        self._by_label = {squeezed(question.printed): question.id for question in questions if question.printed}
        meant = {heading: self._question(heading) for heading in grid.header}
        chosen = {q.id: the_one(grid, q.id, [h for h, id in meant.items() if id == q.id]) for q in questions}
        self.headings = {id: heading for id, heading in chosen.items() if heading}
        self.places = {id: grid.header.index(heading) for id, heading in self.headings.items()}
        stray = [heading for heading, id in meant.items() if not id and (is_numbered(heading) or section_id(heading))]
        self.notices = [Message("sheet.no_question", file=grid.name, columns=stray)] if stray else []

    def _question(self, heading: str) -> str | None:
        """By the paper's own label first. A figure in brackets is a part if there is such a part, or else the marks."""
        if not (found := _number(heading)):
            section, label = section_id(heading), _OUT_OF.sub("", squeezed(heading))
            return section if section in self._ids else self._by_label.get(label)  # as XL or 四十一 is found
        number, part, form = found
        if self._printed and form == "numeral":
            return self._printed.get((number, part)) or self._printed.get((number, 0))
        if part and form == "digits" and (number, part) in self._printed:
            return self._printed[number, part]
        letter = ascii_lowercase[part - 1 : part] if part else ""
        ids = [f"q{number}{letter}"] if form == "letter" else [f"q{number}{letter}", f"q{number}"]
        return next(filter(self._ids.__contains__, ids), None)


def _number(heading: str) -> tuple[int, int, str] | None:
    """The question, its part or 0, and how they are written: 4(a) is `letter`, 四(1) `numeral` and 4(1) `digits`."""
    found = _QUESTION.fullmatch(squeezed(heading))
    if not found or (found["numeral"] and (found["numeral"] not in _NUMERALS or found["letter"])):
        return None
    if found["letter"]:
        return int(found["digits"]), ascii_lowercase.index(found["letter"]) + 1, "letter"
    part = int(found["part"] or 0)
    return (int(found["digits"]), part, "digits") if found["digits"] else (_NUMERALS[found["numeral"]], part, "numeral")
