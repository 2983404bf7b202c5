"""A range of numbers, with exact ends."""

from __future__ import annotations

from fractions import Fraction
from math import lcm


class Range:
    """From `least` / `scale` to `most` / `scale`. Whole numbers are many times quicker than fractions."""

    __slots__ = ("least", "most", "scale")

    def __init__(self, least: int, most: int, scale: int) -> None:
        self.least, self.most, self.scale = least, most, scale

    @staticmethod
    def at(number: Fraction | int) -> Range:
        top, bottom = number.as_integer_ratio()
        return Range(top, top, bottom)

    @staticmethod
    def between(low: Fraction | int, high: Fraction | int) -> Range:
        (a, b), (c, d) = low.as_integer_ratio(), high.as_integer_ratio()
        scale = lcm(b, d)
        return Range(a * (scale // b), c * (scale // d), scale)

    @property
    def low(self) -> Fraction:
        return Fraction(self.least, self.scale)

    @property
    def high(self) -> Fraction:
        return Fraction(self.most, self.scale)

    def __repr__(self) -> str:
        return f"<Range {self.low} to {self.high}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and (self.low, self.high) == (other.low, other.high)

    def __hash__(self) -> int:
        return hash((self.low, self.high))

    def _beside(self, other: Range) -> tuple[int, int, int, int, int]:
        """Our ends and then the other's, and the scale that they now share."""
        scale = lcm(self.scale, other.scale)
        ours, theirs = scale // self.scale, scale // other.scale
        return self.least * ours, self.most * ours, other.least * theirs, other.most * theirs, scale

    def __add__(self, other: Range) -> Range:
        a, b, c, d, scale = self._beside(other)
        return Range(a + c, b + d, scale)

    def __sub__(self, other: Range) -> Range:
        a, b, c, d, scale = self._beside(other)
        return Range(a - d, b - c, scale)

    def __or__(self, other: Range) -> Range:
        a, b, c, d, scale = self._beside(other)
        return Range(min(a, c), max(b, d), scale)

    def __and__(self, other: Range) -> Range:
        a, b, c, d, scale = self._beside(other)
        return Range(max(a, c), min(b, d), scale)

    def __mul__(self, other: Range) -> Range:
        corners = self.least * other.least, self.least * other.most, self.most * other.least, self.most * other.most
        return Range(min(corners), max(corners), self.scale * other.scale)

    def __truediv__(self, other: Range) -> Range:
        """`other` does not contain 0."""
        return self * Range(other.scale * other.least, other.scale * other.most, other.least * other.most)

    def __contains__(self, number: Fraction | int) -> bool:
        top, bottom = number.as_integer_ratio()
        return self.least * bottom <= top * self.scale <= self.most * bottom

    def widened(self, margin: Fraction) -> Range:
        top, bottom = margin.as_integer_ratio()
        return self + Range(-top, top, bottom)

    def out_to(self, digits: int) -> Range:
        """Widened to whole units of the last place."""
        units = 10**digits
        return Range(self.least * units // self.scale, -(-self.most * units // self.scale), units)

    def noted(self, digits: int) -> Range:
        """After being written down: as it is, truncated, or rounded (perhaps from one more place)."""
        scale = lcm(self.scale, 10 ** (digits + 1))
        finer, tenth = scale // self.scale, scale // 10 ** (digits + 1)
        return Range(-_highest(-self.least * finer, tenth), _highest(self.most * finer, tenth), scale)


def _highest(number: int, tenth: int) -> int:
    """The most that it can be written down as, where `tenth` is a tenth of the last place."""
    if number <= 0:
        return -(-number // (10 * tenth)) * 10 * tenth  # truncation is towards 0
    tenths = (2 * number + tenth) // (2 * tenth)
    return max(number, tenths * tenth, (tenths + 5) // 10 * 10 * tenth)
