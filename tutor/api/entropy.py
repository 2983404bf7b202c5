"""From what `tree-tutor entropy` is given to the counts that it works on."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import Any

from tutor import books
from tutor.calculator.information import Counted, Division, Joint
from tutor.calculator.settings import Settings, resolve
from tutor.dataset import decimal_text
from tutor.document import templates as template_files
from tutor.messages import Message, TutorError, refusal
from tutor.options import checked
from tutor.pages.entropy import EntropyPages
from tutor.table import Grid
from tutor.table.counts import are_decimal, read_weights
from tutor.table.grid import column_letters
from tutor.table.joint import read_joint

_COMMA = r"\s*[,，]\s*|\s+"
_OWN_SETTINGS = ("log_base", "digits", "rounding")


def entropy_pages(
    values: Sequence[str],
    inputs: Mapping[str, Any],
    options: Mapping[str, Any],
    notify: Callable[[Iterable[str]], None],
) -> EntropyPages:
    """`inputs` has counts, probabilities, split, joint and criterion, as they were typed."""
    given = checked(options)
    counted, style = read_counted(values, inputs, given | {"criterion": inputs["criterion"]}, notify)
    library = template_files.load(given.get("templates"))
    return EntropyPages(counted, bool(values), library, style, given.get("lang", "auto"), given.get("title"))


def read_counted(
    values: Sequence[str], inputs: Mapping[str, Any], given: Mapping[str, Any], notify: Callable[[Iterable[str]], None]
) -> tuple[Counted, books.Style]:
    book = books.load(given["book"], given.get("templates")) if "book" in given else books.default()
    chosen = {name: value for name, value in {**checked(book.settings), **given}.items() if name in _OWN_SETTINGS}
    criterion = given.get("criterion", "gain")
    settings = resolve(chosen | {"criterion": "gain" if criterion == "entropy" else criterion})
    kinds = [name for name in ("counts", "probabilities", "split", "joint") if inputs.get(name) not in (None, ())]
    if len(kinds) + bool(values) != 1:
        raise refusal("entropy.either")
    if (settings.by_ratio and kinds != ["split"]) or (kinds == ["joint"] and settings.measure != "entropy"):
        raise refusal("entropy.criterion", criterion=settings.criterion)

    counted: Counted
    if values:
        if len(values) == 1 and re.search("[,，]", values[0]):
            raise refusal("entropy.single", value=repr(values[0]))
        tally = Counter(values)
        counted = Division(settings, "", ("",), tuple(tally), (tuple(tally.values()),))
    elif kinds == ["counts"]:
        counted = _division(settings, "", [_counts(inputs["counts"])], True)
    elif kinds == ["probabilities"]:
        texts = re.split(_COMMA, inputs["probabilities"].strip())
        shares = _numbers(texts, Message("entropy.probabilities", typed=repr(inputs["probabilities"])))
        _check_sum(shares, "--probabilities")
        counted = _division(settings, "", [shares], are_decimal(texts))
    elif kinds == ["split"]:
        counted = _splits(inputs["split"], settings)
    else:
        table = read_joint(inputs["joint"], given.get("sheet"), given.get("encoding"), given.get("decimal"))
        notify(table.notices)
        cells = [weight for line in table.weights for weight in line]
        if not any(cells) or any(weight.denominator > 1 for weight in cells):
            _check_sum(cells, inputs["joint"])
        rows = _division(settings, table.names[0], table.weights, table.decimal)
        counted = Joint(replace(rows, branches=table.rows, classes=table.columns), table.names[1])
    return counted, books.Style(book, None, given.get("exact", False))


def _counts(typed: str) -> list[Fraction]:
    parts = re.split(_COMMA, typed.strip())
    if not all(part.isdecimal() and len(part) < 100 for part in parts) or not any(map(int, parts)):
        raise refusal("entropy.counts", typed=repr(typed))
    return [Fraction(int(part)) for part in parts]


def _numbers(texts: Sequence[str], problem: Message) -> list[Fraction]:
    """Written as the weights of a table are."""
    grid = Grid("", ("",), tuple((text,) for text in texts), tuple(range(len(texts))))
    try:
        return read_weights(grid.column(""), "point")
    except TutorError:
        raise TutorError(problem) from None


def _check_sum(probabilities: Sequence[Fraction], where: str) -> None:
    if (total := sum(probabilities, Fraction())) != 1:
        raise refusal("entropy.sum", place=where, total=decimal_text(total))


def _division(settings: Settings, name: str, lines: Sequence[Sequence[Fraction]], decimal: bool) -> Division:
    scale = lcm(*(weight.denominator for line in lines for weight in line))
    if scale > 1:
        settings = replace(settings, weights="decimal" if decimal else "fraction")
    branches = tuple(str(number) for number in range(1, len(lines) + 1))
    classes = tuple(f"C{number}" for number in range(1, len(lines[0]) + 1))
    counts = tuple(tuple(int(weight * scale) for weight in line) for line in lines)
    return Division(settings, name, branches, classes, counts, scale)


def _splits(typed: Sequence[str], settings: Settings) -> tuple[Division, ...]:
    """Each is like 3:1,1:3, and may start with its name and =."""
    splits, totals = [], []
    for number, text in enumerate(typed):
        name, _, rest = text.rpartition("=")
        problem = Message("entropy.split", typed=repr(text))
        texts = [branch.split(":") for branch in re.split(_COMMA, re.sub(r"\s*[:：]\s*", ":", rest.strip()))]
        lines = [_numbers(branch, problem) for branch in texts]
        if len({len(line) for line in lines}) > 1 or len(lines[0]) < 2 or sum(map(any, lines)) < 2:
            raise TutorError(problem)
        totals.append([sum(counts, Fraction()) for counts in zip(*lines, strict=True)])
        if totals[-1] != totals[0]:
            first, other = (":".join(map(decimal_text, counts)) for counts in (totals[0], totals[-1]))
            raise refusal("entropy.totals", typed=repr(text), first=first, other=other)
        decimal = are_decimal([cell for branch in texts for cell in branch])
        splits.append(_division(settings, name.strip() or column_letters(number), lines, decimal))
    return tuple(splits)
