"""A Boolean formula, parsed as data, and its truth table."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tutor.dataset import Column, Dataset
from tutor.messages import Message, TutorError, refusal

MOST_VARIABLES = 8
_MOST_CHARACTERS = 1000
_MOST_BRACKETS = 40
_SPELLINGS = {
    "¬": "not ! ~ 非",
    "∧": "and & && · * 且 与",
    "⊕": "xor ⊻ 异或",
    "∨": "or | || + 或",
    "→": "implies -> => ⇒ 蕴含",
    "↔": "iff <-> <=> ⇔ 等价",
    "(": "[",
    ")": "]",
    "1": "true",
    "0": "false",
}
_SIGNS = {word: sign for sign, words in _SPELLINGS.items() for word in (sign, *words.split())}
_BINARY = "↔→∨⊕∧"
"""From the loosest to the tightest."""
_HAN = "\u3400-\u9fff"
_IN_CHINESE = "(?:异或|蕴含|等价|[且与或非])"
_TOKEN = re.compile(rf"<->|<=>|->|=>|&&|\|\||{_IN_CHINESE}(?=非*(?![{_HAN}]))|[^\W{_HAN}]+|\w+|\S")
"""A Chinese connective needs no spaces beside a Latin name, but may be part of a Chinese one."""


class _Term(NamedTuple):
    truths: int
    """Bit k is its value in row k of the truth table."""
    text: str
    sign: str = ""
    """Its outermost connective, if that joins two terms."""


@dataclass(frozen=True)
class BooleanFormula:
    text: str
    """In logic's signs, with brackets wherever two connectives meet."""
    variables: tuple[str, ...]
    truths: int

    @property
    def name(self) -> str:
        return next(name for name in ("f", "g", "h", *(f"f{k}" for k in range(9))) if name not in self.variables)

    @cached_property
    def table(self) -> Dataset:
        """Its rows count up in binary, from all 0."""
        rows = range(2 ** len(self.variables))

        def column(name: str, truths: int) -> Column:
            return Column(name, False, tuple(str(truths >> row & 1) for row in rows))

        features = tuple(column(name, truths) for name, truths in _columns(self.variables).items())
        return Dataset("logic", tuple(str(row + 1) for row in rows), None, features, column(self.name, self.truths))


def _columns(variables: tuple[str, ...]) -> dict[str, int]:
    rows, last = range(2 ** len(variables)), len(variables) - 1
    return {name: sum((row >> last - k & 1) << row for row in rows) for k, name in enumerate(variables)}


def read_formula(text: object) -> BooleanFormula:
    if not isinstance(text, str) or not text.strip():
        raise refusal("logic.empty")
    if len(text) > _MOST_CHARACTERS:
        raise refusal("logic.long", most=f"{_MOST_CHARACTERS:,}")
    return _Parser(" ".join(unicodedata.normalize("NFKC", text).split())).formula()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._next = text, 0
        self._tokens = [*((token[0], token.start()) for token in _TOKEN.finditer(text)), ("", len(text))]
        names: dict[str, str] = {}
        for word, place in self._tokens:
            if word.isidentifier() and word.lower() not in _SIGNS:
                if (first := names.setdefault(word.casefold(), word)) != word:
                    raise self._fault(place, Message("logic.case", one=first, other=word))
                if len(names) > MOST_VARIABLES:
                    raise self._fault(place, Message("logic.variables", most=MOST_VARIABLES))
        self._columns = _columns(tuple(names.values()))
        self._always = (1 << 2 ** len(names)) - 1

    def _fault(self, place: int, problem: Message) -> TutorError:
        indent = sum(1 + (unicodedata.east_asian_width(char) == "W") for char in self._text[:place])
        return refusal("logic.fault", n=place + 1, problem=problem, formula=self._text, pointer=" " * indent + "^")

    def _take(self, sign: str) -> bool:
        is_next = _SIGNS.get(self._tokens[self._next][0].lower()) == sign
        self._next += is_next
        return is_next

    def _unexpected(self, wanted: str) -> TutorError:
        word, place = self._tokens[self._next]
        if word and word.lower() not in _SIGNS and word not in self._columns:
            return self._fault(place, Message("logic.caret") if word == "^" else Message("logic.sign", sign=word))
        return self._fault(place, Message(f"logic.wanted.{wanted}"))

    def formula(self) -> BooleanFormula:
        term = self._chain(0, 0)
        if word := self._tokens[self._next][0]:
            raise self._unexpected("opening" if _SIGNS.get(word) == ")" else "connective")
        if not self._columns:
            raise refusal("logic.constant")
        return BooleanFormula(term.text, tuple(self._columns), term.truths)

    def _chain(self, level: int, depth: int) -> _Term:
        if level == len(_BINARY):
            return self._single(depth)
        sign, terms = _BINARY[level], [self._chain(level + 1, depth)]
        while self._take(sign):
            terms.append(self._chain(level + 1, depth))
        term = terms.pop()
        for left in reversed(terms):  # → groups from the right, and the others either way
            a, b = left.truths, term.truths
            truths = {"∧": a & b, "∨": a | b, "⊕": a ^ b, "→": ~a | b, "↔": ~(a ^ b)}[sign] & self._always
            sides = (x.text if x.sign in ("", sign if sign in "∧∨⊕" else "") else f"({x.text})" for x in (left, term))
            term = _Term(truths, f" {sign} ".join(sides), sign)
        return term

    def _single(self, depth: int) -> _Term:
        negations = 0
        while self._take("¬"):
            negations += 1
        word, place = self._tokens[self._next]
        if self._take("("):
            if depth >= _MOST_BRACKETS:
                raise self._fault(place, Message("logic.deep", most=_MOST_BRACKETS))
            term = self._chain(0, depth + 1)
            if not self._take(")"):
                is_over = not self._tokens[self._next][0]
                raise self._fault(place, Message("logic.unclosed")) if is_over else self._unexpected("connective")
        elif word in self._columns:
            self._next += 1
            term = _Term(self._columns[word], word)
        elif self._take("0") or self._take("1"):
            term = _Term(self._always * int(bit := _SIGNS[word.lower()]), bit)
        else:
            raise self._unexpected("variable")
        text = "¬" * negations + (f"({term.text})" if term.sign else term.text)
        return _Term(term.truths ^ self._always * (negations % 2), text) if negations else term
