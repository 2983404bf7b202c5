"""`grade --report`. On the article's table the entropy is 0.881 bits, or 0.611 with natural logarithms."""

import re
import shutil
from html import unescape
from urllib.parse import unquote

import pytest

import tutor
from tests.exams.folder import Exam, exam_file, key_answers
from tests.support import DATA, run


def text(page):
    return " ".join(unescape(re.sub(r"(?s)<style.*?</style>|<[^>]+>", " ", page.read_text("utf-8"))).split())


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def sheets(exam, *names):
    return [{"student": name, "variant": exam.variants[0]["id"]} | key_answers(exam.variants[0]) for name in names]


@pytest.fixture(scope="module")
def report(loan, tmp_path_factory):
    """Out of 15: Ada has 11 + 4, Bo 9 + 2, and Cy 10 with her tree unmarked."""
    folder, (ada, bo, cy, di) = tmp_path_factory.mktemp("report"), sheets(loan, "Ada", "Bo", "Cy", "Di")
    for question in loan.variants[0]["questions"]:
        wrong = {each["mistake"]: each["answer"] for each in question.get("mistakes", [])}
        bo[question["id"]] = wrong.get("natural-log", bo[question["id"]])
    rows = [ada | {"q6": 4}, bo | {"q6": 2}, cy | {"q5": "", "q6": ""}, di | {"variant": "9", "q6": ""}]
    tutor.grade(loan.folder, rows, report=folder)
    return folder


def test_a_students_page_has_her_answers_and_says_each_thing_once(report):
    page = text(report / "students" / "Bo.html")
    assert "11 / 15" in page and "1 Entropy 0.611 0.881 0 / 2" in page and "0.281" in page.partition("The working")[2]
    assert page.count("natural logarithms") == page.count("Follow-through") == 1
    assert "Questions 1, 2(a), 2(b). This is the result when natural" in page
    assert not re.search(r"\b(Ada|Cy|Di)\b", page) and "index.html" not in (report / "students" / "Bo.html").read_text()


def test_the_classs_page(report):
    page = text(report / "index.html")
    assert "3 sheets are marked. The mean is 12 out of 15 and the median 11, and marks run from 10 to 15." in page
    assert "90% or more 13.5 or more 1 33.3% 80% to under 90% 12 to under 13.5 0" in page
    assert "1 Entropy 2 1.33 0.67 0.00 0" in page and "6 The tree 4 3.00 0.75" in page
    assert "Natural logarithms were used 1 33.3%" in page
    assert re.findall(r"(\w+) \(row", page) == ["Cy", "Di"]


def test_each_student_gets_her_own_variant(thirty, tmp_path):
    first = thirty.variants[0]
    thirty.grade(*(key_answers(first) | {"variant": v["id"]} for v in thirty.variants))
    # On some sheets, a slip explains the copied figures as well.
    second = thirty.variants[int(re.search(r"s(\d+): For the teacher", thirty.graded.err)[1])]
    rows = [("Ada", first, first), ("Bo", second, second), ("Cy", second, first)]
    tutor.grade(
        thirty.folder, [{"student": s, "variant": v["id"]} | key_answers(k) for s, v, k in rows], report=tmp_path
    )
    for name, variant, _ in rows:
        page = text(tmp_path / "students" / f"{name}.html")
        assert all(q["answer"] in page.partition("The working")[2] for q in variant["questions"] if q["asks"] == "gain")
        assert "variant 01" not in page
    page = text(tmp_path / "index.html")
    assert "close to the key of variant 01" in page and f"01 1 17.00 – 17 17 {second['id']} 2" in page


def test_names_stay_text_in_pages_and_in_file_names(loan, tmp_path):
    names = [
        "../../up",
        "<script>alert(1)</script>",
        "ada",
        "ADA",
        "CON",
        "",
        "张三",
        "张" * 300,
        "a/b",
        "a\\b",
        "$x$ *y*",
    ]
    tutor.grade(loan.folder, sheets(loan, *names), report=tmp_path / "out")
    written = files(tmp_path)
    pages = [name.removeprefix("out/students/") for name in written if name.startswith("out/students/")]
    assert len({page.casefold() for page in pages}) == len(names) == len(written) - 4
    assert all(re.fullmatch(r"[\w-]{1,60}\.html", page) for page in pages) and "CON.html" not in pages
    assert not any(b"<script" in content for content in written.values())
    links = re.findall(r'href="(students/[^"]*)"', written["out/index.html"].decode())[-len(names) :]
    assert all(name in text(tmp_path / "out" / unquote(link)) for name, link in zip(names, links, strict=True))


def test_a_report_is_replaced_whole_or_not_at_all(loan, tmp_path):
    tutor.grade(loan.folder, sheets(loan, "Ada", "Bo"), report=tmp_path)
    (tmp_path / "students" / "notes.txt").write_text("mine")
    tutor.grade(loan.folder, sheets(loan, "Ada", "Cy"), report=tmp_path)
    assert {path.name for path in (tmp_path / "students").iterdir()} == {"Ada.html", "Cy.html", "notes.txt"}
    (tmp_path / "students" / "Cy.html").write_text("Well done")
    before = files(tmp_path)
    with pytest.raises(tutor.TutorError, match=r"Cy\.html was edited"):
        tutor.grade(loan.folder, sheets(loan, "Di", "Cy"), report=tmp_path)
    assert files(tmp_path) == before


@pytest.mark.parametrize("name", ["onehot", "id3", "c45", "cart", "cart-numeric", "own", "missing"])
def test_the_first_releases_exams_are_reported(name, tmp_path):
    exam = Exam(DATA / "stored" / f"exam-1-{name}")
    tutor.grade(exam.folder, sheets(exam, "Ada"), report=tmp_path, lang="zh")
    top, _, working = text(tmp_path / "students" / "Ada.html").partition("本卷解答")
    total = exam.record["total"]  # the tree's 4 marks are still to be given
    assert f"{total} / {total + 4}" in top and exam.variants[0]["questions"][0]["answer"] in working


@pytest.mark.parametrize(
    "arguments",
    [
        ["employees"],
        ["buys-computer", "--book", "han", "--variants", "A,B", "--seed", 1],
        ["regression-stump"],
        ["watermelon-pruning"],
        ["playtennis", "--prune", "post", "--variants", 1, "--seed", 1],
        ["counts.csv", "--class-counts", "yes,no", "--method", "id3"],
        ["counts.csv", "--weight", "yes", "--target", "b", "--ignore", "no", "--ask", "impurity,gain"],
    ],
)
def test_the_working_is_that_of_the_key(arguments, tmp_path):
    (tmp_path / "counts.csv").write_text("a,b,yes,no\np,x,5,0\np,y,2,3\nq,x,1,4\nq,y,3,9\n")
    assert run("exam", *arguments, "-o", "exam", "-f", "svg", cwd=tmp_path).code == 0
    exam = Exam(tmp_path / "exam")
    tutor.grade(exam.folder, sheets(exam, "Ada"), report=tmp_path / "out", lang="en")
    working = text(tmp_path / "out" / "students" / "Ada.html").split("The working")[1]
    figures = [q["answer"] for q in exam.variants[0]["questions"] if q["asks"] in ("impurity", "remainder", "gain")]
    assert figures and all(figure.removesuffix(".000") in working for figure in figures)


def test_without_its_table_a_page_has_marks_and_no_working(loan, tmp_path):
    shutil.copy(loan.folder / "exam.json", tmp_path)
    (tmp_path / "a.csv").write_text("student,q1,q2a,q2b,q3a,q3b,q4,q5\nAda,0.881,,,,,,\n")
    result = run("grade", ".", "a.csv", "--report", "out", "--charge-once", cwd=tmp_path)
    page = text(tmp_path / "out" / "students" / "Ada.html")
    assert "tables/01.csv" in result.err and "2 / 15" in page and "working" not in page


def test_a_class_with_no_marks_still_gets_its_page(tmp_path):
    file = exam_file(tmp_path, "playtennis", 'asks = "text", text = "Why?", answer = "As <b>$x^2$</b>."')
    folder = Exam(tmp_path / "exam", file).folder
    for variant in "1", "9":
        tutor.grade(folder, [{"student": "Ada", "variant": variant}], report=tmp_path / variant)
    assert "As <b>" in text(tmp_path / "1" / "students" / "Ada.html") and "“9”" in text(tmp_path / "9" / "index.html")
