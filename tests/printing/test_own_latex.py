"""LaTeX for a teacher's own document: a body, the exam class and Beamer."""

import re
import subprocess

import pytest

from tests.printing.test_files import AWKWARD, output_of
from tests.support import program, run

EXAM = """
version = 1
variants = ["A"]
seed = 1
[[sections]]
title = "ID3"
table = "playtennis"
draw = false
[[sections.questions]]
asks = "gain"
of = ["Wind", "Outlook"]
marks = 2.5
[[sections]]
title = "R&D"
[[sections.questions]]
asks = "choice"
text = "Which is 100% right?"
options = ["a < b", "Gain ratio"]
answer = "B"
shuffle = false
marks = 1
"""


def compiled(path, engine):
    """Its text, without spaces."""
    command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", path.name]
    result = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-1500:]
    assert "Missing character" not in path.with_suffix(".log").read_text(errors="replace")
    return "".join(output_of("pdftotext", "-raw", path.with_suffix(".pdf"), "-").split())


def hers(folder, start, text):
    source = rf"{start}\usepackage{{tree-tutor}}\begin{{document}}{text}\end{{document}}"
    (folder / "hers.tex").write_text(source, "utf-8")
    return folder / "hers.tex"


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    (folder / "exam.toml").write_text(EXAM, "utf-8")
    result = run("exam", "exam.toml", "-f", "tex-body", "-o", "out", cwd=folder)
    assert result.code == 0, result.err
    return folder / "out" / "papers"


def test_a_paper_has_the_exam_classs_questions_parts_and_solutions(papers):
    body = (papers / "A.body.tex").read_text("utf-8")
    assert re.findall(r"\\(?:question|part|choice|CorrectChoice|begin\{solution\})(?:\[2.*?\])?", body) == [
        *(r"\question", r"\part[2\half]", r"\begin{solution}", r"\part[2\half]", r"\begin{solution}"),
        *(r"\question", r"\choice", r"\CorrectChoice", r"\begin{solution}"),
    ]


def test_a_body_is_named_by_its_suffix_and_brings_its_package(tmp_path):
    assert run("solve", "playtennis", "-o", tmp_path / "week3.body.tex").code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["tree-tutor.sty", "week3.body.tex"]
    assert r"\documentclass" not in (tmp_path / "week3.body.tex").read_text("utf-8")


@pytest.mark.full
@pytest.mark.parametrize(
    ("start", "text", "shows_answers"),
    [
        (r"\documentclass[answers, addpoints]{exam}", r"\input{A.body.tex}", True),
        (r"\documentclass{exam}", r"\begin{questions}\input{A.body.tex}\question Hers\end{questions}", False),
    ],
)
def test_the_exam_class_shows_solutions_only_when_asked(papers, start, text, shows_answers):
    """Mitchell has 0.048 for Wind."""
    shown = compiled(hers(papers, start, text), "pdflatex")
    assert "2.(1point)Whichis100%right?" in shown and "A.a<b" in shown and ("0.048" in shown) == shows_answers


@pytest.mark.full
@pytest.mark.parametrize(
    ("table", "start", "engine", "shown"),
    [
        (["weather-numeric", "--method", "cart", "--prune", "cost-complexity"], "{article}", "pdflatex", "humidity>"),
        (["regression-stump", "--boost", 2, "--title", r"a<b & 5% \x"], "{report}", "pdflatex", r"a<b&5%\x"),
        (["watermelon-2"], "{ctexart}", "xelatex", "纹理"),
        (["loan"], "{article}", "xelatex", "婚姻"),
    ],
)
def test_a_body_compiles_in_her_document(tmp_path, table, start, engine, shown):
    assert run("solve", *table, "-o", tmp_path / "a.body.tex").code == 0
    own = rf"\documentclass{start}\newenvironment{{note}}{{}}{{}}\newcommand\tree{{}}"
    assert shown in compiled(hers(tmp_path, own, r"\input{a.body.tex}"), engine)


@pytest.mark.full
@pytest.mark.parametrize(
    ("table", "engine", "shown"),
    [(["playtennis"], "pdflatex", "0.246"), (["loan"], "xelatex", "哪个划分最好"), ([AWKWARD], "xelatex", "$&100%")],
)
def test_beamer_compiles(tmp_path, table, engine, shown):
    assert run("solve", *table, "-o", tmp_path / "a.beamer.tex").code == 0
    assert shown in compiled(tmp_path / "a.beamer.tex", engine)
