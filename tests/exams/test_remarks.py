"""Answers with words around them. In HOURS, 3 of 7 rows fail, so H(D) is 0.985, and the cut at 3 gains all of it."""

import pytest

from tests.exams.folder import Exam
from tests.exams.test_answers import HOURS, earned, find


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hours")
    (folder / "t.csv").write_text(HOURS)
    asks = "impurity,gain,split,cut-points"
    return Exam(folder / "exam", folder / "t.csv", "--method", "id3", "--ask", asks, "-f", "svg")


def judge(exam, question, right, wrong, unread=()):
    marks = [f"{question['marks']:g}"] * len(right) + ["0"] * len(wrong) + [""] * len(unread)
    typed = [*right, *wrong, *unread]
    assert dict(zip(typed, earned(exam, question, *typed), strict=True)) == dict(zip(typed, marks, strict=True))


def test_a_figure(exam):
    right = ["Gain=0.985（t=3）", "0.985, t = 3", "t=3, Gain=0.985", "0.985 (Hours <= 3)", "约0.985", "About 0.985"]
    wrong = ["0.5 (t = 0.985)", "约 0.5", "0.5, because 0.985"]
    unread = ["0.985 or 0.5", "0.985 (or gain 0.5)", "0.985 (ln 2)", "0.985(0.5)", "约"]
    judge(exam, next(q for q in exam.variants[0]["questions"] if q["asks"] == "gain"), right, wrong, unread)


def test_a_split(exam):
    right = ["Hours，划分点3", "选Hours（切分点为 2.5）", "Hours, cut at 3", "Split on Hours at 3", "Hours (t = 3)"]
    right += ["Hours≤3，因为信息增益最大", "Hours <= 3 (gain 0.985)", "Hours at 3, because its gain is largest"]
    right += ["按Hours≤3划分", "属性“Hours≤3”", "应选Hours≤3作为根结点"]
    right += ["Hours小于等于3", "Hours 不超过 3", "Hours is less than or equal to 3", "Hours at most 3", "Hours大于3"]
    right += ["Hours ≤ 3小时", "Hours <= 3 hours", "按Hours划分，划分点为3", r"$Hours \le 3$"]
    right += ["选Hours", "Choose Hours", "Hours, 因为增益最大"]
    wrong = [
        "Hours小于2",
        "Hours at least 2",
        "Hours ≤ 5小时",
        "按Hours划分，划分点为5",
        "未作答",
        "No answer",
        "根节点是Job",
        "选择“Job”属性",
        "Hours，划分点5",
        "Hours (t = 5)",
        "Job, because Hours ≤ 3 is worse",
        "选Job",
    ]
    judge(
        exam,
        find(exam, "split"),
        right,
        wrong,
        ["Hours ≤ 3K", "Hours ≤ 3万", "Job (Hours)", "Hours at 3 or 5", "因为Hours≤3", "不按Hours≤3划分"],
    )


def test_cut_points_each_with_its_working(exam):
    right = [
        "t1=1.5, t2=3, t3=5, t4=7.5",
        "(1+2)/2=1.5；(2+4)/2=3；(4+6)/2=5；t = 15/2 = 7.5。",
        "T = {1.5, 3, 5, 7.5}",
    ]
    judge(exam, find(exam, "cut-points"), right, ["t1=1.5, t2=3, t3=5", "t1=1.5, t2=3, t3=5, t4=7"])


def test_of_two_mistakes_that_come_near_a_figure_the_one_that_gives_it_is_named(tmp_path):
    """H(D) is 0.9799 and 5/12 × 0.971 = 0.405 remains. The gain of 0.5753 is 0.399 in nats."""
    (tmp_path / "t.csv").write_text("A,Y\n" + "a,yes\n" * 4 + "b,yes\n" * 3 + "b,no\n" * 2 + "c,no\n" * 3)
    exam = Exam(tmp_path / "exam", tmp_path / "t.csv", "--method", "id3", "--ask", "gain", "-f", "svg")
    id = find(exam, "gain")["id"]
    rows = exam.grade({id: "0.399"}, {id: "0.402"}, {id: "0.405"})
    named = [("natural" in row["feedback"], "conditional" in row["feedback"]) for row in rows]
    assert named == [(True, False), (True, True), (False, True)]
