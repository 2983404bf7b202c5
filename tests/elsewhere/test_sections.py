"""A formula, and a tree with no table, as sections of a paper."""

import csv
import json

import pytest

from tests.support import run, text_of

PAPER = '''version = 1
variants = ["A", "B"]
seed = 1

[[sections]]
formula = "A or (B and C)"

[[sections]]
tree = """
X1 < 1: red
X1 >= 1
  X2 < 2: blue
  X2 >= 2: red
"""
[[sections.questions]]
asks = "prediction"
row = { X1 = 1, X2 = 0 }
[[sections.questions]]
asks = "regions"

[[sections]]
formula = "P xor Q"
[[sections.questions]]
asks = "gain"
of = "P"

[[sections]]
tree = "{'x': {'<= 1': 0.5, '> 1': 2.25}}"
'''
TREES = {
    "smallest": ("A = 1: 1\nA = 0\n  B = 0: 0\n  B = 1\n    C = 0: 0\n    C = 1: 1", "4"),
    "another": ("b\n  F: a\n    F: no\n    T: yes\n  T: c\n    T: yes\n    F: a\n      F: no\n      T: yes", "4"),
    "nested": ("{'A': {True: '+', False: {'C': {0: '-', 1: {'B': {0: '-', 1: '+'}}}}}}", "4"),
    "one leaf off": ("A = 1: 1\nA = 0\n  B = 0: 0\n  B = 1\n    C = 0: 1\n    C = 1: 1", "0"),
    "a branch short": ("A = 1: 1\nA = 0\n  B = 1\n    C = 0: 0\n    C = 1: 1", "0"),
    "another variable": ("A = 1: 1\nA = 0\n  D = 0: 0\n  D = 1: 1", ""),
}


@pytest.mark.parametrize(("lang", "layout"), [("en", "plain"), ("zh", "school")])
def test_the_sections_are_set_and_marked(lang, layout, tmp_path):
    (tmp_path / "p.toml").write_text(PAPER)
    formats = "html,docx,tex-body,moodle,qti,chaoxing,svg"
    made = run("exam", "p.toml", "-o", "e", "--lang", lang, "--layout", layout, "-f", formats, cwd=tmp_path)
    assert made.code == 0, made.err
    paper, key = ((tmp_path / f"e/{kind}/A.html").read_text("utf-8") for kind in ("papers", "keys"))
    assert "A ∨ (B ∧ C)" in text_of(paper) and (paper.count('class="region"'), key.count('class="region"')) == (0, 3)
    questions = json.loads((tmp_path / "e/exam.json").read_bytes())["variants"][0]["questions"]
    assert {q.get("answer") or q["accepted"][0] for q in questions} == {"blue", "0.000", "0.50", "2.25"}

    with (tmp_path / "a.csv").open("w", newline="") as file:
        rows = ([name, "A", tree, "blue" if mark else "red", "9"] for name, (tree, mark) in TREES.items())
        csv.writer(file).writerows([["student", "variant", "q1", "q2", "q5a"], *rows])
    marked = run("grade", "e", "a.csv", "-o", "m.csv", "--report", "r", cwd=tmp_path)
    marks = list(csv.DictReader((tmp_path / "m.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["q1"], row["q2"]) for row in marks] == [(m, "1" if m else "0") for _, m in TREES.values()], marked.err
    assert "A = 0, B = 1, C = 0" in str(marks[3])


@pytest.mark.parametrize(
    ("section", "key"),
    [
        ('formula = "A and"', "sections[1].formula"),
        ('formula = "A"\ntable = "loan"', "sections[1].formula"),
        ('formula = "A"\n[sections.settings]\nmax-depth = 1', "sections[1].settings.max"),
        ('tree = "x < 1: a\\n"', "sections[1].tree"),
        ('tree = "x < 1: a\\nx >= 1: b"\n[[sections.questions]]\nasks = "regions"', "questions[1].asks"),
        ('tree = "x = p: a\\nx = q: b"\n[[sections.questions]]\nasks = "prediction"\nrow = {x = "r"}', "].row"),
        ('table = "loan"\n[[sections.questions]]\nasks = "regions"', "questions[1].asks"),
    ],
)
def test_a_fault_is_named_by_its_key(section, key, tmp_path):
    (tmp_path / "p.toml").write_text(f"version = 1\n[[sections]]\n{section}\n")
    result = run("exam", "p.toml", "-o", "e", cwd=tmp_path)
    assert result.code == 2 and key in result.err
