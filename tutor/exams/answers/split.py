"""One of a node's candidates, however a student spells its test."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from tutor.exams.answers.answer import OwnWork
from tutor.exams.answers.choice import Choice
from tutor.exams.answers.typed import SPELLINGS, read_decimal

_LISTED = re.compile(r"(?:[=≠∈∉:]|(?:not)?in)[{(\[]?(.+?)[})\]]?")


@dataclass(frozen=True)
class SplitOption:
    text: str
    column: str
    feature: str
    threshold: str | None
    values: tuple[str, ...]
    """The categories on one side, and `others` those on the other."""
    others: tuple[str, ...]
    score: str | None = None
    """None when it does not compete."""
    question: str | None = None
    """The question that asked for its score."""
    between: tuple[str, ...] = ()
    """The node's values on either side of a numeric cut."""
    remainder: str | None = None
    """The question that asked for its remainder, where none asked for its score."""

    def cuts_at(self, sign: str, point: Fraction) -> bool:
        """Whether "feature sign point" parts the node's rows as this does."""
        assert self.threshold is not None
        low, high = map(Fraction, ("0", "1") if self.values else self.between or (self.threshold,) * 2)
        if sign in "=≠:" or low == high:  # books also write "income = 7.5" for the cut
            return point == Fraction(self.threshold) or (bool(self.values) and point in (low, high))
        return low <= point < high if sign in "≤>" else low < point <= high


@dataclass(frozen=True, kw_only=True)
class ChosenSplit(Choice):
    options: tuple[SplitOption, ...]
    impurity: str | None = None
    """The node's, which turns a remainder into a score."""

    def read(self, typed: str) -> set[str] | None:
        """An empty set for a well-formed test that is no candidate."""
        for spell in SPELLINGS:
            text = spell(typed)
            found = {option.text for option in self.options if text == spell(option.text)}
            if found := found or {option.text for option in self.options if self._names(text, option, spell)}:
                return found
        is_a_cut = (o.threshold and _cut(_after(text, spell(o.feature))) for o in self.options)
        return set() if any(is_a_cut) else None

    def _names(self, text: str, option: SplitOption, spell: Callable[[str], str]) -> bool:
        rest = _after(text, spell(option.feature))
        if rest == "":  # as in the books, a feature's name stands for its best candidate
            scores = [
                Fraction(other.score) for other in self.options if other.feature == option.feature and other.score
            ]
            return not scores or (option.score is not None and Fraction(option.score) == max(scores))
        if option.threshold is not None and (cut := _cut(rest)) and option.cuts_at(*cut):
            return True
        if not option.values or not (listed := _LISTED.fullmatch(_after(text, spell(option.column)) or "")):
            return False
        sides = [option.values] if option.threshold else [option.values, option.others]
        return any(sorted(listed[1].split(",")) == sorted(",".join(map(spell, side)).split(",")) for side in sides)

    def follow(self, own: OwnWork) -> set[str]:
        """The best by the student's own scores alone, and with the true scores of the rest beside them."""
        asked = {id: option for option in self.options if (id := option.question or option.remainder)}
        if not own.wrong.intersection(asked) or any(id not in own.figures for id in asked):
            return set()
        if len(asked) > 1 and len({own.figures[id] for id in asked}) == 1:
            return set()
        hers = {
            option.text: own.figures[id] if option.question else Fraction(self.impurity or 0) - own.figures[id]
            for id, option in asked.items()
            if option.score or id in own.wrong
        }
        rest = {
            option.text: Fraction(option.score) for option in self.options if option.score and option.text not in hers
        }
        return _best(hers | rest) | (_best(hers) if len(hers) > 1 else set())


def _best(scores: dict[str, Fraction]) -> set[str]:
    most = max(scores.values(), default=None)
    return {text for text, score in scores.items() if score == most}


def _cut(text: str | None) -> tuple[str, Fraction] | None:
    point = read_decimal(text[1:]) if text and text[0] in "≤<>≥=≠:" else None
    return (text[0], point) if text and point is not None else None


def _after(text: str, name: str) -> str | None:
    return text[len(name) :] if text.startswith(name) else None
