"""A school's numbering: 一, 二, 三, and (1), (2) within each."""

from collections.abc import Iterator
from itertools import groupby

from tutor.exams.paper.exercise import Item
from tutor.exams.paper.paper import Paper, PaperSection

_DIGITS = "〇一二三四五六七八九"
_ROMAN = (("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))


def numeral(number: int, chinese: bool) -> str:
    if number >= 90:
        return str(number)
    if chinese:
        tens, units = divmod(number, 10)
        return f"{_DIGITS[tens] * (tens > 1)}{'十' * (tens > 0)}{_DIGITS[units] * (units > 0)}"
    letters, value = next(pair for pair in _ROMAN if pair[1] <= number)
    return letters + (numeral(number - value, chinese) if number > value else "")


def groups(paper: Paper) -> Iterator[tuple[PaperSection, list[Item]]]:
    """The 大题: each section or, where the paper is one section with no title, each of its questions."""
    first = paper.sections[0]
    if paper.sections[1:] or first.title:
        return ((section, list(section.items)) for section in paper.sections)
    return ((first, list(items)) for _, items in groupby(first.items, lambda item: item.question.whole_number))


def school_labels(paper: Paper, chinese: bool) -> Iterator[str]:
    """For each item in turn."""
    for number, (_, items) in enumerate(groups(paper), start=1):
        for place in range(1, len(items) + 1):
            yield numeral(number, chinese) + f"({place})" * bool(items[1:])
