"""The formulas of a pruning rule as lines of working. Each is worked once on a page."""

from dataclasses import replace
from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.numbers.formula import Formula
from tutor.calculator.pruning.rule import Rule
from tutor.calculator.tree.node import Node
from tutor.dataset import decimal_text
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import inline
from tutor.messages import look_up
from tutor.pages.steps.view import SolutionView

_KNOWN = ("impurity", "z", "alpha", "critical", "errors")
"""The symbols that are not derived here: the tree's growth has them, or they are settings, or they are looked up."""


class Costs:
    def __init__(self, view: SolutionView, rule: Rule) -> None:
        self.view, self.rule = view, rule
        self._worked: set[Formula] = set()
        self._constants = {name: self._constant(value) for name, value in rule.constants.items()}

    def _constant(self, value: Formula | Fraction | int) -> Markup:
        return self.value(value) if isinstance(value, Formula) else Markup(decimal_text(Fraction(value)))

    def _key(self, key: str) -> str:
        """The rule's entry for this kind of cost, or its usual one, or else the one that all rules share."""
        settings, own = self.view.settings, f"rule.{self.rule.name}"
        keys = f"{own}.{'regression' if settings.regression else settings.cost}.{key}", f"{own}.{key}"
        return next((key for key in keys if look_up(self.view.t.sentences, key) is not None), f"rule.{key}")

    def say(self, key: str, **slots: object) -> Markup:
        return self.view.t(self._key(key), **self._constants | slots)

    def tex(self, key: str, **slots: object) -> str:
        return self.view.t.plain(self._key(key), **slots)

    def chain(self, formula: Formula) -> Chain:
        node = formula.about if isinstance(formula.about, Node) else None
        name = self.tex(f"symbol.{formula.symbol}", set=node and self.view.name(node))
        operands = tuple(Chain("figure", part) for part in formula.parts)  # put in as decimals, never by name
        legible = not node or all(below.sample.dilution <= decimals.LONGEST_WEIGHT for below in node.walk())
        return Chain(name, formula, operands, legible, terse=True)

    def whole(self, formula: Formula, symbol: str) -> Chain:
        """The cost of a whole tree."""
        return replace(self.chain(formula), name=self.tex(f"symbol.{symbol}"))

    def lines(self, *formulas: Formula) -> list[Chain]:
        """Each after the parts that it needs, but for those that an earlier line gave."""
        lines = []
        for formula in formulas:
            if formula not in self._worked and formula.symbol not in _KNOWN:
                self._worked.add(formula)
                parts = (part for part in formula.parts[: self.view.plan.items] if isinstance(part, Formula))
                lines += [*self.lines(*parts), self.chain(formula)]
        return lines

    def value(self, formula: Formula) -> Markup:
        """With its symbol."""
        digits = self.view.settings.digits
        name = self.tex(
            f"symbol.{formula.symbol}", set=isinstance(formula.about, Node) and self.view.name(formula.about)
        )
        return inline(f"{name} {decimals.ending(formula.number, digits)}")
