"""One computation as a student writes it: the formula, the counts or decimals put in, and the result.

`=` is equality. `≈` joins a value to one that is made from rounded figures, or that rounds it.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tutor.calculator.numbers import written
from tutor.calculator.numbers.exact import LogSum, Quotient, Real, round_half_up
from tutor.calculator.numbers.formula import Formula
from tutor.calculator.numbers.quantities import Quantity, SquaredError
from tutor.dataset import decimal_text
from tutor.document.maths import decimals
from tutor.document.maths.breaks import width
from tutor.document.maths.latex import latex

_MOST_TERMS = 24
_MORE_PLACES = 6
_SHORT = 8
"""In em: the width of log₂3 − 4/3."""
Stage = tuple[written.Form, Fraction | None]
"""A form and its value, which is None when it is the quantity's own."""


@dataclass(frozen=True)
class Chain:
    name: str
    """Empty for a quantity that the book has no symbol for. It is written out wherever it is used."""
    quantity: Quantity
    operands: tuple[Chain, ...] = ()
    legible: bool = True
    """False when the weights are too long to print, which leaves only the decimal."""
    symbols: tuple[str, ...] = ()
    """For its operands, in a chain that starts with its formula."""
    terse: bool = False
    """Whether a fraction is left out when the decimal is exact."""

    def in_symbols(self, *names: str) -> Chain:
        """Starting with its formula on these names, or else on those of its operands."""
        return replace(self, symbols=names or tuple(operand.name for operand in self.operands))

    @property
    def _digits(self) -> int:
        return self.quantity.settings.digits

    @property
    def _printable(self) -> bool:
        if not self.legible:
            return False
        terms = len(self.operands) or _term_count(self.quantity.formula())
        return terms <= _MOST_TERMS and all(x.name or x._printable for x in self.operands)

    def _figure(self, places: int) -> tuple[written.Form, Fraction]:
        """As printed or, with more places, as rounded from the exact value."""
        quantity = self.quantity
        exact = quantity.number.equals(quantity.printed)
        if exact or places == self._digits:
            whole = exact and quantity.printed.denominator == 1
            return written.FixedDecimal(quantity.printed, 0 if whole else self._digits), quantity.printed
        return written.FixedDecimal(value := quantity.number.rounded(places), places), value

    def _put_in(self, places: int, written_out: bool = True) -> Stage:
        """The formula with figures for its operands. An operand without a name may be written out."""
        forms = [x._figure(places) if x.name or not written_out else x._put_in(places) for x in self.operands]
        values = (value or Fraction() for _, value in forms)
        return self.quantity.formula(*(expression for expression, _ in forms)), self.quantity.from_figures(*values)

    def _by_hand(self) -> list[Stage]:
        """With the fewest places that give the printed result."""
        quantity = self.quantity
        if quantity.carried:  # the line is the book's own, made from the printed figures
            inner = [x._by_hand() if not x.name else [x._figure(self._digits)] for x in self.operands]
            forms = [self._put_in(self._digits, written_out=False)]
            if all(inner) and not all(x.name for x in self.operands):
                expressions, values = zip(*(first for first, *_ in inner), strict=True)
                forms.insert(0, (quantity.formula(*expressions), quantity.from_figures(*values)))
            return forms
        for places in range(self._digits, self._digits + _MORE_PLACES):
            _, value = form = self._put_in(places)
            if value is not None and round_half_up(value, self._digits) == quantity.printed:
                return [form]
        return []  # the value lies on a half, which no rounded operands reach

    @cached_property
    def _forms(self) -> list[Stage]:
        quantity = self.quantity
        if not self._printable:
            value = quantity.number.rounded(self._digits)
            return [(decimals.rounded(quantity.number, self._digits)[1], value)]
        result = self._figure(self._digits)
        if self.operands:
            formula = [(quantity.formula(*self.symbols), None)] if self.symbols else []
            return [*formula, *self._by_hand(), result]
        if quantity.number.sign == 0 and not isinstance(quantity, SquaredError | Formula):
            return [result]
        short = self._is_short and quantity.number.rational is not None
        short &= not (self.terse and quantity.number.equals(quantity.printed))
        return [(quantity.form, None), *([(written.simplest(quantity.number), None)] if short else []), result]

    @cached_property
    def row(self) -> str:
        """For an `aligned` block. A form that would repeat the one before it is left out."""
        steps: dict[str, str] = {}
        last: Fraction | None = None
        for expression, value in self._forms:
            equal = value is None or (self.quantity.number.equals(value) if last is None else value == last)
            steps.setdefault(latex(expression), "=" if equal else r"\approx")
            last = value
        return f"{self.name} &" + " ".join(f"{sign} {tex}" for tex, sign in steps.items())

    @property
    def put_in(self) -> str:
        """The formula with its numbers put in, still to be worked out. If they are too long, its name."""
        return latex(self._put_in(self._digits)[0]) if self.legible else self.name

    @property
    def _is_short(self) -> bool:
        """Whether the exact form is worth a place beside the decimal. In a regression it never is."""
        if self.quantity.settings.regression or not self.legible or not _readable(self.quantity.number, 1000):
            return False
        return width(latex(written.simplest(self.quantity.number))) <= _SHORT

    @property
    def value(self) -> str:
        """For running text: the decimal, after the exact form if that is short."""
        number = self.quantity.number
        exact, ending = latex(written.simplest(number)) if self._is_short else "", decimals.ending(number, self._digits)
        if exact and ending != f"= {exact}" and number.rounded(self._digits) == self.quantity.printed:
            return f"{exact} {ending}"
        return latex(self._figure(self._digits)[0])

    @property
    def exact_row(self) -> str | None:
        """The exact form, for a value that its decimal does not give."""
        number, places = self.quantity.number, self._digits + 2
        if not self.name or number.equals(self.quantity.printed) or not _readable(number, decimals.LONGEST_FRACTION**2):
            return None
        if self.quantity.settings.regression and number.rational and "/" not in decimal_text(number.rational):
            return f"{self.name} &{decimals.ending(number, max(places, decimals.places_of(number.rational)))}"
        return f"{self.name} &= {latex(written.simplest(number))} {decimals.ending(number, places)}"


def _term_count(form: written.Form) -> int:
    return len(form.terms) if isinstance(form, written.Sum) else 1


def _readable(number: Real, largest: int) -> bool:
    if isinstance(number, Quotient) and number.rational is None:
        return all(_readable(part, largest) and len(part.terms) <= 5 for part in (number.top, number.bottom))
    parts = [(number.rational, 1)] if number.rational is not None else []
    if isinstance(number, LogSum):
        parts = [*number.terms, (number.rational_part, 1)]
    return len(parts) <= _MOST_TERMS and all(max(c.denominator, n) < largest for c, n in parts)
