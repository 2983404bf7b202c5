"""The arithmetic of the tables in tests/data/inputs. Gains are at the root, under ID3."""

import json

import pytest

import tutor
from tests.calculator.tables import table
from tests.support import DATA


def solve(name, **options):
    return tutor.solve(DATA / "inputs" / name, **{"method": "id3"} | options)


@pytest.mark.parametrize(
    ("name", "options", "gains"),
    [
        ("exact-tie", {}, [0.191631, 0.191631]),
        ("zero-gain", {}, [0]),
        ("constant-column", {"method": "c45"}, [1]),
        ("xor", {}, [0, 0]),
        ("id-column", {}, [0.459148]),
        ("none-is-a-category", {}, [1]),
        ("coded-categories", {"numeric": "all"}, [0.251629, 0.251629]),
        ("coded-categories", {"categorical": "colour"}, [0.918296]),
        ("stray-spaces", {}, [0]),
        ("mixed-case", {}, [1]),
    ],
)
def test_gains(name, options, gains):
    candidates = solve(f"{name}.csv", **options).root.candidates
    assert [test.gain.value for test in candidates] == pytest.approx(gains, abs=5e-7)
    assert all(test.gain.exact == 0 and test.gain.shown == "0.000" for test in candidates if not any(gains))


def test_an_exact_tie_goes_by_the_rule_and_not_by_noise():
    root = solve("exact-tie.csv").root
    assert (root.chosen.feature, [test.feature for test in root.tied]) == ("A", ["B"])
    assert solve("exact-tie.csv", prefer="B").root.chosen.feature == "B"


def test_xor():
    assert [node.stop for node in solve("xor.csv").root.walk() if not node.children] == ["pure"] * 4
    assert solve("xor.csv", zero_gain="stop").root.stop == "zero-gain"


def test_row_labels_win_as_a_feature_with_a_warning():
    solution = solve("id-column.csv", id="none")
    assert (solution.root.chosen.feature, round(solution.root.chosen.gain.value, 6)) == ("id", 0.918296)
    assert any(notice.startswith("Warning") for notice in solution.notices)


def test_a_decimal_midpoint_is_exact_and_goes_left():
    rows = table((DATA / "inputs" / "decimal-midpoint.csv").read_text())
    column, target = rows[0]
    solution = tutor.solve(rows, predict=[{column: "0.15"}])
    assert json.loads(solution.to_json())["nodes"][0]["candidates"][0]["threshold"] == "0.15"
    assert solution.predictions == (rows[0][target],)


@pytest.mark.parametrize("name", ["loan-gbk.csv", "loan-titled.csv", "loan-table.md"])
def test_every_form_of_the_articles_table_gives_its_record(name):
    assert tutor.solve(DATA / "inputs" / name).to_json() == tutor.solve(DATA / "textbooks/loan/data.csv").to_json()
