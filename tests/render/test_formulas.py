"""Every printed line is true: the formulas are read back out of the Markdown and evaluated."""

import re
import sys
from fractions import Fraction
from random import Random

import pytest

import tutor
from tests.calculator.tables import CRITERIA, SPLITS, random_case, read
from tests.exams.folder import name_of
from tests.oracle import Oracle, half_up
from tests.render.tex import FORMULA, chains, evaluate, forms, read_back
from tests.support import DATA
from tutor.examples import EXAMPLES

BOOKS = ["article", "zhou", "li", "mitchell", "han", "tan", "aima", "witten"]


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("options", [{}, {"detail": "full", "exact": True}], ids=["hand-out", "full"])
def test_the_examples(name, options):
    markdown = tutor.solve(name).to_markdown(lang="en", **options)
    assert read_back(markdown) >= max(0.6 * markdown.count("\\approx"), 1)


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("method", ["id3", "c45", "cart"])
def test_each_books_notation(book, method):
    for table, lang in ("weather-numeric", "en"), ("watermelon-missing", "zh"):
        assert (
            read_back(tutor.solve(table, book=book, method=method, max_depth=2, ideas=True).to_markdown(lang=lang)) > 8
        )


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("missing", [0, 0.2])
def test_random_tables(criterion, missing):
    checked = 0
    for seed, splits in enumerate(SPLITS * 2):
        rows, others, options = random_case(seed, criterion, splits, missing, most_rows=9)
        options |= {"max_depth": 2, "predict": others, "digits": options["digits"] or 1}
        if criterion != "squared-error" and seed > 5:
            options |= {"prune": ("pre", "post")[seed % 2], "validation": others}
        solution = tutor.solve(rows, id="none", target="y", book=BOOKS[seed], method="id3", **options)
        checked += read_back(solution.to_markdown(detail="full", exact=seed % 2))
    assert checked > 200


RULES = ["pessimistic", "error-based", "mdl", "chi-square", "loss", "cost-complexity"]
FURTHER = [{}, {"boost": 2}, *({"prune": rule} for rule in RULES)]
FURTHER += [{"criterion": "squared-error"} | more for more in ({}, {"boost": 2}, {"prune": "cost-complexity"})]


@pytest.mark.parametrize("options", FURTHER, ids=str)
@pytest.mark.parametrize("counts", [None, ["2", "3", "5", "10"], ["0.5", "1.25", "2"]], ids=["rows", "whole", "parts"])
def test_counted_boosted_and_pruned_solutions(options, counts):
    draw = Random(str(options))
    targets = ["1", "2.5", "3", "7", "-4"] if "criterion" in options else ["p", "q"]
    rows = [{"x": x, "n": draw.choice(counts or "1"), "y": targets[x * x // 3 % len(targets)]} for x in range(1, 9)]
    options = {"method": "cart", "target": "y", "id": "none"} | options | {"weight" if counts else "ignore": "n"}
    if options.get("prune") == "loss":
        options["alpha"] = 1
    assert read_back(tutor.solve(rows, **options).to_markdown(detail="full")) > 10


@pytest.mark.full
def test_weights_too_long_to_print_give_way_to_decimals():
    """Each missing value multiplies the denominators below it. Python refuses to print very long integers."""
    draw, cells = Random(1), [*map(str, range(20)), *"?" * 9]
    rows = [{name: draw.choice(cells) for name in "abcdef"} | {"t": draw.choice("PQ")} for _ in range(90)]
    solution, limit = tutor.solve(rows, method="id3", id="none"), sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)  # the lowest that it takes, which spares the test a large table
    try:
        markdown = solution.to_markdown(detail="brief")
    finally:
        sys.set_int_max_str_digits(limit)
    assert read_back(markdown) and not re.search(r"\d{25}", markdown)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (r"\approx 0.881", r"\approx 0.882"),
        (r"\times 0 = 0.600", r"\times 0 = 0.601"),
        (r"\times 0 = 0.600", " 0 = 0.600"),
        ("H(D) - H", "H(D) + H"),
        ("0.881 - 0.600 = 0.281", "0.882 - 0.600 = 0.282"),
    ],
)
def test_the_reader_catches_a_false_line(true, false):
    markdown = tutor.solve("loan").to_markdown(lang="en")
    with pytest.raises(AssertionError):
        read_back(markdown.replace(true, false))


def tennis(**options):
    return tutor.solve(DATA / "textbooks" / "playtennis" / "data.csv", method="id3", **options).to_markdown()


def test_operands_get_another_place_only_where_three_would_not_give_the_result():
    # 0.94029 − 0.69354 = 0.24675, but 0.940 − 0.694 = 0.246.
    assert r"\approx 0.9403 - 0.6935 \approx 0.247" in tennis()
    assert r"\frac{5}{14} \times 0.971 + \frac{4}{14} \times 0 + \frac{5}{14} \times 0.971 \approx 0.694" in tennis()
    assert r"\approx 0.940 - 0.694 = 0.246" in tennis(rounding="totals")


@pytest.mark.parametrize(
    "name", [name for name in EXAMPLES if "boost" not in EXAMPLES[name].options]
)  # its model is a formula
def test_every_chain_of_a_hand_out_ends_in_a_decimal(name):
    markdown = tutor.solve(name, ideas=False).to_markdown(lang="en")
    ends = [forms(chain)[-1][1] for block, _ in FORMULA.findall(markdown) if block for chain in chains(block)]
    ends = [end for end in ends if "{cases}" not in end]
    assert ends and all(re.fullmatch(r"-?\d+(\.\d{3})?", end) for end in ends) and "†" not in markdown


def test_exact_forms_are_printed_only_when_asked_for():
    gain = r"\frac{9}{7} + \log_2 7 - \frac{6}{7}\log_2 3 - \frac{15}{14}\log_2 5"
    assert gain not in tennis() and gain in tennis(exact=True)
    assert "690809" not in tutor.solve("regression-stump", exact=True).to_markdown(detail="full")


def test_the_articles_last_gain():
    def row(**options):
        markdown = tutor.solve("loan", **options).to_markdown(lang="en")
        return next(line for line in markdown.splitlines() if line.startswith("| 收入(万) ≤ 8.5"))

    assert row().endswith("| 0.880 | 0.002 |") and row(book="article").endswith("| 0.880 | 0.001 |")
    assert "| 2\xa0否, 5\xa0否, 9\xa0是 | 0.918 |" in row()


@pytest.mark.parametrize("table", ["watermelon-3", "watermelon-missing", "weather-numeric"])
@pytest.mark.parametrize("rounding", ["exact", "stepwise"])
def test_the_lists_and_the_worked_lines_are_the_oracles(table, rounding):
    path = DATA / "textbooks" / table / "data.csv"
    rows = [{name: cell.strip("?") for name, cell in row.items()} for row in read(path)]
    oracle = Oracle(rows, "id3", ignore=["编号"], rounding=rounding)
    nodes = [node for node in oracle.grow().walk() if node.candidates]
    markdown = tutor.solve(path, method="id3", rounding=rounding).to_markdown(lang="en")
    sections = markdown.split("\n## ")[2:-1]
    for node, section in zip(nodes, sections, strict=True):
        tests, listed = {name_of(test): test for test in node.candidates}, []
        table = re.search(r"^\|.*\| Branch \|.*\n.*\n((?:\|.*\n)+)", section, re.M)[1].replace("**", "")
        for group in re.split(r"\n(?=\| \S)", table.strip()):
            lines = [[cell.strip() for cell in line.split("|")[1:-1]] for line in group.splitlines()]
            name, gain, *_, remainder = lines[0][:-4]
            listed.append(test := tests[name])
            assert (Fraction(remainder), Fraction(gain)) == oracle.printed(test)
            impurities = [half_up(each, 3) for each, part in zip(test.impurities, test.parts, strict=True) if part]
            assert [Fraction(line[-1]) for line in lines] == impurities
        assert node.chosen in listed and {test.column for test in listed} == {t.column for t in node.candidates}
        cuts = [
            Fraction(cell)
            for row in re.findall(r"^\| Information gain \|(.*)", section, re.M)
            for cell in re.findall(r"[\d.]+", row)
        ]
        several = [t for t in node.candidates if sum(other.column == t.column for other in node.candidates) > 1]
        assert cuts == [oracle.printed(test)[1] for test in several]
    gains = [
        forms(c)[-1][1] for b, _ in FORMULA.findall(sections[0]) for c in chains(b) if c.startswith(r"\mathrm{Gain}(D")
    ]
    assert [evaluate(gain) for gain in gains] == [oracle.printed(nodes[0].chosen)[1]]
