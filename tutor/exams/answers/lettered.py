"""Answers to questions in words: lettered options, true or false, and a blank."""

import re
import unicodedata
from dataclasses import dataclass
from string import ascii_uppercase

from tutor.exams.answers.answer import Answer, Judgement, OwnWork, Verdict
from tutor.exams.answers.choice import Choice
from tutor.exams.answers.typed import SPELLINGS, read_figure

_TRUE = ("true", "t", "yes", "y", "right", "correct", "√", "✓", "✔", "对", "正确", "是", "真")
_FALSE = ("false", "f", "no", "n", "wrong", "incorrect", "×", "x", "✗", "✘", "错", "错误", "否", "假", "不对")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten", "零 一 二 三 四 五 六 七 八 九 十"
_IN_DIGITS = {word: str(n) for words in _NUMBER_WORDS for n, word in enumerate(words.split())} | {"两": "2"}
_BETWEEN_LETTERS = re.compile(r"\band\b|[\s,;、和与及&+.。()\[\]]", re.IGNORECASE)
_LISTED_OPTION = re.compile(r"(?:^|;\s*)([A-Z])\.\s")


@dataclass(frozen=True, kw_only=True)
class Lettered(Choice):
    """Its choices are the letters. Where several are right, the one accepted answer is all of them, such as AC."""

    options: tuple[str, ...]
    """Each letter's text, which may have formulas between dollar signs."""
    reasons: tuple[str, ...] = ()
    """Why each is right or wrong, if that is known."""

    @staticmethod
    def of(options: tuple[str, ...], right: set[int], reasons: tuple[str, ...] = ()) -> "Lettered":
        letters = tuple(ascii_uppercase[: len(options)])
        shown = "".join(letters[place] for place in sorted(right))
        return Lettered(shown=shown, accepted=(shown,), choices=letters, options=options, reasons=reasons)

    @property
    def takes_several(self) -> bool:
        return len(self.shown) > 1

    def read(self, typed: str) -> set[str] | None:
        """Letters in any order, an option's own words, or "A. words; C. words" as a course system exports them."""
        text = unicodedata.normalize("NFKC", typed).strip()
        letters = set(
            _LISTED_OPTION.findall(text) if _LISTED_OPTION.match(text) else _BETWEEN_LETTERS.sub("", text).upper()
        )
        named = {letter for letter, option in zip(self.choices, self.options, strict=True) if _same(option, text)}
        if named and len(text) > 1:
            letters = named
        return {"".join(sorted(letters))} if letters and letters <= set(self.choices) else None

    @property
    def all_reasons(self) -> tuple[str, ...]:
        return tuple(f"{letter}. {why}" for letter, why in zip(self.choices, self.reasons, strict=False) if why)

    def why(self) -> tuple[str, ...]:
        if self.takes_several:
            return tuple(reason for reason in self.all_reasons if reason[0] in self.shown)
        return tuple(why for _, why in self.misjudged(""))

    def misjudged(self, typed: str) -> list[tuple[str, str]]:
        """The letter and the reason of each option that she chose wrongly, and then of each that she missed."""
        letters = set("".join(self.read(typed) or ())) ^ set(self.shown)
        found = (pair for pair in zip(self.choices, self.reasons, strict=False) if pair[0] in letters and pair[1])
        return sorted(found, key=lambda pair: pair[0] in self.shown)


@dataclass(frozen=True, kw_only=True)
class TrueOrFalse(Choice):
    """Its choices are true and false, in the paper's language."""

    reason: str = ""

    def read(self, typed: str) -> set[str] | None:
        word = SPELLINGS[-1](typed).strip("()")
        pairs = zip(self.choices, (_TRUE, _FALSE), strict=True)
        return next(({choice} for choice, words in pairs if word in (SPELLINGS[-1](choice), *words)), None)

    def offers(self, typed: str) -> bool:
        return self.read(typed) is not None

    def why(self) -> tuple[str, ...]:
        return (self.reason,) if self.reason else ()


@dataclass(frozen=True, kw_only=True)
class Filled(Answer):
    """What fills a blank. Case, spaces and hyphens do not count, and a number may be written in any way."""

    accepted: tuple[str, ...]
    reason: str = ""

    def mark(self, typed: str, own: OwnWork) -> Judgement:
        return Verdict.RIGHT if self.offers(typed) else Verdict.WRONG, ()

    def offers(self, typed: str) -> bool:
        return any(_same(text, typed) for text in self.accepted)

    def why(self) -> tuple[str, ...]:
        return (self.reason,) if self.reason else ()


def _same(right: str, typed: str) -> bool:
    if (figure := read_figure(right.strip("$"))) and (hers := read_figure(_IN_DIGITS.get(typed.lower(), typed))):
        return figure.value == hers.value
    first, second = (re.sub(r"(?<=[^\W\d])[-_](?=[^\W\d])|\$", "", SPELLINGS[-1](text)) for text in (right, typed))
    return first == second
