"""Evaluating the formulas of a page, from their LaTeX alone."""

import re
from decimal import Decimal, localcontext
from fractions import Fraction

from tests.oracle import half_up, log

FORMULA = re.compile(r"\$\$\n((?s:.*?))\n\$\$|\$([^$\n]+)\$")
TOKEN = re.compile(r"@\d+@|\d+(?:\.\d+)?|\\log_(?:2|\{10\})|\\[a-z]+|\\%|\S")
NUMERIC = re.compile(r"(?:[-+/^(){}\d.\s]|@\d+@|\\(?:frac|sqrt|times|log_|ln|%))+")
BASES = {r"\log_2": "2", r"\log_{10}": "10", r"\ln": "e"}
CLOSE = Fraction(1, 10**70)


def raised(base, exponent):
    if exponent.denominator == 1:
        return base**exponent
    with localcontext(prec=90):
        base, exponent = (Decimal(x.numerator) / x.denominator for x in (base, exponent))
        return Fraction(base**exponent)


def evaluate(tex, names=None):
    """None if it holds a symbol that has no value, as a definition does."""
    known = sorted(names or {}, key=len, reverse=True)
    for number, name in enumerate(known):
        tex = tex.replace(name, f"@{number}@")
    tex = re.sub(r"\\(?:left|right|bigl|bigr)", "", tex)
    if not NUMERIC.fullmatch(tex):
        return None
    tokens = [*TOKEN.findall(tex), "end"]

    def take(*wanted):
        return tokens.pop(0) if tokens[0] in wanted else None

    def total():
        take("+")
        value = -product() if take("-") else product()
        while sign := take("+", "-"):
            value += product() * (1 if sign == "+" else -1)
        return value

    def product():
        value = power()
        while tokens[0] not in ("+", "-", ")", "}", "end"):
            if take("/"):
                value /= power()
            else:
                assert take(r"\times") or not re.match(r"\d|\\frac", tokens[0]), f"No sign between numbers: {tex}"
                value *= power()
        return value

    def power():
        value = atom()
        return raised(value, atom()) if take("^") else value

    def atom():
        token = tokens.pop(0)
        if token in "({":
            value = total()
            assert take(")" if token == "(" else "}"), tex
            return value
        if token == r"\frac":
            return atom() / atom()
        if token == r"\sqrt":
            return raised(atom(), Fraction(1, 2))
        if token in BASES:
            return log(atom(), BASES[token])
        if token == r"\%":
            return Fraction(1, 100)
        return names[known[int(token.strip("@"))]] if token[0] == "@" else Fraction(token)

    value = total()
    assert tokens == ["end"], tex
    return value


def forms(chain):
    """Pairs of a sign and a form. The first has no sign, and a sign inside brackets is part of a name."""
    found, depth = [["", ""]], 0
    for token in re.findall(r"\\[a-z]+|\\.|.", chain, re.DOTALL):
        depth += (token in "({") - (token in ")}")
        if depth == 0 and token in ("=", r"\approx"):
            found.append([token, ""])
        else:
            found[-1][1] += token
    return [(sign, " ".join(form.split())) for sign, form in found]


def places(figure):
    match = re.fullmatch(r"-?\d+(?:\.(\d+))?(\\%)?", figure)
    return match and len(match[1] or "") + 2 * bool(match[2])


def _slack(chain, form, symbolic):
    """None where the figures are the printed ones. Otherwise what their rounding allows, which a division magnifies."""
    *_, (_, result) = forms(chain)
    digits = places(result) or min(map(len, re.findall(r"\.(\d+)", form)), default=0)
    if symbolic and all(len(decimals) <= digits for decimals in re.findall(r"\.(\d+)", form)):
        return CLOSE
    divisor = re.fullmatch(r"\\frac\{[-\d.]+\}\{([\d.]+)\}", form)
    return Fraction(3, 10**digits) / (min(Fraction(divisor[1]), 1) if divisor else 1)


def check(chain, names, restated=False):
    """One run of `=` and `≈`. Returns how many it checked, and gives a leading name its printed value.

    `=` is equality. `≈` before a decimal rounds what stands before it. Where a formula's names give way to figures,
    these are the figures that the names were given, or the same to more places.
    """
    (_, first), *rest = forms(chain)
    last, symbolic, checked = evaluate(first), False, 0
    for sign, form in rest:
        value = evaluate(form)
        if value is None:
            last, symbolic = evaluate(form, names), True
            continue
        if last is not None:
            checked += 1
            if symbolic or (sign != "=" and places(form) is None):
                assert abs(value - last) <= _slack(chain, form, symbolic), chain
            elif sign == "=":
                assert abs(value - last) < CLOSE, chain
            else:
                assert value == half_up(last, places(form)) and abs(value - last) > CLOSE, chain
        last, symbolic = value, False
    if rest and last is not None and evaluate(first) is None and not restated:
        names[first] = last
    return checked


def chains(formula):
    rows = re.sub(r"\\(begin|end)\{aligned\}|&\\quad", "", formula).strip()
    return [re.sub(r"\\\\|&", "", chain) for chain in re.split(r"\n(?! )", rows)]


def read_back(markdown, names=None):
    """Checks every formula of a page, and returns how many relations that took."""
    names = {} if names is None else names
    checked = 0
    for match in FORMULA.finditer(markdown):
        restated = markdown[: match.start()].rstrip().endswith(("Exactly:", "精确值为"))
        checked += sum(check(chain, names, restated) for chain in chains(match[1] or match[2]))
    return checked
