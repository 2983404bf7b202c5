"""The regions of a tree, its step function, and the scores of its predictions."""

import json
import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from sklearn.metrics import precision_recall_fscore_support

import tutor
from tests.support import run, text_of
from tutor.document.pictures.layout import CLASS_COLOURS

MELONS = {"table": "watermelon-3", "ignore": "色泽,根蒂,敲声,纹理,脐部,触感"}


def plot(solution, **options):
    (figure,) = re.findall(r'<figure class="plot".*?</figure>', solution.to_html(lang="en", **options), re.DOTALL)
    svg = ElementTree.fromstring(re.search("<svg.*</svg>", figure)[0])
    return text_of(figure.partition("<svg")[0]), {g.get("class"): list(g) for g in svg.findall("{*}g")}


def box(rect):
    x, y, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def cases(markdown):
    ((sign, rows),) = re.findall(r"f\(x\) (\S+) \\begin\{cases\} (.*) \\end\{cases\}", markdown)
    return sign, [tuple(row.split(", & ")) for row in rows.split(r" \\ ")]


def test_the_regions_of_zhous_figure_4_11():
    solution = tutor.solve(**MELONS)
    caption, groups = plot(solution)
    tests = ["含糖率 ≤ 0.126", "密度 ≤ 0.3815", "含糖率 ≤ 0.2045", "密度 ≤ 0.56"]
    assert "; ".join(f"({n}) {test}" for n, test in enumerate(tests, 1)) in caption
    assert [shape.text for shape in groups["numbers"] if shape.text] == ["1", "2", "3", "4"]
    regions = [(box(shape), shape.get("fill")) for shape in groups["regions"] if shape.get("class") == "region"]
    under = {colour: [] for colour in CLASS_COLOURS[:2]}
    for point in groups["points"]:
        x, y = map(float, re.findall(r"[\d.]+", point.get("d"))[:2]) if point.get("d") else box(point)[:2]
        x, y = (x, y + 5.2) if point.get("d") else (x + 4, y + 4)  # from a triangle's tip, or a dot's corner
        under[point.get("fill")] += [fill for (a, b, c, d), fill in regions if a < x < c and b < y < d]
    good, bad = under.values()
    assert (len(regions), len(good), len(bad), len({*good}), len({*bad}), len({*good, *bad})) == (5, 8, 9, 1, 1, 2)
    assert "| 0.126 &#60; 含糖率 ≤ 0.2045 | 否 | 是 | 否 |" in solution.to_markdown()


def test_a_tree_that_also_tests_a_category_has_no_regions():
    assert 'class="plot"' not in tutor.solve("watermelon-3").to_html()


def test_li_hangs_boosted_model_by_cases():
    """Example 8.2 has 5.63, 5.82, 6.56, 6.83 and 8.95, from figures rounded at each round."""
    solution = tutor.solve("regression-stump", boost=6)
    sign, rows = cases(solution.to_markdown())
    spans = [r"x \le 2.5", r"2.5 < x \le 3.5", r"3.5 < x \le 4.5", r"4.5 < x \le 6.5", "x > 6.5"]
    assert (sign, [span for _, span in rows]) == (r"\approx", spans)
    assert [float(value) for value, _ in rows] == pytest.approx([5.63, 5.82, 6.56, 6.83, 8.95], abs=0.011)
    _, groups = plot(solution)
    levels = [float(re.findall(r"[\d.]+", tread.get("d"))[1]) for tread in groups["curve"][1:]]
    assert len(levels) == 5 and levels == sorted(levels, reverse=True) and len(groups["points"]) == 10


def test_a_given_strict_cut_keeps_its_point_on_the_right(tmp_path):
    (tmp_path / "tree.txt").write_text("x < 2\nx >= 2\n")
    rows = [{"x": x, "y": y} for x, y in ((1, -4), (2, 6), (3, 7))]
    markdown = tutor.solve(rows, id="none", criterion="squared-error", tree=tmp_path / "tree.txt").to_markdown()
    assert cases(markdown) == ("=", [("-4", "x < 2"), ("6", r"2 \le x \le 2.5"), ("7", "x > 2.5")])
    assert "-4.0 --> 7.0" in markdown and "bar [-4.0, " in markdown


@pytest.mark.parametrize("criterion", ["gini", "squared-error"])
def test_a_large_table_is_drawn_in_part_and_says_so(criterion):
    draw = random.Random(1).randrange
    rows = [{"a": 10**9 + draw(999), "b": draw(999), "y": draw(3)} for _ in range(400)]
    caption, groups = plot(tutor.solve(rows, criterion=criterion), detail="answer")
    assert "200 of the 400 rows" in caption and "cut further" in caption and len(groups["points"]) == 200
    assert sum(shape.get("class") == "cut" for shape in groups["regions"]) == 60
    ticks = [shape.text for shape in groups["axes"] if shape.text]
    assert len(set(ticks)) == len(ticks) and not any("e+" in tick for tick in ticks)


def test_text_is_11_px_in_the_328_that_a_phone_leaves():
    svg = re.search(r'class="plot".*?(<svg.*?</svg>)', tutor.solve(**MELONS).to_html(), re.DOTALL)[1]
    width = int(re.search(r'width="(\d+)"', svg)[1])
    assert min(map(float, re.findall(r'font-size="([\d.]+)"', svg))) * 328 / width >= 11


def test_precision_recall_and_f1_are_scikit_learns(tmp_path):
    actual, predicted = "aaabbbbc", "aabbbbaa"
    (tmp_path / "t.csv").write_text("f,y\npa,a\npb,b\npc,c\n")
    (tmp_path / "n.csv").write_text("f,y\n" + "".join(f"p{p},{a}\n" for p, a in zip(predicted, actual, strict=True)))
    assert (
        run("solve", "t.csv", "--id", "none", "--predict", "n.csv", "-f", "json,md", "-o", ".", cwd=tmp_path).code == 0
    )
    record = json.loads((tmp_path / "t.json").read_text())["prediction"]
    theirs = precision_recall_fscore_support([*actual], [*predicted], zero_division=float("nan"))
    for key, values in zip(("precision", "recall", "f1"), theirs, strict=False):
        ours = [float(Fraction(q["exact"])) if q else float("nan") for q in record[key].values()]
        assert ours == pytest.approx(list(values), nan_ok=True)
    markdown = (tmp_path / "t.md").read_text()
    assert "| a | 2/4 = 0.500 | 2/3 ≈ 0.667 | 4/7 ≈ 0.571 |" in markdown and "| c | — | 0/1 = 0 | 0/1 = 0 |" in markdown
