"""The one printer of formulas. It keeps the order and the form that the expression was built with."""

import re

from markupsafe import Markup
from sympy import Expr, S
from sympy.printing.latex import LatexPrinter

from tutor.calculator.numbers.written import Log, Share, Weight
from tutor.document.maths.breaks import fitted

_NUMBER = re.compile(r"(?:\\left)?\(?-?(?:\d|\\frac)")
"""The start of a factor that needs a sign before it, or 2 × 1.5² would read as 21.5²."""


class FormulaPrinter(LatexPrinter):  # type: ignore[misc]  # sympy is untyped
    def terms(self, expr: Expr) -> list[str]:
        """A sum's terms, each after the first with its sign."""
        first, *rest = map(self._print, expr.args if expr.is_Add else [expr])
        return [first, *(f"- {term[1:]}" if term.startswith("-") else f"+ {term}" for term in rest)]

    def _print_Add(self, expr: Expr) -> str:
        return " ".join(self.terms(expr))

    def _print_Mul(self, expr: Expr) -> str:
        negative = expr.args[0] is S.NegativeOne
        first, *rest = expr.args[negative:]
        text = self._factor(first)
        for factor in rest:
            printed = self._factor(factor)
            text += (r" \times " if _NUMBER.match(printed) else "" if isinstance(factor, Log) else " ") + printed
        return "-" * negative + text

    def _print_Pow(self, expr: Expr) -> str:
        if isinstance(expr.base, Share) or (expr.base.is_Rational and not expr.base.is_Integer):
            return rf"\left({self._print(expr.base)}\right)^{expr.exp}"
        base = f"({self._print(expr.base)})" if isinstance(expr.base, Weight) else self._factor(expr.base)
        return f"{base}^{expr.exp}"

    def _print_Rational(self, expr: Expr) -> str:
        return str(expr.p) if expr.q == 1 else "-" * (expr.p < 0) + rf"\frac{{{abs(expr.p)}}}{{{expr.q}}}"

    def _print_Symbol(self, expr: Expr, style: str = "plain") -> str:
        return str(expr.name)

    def _factor(self, expr: Expr) -> str:
        text: str = self._print(expr)
        if expr.is_Add:
            return rf"\bigl({text}\bigr)"
        return f"({text})" if text.startswith("-") else text


terms = FormulaPrinter().terms


def latex(expr: Expr) -> str:
    return " ".join(terms(expr))


def inline(tex: str) -> Markup:
    return Markup(f"${tex}$")


def aligned(rows: list[str]) -> str:
    """Rows that line up at their `&`, and fit a page."""
    if len(lines := fitted(rows)) == 1:
        return lines[0].replace("&", "")
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"


def display(formula: str | list[str]) -> Markup:
    return Markup(f"\n$$\n{aligned(formula) if isinstance(formula, list) else formula}\n$$\n")
