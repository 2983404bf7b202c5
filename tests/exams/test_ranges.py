"""Ranges that tell right from wrong."""

import re
from statistics import median

import pytest

from tests.exams.folder import Exam, in_steps, key_answers
from tests.support import DATA, run


def figures(exam, *kinds):
    return [q for variant in exam.variants for q in variant["questions"] if q["asks"] in kinds]


@pytest.fixture(scope="module")
def tennis(tmp_path_factory):
    return Exam(tmp_path_factory.mktemp("ranges"), "playtennis", "--variants", 8, "--seed", 0, "-f", "md")


def test_the_median_gain_has_a_range_of_at_most_ten_units(tennis, thirty):
    for exam in tennis, thirty:
        assert median(round(1000 * (float(q["high"]) - float(q["low"]))) for q in figures(exam, "gain")) <= 10


def test_nothing_impossible_is_accepted(tmp_path):
    """Russell and Norvig's restaurant has six of each class, and Type gains nothing."""
    exam = Exam(tmp_path, "restaurant", "--ask", "impurity,gain", "-f", "svg")
    assert [q["high"] for q in figures(exam, "impurity")] == ["1.000"]
    assert min(float(q["low"]) for q in figures(exam, "gain")) == 0


def test_no_variant_has_an_impurity_of_even_classes(tennis, thirty):
    assert all(len(set(q["counts"][0])) == 2 for exam in (tennis, thirty) for q in figures(exam, "impurity"))


def test_the_spare_unit_is_dropped_where_a_misread_row_gives_it(tmp_path):
    """Errors are tenths here, so every habit is exact: 0.3 at the root, and 0.2 or 0.4 with one class misread."""
    low, high = (
        figures(
            Exam(tmp_path / str(n), "loan", "--criterion", "error", "--digits", n, "--ask", "impurity"), "impurity"
        )[0]
        for n in (1, 2)
    )
    assert (low["low"], low["high"]) == ("0.3", "0.3") and (high["low"], high["high"]) == ("0.29", "0.31")


def test_a_gain_without_the_known_share_is_wrong_and_named(tmp_path):
    """周志华's 色泽 gains 0.306 on the 14 rows that have it, and 0.252 on all 17."""
    exam = in_steps(tmp_path, "watermelon-missing", ["色泽"], "-f", "svg", scores=["gain"])
    right, wrong = exam.grade({"q2": "0.252"}, {"q2": "0.306"})
    assert (right["q2"], wrong["q2"]) == ("1", "0") and "ρ" in wrong["feedback"]


def test_variants_with_missing_values_keep_that_mistake_out_of_range(tmp_path):
    exam = Exam(tmp_path, "watermelon-missing", "--variants", 2, "--seed", 1, "-f", "svg")
    for q in figures(exam, "gain"):
        share = q["known_share"].split("/")
        assert float(q["answer"]) * int(share[1]) / int(share[0]) > float(q["high"])


def test_follow_through_has_only_the_slack_of_rounding(tmp_path):
    """Her own figures are 0.940 and 0.650, so her gain is 0.290 to a unit or so."""
    exam = in_steps(tmp_path, "playtennis", ["Wind"], "-f", "svg")
    rows = exam.grade(*({"q1": "0.940", "q2": "0.650", "q3": f"0.{x}"} for x in (287, 289, 290, 291, 293)))
    assert [row["q3"] for row in rows] == ["0", "1", "1", "1", "0"]


def test_a_released_exam_keeps_the_ranges_that_its_keys_printed():
    exam = Exam(DATA / "stored" / "exam-1-marking-2")
    for variant in exam.variants:
        ends = ({q["id"]: q[end] for q in variant["questions"] if end in q} for end in ("low", "high"))
        rows = exam.grade(*({"variant": variant["id"]} | key_answers(variant) | each for each in ends))
        assert [float(row["total"]) for row in rows] == [exam.record["total"]] * 2
    assert exam.grade({"q2a": "0.070"}, {"q2a": "0.103"})[1]["total"] == "0"


def test_every_variant_states_the_same_conventions(tennis, tmp_path):
    pruned = Exam(tmp_path, "playtennis", "--prune", "pessimistic", "--variants", 4, "--seed", 1, "-f", "md")
    for exam in tennis, pruned:
        papers = (path.read_text("utf-8") for path in (exam.folder / "papers").iterdir())
        assert len({text.partition("Follow these")[2].partition("Questions")[0] for text in papers}) == 1


def test_variants_do_not_carry_peoples_names(tmp_path):
    rows = (DATA / "textbooks" / "playtennis" / "data.csv").read_text("utf-8").splitlines()
    named = [re.sub("^[^,]*", f"Person{chr(64 + n)}" if n else "Name", row) for n, row in enumerate(rows)]
    (tmp_path / "t.csv").write_text("\n".join(named))
    questions = 'questions = [{asks = "split"}, {asks = "impurity", at = {row = "PersonD"}}]'
    (tmp_path / "exam.toml").write_text(f'version = 1\ntable = "t.csv"\n{questions}')
    exam = Exam(tmp_path / "exam", tmp_path / "exam.toml", "--variants", 2, "--method", "id3", "--seed", 1)
    assert not any(b"Person" in path.read_bytes() for path in exam.folder.rglob("*") if path.is_file())
    assert {q["at"]["row"] for q in figures(exam, "impurity")} == {"4"}


@pytest.mark.full
def test_no_seed_draws_the_tables_of_the_practice_page(tmp_path):
    (tmp_path / "t.csv").write_bytes((DATA / "textbooks" / "playtennis" / "data.csv").read_bytes())
    assert run("site", "t.csv", "--method", "id3", "--lang", "en", "-o", "site", cwd=tmp_path).code == 0
    practice = re.sub(
        r"<[^>]*>|\s", "", "".join(p.read_text("utf-8") for p in (tmp_path / "site").rglob("*practice*.html"))
    )
    flags = "--method", "id3", "--ask", "impurity,split,prediction", "--variants", 3, "--seed", 0, "-f", "svg"
    exam = Exam(tmp_path / "exam", tmp_path / "t.csv", *flags)
    tables = ("".join((exam.folder / v["table"]).read_text("utf-8-sig").split()[1:]) for v in exam.variants)
    assert "D14" in practice and not any(table.replace(",", "") in practice for table in tables)
