"""Moodle's Responses export, as its source writes it and as Moodle 4.5.6 did.

question/type/multianswer/question.php joins "part N: response" with "; ", in the teacher's language, and
mod/quiz/report/responses/ gives each question its text, response and right answer, with "-" for none.
"""

import csv
import re
from html import unescape
from xml.etree import ElementTree

import pytest

import tutor
from tests.exams.folder import Exam, exam_file, key_answers

ENGLISH = ["Last name", "First name", "Email address", "State", "Grade/10.00", "Question 1", "Response 1"]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moodle")
    marks = {"impurity": 2, "cut-points": 2, "split": 4, "tree": 4}
    file = exam_file(folder, "loan", *(f'asks = "{asks}", marks = {n}' for asks, n in marks.items()))
    return Exam(folder / "exam", file, "--variants", "A,B", "--seed", 1, "-f", "moodle", "--lang", "en")


def attempt(exam, place, label="part {}: {}", **changes):
    """The question's text without its markup, and the response."""
    html = ElementTree.parse(exam.folder / "moodle.xml").findall(".//questiontext/text")[place].text
    answers = key_answers(exam.variants[place])
    answers |= {"q2": answers["q2"].replace(",", ";")} | changes
    parts = (label.format(number, answer) for number, answer in enumerate(answers.values(), 1))
    return [unescape(re.sub("<[^>]+>", "", html.replace("</p>", "\n"))) * 3, "; ".join(parts).strip()]


def graded(exam, folder, *rows, **options):
    with (folder / "responses.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    marks = tutor.grade(exam.folder, folder / "responses.csv", **options)
    return [(row["student"], row["variant"], row.get("overall", row["total"])) for row in marks]


@pytest.mark.parametrize(
    ("header", "label"),
    [
        (ENGLISH, "part {}: {}"),
        (["Nom", "Prénom", "Courriel", "État", "Note/10,00", "Question 1", "Réponse 1"], "partie {}\xa0: {}"),
        (["姓氏", "名字", "電子郵件", "狀態", "成績/10.00", "試題 1", "作答 1"], "部件{}: {}"),
    ],
)
def test_an_export_is_marked_in_any_language(exam, tmp_path, header, label):
    """The entropy and the cut points have 2 marks each, and the split 4."""
    rows = [
        [*header, "Bonne réponse 1"],
        ["Student", "A", "a@example.org", "", "", *attempt(exam, 1, label), attempt(exam, 1, label)[1]],
        [
            "Student",
            "A",
            "b@example.org",
            "",
            "",
            *attempt(exam, 0, label, q1="0.1", q3=""),
            attempt(exam, 0, label)[1],
        ],
        ["张", "三", "c@example.org", "", "-", attempt(exam, 0)[0], "-", attempt(exam, 0, label)[1]],
        ["Student", "D", "d@example.org", "-", "-", "-", "-", "-"],
    ]
    assert graded(exam, tmp_path, *rows, report=tmp_path / "report") == [
        ("Student A (a@example.org)", "B", 8),
        ("Student A (b@example.org)", "A", 2),
        ("张三", "A", None),
        ("Student D", "-", None),
    ]
    assert (tmp_path / "report" / "students" / "张三.html").is_file()


def test_only_a_column_with_its_very_id_is_a_mark_by_hand(exam, tmp_path):
    row = ["Student", "1", "a@example.org", "", "", *attempt(exam, 0), "3"]
    assert graded(exam, tmp_path, [*ENGLISH, "q4"], row)[0][2] == 11
    assert graded(exam, tmp_path, [*ENGLISH, "Question 4"], row)[0][2] == 8


def test_the_variant_is_never_guessed(exam, tmp_path):
    header, row = [*ENGLISH[:5], "Response 1"], ["Student", "A", "", "", "", attempt(exam, 1)[1]]
    with pytest.raises(tutor.TutorError, match="question text"):
        graded(exam, tmp_path, header, row)
    assert graded(exam, tmp_path, [*header, "Variant"], [*row, "B"]) == [("Student A", "B", 8)]


@pytest.mark.parametrize(("last", "more"), [("Response 1", {"q9": "1"}), ("Right answer 1", {})])
def test_what_is_not_this_exams_responses_is_refused(exam, tmp_path, last, more):
    with pytest.raises(tutor.TutorError, match="this exam's 3 parts"):
        graded(exam, tmp_path, [*ENGLISH[:-1], last], ["Student", "A", "", "", "", *attempt(exam, 0, **more)])


@pytest.mark.parametrize(("state", "grade"), [("In progress", ""), ("En cours", "-"), ("Never submitted", "-")])
def test_an_unfinished_attempt_has_no_mark_and_repeats_no_other(exam, tmp_path, state, grade):
    person = ["Absent", "A", "a@example.org"]
    rows = [*person, state, grade, *attempt(exam, 0)], [*person, "Finished", "Not yet graded", *attempt(exam, 0)]
    assert [total for _, _, total in graded(exam, tmp_path, ENGLISH, *rows)] == [None, 8]
    assert [row["status"] for row in tutor.grade(exam.folder, tmp_path / "responses.csv")] == ["absent", ""]


@pytest.fixture(scope="module")
def incomes(tmp_path_factory):
    """The entropy and the gain are both 0.811, and both rows to predict are <=50K."""
    folder = tmp_path_factory.mktemp("incomes")
    (folder / "t.csv").write_text("Edu,income\nHS,<=50K\nHS,<=50K\nBSc,<=50K\nMSc,>50K\n")
    (folder / "exam.toml").write_text(
        """version = 1
        table = "t.csv"
        settings = { method = "id3" }
        questions = [
            { asks = "impurity", marks = 1 },
            { asks = "prediction", row = { Edu = "HS" }, marks = 2 },
            { asks = "gain", of = "Edu", marks = 4 },
            { asks = "prediction", row = { Edu = "BSc" }, marks = 8 },
        ]"""
    )
    return Exam(folder / "exam", folder / "exam.toml", "-f", "moodle")


@pytest.mark.parametrize(
    ("text", "response", "marks"),
    [
        ("{50K}", "0.811; part 2: ", [1, None, None, None]),
        ("{50K}", "0.811; part 2: 50K", [1, None, None, None]),
        ("{50K}", "0.811; part 2: >50K; part 3: 0.811; part 4: ", [1, 0, 4, None]),
        ("{＜=50K; >50K}", "0.811; part 2: ＜=50K; part 3: 0.811; part 4: ", [1, 2, 4, 0]),
    ],
)
def test_answers_that_the_export_cut_are_flagged_and_the_rest_marked(incomes, tmp_path, text, response, marks):
    graded(incomes, tmp_path, ENGLISH, ["Student", "A", "", "", "", f"Paper [01] {text}", f"part 1: {response}"])
    (row,) = tutor.grade(incomes.folder, tmp_path / "responses.csv")
    assert [row[f"q{n}"] for n in (1, 2, 3, 4)] == marks
    assert (row["status"], row["feedback"].count("export cut")) == ("review" * (None in marks), marks.count(None))


def test_options_are_written_so_that_the_export_keeps_them(incomes):
    text = ElementTree.parse(incomes.folder / "moodle.xml").findtext(".//questiontext/text")
    assert text.count("MULTICHOICE:=＜=50K~") == 2 and "with a point" in text
