"""Papers, keys and the folder that holds them."""

import json
import re

import pytest

from tests.exams.folder import Exam, key_answers, read
from tests.support import DATA, run, text_of


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_articles_table_as_an_exam(loan):
    first, *_ = questions = loan.variants[0]["questions"]
    assert (first["asks"], first["answer"]) == ("impurity", "0.881")
    assert next(q for q in questions if q["asks"] == "split")["accepted"] == ["婚姻_已婚 ≤ 0.5"]
    assert [q["asks"] for q in loan.variants[0]["by_hand"]] == ["tree"]
    assert "rows 0, 7 are contradictory" in loan.result.err and "tie" in loan.result.err
    assert read(loan.folder / "answers.csv") == []


def test_a_key_accepts_every_tied_split(tmp_path):
    exam = Exam(tmp_path, DATA / "inputs" / "exact-tie.csv", "--method", "id3")
    split = next(q for q in exam.variants[0]["questions"] if q["asks"] == "split")
    assert len(split["accepted"]) == 2 and "tie" in exam.result.err
    marks = exam.grade(*({split["id"]: answer} for answer in split["accepted"]))
    assert [float(row["total"]) for row in marks] == [split["marks"]] * 2


def test_a_paper_holds_no_answer(thirty):
    for variant in thirty.variants:
        html = (thirty.folder / "papers" / f"{variant['id']}.html").read_text("utf-8")
        figures = set(re.findall(r"\d+\.\d+", html.partition("</style>")[2]))
        assert not figures & {q[end] for q in variant["questions"] for end in ("answer", "low", "high") if end in q}
        assert "<svg" not in html and "Name:" in html and "3.3219" in html  # log₂ 10


def test_a_key_has_its_ranges_and_mistakes_and_then_the_solution(thirty):
    sheet, solution = (thirty.folder / "keys" / "07.html").read_text("utf-8").split('node-0" class')
    for question in thirty.variants[6]["questions"]:
        figures = [question[end] for end in ("answer", "low", "high") if end in question]
        figures += [wrong["answer"].replace("-", "−") for wrong in question["mistakes"]] if figures else []
        assert all(figure in text_of(sheet) for figure in figures or question["accepted"])
    assert "The finished tree" in solution


@pytest.mark.parametrize("kind", ["papers", "keys"])
def test_all_in_one_file(thirty, kind):
    html = (thirty.folder / f"{kind}.html").read_text("utf-8")
    assert re.findall(r"<strong>Paper (\d+)", html) == [f"{n:02d}" for n in range(1, 31)]
    assert len(re.findall('<hr class="page-break"/><div class="(?:sheet|running)"', html)) == 29


def test_variant_7_stays_when_more_are_asked_for(thirty, tmp_path):
    seven = Exam(tmp_path, "loan", "--variants", 7, "--seed", 1, "--lang", "en")
    assert seven.variants == thirty.variants[:7]
    for name in ("tables/07.csv", "papers/07.html", "keys/07.html"):
        assert contents(tmp_path)[name] == (thirty.folder / name).read_bytes()


def test_a_picked_seed_is_recorded(tmp_path):
    first = Exam(tmp_path / "a", "loan", "--variants", 2)
    Exam(tmp_path / "b", "loan", "--variants", 2, "--seed", first.record["seed"])
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_solve_gives_a_variants_table_its_key(thirty):
    root = json.loads(run("solve", thirty.folder / "tables/03.csv", "-f", "json", "-o", "-").out)["nodes"][0]
    assert root["impurity"]["shown"] == thirty.variants[2]["questions"][0]["answer"]


@pytest.mark.parametrize("marks", [10, 25, 100])
def test_marks_add_up_with_the_drawn_tree(tmp_path, marks):
    exam = Exam(tmp_path, "playtennis", "--marks", marks)
    (variant,) = exam.variants
    assert exam.record["total"] + variant["by_hand"][0]["marks"] == marks
    assert float(exam.grade(key_answers(variant))[0]["total"]) == exam.record["total"]


def test_an_exam_is_replaced_only_by_force_and_other_files_stay(tmp_path):
    Exam(tmp_path, "loan", "--variants", 3, "--seed", 1)
    (tmp_path / "papers" / "mine.txt").write_text("mine")
    (tmp_path / "answers.csv").write_text("student,variant,q1\nAda,1,0.5\n")
    before = contents(tmp_path)
    refused = run("exam", "loan", "-o", tmp_path)
    assert refused.code == 2 and "--force" in refused.err and contents(tmp_path) == before
    Exam(tmp_path, "loan", "--force")
    after = contents(tmp_path)
    assert "papers/03.html" not in after
    assert (after["papers/mine.txt"], after["previous-1/answers.csv"]) == (b"mine", before["answers.csv"])


@pytest.mark.parametrize(
    ("args", "cure"),
    [
        ("loan --variants 0", "--variants"),
        ("loan --variants 3 --rows 3", "--rows"),
        ("loan --variants 3 --rows 0", "--rows"),
        ("loan --rows 12", "--variants"),
        ("loan --marks 1", "--marks"),
        ("conditional-entropy --variants 2", "only one split"),
        ("loan --variants 900 --rows 6 --ignore 婚姻 --seed 1", "--rows"),
        ("loan --prune post", "--prune"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_to_relax(tmp_path, args, cure):
    result = run("exam", *args.split(), "-o", tmp_path)
    assert result.code == 2 and cure in result.err.splitlines()[-1] and not contents(tmp_path)
