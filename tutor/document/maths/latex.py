"""The one printer of formulas. It keeps the order and the form that each was built with."""

import re
from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import fixed
from tutor.document.maths.breaks import fitted

_NUMBER = re.compile(r"(?:\\left)?\(?-?(?:\d|\\frac)")
"""The start of a factor that needs a sign before it, or 2 × 1.5² would read as 21.5²."""


def latex(form: w.Form) -> str:
    match form:
        case w.Sum(terms):
            first, *rest = map(latex, terms)
            return " ".join([first, *(f"- {term[1:]}" if term.startswith("-") else f"+ {term}" for term in rest)])
        case w.Product(factors):
            return f"-{_product(*factors[1:])}" if factors[0] == -1 else _product(*factors)
        case w.Share(part, whole):
            return rf"\frac{{{latex(part)}}}{{{latex(whole)}}}"
        case w.Weight(number):
            return str(number)
        case w.FixedDecimal(number, places):
            return fixed(number, places)
        case w.Log(argument, base):
            return f"{w.log_command(base)} {latex(argument)}"
        case w.Square(base) if isinstance(base, w.Share) or _is_fraction(base):
            return rf"\left({latex(base)}\right)^2"
        case w.Square(base):
            return f"({latex(base)})^2" if isinstance(base, w.Weight) else f"{_factor(base)}^2"
        case w.Power(base, exponent):
            return rf"\sqrt{{{latex(base)}}}" if exponent == w.HALF else f"{latex(base)}^{{{latex(exponent)}}}"
        case Fraction() if _is_fraction(form):
            return "-" * (form < 0) + latex(w.Share(abs(form.numerator), form.denominator))
    return str(form)


def _is_fraction(form: w.Form) -> bool:
    return isinstance(form, Fraction) and form.denominator > 1


def _product(first: w.Form, *rest: w.Form) -> str:
    text = _factor(first)
    for factor in rest:
        printed = _factor(factor)
        text += (r" \times " if _NUMBER.match(printed) else "" if isinstance(factor, w.Log) else " ") + printed
    return text


def _factor(form: w.Form) -> str:
    text = latex(form)
    if isinstance(form, w.Sum):
        return rf"\bigl({text}\bigr)"
    return f"({text})" if text.startswith("-") else text


def inline(tex: str) -> Markup:
    return Markup(f"${tex}$")


def aligned(rows: list[str]) -> str:
    """Rows that line up at their `&`, and fit a page."""
    if len(lines := fitted(rows)) == 1:
        return lines[0].replace("&", "")
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"


def display(formula: str | list[str]) -> Markup:
    return Markup(f"\n$$\n{aligned(formula) if isinstance(formula, list) else formula}\n$$\n")
