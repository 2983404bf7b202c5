"""What docs/python.md promises."""

import inspect
import json
from dataclasses import fields
from fractions import Fraction

import pandas as pd
import pytest
import sympy

import tutor
from tests.support import DATA, run
from tutor.calculator.settings import Settings
from tutor.cli.solve import solve as command
from tutor.mentions import as_keyword
from tutor.options import READING, SETTINGS
from tutor.stored.settings import settings_record
from tutor.table import ReadOptions

LOAN = DATA / "textbooks" / "loan" / "data.csv"


def test_the_public_names():
    functions = ["check", "draw", "exam", "explain", "grade", "logic", "solve"]
    assert tutor.__all__ == dir(tutor) == ["Check", "Exam", "Solution", "TutorError", *functions]


def test_each_flag_about_the_working_is_a_keyword():
    about_the_page = {"formats", "output", "force", "lang", "detail", "title", "font", "formulas"}
    assert (
        set(inspect.signature(tutor.solve).parameters)
        == {as_keyword(flag.name) for flag in command.params} - about_the_page
    )


def test_a_path_a_name_rows_and_a_dataframe_are_alike():
    frame = pd.read_csv(LOAN)
    assert (
        len({tutor.solve(table).to_json() for table in (LOAN, str(LOAN), "loan", frame, frame.to_dict("records"))}) == 1
    )


def test_nodes_candidates_and_quantities():
    root = tutor.solve("loan").root
    assert (root.rows[0], root.counts, root.weight, root.depth) == ("0", {"否": 7, "是": 3}, 10, 0)
    assert (root.prediction, root.stop, root.tied, len(root.children), len([*root.walk()])) == ("否", None, (), 2, 9)
    test = root.chosen
    assert (test.feature, test.threshold, test.values) == ("婚姻_已婚", Fraction(1, 2), None)
    assert [(b.label, b.counts["是"], b.impurity.exact) for b in test.branches] == [("≤ 0.5", 3, 1), ("> 0.5", 0, 0)]
    assert (test.remainder.exact, test.split_info, test.gain_ratio) == (sympy.Rational(3, 5), None, None)
    entropy = -sum(p * sympy.log(p, 2) for p in (sympy.Rational(7, 10), sympy.Rational(3, 10)))
    assert abs(sympy.N(test.gain.exact - entropy + sympy.Rational(3, 5), 40)) < 1e-35
    assert r"\frac{4}{10}" in sympy.latex(test.remainder.written) and test.gain.shown == "0.281"


def test_it_displays_itself():
    solution = tutor.solve("playtennis")
    assert repr(solution).startswith("Outlook?") and solution._repr_markdown_().startswith("# A decision tree")
    assert "<iframe" not in solution._repr_html_() and "<math" in solution._repr_html_()


@pytest.mark.parametrize("options", [{"method": "c50"}, {"max_depth": "2"}, {"digits": True}, {"target": "nothing"}])
def test_a_bad_option_raises_tutor_error(options):
    with pytest.raises(tutor.TutorError, match=next(iter(options))):
        tutor.solve("loan", **options)


def test_an_exam_in_memory_is_the_commands_folder_and_can_be_graded(tmp_path):
    exam = tutor.exam("playtennis", variants=2, seed=1, marks=50, lang="zh")
    flags = ["--variants", 2, "--seed", 1, "--marks", 50, "--lang", "zh", "-f", "md", "-o", tmp_path / "a"]
    assert run("exam", "playtennis", *flags).code == 0 and exam.seed == 1
    assert all((tmp_path / "a" / name).read_bytes() == content for name, content in exam.files("md").items())
    assert tmp_path / "b" / "papers" / "02.md" in exam.write(tmp_path / "b", formats=["md"])

    questions = json.loads(exam.files("md")["exam.json"])["variants"][1]["questions"]
    answers = {"student": "=Ada", "variant": 2} | {q["id"]: "" for q in questions} | {"q1": questions[0]["answer"]}
    (row,) = tutor.grade(tmp_path / "b", [answers])
    assert (row["student"], row["variant"], row["q2a"], row["total"]) == ("=Ada", "02", 0, questions[0]["marks"])


@pytest.mark.parametrize("options", [{"variant": 3}, {"variants": "3"}, {"variants": 3, "rows": 0}, {"detail": "x"}])
def test_a_bad_option_of_an_exam_is_named(options):
    with pytest.raises(tutor.TutorError, match=[*options][-1]):
        tutor.exam("loan", **options)


def test_each_declared_option_has_its_field_and_each_setting_is_stored():
    assert {field.name for field in fields(ReadOptions)} == set(READING)
    assert (
        {field.name.rstrip("_") for field in fields(Settings)} - {"weights", "weka", "approximate", "scikit_limits"}
        == set(SETTINGS)
        == set(settings_record(Settings()))
    )
