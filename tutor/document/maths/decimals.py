"""Numbers as they are printed. `=` is for equality and `≈` for rounding, always."""

from fractions import Fraction
from itertools import count
from math import lcm

from tutor.calculator.numbers.exact import LogSum, Real, fixed
from tutor.dataset import Column, Count, Value, decimal_text

LONGEST_FRACTION = 10**8
LONGEST_WEIGHT = 2000
"""Missing values make weights of any length. A formula is not written out with a denominator beyond this."""
_SHORT_FRACTION = 20


def rounded(number: Real | Fraction, digits: int) -> tuple[bool, str]:
    """Whether the decimal is the exact value, and the decimal. Whole numbers have no point."""
    real = LogSum.of(number) if isinstance(number, Fraction) else number
    figure = real.rounded(digits)
    exact = real.equals(figure)
    return exact, fixed(figure, 0 if exact and figure.denominator == 1 else digits)


def ending(number: Real | Fraction, digits: int) -> str:
    """How a formula ends: `= 0.600` or `\\approx 0.881`."""
    exact, text = rounded(number, digits)
    return f"= {text}" if exact else rf"\approx {text}"


def equation(name: str, value: Real | Fraction | str, digits: int) -> str:
    """As bare text: `H ≈ 0.881`, `play = yes`."""
    exact, text = (True, value) if isinstance(value, str) else rounded(value, digits)
    return f"{name} {'=' if exact else '≈'} {text}"


def about(value: Real | Fraction | str, digits: int) -> str:
    """The value alone, marked when it is rounded."""
    return equation("", value, digits).removeprefix(" ").removeprefix("= ")


def places_of(number: Fraction) -> int:
    """Of a decimal that ends."""
    return len(decimal_text(number).partition(".")[2])


def is_short(number: Count) -> bool:
    """Whether `weight` gives it exactly."""
    return number.denominator <= _SHORT_FRACTION or 10**4 % number.denominator == 0


def weight(total: Count) -> str:
    """A short decimal or fraction as it is. Any other is rounded, to two significant digits at the least."""
    if total.denominator == 1:
        return str(total)
    number = Fraction(total)
    if is_short(number):
        return decimal_text(number)
    return fixed(number, next(places for places in count(3) if abs(number) * 10**places >= 10))


def share(part: Fraction, whole: Fraction) -> str:
    """Not reduced, so that it shows the counts."""
    common = lcm(part.denominator, whole.denominator)
    return f"{part * common}/{whole * common}" if part != whole and common <= _SHORT_FRACTION else weight(part / whole)


def share_ending(part: Fraction, whole: Fraction) -> str:
    """`= 15/17`, or `\\approx 0.748`."""
    text = share(part, whole)
    return f"= {text}" if Fraction(text) == part / whole else rf"\approx {text}"


def amount(number: Fraction) -> str:
    """A sum of cells: a decimal, unless weights have made it a fraction."""
    text = decimal_text(number) if number.denominator < LONGEST_FRACTION**8 else "/"
    return weight(number) if "/" in text else text


def counted(total: Count) -> int | str:
    """For the slot `n`, where the number 1 chooses the singular."""
    return int(total) if total.denominator == 1 else weight(total)


def percentage(part: Count, whole: Count, digits: int) -> str:
    texts = [decimal_text(Fraction(number)) for number in (part, whole)]
    ratio = "/".join(f"({text})" if "/" in text else text for text in texts)
    if whole == 1 and part.denominator > 1:
        ratio = texts[0]
    return rf"{ratio} {ending(Fraction(100 * part, whole), max(digits - 2, 0))}\%"


def cell(value: Value) -> str:
    return "?" if value is None else value if isinstance(value, str) else decimal_text(value)


def cells(column: Column, limit: int | None = None) -> list[str]:
    """A column's first cells. Numbers get the same places, as in a book's table, unless that takes many."""
    values = column.values[:limit]
    texts = [cell(value) for value in values]
    places = max(len(text.partition(".")[2]) for text in texts)
    if not column.numeric or places > 6:
        return texts
    return [fixed(value, places) if isinstance(value, Fraction) else "?" for value in values]
