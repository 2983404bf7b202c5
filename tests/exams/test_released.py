"""Exam folders from the first release are marked as today's are, unless their lecturer decided otherwise."""

import json
import shutil

import pytest

from tests.exams.folder import Exam, key_answers, read
from tests.support import DATA

pytestmark = pytest.mark.full

STORED = DATA / "stored"


def marked(folder, name):
    exam = Exam(folder)
    return exam, *exam.grade(*read(DATA / "sheets" / f"{name}.csv"))


def edited(name, folder, edit):
    shutil.copytree(STORED / f"exam-1-{name}", folder, dirs_exist_ok=True)
    record = json.loads((folder / "exam.json").read_text("utf-8"))
    edit(record)
    (folder / "exam.json").write_text(json.dumps(record))
    return folder


@pytest.mark.parametrize(
    ("sheet", "exam", "total"),
    [
        ("one-slip", "onehot", "14"),
        ("onehot-spelling", "onehot", "2"),
        ("change-of-base", "id3", "21"),
        ("invented", "id3", "0"),
        ("gini-shortcut", "cart", "21"),
        ("other-side", "cart-numeric", "5"),
    ],
)
def test_sheets_that_the_release_marked_wrongly(sheet, exam, total):
    _, row = marked(STORED / f"exam-1-{exam}", sheet)
    assert row["total"] == total and "variant" not in row["feedback"]
    assert ("7 follow-through marks are held" in row["feedback"]) == (sheet == "invented")


@pytest.mark.parametrize("name", ["onehot", "id3", "c45", "cart", "cart-numeric", "own", "missing"])
def test_the_key_earns_full_marks_and_no_known_mistake_earns_any(name):
    exam = Exam(STORED / f"exam-1-{name}")
    keys = exam.grade(*({"variant": v["id"]} | key_answers(v) for v in exam.variants))
    assert {float(row["total"]) for row in keys} == {exam.record["total"]} and "Warning" not in exam.graded.err
    wrongs = [
        {"variant": variant["id"], q["id"]: answer}
        for variant in exam.variants
        for q in variant["questions"]
        for answer in ["0", *(wrong["answer"] for wrong in q.get("mistakes", []))] * ("low" in q)
        if not float(q["low"]) <= float(answer) <= float(q["high"])
    ]
    assert {row["total"] for row in exam.grade(*wrongs)} == {"0"}


def test_marks_do_not_depend_on_the_other_variants(tmp_path):
    alone = edited("onehot", tmp_path, lambda record: record.update(variants=record["variants"][:1]))
    others = [key_answers(variant) for variant in Exam(STORED / "exam-1-onehot").variants]
    sheets = [*others, *read(DATA / "sheets" / "one-slip.csv")]
    assert Exam(alone).grade(*sheets) == Exam(STORED / "exam-1-onehot").grade(*sheets)


def test_an_edited_range_stands(tmp_path):
    """The entropy is 0.863, and the release accepted 0.860 to 0.866."""

    def edit(record):
        record["variants"][2]["questions"][0].update(low="0.862")
        record["variants"][2]["questions"][1].update(high="0.75")

    exam = Exam(edited("id3", tmp_path, edit))
    tried = [("q1", "0.861"), ("q1", "0.866"), ("q2", "0.750"), ("q2", "0.751")]
    assert [row["total"] for row in exam.grade(*({"variant": "03", id: x} for id, x in tried))] == ["0", "2", "2", "0"]


def test_edited_answers_stand(tmp_path):
    def edit(record):
        questions = record["variants"][5]["questions"]
        questions[7]["accepted"] = ["the sunny one"]
        questions[12]["accepted"] = ["yes"]

    exam = Exam(edited("cart-numeric", tmp_path, edit))
    rows = exam.grade({"variant": "06", "q8": "the sunny one", "q13": "yes"}, {"variant": "06", "q13": "no"})
    assert [row["total"] for row in rows] == ["3", "0"]


@pytest.mark.parametrize("damage", [None, b"", b"a,b\n1\n", b"\xff\xfe"])
def test_without_its_tables_an_exam_is_marked_from_its_record(tmp_path, damage):
    table = edited("id3", tmp_path, len) / "tables" / "03.csv"
    table.unlink() if damage is None else table.write_bytes(damage)
    exam, row = marked(tmp_path, "change-of-base")
    assert 15 <= float(row["total"]) < 21 and "tables/03.csv" in exam.graded.err
