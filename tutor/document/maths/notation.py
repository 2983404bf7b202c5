"""The symbols of the formulas, as a book writes them.

No escape inside \\text{} works in every renderer. So a name enters a formula only when it is short and made of
letters, digits, spaces and hyphens. Any other gets a symbol, which the sentence beside the formula explains.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tutor import books
from tutor.calculator.numbers.written import log_command
from tutor.calculator.settings import Settings
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.dataset import Dataset, decimal_text
from tutor.document.maths import decimals
from tutor.document.maths.breaks import width
from tutor.messages import parted, refusal

_PLAIN_NAME = re.compile(r"[^\W_]+(?:[ -][^\W_]+)*")
# In em. With these, a name still fits on a phone.
_WIDEST_NAME, _WIDEST_TEST, _WIDEST_MARKS, _WIDEST_COUNTS = 8, 13, 8, 14
_DEFINITIONS = {
    "entropy": r"-\sum_k p_k {log} p_k",
    "gini": r"1 - \sum_k p_k^2",
    "error": r"1 - \max_k p_k",
    "squared-error": r"\sum (y - \bar y)^2 = \sum y^2 - \frac{{(\sum y)^2}}{{{size}}}",
}
Counts = Sequence[Fraction]


@dataclass(frozen=True)
class RowSet:
    """Some rows, known by a mark for each branch that leads to them."""

    marks: tuple[str, ...] = ()
    known: bool = False
    """Only those that have a value for the feature."""
    cut: bool = False
    """One side of a cut point that is being tried."""


def in_formula(name: str) -> str | None:
    tex = rf"\text{{{name}}}"
    return tex if _PLAIN_NAME.fullmatch(name) and width(tex) <= _WIDEST_NAME else None


class Notation:
    def __init__(self, settings: Settings, book: books.Book, dataset: Dataset) -> None:
        self._settings, self._symbols = settings, book.symbols_for(settings.measure)
        self._default = books.default().symbols_for(settings.measure)
        self.plain: str = self._symbols["plain"]
        self.log = log_command(settings.log_base)
        self.names_remainder = bool(self._symbols["remainder"])
        self.gain_names_rows = "{{set}}" in self._symbols["gain"]
        self.numbers_features: bool = self._symbols["numbered_features"]

        self._letter: str = self._symbols["set"]
        self._labels_look_alike = bool(re.fullmatch(rf"{re.escape(self._letter)}[ _-]?\d+", dataset.labels[0], re.I))
        self._feature_letter = "F" if any(re.fullmatch(r"A_?\d+", c.name) for c in dataset.features) else "A"
        self._features = [self._feature(column.name, number) for number, column in enumerate(dataset.features, 1)]
        self._awkward_tests: dict[str, str] = {}

    def _feature(self, name: str, number: int) -> str:
        symbol = f"{self._feature_letter}_{{{number}}}"
        if re.fullmatch("[A-Za-z]", name) and name not in (self._letter, "H"):
            return name
        return symbol if self.numbers_features else in_formula(name) or symbol

    def feature(self, position: int) -> str:
        return self._features[position]

    def feature_symbol(self, position: int) -> str | None:
        """For a column that does not go by its name."""
        return tex if (tex := self._features[position]).startswith(f"{self._feature_letter}_") else None

    def test(self, split: Split) -> str:
        return self._spelt(split) or self._awkward_tests.setdefault(str(split), f"a_{{{len(self._awkward_tests) + 1}}}")

    def _spelt(self, split: Split) -> str | None:
        tex, values = self._features[split.source.position], [in_formula(value) or "" for value in split.categories]
        if split.kind is SplitKind.MULTIWAY:
            return tex
        if split.missing is not None:
            return None
        if not all(values) or (split.kind is SplitKind.ONEHOT and self.feature_symbol(split.source.position)):
            return None
        if split.kind is SplitKind.ONEHOT:
            tex += f"_{{{values[0]}}}"
        if split.threshold is not None:
            tex += (" < " if split.strict else r" \le ") + decimal_text(split.threshold)
        else:
            tex += rf" \in \lbrace {', '.join(values)} \rbrace" if values[1:] else f" = {values[0]}"
        return tex if width(tex) <= _WIDEST_TEST else None

    def stand_in(self, split: Split) -> tuple[str, str] | None:
        """The symbol that a test's formulas use and what it stands for, unless the test goes by its name."""
        if not self._spelt(split):
            return self.test(split), str(split)
        return (symbol, split.feature) if (symbol := self.feature_symbol(split.source.position)) else None

    def branch(self, parent: RowSet, split: Split, side: int) -> RowSet:
        if split.threshold is not None:
            return RowSet((*parent.marks, self._symbols["cut_marks"][side]), parent.known, cut=True)
        names = [in_formula(value) or "" for value in split.categories]
        by_name = split.kind is SplitKind.MULTIWAY and self._symbols["named_branches"] and all(names)
        return RowSet((*parent.marks, names[side] if by_name else str(side + 1)), parent.known)

    def node(self, parent: RowSet, split: Split, side: int, number: int) -> RowSet:
        """Deep in the tree, where the marks grow long, a node's number takes their place."""
        rows = replace(self.branch(parent, split, side), cut=False)
        return rows if width(",".join(rows.marks)) <= _WIDEST_MARKS else RowSet((f"[{number}]",))

    def set(self, rows: RowSet) -> str:
        letter = rf"\tilde{{{self._letter}}}" if rows.known else self._letter
        if not rows.marks:
            return letter
        pattern = (rows.cut and self._symbols["cut_branch"]) or self._symbols["branch"]
        if self._labels_look_alike and rows.marks[0].isdigit():
            pattern = "{{set}}^{({{mark}})}"
        marks = (mark if mark not in "+-" else f"{{{mark}}}" for mark in rows.marks)
        return _filled(pattern, {"set": letter, "mark": ",".join(marks)}) or letter

    def symbol(self, quantity: str, rows: str = "", test: str = "", counts: Sequence[Counts] = ()) -> str:
        """By the quantity's name in the solution record. `counts` are those of the rows, or of each branch.

        Where the book has no symbol, or has one that is written from counts and there are none, it is the default's.
        """
        pattern, slots = self._symbols[quantity], {"set": rows or self._letter, "test": test or self._symbols["test"]}
        if "counts" in pattern or "share" in pattern:
            slots |= _count_slots(counts)
        usual = self._default[quantity]
        if quantity == "impurity" and self.plain != self._default["plain"]:  # the book's name, without the counts
            usual = rf"\mathrm{{{self.plain}}}({{{{set}}}})"
        return _filled(pattern, slots) or _filled(usual, slots)

    def general(self) -> dict[str, str]:
        """The symbols of the definitions, which the wording has slots for."""
        branch = self.set(RowSet((self._symbols["index"],)))
        return {"D": self._letter, "a": self._symbols["test"], "D_v": branch, "D_size": _size(self._letter)}

    def over_branches(self, rows: RowSet) -> str:
        """The remainder, as a sum."""
        index = self._symbols["index"]
        branch, whole = self.set(replace(rows, marks=(*rows.marks, index))), self.set(replace(rows, cut=False))
        share = "" if self._settings.regression else rf"\frac{{{_size(branch)}}}{{{_size(whole)}}} "
        return rf"\sum_{index} {share}{self.symbol('impurity', branch)}"

    def definition(self, quantity: str) -> str:
        """A quantity's general formula, by its name in the solution record. `scaled_gain` allows for missing values."""
        symbol, index, known = self.symbol, self._symbols["index"], self.set(RowSet(known=True))
        branch = self.general()["D_v"]
        share = rf"\frac{{{_size(branch)}}}{{{_size(self._letter)}}}"
        weighted = self.over_branches(RowSet())
        unscaled = symbol("gain", known)
        if not self.gain_names_rows:
            unscaled = f"({symbol('impurity', known)} - {symbol('remainder', known)})"
        formula = {
            "impurity": _DEFINITIONS[self._settings.measure].format(log=self.log, size=_size(self._letter)),
            "remainder": weighted,
            "gain": f"{symbol('impurity')} - {symbol('remainder') if self.names_remainder else weighted}",
            "split_info": rf"-\sum_{index} {share} {self.log} {share}",
            "gain_ratio": rf"\frac{{{symbol('gain')}}}{{{symbol('split_info')}}}",
            "scaled_gain": rf"\rho \times {unscaled}",
        }[quantity]
        return f"{symbol(quantity.removeprefix('scaled_'))} = {formula}"


def _size(rows: str) -> str:
    return rf"\lvert {rows} \rvert"


def _count_slots(counts: Sequence[Counts]) -> dict[str, str]:
    listed = ", ".join(f"[{', '.join(map(decimals.weight, group))}]" for group in counts)
    short = width(listed) <= _WIDEST_COUNTS and all(n.denominator == 1 for group in counts for n in group)
    share = short and [len(group) for group in counts] == [2] and f"{counts[0][0]}/{sum(counts[0])}"
    return {"share": share or ""} | dict.fromkeys(("counts", "branch_counts"), listed if short else "")


def _filled(pattern: str, slots: dict[str, str]) -> str:
    """Nothing, if a slot is empty."""
    pieces = list(parted(pattern))
    for place in range(1, len(pieces), 2):
        if pieces[place] not in slots:
            raise refusal("books.slot", symbol=pattern, slot=f"{{{{{pieces[place]}}}}}")
        pieces[place] = slots[pieces[place]]
        if not pieces[place]:
            return ""
    return "".join(pieces)
