"""No paper gives an answer away, and none has the same answer twice."""

import re
from collections import Counter
from itertools import combinations, permutations

import pytest

from tests.exams.folder import Exam, exam_file, key_answers, name_of, read
from tests.oracle import Oracle
from tests.support import DATA

FEATURES = ["色泽", "根蒂", "敲声", "纹理", "脐部", "触感"]


@pytest.fixture(scope="module")
def melons(tmp_path_factory):
    """Four of the six features are scored."""
    flags = "--variants", 18, "--rows", 14, "--seed", 3, "--lang", "en", "-f", "md"
    return Exam(tmp_path_factory.mktemp("melons"), "watermelon-2", *flags)


def wording(exam, variant):
    return (exam.folder / "papers" / f"{variant['id']}.md").read_text("utf-8").partition("## Questions")[2]


def test_a_student_who_reads_only_the_wording_does_no_better_than_chance(melons):
    """She guesses the root among the features that are scored, or those that are not, or by where a name stands."""
    hits = Counter()
    for variant in melons.variants:
        text, root = wording(melons, variant), key_answers(variant)["q3"]
        named = [name for name in FEATURES if f"“{name}”" in text]
        rest = [name for name in FEATURES if name not in named]
        guesses = {"named": named, "unnamed": rest, "first": named[:1], "last": named[-1:], "fewest values": ["触感"]}
        hits.update({way: (root in names) / len(names) for way, names in guesses.items()})
        below = text.partition("**4.**")[2].partition("**6.**")[0]
        assert (
            len(re.findall(r"row (\d+)", below)) == 1
            and "rows" not in below
            and not set(below) & set("".join(FEATURES))
        )
    assert max(hits.values()) <= len(melons.variants) / len(FEATURES) + 1e-9


def test_the_papers_differ_only_in_their_rows(melons):
    """So neither the marks nor the room to write can tell anything."""
    assert len({re.sub(r"row \d+|when .*\?", "", wording(melons, variant)) for variant in melons.variants}) == 1


def test_a_lower_node_follows_from_the_students_own_root(melons):
    sheets, wanted = [], []
    for variant in melons.variants[:6]:
        oracle, root, _ = melons.oracle(variant, method="id3")
        key, row = key_answers(variant), int(re.search(r"row (\d+)", wording(melons, variant))[1]) - 1
        for test in (test for test in root.candidates if test is not root.chosen):
            child = oracle.grow(next(part for part in test.parts if row in dict(part)), 1)
            if child.chosen:
                hers = {"q4": f"{float(child.impurity):.3f}", "q5": name_of(child.chosen)}
                sheets.append({"variant": variant["id"]} | key | hers | {"q3": name_of(test)})
                wanted.append(("0", "2", "4"))
                if hers["q5"] != key["q5"] and abs(float(hers["q4"]) - float(key["q4"])) > 0.03:
                    sheets += [sheets[-1] | {"q3": key["q3"]}, sheets[-1] | {"q4": "0.123", "q5": name_of(test)}]
                    wanted += [
                        ("3", "0", "0"),
                        ("0", "0", "4" if name_of(test) in variant["questions"][7]["accepted"] else "0"),
                    ]
    assert len(sheets) > 30 and [(row["q3"], row["q4"], row["q5"]) for row in melons.grade(*sheets)] == wanted


def test_all_the_features_are_named_below_the_root_too(tmp_path):
    """Mitchell's figure 3.4. Outlook cannot split the sunny days, and to leave it out would name the root."""
    questions = 'asks = "split"', 'asks = "gain", of = "all", at = {row = "D1"}'
    exam = Exam(tmp_path / "all", exam_file(tmp_path, "playtennis", *questions), "-f", "md")
    assert [*key_answers(exam.variants[0]).values()] == ["Outlook", "0.000", "0.571", "0.971", "0.020"]
    some = Exam(tmp_path / "some", exam_file(tmp_path, "playtennis", questions[0], questions[1].replace("all", "Wind")))
    assert "not the root's feature" in some.result.err and "not the root's" not in exam.result.err


def test_no_answer_is_another_questions_or_a_known_mistakes(tmp_path, melons, thirty):
    flags = "--method", "id3", "--marks", 40, "--variants", 4, "--seed", 7, "-f", "svg"
    for exam in Exam(tmp_path, DATA / "inputs" / "students.csv", *flags), melons, thirty:
        for variant in exam.variants:
            figures = [q for q in variant["questions"] if "answer" in q]
            for a, b in permutations(figures, 2):
                assert not float(b["low"]) <= float(a["answer"]) <= float(b["high"])
                assert a["answer"] not in [wrong["answer"] for wrong in a["mistakes"] + b["mistakes"]]


def test_her_own_table_is_warned_of_a_shared_answer(tmp_path):
    questions = (f'asks = "impurity", at = "Outlook = {value}"' for value in ("Sunny", "Rain"))
    assert "both q1, q2" in Exam(tmp_path / "exam", exam_file(tmp_path, "playtennis", *questions)).result.err


def test_the_classes_are_not_lopsided_and_the_tables_differ(melons, thirty):
    for exam in melons, thirty:
        tables = [read(exam.folder / variant["table"]) for variant in exam.variants]
        for rows in tables:
            counts = Counter(row[Oracle(rows).target] for row in rows)
            assert 4 * min(counts.values()) >= len(rows) and len(counts) == 2
        assert all(a != b for a, b in combinations(tables, 2))
