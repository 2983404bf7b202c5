"""Written formulas as sympy expressions, which stay as they are until `doit` is called."""

from fractions import Fraction
from typing import Any

from sympy import Add, E, Expr, Integer, Mul, Pow, Rational, S, Symbol, log

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import fixed


def expression(form: w.Form) -> Expr:
    match form:
        case w.Sum(terms):
            return Add(*map(expression, terms), evaluate=False)
        case w.Product(factors):
            return Mul(*map(expression, factors), evaluate=False)
        case w.Share(part, whole):
            return Share(expression(part), expression(whole))
        case w.Weight(number):
            return Weight(expression(number))
        case w.FixedDecimal(number, places):
            return FixedDecimal(expression(number), Integer(places))
        case w.Log(argument, base):
            return Log(expression(argument), E if base == "e" else Integer(base))
        case w.Square(base):
            return Pow(expression(base), 2, evaluate=False)
        case w.Power(base, exponent):
            return Power(expression(base), expression(exponent))
    return Symbol(form) if isinstance(form, str) else Rational(form.numerator, form.denominator)


class _Unevaluated(Expr):  # type: ignore[misc]  # sympy is untyped
    is_commutative = True

    def _eval_evalf(self, precision: int) -> Expr:
        return self.doit()._eval_evalf(precision)


class Share(_Unevaluated):
    def doit(self, **hints: Any) -> Expr:
        part, whole = self.args
        return part.doit(**hints) / whole.doit(**hints)

    def _sympystr(self, printer: Any) -> str:
        return "/".join(str(x) if x.is_Integer else f"({printer._print(x)})" for x in self.args)

    def _latex(self, printer: Any) -> str:
        part, whole = map(printer._print, self.args)
        return rf"\frac{{{part}}}{{{whole}}}"


class Weight(_Unevaluated):
    def doit(self, **hints: Any) -> Expr:
        return self.args[0]

    def _sympystr(self, printer: Any) -> str:
        return str(self.args[0])

    _latex = _sympystr


class Log(_Unevaluated):
    def doit(self, **hints: Any) -> Expr:
        argument, base = self.args
        return log(argument.doit(**hints)) / log(base)

    def _sympystr(self, printer: Any) -> str:
        return "log({}, {})".format(*map(printer._print, self.args))

    def _latex(self, printer: Any) -> str:
        argument, base = self.args
        return f"{w.log_command(str(base))} {printer._print(argument)}"


class Power(_Unevaluated):
    def doit(self, **hints: Any) -> Expr:
        """The hint `places` asks for a decimal, which spares the factoring of an exact root."""
        base, exponent = (part.doit(**hints) for part in self.args)
        return (base.evalf(hints["places"]) if "places" in hints else base) ** exponent

    def _latex(self, printer: Any) -> str:
        base, exponent = map(printer._print, self.args)
        return rf"\sqrt{{{base}}}" if self.args[1] is S.Half else f"{base}^{{{exponent}}}"


class FixedDecimal(_Unevaluated):
    def doit(self, **hints: Any) -> Expr:
        return self.args[0]

    def _sympystr(self, printer: Any) -> str:
        value, places = self.args
        return fixed(Fraction(value.p, value.q), int(places))

    _latex = _sympystr
