"""What one piece of a tree's text means for a table: a column, a class, or the condition of a branch."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from tutor.calculator.tree.problem import onehot_name
from tutor.dataset import Column, Dataset, truth_of
from tutor.messages import Message, TutorError, refusal
from tutor.table import category_key, clean, fold, narrow, quote, suggest

SIGNS = {"<=": "≤", "=<": "≤", "⩽": "≤", "≦": "≤", ">=": "≥", "⩾": "≥", "≧": "≥", "!=": "≠", "<>": "≠", "==": "="}
SIGNS |= {"not in": "∉", "in": "∈", "is not": "≠", "is": "="}
SIGN = re.compile(r"<=|=<|>=|!=|<>|==|[≤≥⩽⩾≦≧<>=≠∈∉]|(?<!\S)(?:not in|in|is not|is)(?=[ {\[(])")
_NUMBER = re.compile(r"([+-]?(?:[0-9]{1,200}(?:\.([0-9]{0,200}))?|\.([0-9]{1,200})))(?:[eE]([+-]?[0-9]{1,3}))?")
LEAF_WORD = re.compile(r"(?i)(?:weights: \[.*\] )?(?:class|value|leaf|predict|类别) ?[:=] ?")
_MOST_TRIES = 8
"""Of the places where one line may be parted."""


@dataclass(frozen=True)
class Subject:
    """What a test is about: a column or, with a category, one of its one-hot columns."""

    position: int
    category: str | None = None


@dataclass(frozen=True)
class Condition:
    """A side of a cut point, or some categories."""

    subject: Subject
    negated: bool = False
    """Above the cut point, or outside the categories."""
    threshold: Fraction | None = None
    strict: bool = False
    """Whether the cut point itself lies on the upper side."""
    slack: Fraction = Fraction(0)
    categories: tuple[str, ...] = ()

    def opposite(self) -> "Condition":
        return replace(self, negated=not self.negated)


def number(text: str) -> tuple[Fraction, Fraction] | None:
    """The value, and half a unit of its last place."""
    text = narrow(text).strip()
    if percent := text.endswith("%"):
        text = text[:-1].strip()
    if not (found := _NUMBER.fullmatch(re.sub(r"(?<=\d),(?!\d{3}$)(?=\d+$)", ".", text))):
        return None
    unit = Fraction(10) ** (int(found[4] or 0) - 2 * percent)
    return Fraction(found[1]) * unit, unit / 10 ** len(found[2] or found[3] or "") / 2


def truth(text: str) -> bool | None:
    return truth_of(category_key(clean(text), False))


def readings(text: str) -> Iterator[str]:
    """The text as it is, and then without what may be counts or remarks after it, or quotes around it."""
    brackets = islice(re.finditer(r"(?<=.)[(（\[]", text), _MOST_TRIES)
    for shorter in (text, *(text[: bracket.start()] for bracket in reversed(list(brackets)))):
        yield (shorter := clean(shorter))
        yield shorter.removesuffix("?")  # the name may end in one of its own
        yield (shorter := shorter.rstrip("?？:： "))
        yield re.sub(r"""^['"“‘](.*)['"”’]$""", r"\1", shorter)


class _Names:
    """As typed, or else the only one that differs just in case, width or trailing zeros."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._exact = set(names)
        self._by_key: dict[str, str | None] = {}
        for name in names:
            self._by_key[self._key(name)] = None if self._key(name) in self._by_key else name

    @staticmethod
    def _key(text: str) -> str:
        return category_key(text, False).replace(" ", "").replace("≤", "<=").replace("≥", ">=")

    def find(self, text: str) -> str | None:
        found = (text if text in self._exact else self._by_key.get(self._key(text)) for text in readings(text))
        return next(filter(None, found), None)

    def whole(self, text: str) -> str | None:
        """With nothing after it in brackets, since more of the line may stand there."""
        return next((name for text in islice(readings(text), 4) if (name := self._bare(text))), None)

    def _bare(self, text: str) -> str | None:
        return text if text in self._exact else self._by_key.get(self._key(text))


class Words:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._classes = _Names(dataset.target.categories)
        self._categories = [_Names([*dict.fromkeys((*c.categories, *c.declared))]) for c in dataset.features]
        subjects: dict[str, Subject] = {}
        for position, column in enumerate(dataset.features):
            subjects |= {onehot_name(column, value): Subject(position, value) for value in column.categories}
            # As scikit-learn's DictVectorizer names them.
            subjects |= {f"{column.name}={value}": Subject(position, value) for value in column.categories}
        if all(column.numeric for column in dataset.features):  # scikit-learn's names, when it is given none
            subjects |= {f"feature_{position}": Subject(position) for position in range(len(dataset.features))}
        self._subjects = subjects | {column.name: Subject(position) for position, column in enumerate(dataset.features)}
        self._names = _Names(list(self._subjects))

    def column(self, subject: Subject) -> Column:
        return self.dataset.features[subject.position]

    def subject(self, text: str) -> Subject | None:
        """Where the text is a column's name alone."""
        name = self._names.find(text) or ""
        subject = self._subjects.get(name)
        return None if subject and name == f"{self.column(subject).name}={subject.category}" else subject

    def outcome(self, text: str) -> tuple[str | Fraction, Fraction] | None:
        """A class or a number, and how far rounding may have moved it."""
        target, text = self.dataset.target, clean(text)
        named = re.match(rf"(?i){re.escape(target.name)} ?[=≈:：] ?", text) or LEAF_WORD.match(narrow(text))
        for rest in (text, text[named.end() :] if named else text.removeprefix(":")):
            if not target.numeric and (name := self._classes.find(rest)):
                return name, Fraction(0)
            for reading in readings(rest) if target.numeric else ():
                if found := number(reading.strip("≈~[] ")):
                    return found[0], max(found[1], abs(found[0]) / 10**12)
        return None

    def no_outcome(self, text: str) -> Message:
        text = LEAF_WORD.sub("", clean(text), count=1)
        if re.fullmatch(r"\d+ more (?:nodes|branch(?:es)?).*|另有 \d+ 个.*", text):
            return Message("given.abridged")
        if text.startswith("truncated branch"):
            return Message("given.truncated")
        if self.dataset.target.numeric:
            return Message("given.no_number", text=quote(text))
        return Message("given.no_class", text=quote(text), cure=suggest(text, self._classes.names))

    def condition(self, text: str, about: Subject | None = None) -> Condition:
        """`about` is the column that stands above it, whose name the branch need not repeat."""
        text, errors = clean(text), []
        if about and (found := self._bare(about, text)):
            return found
        for sign in islice(SIGN.finditer(narrow(text)), _MOST_TRIES):
            left = text[: sign.start()].strip()
            name = self._names.whole(left) or self._names.whole(left.partition("__")[2])  # a ColumnTransformer's prefix
            if subject := self._subjects[name] if name else None if left else about:
                try:
                    return self._compared(subject, SIGNS.get(sign[0], sign[0]), text[sign.end() :].strip())
                except TutorError as error:
                    errors.append(error)
        if errors:
            raise errors[0]
        if about:
            return self._compared(about, "=", text)
        name = SIGN.split(narrow(text))[0].strip()
        if re.fullmatch(r"feature_\d+", name):
            raise refusal("given.unnamed", name=name)
        if name == narrow(text) and self.subject(text):
            raise refusal("given.no_condition", text=quote(text))
        columns = [column.name for column in self.dataset.features]
        raise refusal("given.no_column", text=quote(name), cure=suggest(name, columns))

    def _bare(self, about: Subject, text: str) -> Condition | None:
        category = about.category is None and self._categories[about.position].whole(text)
        return Condition(about, categories=(category,)) if category else None

    def _compared(self, subject: Subject, sign: str, text: str) -> Condition:
        column = self.column(subject)
        if column.numeric or subject.category:
            return self._cut(subject, sign, text)
        if sign in "=≠∈∉":
            return Condition(subject, sign in "≠∉", categories=self._listed(subject, text))
        if found := self._bare(subject, sign + text):  # a category such as <=30
            return found
        bits = {"false": "0", "true": "1"}  # as get_dummies writes them
        point, values = number(text), [number(bits.get(fold(value), value)) for value in column.categories]
        if not point or not all(values):
            raise refusal("given.not_numeric", column=quote(column.name))
        cut = _side(subject, sign, point)
        below = (value and (value[0] < point[0] if cut.strict else value[0] <= point[0]) for value in values)
        inside = tuple(name for name, is_below in zip(column.categories, below, strict=True) if is_below)
        return Condition(subject, cut.negated, categories=inside)

    def _cut(self, subject: Subject, sign: str, text: str) -> Condition:
        column, point = self.column(subject), next(filter(None, map(number, islice(readings(text), 4))), None)
        if subject.category and sign in "=≠" and (holds := truth(text)) is not None:
            return Condition(subject, holds == (sign == "="), Fraction(1, 2))
        if point is None:
            raise refusal("given.no_number", text=quote(text))
        if sign in "≤<>≥":
            return _side(subject, sign, point)
        values = sorted(value for value in column.distinct if isinstance(value, Fraction))
        if sign in "=≠" and len(values) == 2 and point[0] in values:  # a column of 0 and 1
            return Condition(subject, (point[0] == values[1]) == (sign == "="), sum(values, Fraction()) / 2)
        raise refusal("given.numeric", column=quote(column.name), name=column.name)

    def _listed(self, subject: Subject, text: str) -> tuple[str, ...]:
        names = self._categories[subject.position]
        if name := names.whole(text):
            return (name,)
        inner = re.sub(r"^[{\[(](.*)[}\])]$", r"\1", text.rstrip("?？:： "))
        pieces, found = re.split("([,，、]| or )", inner), []
        while pieces:  # a category may itself have a comma
            ends = range(min(len(pieces), 2 * _MOST_TRIES + 1), 0, -2)
            end = next((end for end in ends if names.whole("".join(pieces[:end]))), None)
            if end is None:
                column, word = quote(self.column(subject).name), clean(pieces[0])
                raise refusal("given.no_category", text=quote(word), column=column, cure=suggest(word, names.names))
            found.append(str(names.whole("".join(pieces[:end]))))
            pieces = pieces[end + 1 :]
        return tuple(dict.fromkeys(found))

    def remarked(self, text: str, about: Subject | None) -> Condition | None:
        """A condition that may have counts after it."""
        for reading in dict.fromkeys(readings(text)):
            with suppress(TutorError):
                return self.condition(reading, about)
        return None


def is_null(text: str) -> bool:
    """How Weka's Id3 ends a branch that has no rows."""
    return fold(text) == "null"


def _side(subject: Subject, sign: str, point: tuple[Fraction, Fraction]) -> Condition:
    return Condition(subject, sign in ">≥", point[0], sign in "<≥", point[1])
