"""Exact numbers, where a float would not do."""

import random
from decimal import Context
from fractions import Fraction

import pytest

from tutor.calculator.numbers.exact import LogSum, Quotient
from tutor.stored.exact_text import exact_text


def test_a_sum_of_logarithms_equals_only_its_exact_value():
    three = LogSum.of_logs([(1, 24), (-1, 3)], 1, "2")  # log₂ 8
    assert [three.equals(3 + Fraction(step, 10**40)) for step in (-1, 0, 1)] == [False, True, False]
    assert not LogSum.of_logs([(1, 3)], 1, "2").equals(Fraction("1.584962500721156"))


def test_logarithms_of_large_factors_cancel():
    """10007 and 10009 are primes, beyond those that are tried."""
    terms = [(1, 10007 * 10009), (-1, 10007), (-1, 10009), (1, 3)]
    assert LogSum.of_logs(terms, 1, "2").terms == [(1, 3)]


def test_ratios_that_agree_to_forty_places_are_not_tied():
    top, bottom = (LogSum.of_logs([(1, n)], 1, "2") for n in (3, 5))
    assert Quotient(top, bottom).compare(Quotient(top * 2, bottom * 2)) == 0
    assert Quotient(top, bottom).compare(Quotient(top, bottom + LogSum.of(Fraction(1, 10**40)))) == 1


@pytest.mark.parametrize(("base", "power"), [("2", 50), ("10", 15), ("e", 0)])
def test_long_logarithms_cancel_although_they_are_not_factored(base, power):
    """log(3²⁰ · 10007² · base^power) − log 3³⁰ + 10 log 3 − 2 log 10007 = power."""
    whole = 3**20 * 10007**2 * (int(base) ** power if power else 1)
    number = LogSum.of_logs([(1, whole), (-1, 3**30), (10, 3), (-2, 10007)], 1, base)
    assert (number.rational, number.terms, exact_text(number)) == (power, [], str(power))


def test_ratios_of_long_logarithms_tie():
    """log 3³⁰ / log 5²⁰ = 3 log 3 / 2 log 5."""
    long = Quotient(*(LogSum.of_logs([(1, n)], 1, "2") for n in (3**30, 5**20)))
    assert long.compare(Quotient(LogSum.of_logs([(3, 3)], 1, "2"), LogSum.of_logs([(2, 5)], 1, "2"))) == 0
    assert Quotient(long.top, LogSum.of_logs([(1, 3**40)], 1, "2")).rational == Fraction(3, 4)


@pytest.mark.parametrize("bits", [96, 768])
def test_an_interval_holds_the_logarithm_that_decimal_finds(bits):
    draw, exact = random.Random(bits), Context(prec=300)
    for length in (2, 10, 11, 40, 41, 200, 5000, 100_000):
        for n in (2**length - 1, 2**length + 1, draw.getrandbits(length) | 2**length + 1):
            for base, divisor in ("e", 1), ("2", exact.ln(2)), ("10", exact.ln(10)):
                low, high, scale = LogSum.of_logs([(1, n)], 1, base).interval(bits)
                true = Fraction(exact.divide(exact.ln(exact.create_decimal(n)), divisor))
                assert low <= true * scale <= high < low + 200 and scale == 2**bits
