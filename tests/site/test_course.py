"""course.toml, the teacher's notes, and rebuilding."""

import json
import re
from html import unescape
from urllib.parse import unquote

import pytest

from tests.support import run, text_of
from tutor.pages.site.notes import Attachments, notes_html

PAGE = '[[pages]]\ntable = "conditional-entropy"\n'
COURSE = f"version = 1\n{PAGE}"


def build(folder, text, *flags):
    (folder / "course.toml").write_text(text, "utf-8")
    return run("site", folder / "course.toml", "-o", folder / "site", *flags)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (PAGE, "version:"),
        (f"version = 2\n{PAGE}", "version:"),
        ("version = 1", "pages:"),
        ('version = 1\n[pages]\ntable = "loan"', "pages:"),
        (f'version = 1\ntitel = "x"\n{PAGE}', 'titel: there is no such key. Did you mean "title"'),
        (f'version = 1\nlanguage = "fr"\n{PAGE}', "language:"),
        (f"version = 1\ntitle = 3\n{PAGE}", "title:"),
        (f'version = 1\ntitle.cn = "x"\n{PAGE}', "title.cn:"),
        (f"version = 1\ntitle = “x”\n{PAGE}", "line 2"),
        (COURSE + '[[pages]]\ntable = "gone.csv"', "pages[2].table:"),
        (COURSE + 'method = "id3"', "pages[1].method: there is no such key. Put it under"),
        (COURSE + 'settings.method = "c50"', "pages[1].settings.method:"),
        (COURSE + 'settings.max-depth = "2"', "pages[1].settings.max-depth:"),
        (COURSE + "settings.digits = 99", "pages[1].settings.digits:"),
        (COURSE + 'settings.target = "Z"', "pages[1].settings.target:"),
        (COURSE + "settings.ignore = [[1]]", "pages[1].settings.ignore:"),
        (COURSE + 'notes = "$\\frac12$"', "pages[1].notes: double quotes"),
        (COURSE + "notes = '$\\fraction$'", "pages[1].notes: The formula"),
        (COURSE + "notes = '[x](javascript:alert(1))'", "pages[1].notes: The link"),
        (COURSE + "notes = '[x](java&#115;cript&colon;alert(1))'", "pages[1].notes: The link"),
        (COURSE + "notes = '![x](https://example.org/x.png)'", "pages[1].notes: There is no picture"),
    ],
)
def test_a_fault_is_named_by_its_key(tmp_path, text, key):
    result = build(tmp_path, text)
    assert result.code == 2 and key in result.err and not (tmp_path / "site").exists()


def test_notes(tmp_path):
    (tmp_path / "dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    notes = "# Week 1\n\n**Mind** $a_1 * b_2 * c$, $5 and $10, `$x$`.\n\n$$\n\\frac{1}{2} \\text{<b>}\n$$\n\n"
    notes += "<script>alert(1)</script>\n\n[slides](https://example.org/a_b) <me@example.org> ![a dot](dot.svg)"
    assert build(tmp_path, f"\ufeffversion = 1\nnotes = '''{notes}'''\n{PAGE}".replace("\n", "\r\n")).code == 0
    html = (tmp_path / "site" / "index.html").read_text("utf-8").partition('notes">')[2].partition("<ol")[0]
    assert re.findall(r"<(h\d|strong|em|math|code|script|b|a|img)\b", html) == [
        *("h2", "strong", "math", "code", "math", "a", "a", "img", "h2")
    ]
    assert "$5 and $10" in html and "<script>alert(1)</script>" in text_of(html) and 'src="data:image/svg' in html


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ("Read:\n- a\n  - b\n- c\n\nEnd", "Read:<ul><li>a<ul><li>b</ul><li>c</ul>End"),
        ("1. a\n   - b\n     1) c\n2. d\n- e", "<ol><li>a<ul><li>b<ol><li>c</ol></ul><li>d</ol><ul><li>e</ul>"),
        ("- a\n    - b\n\n  more\n- c\n# Next", "<ul><li>a<ul><li>b</ul>more<li>c</ul>Next"),
        ("    Read:\n    * a\n    * b", "Read:<ul><li>a<li>b</ul>"),
        ("1. $$\n   x\n   - y\n   $$\n2. b", "<ol><li>x−y<li>b</ol>"),
        ("$$\nx\n+ y\n$$", "x+y"),
        ("Since\n1986. Then\n\n* * *\n\n```\n- z\n```", "Since1986.Then-z"),
    ],
)
def test_lists_in_notes_are_read_as_on_github(tmp_path, notes, expected):
    html = notes_html(notes, Attachments(tmp_path, ()))
    assert re.sub(r"<(?!/?[uo]l>|li>)[^>]*>|\s", "", unescape(html)) == expected


def test_a_formula_keeps_its_bar_in_a_table(tmp_path):
    notes = "| of | $P(A|B)$ |\n|---|---|\n| $H(Y|X)$ | `a|b` last |\n|5$|6$|"
    assert build(tmp_path, f"version = 1\nnotes = '''{notes}'''\n{PAGE}").code == 0
    cells = re.findall(r"<t[dh]>(.*?)</t[dh]>", (tmp_path / "site" / "index.html").read_text("utf-8"))
    assert ["".join(text_of(cell).split()) for cell in cells] == ["of", "P(A|B)", "H(Y|X)", "a|blast", "5$", "6$"]
    assert "more cells" in build(tmp_path, f"version = 1\nnotes = '''{notes}\n| $ a|b $ | c |'''\n{PAGE}").err


@pytest.mark.full
def test_a_linked_file_beside_the_course_is_carried_and_no_other(tmp_path):
    course = tmp_path / "course"
    (course / "week 1").mkdir(parents=True)
    (course / "week 1" / "讲义.pdf").write_text("slides")
    (tmp_path / "marks.csv").write_text("private")
    links = "[a](week%201/讲义.pdf#page=2) [b](../marks.csv) [c](gone.pdf) [d](lesson-gini.en.html) [e](#content)"
    result = build(course, f"version = 1\nnotes = '{links}'\n{PAGE}")
    html = (course / "site" / "index.html").read_text("utf-8").partition('notes">')[2]
    address, *others = re.findall('href="(.*?)"', html)[:5]
    assert (course / "site" / unquote(address.removesuffix("#page=2"))).read_text() == "slides"
    assert others == ["../marks.csv", "gone.pdf", "lesson-gini.en.html", "#content"]
    assert re.findall("the link '(.*?)'", result.err) == others[:2] and not list((course / "site").rglob("*.csv"))
    assert build(course, COURSE).code == 0 and not list((course / "site").rglob("*.pdf"))


def test_tables_with_the_same_name_do_not_collide(tmp_path):
    tables = {"a/Data.csv": "first", "b/data.csv": "second", "data-2.csv": "third", "a/数 据#1.csv": "fourth"}
    for name, target in tables.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"x,{target}\n1,a\n3,b\n")
    assert run("site", *tables, "-o", "site", cwd=tmp_path).code == 0
    pages = [path.read_text("utf-8") for path in (tmp_path / "site").glob("solution-*.en.html")]
    assert sorted(re.search("predicts “(\\w+)”", page)[1] for page in pages) == sorted(tables.values())


@pytest.mark.full
def test_a_rebuild_removes_only_what_the_site_wrote(tmp_path):
    site = tmp_path / "site"
    assert build(tmp_path, COURSE + PAGE).code == 0
    (site / "CNAME").write_text("mine")
    (site / "solution-conditional-entropy-2.zh.html").write_text("edited")
    (tmp_path / "outside").touch()
    manifest = json.loads((site / "tree-tutor-site.json").read_text())
    manifest["files"]["../outside"] = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"  # of no bytes
    (site / "tree-tutor-site.json").write_text(json.dumps(manifest))
    assert "is kept" in build(tmp_path, COURSE).err
    assert [path.read_text() for path in (*site.glob("*-2.*"), site / "CNAME", tmp_path / "outside")] == [
        "edited",
        "mine",
        "",
    ]


@pytest.mark.full
def test_a_teachers_own_file_is_replaced_only_by_force(tmp_path):
    index = tmp_path / "site" / "index.html"
    index.parent.mkdir()
    index.write_text("mine")
    assert "--force" in build(tmp_path, COURSE).err and list(index.parent.iterdir()) == [index]
    assert build(tmp_path, COURSE, "--force").code == 0 and "<html" in index.read_text("utf-8")
