"""The bank of concept questions. Each computed key is proved here from the printed question alone."""

import re
from fractions import Fraction
from itertools import product
from math import isclose
from random import Random

import pytest
from scipy.stats import entropy
from sklearn.model_selection import KFold

from tests.exams.folder import Exam
from tests.support import run
from tutor.document.own_words import own_words
from tutor.exams.bank import TOPICS
from tutor.exams.questions.words.concept import from_the_bank
from tutor.stored.exams.bank import built_in_bank


def numbers(text):
    return [Fraction(x) for x in re.findall(r"\d+(?:[./]\d+)?", text.replace("C4.5", ""))]


def bits(*counts):
    return entropy([float(count) for count in counts], base=2)


def gain(*branches):
    total = sum(map(sum, branches))
    return bits(*map(sum, zip(*branches, strict=True))) - sum(sum(b) / total * bits(*b) for b in branches if sum(b))


def differ(rows):
    return Fraction(sum(a != b for a, b in product(rows, repeat=2)), len(rows) ** 2)


def best(score):
    """For a question whose right option is the one that scores highest."""
    return lambda given, options: [score(given, o) > max(score(given, x) for x in options if x != o) for o in options]


def equal(value):
    return lambda given, options: [isclose(option[0], value(*given)) for option in options]


def cut_gain(text):
    low, high = map(numbers, text.split(", and rows"))
    sides = lambda cut: ([sum((x <= cut) == side for x in xs) for xs in (low, high)] for side in (True, False))  # noqa: E731
    return lambda given, option: gain(*sides(option[0]))


def leaves(depth):
    return 2 * leaves(depth - 1) if depth else 1


def vote(p):
    outcomes = (own for own in product((0, 1), repeat=3) if sum(own) >= 2)
    return sum(p ** sum(own) * (1 - p) ** (3 - sum(own)) for own in outcomes)


def groupings(k):
    sides = (frozenset(i for i, side in enumerate(own) if side) for own in product((0, 1), repeat=int(k)))
    return len({frozenset([side, frozenset(range(int(k))) - side]) for side in sides if 0 < len(side) < k})


PROOFS = {
    "most_mixed": best(lambda given, option: bits(*option)),
    "equal_classes": equal(lambda k: bits(*[1] * int(k))),
    "no_gain": lambda given, options: [
        abs(gain(o[:2], o[2:])) < 1e-12 and [o[0] + o[2], o[1] + o[3]] == given[:2] for o in options
    ],
    "label_ratio": equal(lambda n: gain(*[(1, 0), (0, 1)] * int(n / 2)) / bits(*[1] * int(n))),
    "gini_of_counts": equal(lambda p, q: differ([0] * int(p) + [1] * int(q))),
    "largest_gini": equal(lambda k: differ(range(int(k)))),
    "cut_count": equal(lambda *xs: len({tuple(x <= cut for x in xs) for cut in xs if cut < max(xs)})),
    "grouping_count": equal(groupings),
    "scaled_gain": equal(lambda n, m, known_gain: (n - m) / n * known_gain),
    "divided_weight": equal(lambda left, right, m, weight: weight * left / (left + right)),
    "best_depth": best(lambda given, option: -given[8 + given.index(option[0])]),
    "most_leaves": equal(leaves),
    "folds": equal(lambda n, k: len(next(KFold(int(k)).split(range(int(n))))[0])),
    "weakest_link": lambda given, options: [given[1] + a * given[0] == given[2] + a for (a,) in options],
    "pruned_accuracy": equal(lambda right, n, reach, before, after: (right - before) + after),
    "majority_of_three": equal(vote),
    "left_out": equal(lambda n, _: sum(0 not in s for s in product(range(int(n)), repeat=int(n))) / n**n),
}
COMPUTED = [question for question in built_in_bank("en") if question.figures]


@pytest.mark.parametrize("question", COMPUTED, ids=lambda question: question.figures)
def test_just_the_keys_option_is_right(question):
    texts = set()
    for seed in range(25):
        ask = from_the_bank(question, Random(seed))
        proof = best(cut_gain(ask.text)) if question.figures == "clean_cut" else PROOFS[question.figures]
        verdicts = proof(numbers(ask.text), list(map(numbers, ask.options)))
        assert {place for place, is_right in enumerate(verdicts) if is_right} == ask.right, (ask.text, ask.options)
        texts.add((ask.text, frozenset(ask.options)))
    assert len(texts) >= 3


def test_every_question_is_whole_in_both_languages():
    english, chinese = built_in_bank("en"), built_in_bank("zh")
    assert len(english) >= 60 and {question.topic for question in english} == set(TOPICS)
    for pair in zip(english, chinese, strict=True):
        answers = []
        for question, is_chinese in zip(pair, (False, True), strict=True):
            ask = from_the_bank(question, Random(1))
            reasons = ask.reasons if hasattr(ask, "options") else [ask.reason]
            assert len(reasons) == len(getattr(ask, "options", [0]))
            for text in ask.text, *reasons:
                assert "{{" not in own_words(text) and bool(re.search("[一-鿿]", text)) == is_chinese, text
            answers.append(ask.answer({}).shown)
        assert answers[0] == answers[1]


def test_the_longest_option_is_no_clue():
    choices = [q.request.own["options"] for q in built_in_bank("en") if not q.figures and "options" in q.request.own]
    assert sum(len(right) > max(map(len, wrong)) for right, *wrong in choices) < len(choices) / 2


def paper(folder, *lines, flags=()):
    (folder / "exam.toml").write_text("\n".join(["version = 1", *lines]), "utf-8")
    return Exam(folder / "exam", folder / "exam.toml", "--lang", "en", *flags)


def concepts(**keys):
    return "\n".join(
        ["[[sections]]", "[[sections.questions]]", "asks = 'concept'", *(f"{k} = {v!r}" for k, v in keys.items())]
    )


def texts(variant):
    return [question.get("text") for question in variant["questions"]]


def test_a_paper_repeats_none_and_neighbours_share_none(tmp_path):
    made = paper(tmp_path, "variants = 2", "seed = 1", concepts(topic="pruning", count=2), concepts(topic="pruning"))
    first, second = map(texts, made.variants)
    assert [question["id"] for question in made.variants[0]["questions"]] == ["q1", "q2", "q3"]
    assert len({*first, *second}) == 6


def test_a_fixed_section_has_the_same_questions_in_every_variant(tmp_path):
    made = paper(tmp_path, "variants = 2", "seed = 1", concepts(count=9).replace("]]", "]]\ndraw = false", 1))
    assert texts(made.variants[0]) == texts(made.variants[1])


def test_grade_marks_every_one(tmp_path):
    made = paper(tmp_path, concepts(count=len(built_in_bank("en")), marks=1))
    questions = made.variants[0]["questions"]
    right = {q["id"]: q["accepted"][0] for q in questions}
    wrong = {q["id"]: next(x for x in q.get("choices") or q["true_false"] if x != right[q["id"]]) for q in questions}
    assert [row["total"] for row in made.grade(right, wrong)] == [str(len(questions)), "0"]
    assert sorted(list(right.values())[:8]) == list("AABBCCDD")


def test_a_sections_conventions_answer_none(tmp_path):
    table = "[[sections]]\ntable = 'weather-numeric'\nsettings = { method = 'c45' }"
    assert any("C4.5" in text for text in texts(paper(tmp_path, concepts(topic="gain", count=8)).variants[0]))
    beside = paper(tmp_path, concepts(topic="gain", count=8), table, flags=["--force"])
    assert not any("C4.5" in (text or "") for text in texts(beside.variants[0]))


OWN = """version = 1
topic = "history"
[[questions]]
asks = "choice"
text = "Who wrote <C4.5>?"
options = ["Quinlan", "Breiman"]
answer = "A"
[[questions]]
asks = "blank"
text = "CART dates from ____."
answer = 1984
"""


def test_a_teacher_adds_her_own(tmp_path):
    (tmp_path / "mine.toml").write_text(OWN)
    made = paper(tmp_path, "bank = 'mine.toml'", concepts(topic="history", count=2))
    assert made.grade({"q1": "Quinlan", "q2": "1984"}, {"q1": "Breiman", "q2": "1986"})[0]["total"] == "3"


@pytest.mark.parametrize(
    ("bank", "keys", "said"),
    [
        (OWN, {"topic": "prunning"}, r"questions\[1\]\.topic.*pruning"),
        (OWN, {"topic": "history", "count": 3}, r"questions\[1\]\.count.*has 2 "),
        (OWN, {"kind": "essay"}, r"questions\[1\]\.kind"),
        (OWN.replace('"A"', '"C"'), {}, r"mine\.toml.*questions\[1\]\.answer"),
        (OWN.replace('topic = "history"', ""), {}, r"mine\.toml.*questions\[1\]\.topic"),
        (OWN.replace('"blank"', '"gain"'), {}, r"mine\.toml.*questions\[2\]\.asks"),
    ],
)
def test_a_fault_is_named_by_its_key(tmp_path, bank, keys, said):
    (tmp_path / "mine.toml").write_text(bank)
    (tmp_path / "exam.toml").write_text(f"version = 1\nbank = 'mine.toml'\n{concepts(**keys)}")
    result = run("exam", tmp_path / "exam.toml", "-o", tmp_path / "out")
    assert result.code == 2 and re.search(said, result.err) and not (tmp_path / "out").exists()


def test_examples_lists_the_topics():
    out = run("examples").out
    assert all(re.search(f"^{topic} .*questions$", out, re.MULTILINE) for topic in TOPICS)
