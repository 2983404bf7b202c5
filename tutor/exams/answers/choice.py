"""One of a list. Online it is picked; on a sheet it is typed."""

from abc import abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tutor.exams.answers.answer import Answer, Judgement, OwnWork, Verdict
from tutor.exams.answers.number import Operand
from tutor.exams.answers.typed import SPELLINGS, read_decimal, squeeze

_YES = ("yes", "y", "true", "prune", "pruned", "cut", "leaf", "是", "对", "剪", "剪枝", "要剪枝", "不划分")
_NO = ("no", "n", "false", "keep", "kept", "split", "否", "不是", "不剪", "不剪枝", "保留", "划分")


@dataclass(frozen=True, kw_only=True)
class Choice(Answer):
    choices: tuple[str, ...]
    accepted: tuple[str, ...]

    @abstractmethod
    def read(self, typed: str) -> set[str] | None:
        """The choices that the text names. None if it cannot be read."""

    def offers(self, typed: str) -> bool:
        return any(squeeze(choice).lower() == squeeze(typed).lower() for choice in self.choices)

    def follow(self, own: OwnWork) -> set[str]:
        """The choices that the student's own wrong figures point to."""
        return set()

    @cached_property
    def _named(self) -> dict[str, set[str] | None]:
        """By what was typed, which is much the same for a whole class."""
        return {}

    def mark(self, typed: str, own: OwnWork) -> Judgement:
        if typed not in self._named:  # a lecturer may have added an accepted answer that is none of the choices
            self._named[typed] = {text for text in self.accepted if squeeze(text) == squeeze(typed)} or self.read(typed)
        if (named := self._named[typed]) is None:
            return Verdict.UNREADABLE, ()
        if named.intersection(self.accepted):
            return Verdict.RIGHT, ()
        if named & self.follow(own):
            return Verdict.FOLLOWS, ()
        return Verdict.WRONG, tuple(dict.fromkeys(wrong.mistake for wrong in self.mistakes if wrong.answer in named))


@dataclass(frozen=True, kw_only=True)
class Class(Choice):
    target: str

    def read(self, typed: str) -> set[str] | None:
        for spell in SPELLINGS:
            for name in self.choices:
                if spell(typed) in (spell(name), spell(f"{self.target}={name}")):
                    return {name}
        number = read_decimal(spell(typed))
        return next(({name} for name in self.choices if number is not None and read_decimal(name) == number), None)


@dataclass(frozen=True, kw_only=True)
class YesOrNo(Choice):
    """Whether a node is pruned. Its choices are yes and no, in the paper's language."""

    operands: tuple[Operand, ...] = ()
    """Its costs as a leaf and as a subtree, where a question asks for either."""

    def follow(self, own: OwnWork) -> set[str]:
        asked = {operand.question for operand in self.operands if operand.question}
        if not asked & own.wrong or not asked <= own.figures.keys():
            return set()
        leaf, subtree = (own.figures[o.question] if o.question else Fraction(o.low) for o in self.operands)
        return {self.choices[leaf > subtree]}

    def read(self, typed: str) -> set[str] | None:
        word = SPELLINGS[-1](typed)
        pairs = zip(self.choices, (_YES, _NO), strict=True)
        return next(({choice} for choice, words in pairs if word in (SPELLINGS[-1](choice), *words)), None)
