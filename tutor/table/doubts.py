"""Tables that may mean more than one thing. Each check stops the run and names the readings."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from tutor.dataset import Column
from tutor.messages import Message, Reading, TutorError, doubt
from tutor.table.grid import Cells, Grid
from tutor.table.labels import has_id_name
from tutor.table.spelling import fold, listing, narrow, quote

_REMARKS = re.compile(r"(remark|note|comment)s?|备注|備註|说明")
_TARGET = re.compile(
    r"(class|target)([ _]?(label|name|variable)|:.*)?|labels?|outcome|类别(标[记签])?|類別|标签|標籤|目标(变量)?"
)
# Not "weight", which is more often in kilograms.
_WEIGHT_NAME = re.compile(
    r"(.*[ _])?(counts?|cnt|freq|frequency|prob|probability)|n|p|p ?\(.*\)|(样本|人|频|个|次|例)数|计数|数量|概率|频率"
)
_AMOUNT = re.compile(r"[0-9][0-9.,/ ]*%?")
# Fewer rows than this have a class each too often by chance.
_ENOUGH_ROWS = 5
_MOST_CODES = 5


def has_target_name(name: str) -> bool:
    return fold(name) == "y" or bool(_TARGET.fullmatch(fold(name)))


def check_target_name(file: str, names: Sequence[str]) -> None:
    """The last of `names` is about to be the target, for no better reason than its place."""
    *others, last = names
    # Beside x, or before a column called class, y is a coordinate.
    y_is_feature = has_target_name(last) or "x" in map(fold, names)
    if likely := [name for name in others if has_target_name(name) and not (fold(name) == "y" and y_is_feature)]:
        raise _which_target(Message("table.doubt.named", file=file, column=quote(likely[0])), [*likely, last])
    if _REMARKS.fullmatch(fold(last)):
        raise _which_target(Message("table.doubt.remarks", file=file, column=quote(last)), names[-2:])


def check_target_values(file: str, features: Sequence[Column], target: Column) -> None:
    """For a target that was taken because it is last."""
    classes, rows = len(target.distinct), len(target.values)
    if classes == 1 or (classes == rows >= _ENOUGH_ROWS and not target.numeric):
        fitting = [column.name for column in features if 1 < len(column.distinct) < rows]
        # Where the labels stand last, the target may stand first.
        likely = dict.fromkeys(fitting[-1:] + fitting[:1] * (classes > 1) or [features[-1].name])
        key = "table.doubt.one_class" if classes == 1 else "table.doubt.all_classes"
        raise _which_target(Message(key, file=file, column=quote(target.name)), [*likely, target.name])


def _which_target(question: Message, names: Sequence[str]) -> TutorError:
    return doubt(question, map(_as_target, names))


def _as_target(name: str) -> Reading:
    return Reading(Message("table.reading.target", column=quote(name)), "target", name)


def _as_feature(name: str) -> Reading:
    return Reading(Message("table.reading.feature", column=quote(name)), "numeric", (name,))


def check_weights(grid: Grid, names: Sequence[str], target: str | None) -> None:
    """Stop at one of `names` that is named like counts. `target` is the last column, if no flag chose it."""
    for name in reversed([name for name in names if _WEIGHT_NAME.fullmatch(fold(name))]):
        texts = set(grid.column(name).texts)
        is_truth_value = len(name) == 1 and texts == {"0", "1"}
        if all(map(_AMOUNT.fullmatch, texts)) and not is_truth_value:
            counts = Reading(Message("table.reading.weight"), "weight", name)
            question = Message("table.doubt.weight", file=grid.name, column=quote(name))
            raise doubt(question, [counts, _as_target(name) if name == target else _as_feature(name)])


def check_class_counts(grid: Grid, names: Sequence[str]) -> None:
    """Stop if columns of whole numbers end a table whose lines of words all differ."""
    counts = [name for name in names if all(map(str.isdecimal, grid.column(name).texts))]
    words = names[: len(names) - len(counts)]
    if len(counts) < 2 or counts != names[len(words) :] or has_target_name(names[-1]) or all(map(has_id_name, words)):
        return
    columns = [grid.column(name).texts for name in words]
    if len(set(zip(*columns, strict=True))) == len(grid.rows) and not any(
        all(map(_AMOUNT.fullmatch, c)) for c in columns
    ):
        by_class = Reading(Message("table.reading.class_counts"), "class_counts", tuple(counts))
        question = Message("table.doubt.class_counts", file=grid.name, columns=listing(counts))
        raise doubt(question, [by_class, _as_target(names[-1])])


def row_numbers(file: str, name: str) -> TutorError:
    labels = Reading(Message("table.reading.id"), "id", name)
    return doubt(Message("table.doubt.row_numbers", file=file, column=quote(name)), [labels, _as_feature(name)])


def check_codes(file: str, features: Sequence[Column]) -> None:
    """Stop if every feature holds a few repeated whole numbers. With two values each, both readings give one tree."""
    if all(map(_is_coded, features)) and any(len(column.distinct) > 2 for column in features):
        readings = (Reading(Message(f"table.reading.{kind}"), kind, ("all",)) for kind in ("categorical", "numeric"))
        raise doubt(Message("table.doubt.codes", file=file), readings)


def _is_coded(column: Column) -> bool:
    if not column.numeric or len(column.distinct) > min(_MOST_CODES, len(column.values) - 1):
        return False
    return all(isinstance(value, Fraction) and value.denominator == 1 for value in column.distinct)


def check_case(cells: Cells, known: Sequence[str]) -> None:
    """Stop at values such as AA and aa, if each is too frequent for a slip of the hand."""
    short = {text for text in known if len(text) <= 2 and text.isalpha()}
    spellings = defaultdict(list)
    for text, rows in Counter(narrow(text) for text in cells.texts if text in short).items():
        if rows > 1:
            spellings[text.lower()].append(text)
    for texts in spellings.values():
        if texts[1:]:
            question = Message(
                "table.doubt.case", file=cells.grid.name, column=quote(cells.name), values=listing(texts)
            )
            raise doubt(question, (Reading(Message(f"table.reading.{o}"), o) for o in ("keep_case", "merge_case")))
