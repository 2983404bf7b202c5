"""An exact number as a record writes it."""

from functools import lru_cache, partial
from math import gcd

from tutor.calculator.numbers.exact import LONG, LogSum, Quotient, Real

_PYTHON_DIGITS_BITS = 14_000
"""Python refuses to parse a decimal literal of more than 4,300 digits, but takes any hexadecimal one."""


@lru_cache(maxsize=16)  # a ratio repeats its two parts
def exact_text(number: Real) -> str:
    """What `sympy.sympify` reads as this number. Building the expression to print it takes 50 times longer."""
    # To simplify long logarithms would take longer than all the rest, and change no value. But 0 and 1 are common.
    as_it_is = number.is_long and not float(number).is_integer()
    if not as_it_is and (rational := number.rational) is not None:
        return _fraction(*rational.as_integer_ratio())
    if isinstance(number, Quotient):
        return f"({exact_text(number.top)})/({exact_text(number.bottom)})"
    assert isinstance(number, LogSum)
    return _logs_text(number)


def _logs_text(number: LogSum) -> str:
    is_long = number.denominator >= LONG  # then it is written once, and not reduced in each term
    terms, bottom = sorted(number.logs.items()), 1 if is_long else number.denominator
    coefficient = partial(_fraction, bottom=bottom) if bottom > 1 else _integer
    added = " + ".join([f"{coefficient(c)}*log({_integer(n)})" for n, c in terms if c > 0])
    taken = " - ".join([f"{coefficient(-c)}*log({_integer(n)})" for n, c in terms if c < 0])
    logs = f"{added} - {taken}" if added and taken else added or f"-{taken}"
    logs = logs if number.base == "e" else f"({logs})/log({number.base})"
    text = f"{_fraction(number.constant, bottom)} + {logs}" if number.constant else logs
    return f"({text})/{_integer(number.denominator)}" if is_long else text


@lru_cache(maxsize=1024)  # the same long numbers recur throughout a node
def _integer(n: int) -> str:
    return hex(n) if n.bit_length() > _PYTHON_DIGITS_BITS else str(n)


@lru_cache(maxsize=1024)
def _fraction(top: int, bottom: int) -> str:
    common = gcd(top, bottom)
    return f"{_integer(top // common)}/{_integer(bottom // common)}" if bottom > common else _integer(top // common)
