"""What the questions share that ask for an impurity or a score."""

from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from tutor.calculator.numbers.exact import fixed
from tutor.calculator.numbers.quantities import ClassImpurity, Quantity
from tutor.exams.answers import Answer, Number, Wrong
from tutor.exams.questions.kind import Asks, TableAsk
from tutor.exams.tolerance.interval import Range
from tutor.exams.tolerance.misreading import miscounted
from tutor.exams.tolerance.mistakes import mistaken_values
from tutor.exams.tolerance.ranges import accepted, honest, possible
from tutor.messages import Message


class FigureAsk(TableAsk):
    @property
    @abstractmethod
    def quantity(self) -> Quantity: ...

    @property
    def counts(self) -> tuple[tuple[int, ...], ...]:
        """Each branch's class counts, if the figure is worked from them alone."""
        return ()

    @property
    def is_counted(self) -> bool:
        """Whether the node's rows are whole, and have classes."""
        return self.node.sample.scale == 1 and not self.node.sample.problem.settings.regression

    @cached_property
    def mistakes(self) -> dict[str, Fraction]:
        return mistaken_values(self.quantity)

    @cached_property
    def accepted(self) -> Range:
        changes = miscounted(self.name, self.counts, self.quantity.settings) if self.counts else []
        value = self.quantity.value
        return accepted(self.quantity, [*map(float, self.mistakes.values()), *(value + x for x in changes)])

    def answer(self, paper: Asks) -> Number:
        digits = self.quantity.settings.digits
        return Number(
            shown=self.quantity.shown,
            low=fixed(self.accepted.low, digits),
            high=fixed(self.accepted.high, digits),
            places=digits,
            mistakes=tuple(Wrong(name, fixed(value, digits)) for name, value in self.mistakes.items()),
        )

    def facts(self) -> dict[str, Any]:
        return {"rows": self.node.rows, "counts": self.counts}

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        assert isinstance(answer, Number)
        if 0 in answer.range:
            yield Message("fairness.holds_zero", question=id)
        if held := [wrong.mistake for wrong in answer.mistakes if Fraction(wrong.answer) in answer.range]:
            yield Message(
                "fairness.holds_mistake", question=id, mistake=[Message(f"fairness.mistake.{m}") for m in held]
            )

    def is_worth_drawing(self) -> bool:
        """Every habit gives a possible figure, and neither 0 nor a known mistake comes near those."""
        reach, near = honest(self.quantity), self.accepted.widened(Fraction(1, 10**self.quantity.settings.digits))
        return reach & possible(self.quantity) == reach and not any(
            x in near for x in (Fraction(), *self.mistakes.values())
        )

    @property
    def is_trivial(self) -> bool:
        """An entropy of exactly 1, for one, takes no work."""
        return isinstance(self.quantity, ClassImpurity) and len(set(filter(None, self.quantity.counts))) == 1


def asking_for(quantity: Quantity, paper: Asks) -> str | None:
    """The id of the question that asks for it, wherever on the paper that stands."""
    return next((id for id, ask in paper.items() if ask.quantity is quantity), None)
