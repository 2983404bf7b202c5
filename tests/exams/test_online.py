"""Moodle XML, Canvas QTI and 学习通's Word file, read back by those systems' rules and compared with exam.json."""

import html
import io
import re
import zipfile
from collections import Counter
from fractions import Fraction
from unittest import mock
from xml.etree import ElementTree

import pytest

import tutor
from tests.exams.folder import Exam
from tests.printing.test_files import output_of
from tests.support import DATA, text_of
from tutor.pages.quizzes import moodle

CLOZE_SIGNS = "a}b,c#d,y\n" + "\n".join(["=x,p~q,=1", "=x,%50%r,{no}", "w\\},p~q,{no}", "w\\},%50%r,{no}", "=x,p~q,=1"])
AND_SO_ON = r"\nAnd so on." * 400
EVERY_KIND = f"""
version = 1
introduction = "1. Closed book.\\nA. No phones."
table = "weather-numeric"
variants = ["A", "B"]
seed = 1
settings = {{ method = "id3", prune = "post" }}
questions = [
    {{ asks = "impurity", marks = 0.5 }},
    {{ asks = "cut-points", of = ["humidity"] }},
    {{ asks = "gain", of = ["outlook", "windy"] }},
    {{ asks = "split" }},
    {{ asks = "tree", of = ["unpruned", "pruned"] }},
    {{ asks = "prune" }},
    {{ asks = "accuracy" }},
    {{ asks = "text", text = 'Why $\\sqrt{{\\alpha}}$ <b>?', answer = "So $x_1$.\\n答案：B{AND_SO_ON}" }},
]
"""


@pytest.fixture(scope="module", params=["variants", "loan", "awkward-names", "exact-tie", "cloze-signs", "every-kind"])
def exam(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("online")
    (folder / "signs.csv").write_text(CLOZE_SIGNS)
    (folder / "exam.toml").write_text(EVERY_KIND, "utf-8")
    args = {
        "variants": ["loan", "--variants", 3, "--seed", 1, "--marks", 10],
        "loan": ["loan"],
        "awkward-names": [DATA / "inputs" / "awkward-names.csv"],
        "exact-tie": [DATA / "inputs" / "exact-tie.csv", "--method", "id3"],
        "cloze-signs": [folder / "signs.csv"],
        "every-kind": [folder / "exam.toml"],
    }[request.param]
    return Exam(folder / "exam", *args, "-f", "moodle,qti,chaoxing", "--title", "Week 1/2 <b>")


def in_order(variant):
    return sorted(variant["questions"] + variant["by_hand"], key=lambda question: question["id"])


def is_right(question, text):
    if "low" in question:
        return Fraction(question["low"]) <= Fraction(text) <= Fraction(question["high"])
    return text in question["accepted"] if "accepted" in question else text.split(", ") == question["points"]


def cloze_fields(text):
    """{weight:TYPE:=right#feedback~%0%wrong}, as the strictest Moodle reads it.

    Only a backslash keeps a # from ending an option. Entities are decoded, then \\} and \\#, and the rest is HTML.
    """

    def shown(text):
        decoded = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
        return text_of(decoded.replace("\\}", "}").replace("\\#", "#"))

    for weight, kind, body in re.findall(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", text):
        options = []
        for option in re.split(r"(?<!\\)~", body):
            mark, rest = re.fullmatch(r"(=|%-?\d+%|)(.*)", option).groups()
            answer, *feedback = re.split(r"(?<!\\)#", rest)
            assert len(feedback) <= 1
            options.append((mark in ("=", "%100%"), shown(answer).replace("＜", "<"), "".join(feedback)))
        yield int(weight), kind, options


def test_moodle(exam):
    category, *clozes = ElementTree.parse(exam.folder / "moodle.xml").getroot()
    assert category.findtext("category/text") == "$course$/top/Week 1//2 <b>"
    for cloze, variant in zip(clozes, exam.variants, strict=True):
        text, solution = cloze.findtext("questiontext/text"), cloze.findtext("generalfeedback/text")
        assert cloze.get("type") == "cloze" and "<svg" in solution and "aria-level" not in solution
        assert "<script" not in text + solution and "your reason" not in text
        fields = list(cloze_fields(text))
        total = sum(weight for weight, _, _ in fields), sum(Fraction(q["marks"]) for q in variant["questions"])
        for (weight, kind, options), question in zip(fields, variant["questions"], strict=True):
            assert Fraction(weight, total[0]) == Fraction(question["marks"]) / total[1]
            right = [answer for is_right, answer, _ in options if is_right]
            if "low" in question:
                # Moodle shows the first option as the right answer.
                assert (kind, options[0][:2]) == ("NUMERICAL", (True, f"{question['answer']}:0"))
                middle, half = map(Fraction, right[-1].split(":"))
                assert (middle - half, middle + half) == (Fraction(question["low"]), Fraction(question["high"]))
                wrongs = [[*map(Fraction, answer.split(":")), why] for _, answer, why in options[len(right) :]]
                for wrong in question.get("mistakes", []):
                    assert any(abs(Fraction(wrong["answer"]) - m) <= h and why for m, h, why in wrongs)
            elif "points" in question:
                assert kind == "SHORTANSWER" and is_right(question, right[0]) and "in rising order" in text
            else:
                offered = question.get("classes") or [option["text"] for option in question["options"]]
                if "roots" in question:  # the same list whichever split the root has
                    others = {o["text"] for other in question["roots"].values() for o in other["options"]}
                    assert {answer for _, answer, _ in options} == others | set(offered)
                    assert set(right) & set(offered) == set(question["accepted"])
                    continue
                assert (kind, sorted(right)) == ("MULTICHOICE", sorted(question["accepted"]))
                assert [answer for _, answer, _ in options if answer != "no split"] == offered and len(options) > 1


def test_moodles_files_stay_under_phps_upload_limit_and_share_a_category():
    assert moodle._LARGEST_FILE < 2 * 1024 * 1024  # upload_max_filesize = 2M
    with mock.patch.object(moodle, "_LARGEST_FILE", 90_000):
        files = tutor.exam("playtennis", variants=4, seed=1).files("moodle")
    files = {name: content for name, content in files.items() if name.endswith(".xml")}
    assert [*files][:2] == ["moodle.xml", "moodle-2.xml"] and max(map(len, files.values())) <= 90_000
    quizzes = list(map(ElementTree.fromstring, files.values()))
    assert len({quiz[0].findtext("category/text") for quiz in quizzes}) == 1
    assert [q.findtext("name/text")[-2:] for quiz in quizzes for q in quiz[1:]] == ["01", "02", "03", "04"]


def test_canvas_has_a_whole_quiz_for_each_variant(exam):
    package = zipfile.ZipFile(exam.folder / "qti.zip")
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    files = [file.get("href") for file in manifest.findall(".//{*}file")]
    assert sorted([*files, "imsmanifest.xml"]) == sorted(package.namelist())
    for quiz, meta, variant in zip(files[::2], files[1::2], exam.variants, strict=True):
        assert "<table" in ElementTree.fromstring(package.read(meta)).findtext("{*}description")
        assert not re.search(rb"&lt;svg|data:", package.read(quiz) + package.read(meta))  # which Canvas deletes
        items = ElementTree.fromstring(package.read(quiz)).findall(".//{*}item")
        for item, question in zip(items, in_order(variant), strict=True):
            kind, points = (entry.text for entry in item.findall(".//{*}fieldentry"))
            feedback = item.findtext("{*}itemfeedback//{*}mattext", "")
            assert float(points) == question["marks"] and len(feedback) <= 5120  # or Canvas will not save it
            if "low" in question:
                ends = [item.findtext(f".//{{*}}{end}") for end in ("vargte", "varlte")]
                assert (kind, ends) == ("numerical_question", [question["low"], question["high"]])
            elif question["asks"] == "tree":
                assert kind == "essay_question" and ElementTree.fromstring(feedback).find("li/ul/li") is not None
            elif question["asks"] == "text":
                assert kind == "essay_question" and "<math" in feedback and "The rest is in the key" in feedback
            else:  # typed answers are compared exactly, and one choice is right: so no other may be a right answer
                labels = item.findall(".//{*}response_label")
                right = [x.get("ident") for x in labels if is_right(question, text_of(x.findtext(".//{*}mattext")))]
                assert kind == "multiple_choice_question" and len(labels) > 1
                assert right == [entry.text for entry in item.findall(".//{*}varequal")]


@pytest.mark.full
def test_chaoxing_has_tagged_questions_lettered_options_and_one_answer_each(exam):
    for variant in exam.variants:
        file = exam.folder / "chaoxing" / f"{variant['id']}.docx"
        text = output_of("pandoc", "--to=plain", "--wrap=none", file)
        _, *blocks = re.split(r"^(?=\d+\.)", text, flags=re.MULTILINE)
        for number, (block, question) in enumerate(zip(blocks, in_order(variant), strict=True), 1):
            options = dict(re.findall(r"^([A-Z])\. (.*)", block, re.MULTILINE))
            (answer,) = re.findall(r"^答案：(.+)", block, re.MULTILINE)
            by_hand = question in variant["by_hand"]
            assert block.startswith(f"{number}.【{'简答题' if by_hand else '单选题'}】") and block.count("\n｜") > 4
            assert "".join(options) == "ABCDEF"[: 0 if by_hand else max(len(options), 2)]
            assert len(set(options.values())) == len(options) and ("low" not in question or len(options) == 4)
            assert by_hand or [letter for letter in options if is_right(question, options[letter])] == [answer]
            assert question["asks"] != "text" or "Why √(α) <b>?" in block
            if "low" in question and len(question.get("mistakes", [])) > 3:
                assert {wrong["answer"] for wrong in question["mistakes"]} & set(
                    options.values()
                ) and "答案解析：" in block
            if question["asks"] == "accuracy":  # or only the right one would be a share of the 7 rows
                made_up = set(options.values()) - {wrong["answer"] for wrong in question.get("mistakes", [])}
                assert len(made_up) > 2 and all(abs(7 * float(x) - round(7 * float(x))) < 0.01 for x in made_up)


def test_the_right_figure_has_no_favourite_letter():
    files = tutor.exam("playtennis", variants=8, seed=1, ask="impurity,gain").files("chaoxing")
    texts = (zipfile.ZipFile(io.BytesIO(x)).read("word/document.xml") for name, x in files.items() if "docx" in name)
    letters = Counter(letter for text in texts for letter in re.findall("答案：(.)", text.decode()))
    assert sorted(letters) == list("ABCD") and max(letters.values()) < letters.total() / 2


def test_neither_its_size_nor_its_sign_points_out_the_right_figure():
    files = tutor.exam("playtennis", variants=12, seed=1, ask="gain").files("chaoxing")
    texts = (zipfile.ZipFile(io.BytesIO(x)).read("word/document.xml") for name, x in files.items() if "docx" in name)
    ranks = Counter()
    for block in (block for text in texts for block in re.sub("<.*?>", " ", text.decode()).split("【单选题】")[1:]):
        figures = {letter: float(x) for letter, x in re.findall(r"\b([A-D])\. +([-−]?[\d.]+)", block)}
        assert len(figures) == 4 and min(figures.values()) >= 0
        ranks[sum(x > figures[re.search("答案：(.)", block)[1]] for x in figures.values())] += 1
    assert len(ranks) > 2 and max(ranks.values()) < ranks.total() / 2


def test_the_teacher_is_told_what_moodle_leaves_out(tmp_path):
    exam = tutor.exam("playtennis", ask="impurity,tree")
    exam.write(tmp_path / "paper")
    assert not any("moodle" in notice for notice in exam.notices)
    exam.write(tmp_path / "online", "moodle")
    assert exam.notices[-1].startswith("moodle.xml leaves out question 2 ")


def test_chaoxing_keeps_the_places_of_a_cost(tmp_path):
    """As a leaf, Sunny has 2 errors, and the penalty is a half."""
    (tmp_path / "exam.toml").write_text(
        'version = 1\ntable = "playtennis"\nsettings = { prune = "pessimistic" }\n'
        'questions = [{ asks = "prune", at = "Outlook = Sunny", of = "leaf" }]'
    )
    package = tutor.exam(tmp_path / "exam.toml").files("chaoxing")["chaoxing/01.docx"]
    lines = [*ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(package)).read("word/document.xml")).itertext()]
    letter = next(line for line in lines if line.startswith("答案："))[-1]
    assert f"{letter}. 2.500" in lines
