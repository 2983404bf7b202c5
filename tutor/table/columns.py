"""Give a column of cells its type and its values."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tutor.dataset import Column
from tutor.messages import Message, refusal
from tutor.table.grid import Cells, Grid
from tutor.table.names import split_names
from tutor.table.numbers import is_number, read_numbers
from tutor.table.options import ReadOptions
from tutor.table.spelling import category_key, fold, listing, narrow, quote

_NOT_A_NUMBER = ("na", "n/a", "nan", "#n/a")
_SHEET_ERRORS = ("#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#N/A")
_Sorted = tuple[list[str], list[str], list[str]]


@dataclass
class ColumnReader:
    """Reads the columns of one grid under one set of options, and collects the notices."""

    grid: Grid
    options: ReadOptions
    notices: list[str] = field(default_factory=list)
    _split: dict[tuple[str, ...], _Sorted] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.options.decimal not in (None, "point", "comma"):
            raise refusal("table.number.decimal_flag", given=quote(str(self.options.decimal)))
        items = self.options.missing
        with_commas = [item for item in items if "," in item and any(item in row for row in self.grid.rows)]
        self._missing = {self._key(value) for value in split_names(items, with_commas)}

    def _key(self, text: str) -> str:
        return category_key(text, self.options.keep_case)

    def known(self, cells: Cells) -> list[str]:
        """The distinct cells that are not missing, in order of first appearance."""
        texts = [text for text in dict.fromkeys(cells.texts) if text not in ("", "?", "？")]
        return [text for text in texts if self._key(text) not in self._missing] if self._missing else texts

    def split(self, cells: Cells) -> _Sorted:
        """The known cells as numbers, marks such as NA, and other words. Several rules ask, so it is kept."""
        if cells.texts in self._split:
            return self._split[cells.texts]
        numbers, marks, words = [], [], []
        for text in self.known(cells):
            if is_number(text):
                numbers.append(text)
            elif fold(text) in _NOT_A_NUMBER:
                marks.append(text)
            else:
                words.append(text)
        return self._split.setdefault(cells.texts, (numbers, marks, words))

    def feature(self, cells: Cells, numeric: bool | None) -> Column:
        """Of the given type or, for None, numeric if more than half of its cells are numbers."""
        if numeric is False:
            return self.categorical(cells)
        numbers, marks, words = self.split(cells)
        if numeric or _mostly(cells, numbers, words):
            return self._numeric(cells, numbers, marks, words, Message("table.value.feature_cure"))
        return self.categorical(cells)

    def check_mixed(self, names: Sequence[str]) -> None:
        """Refuse together the columns that have words among their numbers, so that one more run is enough."""
        mixed = {}
        for cells in map(self.grid.column, names):
            numbers, _, words = self.split(cells)
            if words and _mostly(cells, numbers, words):
                row = self.grid.lines[cells.texts.index(words[0])]
                mixed[cells.name] = Message(
                    "table.value.stray", column=quote(cells.name), text=quote(words[0]), row=row
                )
        if len(mixed) > 1:
            in_first_row = {message.slots["row"] for message in mixed.values()} == {self.grid.lines[0]}
            cure = Message("table.value.words_cure", names=",".join(mixed))
            if in_first_row and not any(map(is_number, self.grid.rows[0])):
                cure = Message("table.value.units_row")
            raise refusal("table.value.words", file=self.grid.name, columns=list(mixed.values()), cure=cure)

    def numeric(self, cells: Cells, cure: str) -> Column:
        """`cure` is what the user can do about a word, other than correct it."""
        return self._numeric(cells, *self.split(cells), cure)

    def _numeric(self, cells: Cells, numbers: list[str], marks: list[str], words: list[str], cure: str) -> Column:
        if words:
            in_wordy_row = words == [cells.texts[0]] and numbers and not any(map(is_number, self.grid.rows[0]))
            hint = Message("table.value.units_row") if in_wordy_row else ""
            raise refusal("table.value.word", place=cells.place(words[0]), text=quote(words[0]), cure=cure, hint=hint)
        if marks:
            self.notices.append(Message("table.value.missing", place=cells.place(marks[0]), marks=listing(marks)))
        values = read_numbers(cells, numbers, self.options.decimal, self.notices)
        return Column(cells.name, True, tuple(map(values.get, cells.texts)))

    def categorical(self, cells: Cells, like: Sequence[str] = ()) -> Column:
        """Each category keeps its first spelling, or the one that it has in `like`."""
        declared = self.grid.declared_numeric.get(cells.name) is False and not like
        settled = set(like)
        first = {self._key(text): text for text in reversed(like)}
        spelling = {
            text: str(text if declared or text in settled else first.setdefault(self._key(text), text))
            for text in self.known(cells)
        }
        self._report_merged(cells, {text: kept for text, kept in spelling.items() if text != kept})
        for error in filter(spelling.__contains__, _SHEET_ERRORS):
            self.notices.append(Message("table.value.error", place=cells.place(error), error=error))
        order = self.grid.declared_values.get(cells.name, ())
        return Column(cells.name, False, tuple(map(spelling.get, cells.texts)), order)

    def _report_merged(self, cells: Cells, merged: dict[str, str]) -> None:
        if not merged:
            return
        pairs = listing(list(merged), 4, lambda text: Message("table.value.as", a=quote(text), b=quote(merged[text])))
        by_case = any(narrow(text) != narrow(kept) and not is_number(text) for text, kept in merged.items())
        cure = Message("table.value.keep_case") if by_case and not self.options.merge_case else ""
        self.notices.append(Message("table.value.merged", column=quote(cells.name), pairs=pairs, cure=cure))

    def classes(self, cells: Cells, like: Sequence[str] = ()) -> Column:
        """Categories, except that NA among numbered classes is missing, as it is among any numbers."""
        numbers, marks, words = self.split(cells)
        if numbers and marks and not words and not set(marks) & set(like):
            cells = Cells(self.grid, cells.name, tuple("" if text in marks else text for text in cells.texts))
        return self.categorical(cells, like)


def _mostly(cells: Cells, numbers: list[str], words: list[str]) -> bool:
    return bool(numbers) and (not words or _count(cells, numbers) > _count(cells, words))


def _count(cells: Cells, texts: Sequence[str]) -> int:
    return sum(map(set(texts).__contains__, cells.texts))
