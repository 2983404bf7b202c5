"""Who has no mark, and the classes that look like a blank or an absence."""

import pytest

import tutor
from tests.exams.folder import Exam
from tests.support import text_of


def test_an_absentee_has_no_mark_is_in_no_mean_and_gets_no_key(tmp_path):
    """H(D) is 0.940, and the root is Outlook."""
    exam = Exam(tmp_path / "exam", "playtennis", "--ask", "impurity,split", "--marks", 6, "-f", "svg")
    sheet = tmp_path / "sheet.csv"
    rows = [
        "Ada,,0.940,Outlook,",
        "Bo,,-,未作答,",
        "Cy,,,,",
        "Di,,缺考,,",
        "Ed,,0.940,,Absent",
        "Fay,缓考,,,",
        "Absent,,?x,-,",
    ]
    sheet.write_text("\n".join(["student,variant,q1,q2,note", *rows]), "utf-8")
    marks = tutor.grade(exam.folder, sheet, report=tmp_path / "report")
    assert [(row["total"], row["status"]) for row in marks] == [
        (6, ""),
        (0, ""),
        *[(None, "absent")] * 4,
        (0, "review"),
    ]
    overview = text_of((tmp_path / "report" / "index.html").read_text("utf-8"))
    assert (
        "mean is 2" in overview and "4 students were absent" in overview and "One of those has a deferral" in overview
    )
    page = (tmp_path / "report" / "students" / "Cy.html").read_text("utf-8")
    assert "no answers of yours" in page and "Outlook" not in page


@pytest.mark.parametrize(("right", "wrong"), [("-", "+"), ("absent", "present"), ("+", "-")])
def test_a_class_is_an_answer_whatever_it_looks_like(tmp_path, right, wrong):
    (tmp_path / "t.csv").write_text(f"a,y\np,{right}\np,{right}\nq,{wrong}\nq,{wrong}\n")
    (tmp_path / "exam.toml").write_text(
        'version = 1\ntable = "t.csv"\nquestions = [{ asks = "prediction", row = { a = "p" }, marks = 1 }]'
    )
    rows = Exam(tmp_path / "exam", tmp_path / "exam.toml", "-f", "svg").grade({"q1": right}, {"q1": wrong})
    assert [(row["total"], row["status"]) for row in rows] == [("1", ""), ("0", "")]
    assert "No answer" not in rows[1]["feedback"]
