"""Papers of several sections, with questions in words, in both layouts."""

import io
import re
import shutil
import zipfile
from xml.etree import ElementTree

import pytest

from tests.exams.folder import Exam, key_answers, read
from tests.oracle import Oracle
from tests.support import ROOT, run, text_of

PAPER = """version = 1
title = "Midterm"
variants = ["A", "B"]
seed = 1

[[sections]]
title = "Concepts"
[[sections.questions]]
asks = "choice"
text = "Which is a <b>measure</b> of $H$?"
options = ["Bits", "Metres", "Volts", "Grams"]
answer = "A"
marks = 2
[[sections.questions]]
asks = "choice"
text = "Which are impurities?"
options = ["Gini", "Depth", "Entropy", "Width"]
answer = "AC"
marks = 2
[[sections.questions]]
asks = "true-false"
text = "A gain can be negative."
answer = false
marks = 1
[[sections.questions]]
asks = "blank"
text = "Stopping a tree while it grows is called ____."
answer = ["pre-pruning", "early stopping"]
marks = 1

[[sections]]
title = "ID3"
table = "playtennis"
[[sections.questions]]
asks = "impurity"
marks = 2
[[sections.questions]]
asks = "gain"
of = "Wind"
form = "choice"
marks = 2

[[sections]]
title = "Counts"
counts = [9, 5]
draw = false
[[sections.questions]]
asks = "impurity"
marks = 2

[[sections]]
title = "Pruning"
table = "watermelon-pruning"
draw = false
settings = { prune = "post" }
[[sections.questions]]
asks = "prune"
marks = 8
"""


def made(folder, text=PAPER, *flags):
    (folder / "exam.toml").write_text(text, "utf-8")
    return Exam(folder / "exam", folder / "exam.toml", *(flags if "--lang" in flags else (*flags, "--lang", "en")))


def page(exam, name):
    return " ".join(text_of((exam.folder / f"{name}.html").read_text("utf-8").partition("<body")[2]).split())


def by_id(variant):
    return {question["id"]: question for question in variant["questions"]}


@pytest.fixture(scope="module")
def midterm(tmp_path_factory):
    return made(tmp_path_factory.mktemp("midterm"), PAPER, "-f", "html,moodle,qti,chaoxing")


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    top = 'layout = "school"\ncourse = "机器学习"\nterm = "秋季学期"\ntime = "90 分钟"\nopen-book = true\nseed'
    return made(tmp_path_factory.mktemp("school"), PAPER.replace("seed", top), "--lang", "zh")


def test_sections_share_one_numbering_and_one_total(midterm):
    for variant in midterm.variants:
        assert [(q["id"], q["section"]) for q in variant["questions"]] == [
            (f"q{n}", section) for n, section in enumerate([1, 1, 1, 1, 2, 2, 3, 4], start=1)
        ]
    assert "Total marks: 20" in page(midterm, "papers/A")


def test_a_section_is_drawn_afresh_or_fixed(midterm):
    first, second = (read(midterm.folder / variant["table"]) for variant in midterm.variants)
    assert first != second
    for variant in midterm.variants:
        rows = read(midterm.folder / variant["table"])
        assert float(by_id(variant)["q5"]["answer"]) == pytest.approx(
            float(Oracle(rows, ignore=["Day"]).grow().impurity), abs=0.001
        )
        assert by_id(variant)["q7"]["answer"] == "0.940"  # Mitchell, page 56
        assert by_id(variant)["q8"]["answer"] == "7"  # 周志华, figure 4.7


def test_options_are_shuffled_and_the_key_follows(midterm):
    letters = set()
    for variant in midterm.variants:
        one, several = by_id(variant)["q1"], by_id(variant)["q2"]
        assert one["choices"][one["accepted"][0]] == "Bits"
        assert {several["choices"][letter] for letter in several["accepted"][0]} == {"Gini", "Entropy"}
        assert f"{one['accepted'][0]}. Bits" in page(midterm, f"papers/{variant['id']}")
        letters.add(one["accepted"][0])
    assert len(letters) == 2


def test_grade_marks_each_kind(midterm):
    right = key_answers(midterm.variants[0]) | {"variant": "A"}
    spelt = right | {"q1": right["q1"].lower(), "q2": ", ".join(right["q2"][::-1]), "q3": "×", "q4": "Early Stopping"}
    near = right | {"q1": key_answers(midterm.variants[1])["q1"], "q2": right["q2"][0], "q3": "√", "q4": "post-pruning"}
    rows = midterm.grade(right, spelt, near, right | {"q2": "ABCD"})
    assert [row["total"] for row in rows] == ["20", "20", "14", "18"]


def test_a_figure_as_a_choice_offers_known_mistakes(midterm):
    question = by_id(midterm.variants[0])["q6"]
    assert len(set(question["choices"].values())) >= 4
    assert {wrong["answer"] for wrong in question["mistakes"]} <= set(question["choices"]) - set(question["accepted"])
    assert question["mistakes"]


def test_course_systems_get_their_own_kinds(midterm):
    cloze = ElementTree.parse(midterm.folder / "moodle.xml").findtext("question[@type='cloze']/questiontext/text")
    fields = re.findall(r"\{\d+:([A-Z_]+):(.*)\}", cloze)
    kinds = ["MULTICHOICE_V", "MULTIRESPONSE", "MULTICHOICE", "SHORTANSWER", "NUMERICAL", "MULTICHOICE_V"]
    assert [kind for kind, _ in fields[:6]] == kinds
    assert sorted(re.findall(r"=[A-D]\. (\w+)", fields[1][1])) == ["Entropy", "Gini"]
    assert fields[3][1] == "=pre-pruning~=early stopping"
    imported = zipfile.ZipFile(midterm.folder / "chaoxing" / "A.docx").read("word/document.xml").decode()
    assert re.findall("【(.*?)】", imported)[:4] == ["单选题", "多选题", "判断题", "填空题"]
    packed = (zipfile.ZipFile(io.BytesIO(path.read_bytes())) for path in midterm.folder.rglob("*.zip"))
    canvas = "".join(z.read(name).decode() for z in packed for name in z.namelist() if name.endswith(".xml"))
    for kind in "multiple_choice", "multiple_answers", "true_false", "short_answer":
        assert f"{kind}_question" in canvas


def test_her_text_stays_text(midterm):
    assert "Which is a <b>measure</b> of" in page(midterm, "papers/A")


def test_marks_scales_the_whole(tmp_path):
    exam = made(tmp_path, PAPER, "--marks", 100)
    assert [q["marks"] for q in exam.variants[0]["questions"]] == [10, 10, 5, 5, 10, 10, 10, 40]


def test_the_students_answers_have_working_and_no_scheme(midterm):
    text = page(midterm, "answers/A")
    assert "0.940" in text and "early stopping" in text
    assert not re.search(r"\bmarks?\b|Known mistake|0\.93\d", text)
    assert "Known mistake" in page(midterm, "keys/A")


def test_a_problem_sheet_has_no_marks(tmp_path):
    exam = made(tmp_path, PAPER.replace("seed", "show-marks = false\nseed"))
    assert not re.search(r"\bmarks?\b", page(exam, "papers/A") + page(exam, "keys/A"), re.IGNORECASE)


def test_the_school_layout(school):
    paper, key = page(school, "papers/A"), page(school, "keys/A")
    for words in (
        "秋季学期",
        "课程：机器学习",
        "90 分钟",
        "开卷",
        "题号",
        "得分",
        "一、Concepts（共 6 分）",
        "四、",
        "(2)",
    ):
        assert words in paper
    assert "密封线" in paper.replace(" ", "") and "学号" in paper
    assert "参考答案及评分标准" in key and "全部选对得 2 分" in key
    assert [q["label"] for q in school.variants[0]["questions"]][3:] == ["一(4)", "二(1)", "二(2)", "三", "四"]


def test_a_school_copies_a_layout(tmp_path):
    (tmp_path / "ours" / "layouts").mkdir(parents=True)
    copy = shutil.copy(ROOT / "templates" / "layouts" / "school.md.j2", tmp_path / "ours" / "layouts" / "ours.md.j2")
    copy.write_text(copy.read_text("utf-8").replace("{{ p.introduction }}", "No talking."), "utf-8")
    assert "No talking." in page(
        made(tmp_path, PAPER, "--templates", tmp_path / "ours", "--layout", "ours"), "papers/A"
    )


def test_a_pruning_question_shows_its_tree(midterm):
    assert "<svg" in (midterm.folder / "papers" / "A.html").read_text("utf-8")


def test_a_section_that_answers_another_draws_a_warning(tmp_path):
    assert "question 4" in made(tmp_path, PAPER.replace("pre-pruning", "post-pruning")).result.err


@pytest.mark.parametrize("flags", [(), ("--variants", 2, "--seed", 1)])
def test_a_given_root_is_kept(tmp_path, flags):
    exam = Exam(tmp_path, "playtennis", "--root", "Wind", "--ask", "accuracy,tree", "--lang", "en", *flags)
    assert "The root is given: it tests “Wind”" in page(exam, "papers/01")
    assert re.search(r"<svg.*?<text[^>]*>Wind<", (tmp_path / "keys" / "01.html").read_text("utf-8"), re.DOTALL)


def test_a_given_tree_is_the_one_that_is_asked_about(tmp_path):
    (tmp_path / "stump.txt").write_text("Humidity = High: No\nHumidity = Normal: Yes\n")
    exam = Exam(tmp_path / "exam", "playtennis", "--tree", tmp_path / "stump.txt", "--ask", "accuracy,tree")
    assert key_answers(exam.variants[0]) == {"q1": "0.714"}  # 4 of 7 and 6 of 7
    assert "the tree that the paper gives answers q2" in exam.result.err


def test_j48(tmp_path):
    exam = Exam(tmp_path, "weather-numeric", "--method", "j48", "--ask", "split,accuracy")
    assert key_answers(exam.variants[0]) == {"q1": "outlook", "q2": "1.000"}  # as Weka's own example


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('answer = "AC"', 'answer = "AE"', "sections[1].questions[2].answer"),
        ("answer = false", 'answer = "no"', "sections[1].questions[3].answer"),
        ('"Metres"', '"Bits"', "sections[1].questions[1].options"),
        ('of = "Wind"', 'of = "Rain"', "sections[2].questions[2].of"),
        ('table = "playtennis"', "", "sections[2].questions[1].asks"),
        ("counts = [9, 5]", "counts = [9, -5]", "sections[3].counts"),
        ('prune = "post"', 'prune = "later"', "sections[4].settings.prune"),
        ("draw = false", 'draw = "no"', "sections[3].draw"),
        ("seed = 1", 'layout = "fancy"', "layout"),
    ],
)
def test_a_fault_is_named_by_its_key_and_nothing_is_written(tmp_path, old, new, key):
    (tmp_path / "exam.toml").write_text(PAPER.replace(old, new, 1), "utf-8")
    result = run("exam", tmp_path / "exam.toml", "-o", tmp_path / "out")
    assert result.code == 2 and key in result.err and not (tmp_path / "out").exists()
