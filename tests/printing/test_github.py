"""GitHub is reported to stop rendering formulas after a few hundred on a page."""

import re

import pytest
from markdown_it import MarkdownIt

import tutor
from tests.render.tex import FORMULA
from tests.support import run
from tutor.writers.github import for_github


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("结点$D_{12}$的", "结点<em>D</em>₁₂的"),
        (r"**Node $D_{\text{Sunny}}$**", "<strong>Node <em>D</em><sub>Sunny</sub></strong>"),
        (r"**$\alpha_m$**, $S''$", "<strong><em>α</em><sub>m</sub></strong>, <em>S</em>′′"),
        ("$G_{1}(x)$ and $D^{3}$", "<em>G</em>₁(<em>x</em>) and <em>D</em>³"),
        (r"即$n - 1$x$\sum$", r"即 $n - 1$ x$\sum$"),
    ],
)
def test_a_lone_symbol_is_text(markdown, html):
    assert MarkdownIt().renderInline(for_github(markdown)) == html


@pytest.mark.parametrize("name", ["loan", "playtennis", "watermelon-2", "adaboost"])
def test_no_example_spends_a_formula_on_one_letter(name):
    formulas = [inline for _, inline in FORMULA.findall(tutor.solve(name).to_markdown())]
    assert formulas and not [tex for tex in formulas if re.fullmatch(r"[A-Za-z](_\{?\w+\}?)?", tex)]


def test_a_notice_counts_the_formulas_above_300():
    result = run("solve", "watermelon-3", "--method", "cart", "--detail", "full", "-f", "md", "-o", "-")
    assert (count := len(FORMULA.findall(result.out))) > 300 and f"{count} " in result.err and "GitHub" in result.err
    assert "GitHub" not in run("solve", "watermelon-3", "-f", "md", "-o", "-").err
