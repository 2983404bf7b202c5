"""A template's Markdown is parsed once, into blocks that every writer works from."""

import random
import re
from xml.etree.ElementTree import canonicalize

import markdown
import pytest

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.document.steps import Step
from tutor.document.templates import Templates, load
from tutor.document.text import Math, Styled, text
from tutor.writers.html.writer import HtmlWriter, body
from tutor.writers.markdown import source
from tutor.writers.terminal import as_terminal_text

PIECES = ["a", "word ", "样本", "“", "。", " ", "\n", "\n\n", "- ", "+ ", "1. ", "12", "0.5", "**", "*", "_", "`"]
PIECES += ["\\_", "\\\\", "\\*", "\\.", "\\(", "&amp;", "&#60;", ";", " > ", "# ", "===", "(", '"', "[7](#node-3)"]
PAGE = """# Title

Some *words*, and $a_1 | b_1$.

3. third
4. fourth
    - inner

| left | middle | right |
|---|:-:|--:|
| $|x|$ | **b** | 3 |

> quoted

$$
x = 1
$$

```python
<not html>

- no list
```

<div class="mine">
<b>HTML</b></div>
"""


def document(folder, template, **parts):
    (folder / "page.md.j2").write_text(template, "utf-8")
    templates = Templates(folder)
    return Document(templates, "page.md.j2", "Page", templates.wording("en"), parts)


def test_a_passage_comes_out_as_markdown_itself_makes_it():
    def canonical(html):
        return re.sub(r"\s+", "", canonicalize(f"<div>{html}</div>"))

    draw, parser = random.Random(1), markdown.Markdown(extensions=["sane_lists"])
    for name in "entity", "linebreak":
        parser.inlinePatterns.deregister(name)
    empty = Document(load(), "", "", load().wording("en"), {})
    for _ in range(1500):
        passage = "".join(draw.choices(PIECES, k=draw.randint(1, 10))).strip("\n")
        ours = HtmlWriter(empty).write(empty.blocks_of(passage))
        assert canonical(ours) == canonical(parser.reset().convert(passage)), passage


def test_each_thing_on_a_page_is_an_object(tmp_path):
    heading, paragraph, items, table, quote, *rest = document(tmp_path, PAGE).blocks
    assert (heading.level, heading.text.inlines) == (1, ("Title",))
    assert paragraph.text.inlines == ("Some ", Styled("em", ("words",)), ", and ", Math("a_1 | b_1"), ".")
    assert items.start == 3 and items.items[1][1].items[0][0].text.inlines == ("inner",)
    assert table.alignments == ["left", "center", "right"]
    assert [cell.inlines for cell in table.rows[0]] == [(Math("|x|"),), (Styled("strong", ("b",)),), ("3",)]
    assert quote == b.Quote([b.Paragraph(text("quoted"))])
    assert rest == [
        b.Equation("x = 1"),
        b.Code("<not html>\n\n- no list", "python"),
        b.Html('<div class="mine">\n<b>HTML</b></div>'),
    ]


def test_markdown_is_written_as_its_template_had_it(tmp_path):
    assert source(document(tmp_path, PAGE)) == PAGE


def test_objects_pass_through_templates_and_nest(tmp_path):
    table = b.Table(["x"], [True], [[1]])
    step = Step("question", "q1", "question", stem=table, text="Why?", lines=3)
    first, second = document(tmp_path, "{{ step }}{{ fmt.page_break() }}End", step=step).parts()
    assert first == [b.Section("q1", "question", [table, b.Paragraph(text("Why?")), b.AnswerBox(3)])]
    assert second == [b.Paragraph(text("End"))]


@pytest.mark.parametrize("typed", ["<b>x</b>", "# 1. *a* `b` [c](d)", "$x$ | \\ &amp; _y_", "```", "- - -"])
def test_users_text_is_one_string_wherever_it_stands(tmp_path, typed):
    page = document(tmp_path, "{{ typed }}\n\n{{ table }}", typed=typed, table=b.Table([typed], [False], []))
    paragraph, table = page.blocks
    assert paragraph.text.inlines == table.header[0].inlines == (typed,)
    assert as_terminal_text(page.blocks).count(typed) == 2


def test_users_text_cannot_call_up_a_block(tmp_path):
    page = document(tmp_path, "{{ table }}{{ typed }}", typed="\n\n\x1a0\n\n", table=b.Table(["x"], [False], []))
    assert body(page).count("<table>") == 1
