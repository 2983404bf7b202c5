"""Users' text stays text."""

import html
import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import tutor
from tests.calculator.tables import read
from tests.support import DATA, run, text_of

AWKWARD = DATA / "inputs" / "awkward-names.csv"
SYNTAX = [
    *"\\`*_[]()|#<>&$~^@{}!\"'%=-+:;/ 是é\t\n\x00\u202e",
    "**",
    "$$",
    "1. ",
    "<b>",
    "&amp;",
    "{{ 7*7 }}",
    "-->",
    "]]>",
]
texts = st.lists(st.sampled_from([*SYNTAX, "a", "b"]), min_size=1, max_size=6).map("".join) | st.text(max_size=6)
OUR_TAGS = {"h1", "h2", "h3", "p", "ul", "ol", "li", "blockquote", "pre", "code", "strong"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}


def assert_literal(solution, names):
    page, svg = solution.to_html(lang="en"), ElementTree.fromstring(solution.to_svg())
    markdown = solution.to_markdown(lang="en")
    commonmark = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    rendered = commonmark.render(re.sub(r"\$\$[^$]+\$\$|\$[^$\n]+\$", "formula", markdown))
    without_symbols = re.sub(r"<em>\w</em>(<sub>\w+</sub>)?", "", rendered)
    assert set(re.findall(r"<(\w+)", without_symbols)) <= OUR_TAGS
    assert not re.search(r"<(script|b|i|em|img)\b", page)
    for output in (page, rendered):
        cells = {text_of(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", output, re.DOTALL)}
        assert set(names) <= cells
    prediction = str(next(node for node in solution.root.walk() if not node.children).prediction)
    assert prediction in svg.findtext("{*}desc")
    graph = markdown.rpartition("```mermaid\n")[2].partition("\n```")[0]
    labels = re.findall(r'"([^"]*)"', graph)
    assert not re.search(r"[<>`*$&\\]", "".join(labels).replace("<br/>", ""))
    assert prediction in html.unescape(re.sub(r"#(\d+);", r"&#\1;", "".join(labels)))


@pytest.mark.parametrize("method", ["onehot", "id3", "cart"])
def test_awkward_names(method):
    rows = read(AWKWARD)
    assert_literal(tutor.solve(AWKWARD, method=method), [*rows[0], *(cell for row in rows for cell in row.values())])


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.lists(texts, min_size=6, max_size=6, unique=True), st.sampled_from(["onehot", "id3", "cart"]))
def test_any_text_shows_literally_or_is_refused(words, method):
    feature, target, *values = words
    rows = [{feature: values[i], target: values[2 + i]} for i in (0, 1, 0)]
    try:
        solution = tutor.solve(rows, method=method, id="none")
    except tutor.TutorError as refusal:
        assert len(str(refusal).splitlines()) == 1 + len(refusal.readings) and len(str(refusal)) < 400
        return
    record = json.loads(solution.to_json())
    names = [record["target"], *record["classes"], record["features"][0]["name"]]
    for typed, name in zip([target, values[2]], names, strict=False):
        assert name == " ".join(typed.split()) or not (typed.isascii() and typed.isprintable())
    assert_literal(solution, names)


def test_a_title_is_text():
    page = tutor.solve("loan").to_html(title="</title><i>$x$ *y*", detail="answer")
    assert text_of(page).count("</title><i>$x$ *y*") == 2


@pytest.mark.parametrize("inside", ["age < 30", "<b>|x|"])
def test_a_teachers_formula_may_have_signs_in_its_text(tmp_path, inside):
    question = f"asks = 'impurity'\ntext = 'Find $H(\\text{{{inside}}})$ if $a<b$.'"
    (tmp_path / "exam.toml").write_text(f"version = 1\ntable = 'playtennis'\n[[questions]]\n{question}\n", "utf-8")
    assert run("exam", "exam.toml", "--variants", "A", "-f", "md,html,tex", "-o", "out", cwd=tmp_path).code == 0
    paper = {form: (tmp_path / f"out/papers/A.{form}").read_text("utf-8") for form in ("md", "html", "tex")}
    assert f"H({inside}) if a<b" in text_of(paper["html"]).replace("\xa0", " ")
    assert "<b" not in paper["md"] and r"\lt" not in paper["tex"]  # LaTeX has no such command
