"""What later pages will print: more formulas, any picture, parts for the screen alone, and a new format."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typst

from tests.printing.test_files import FORMATS, output_of, read_back
from tests.support import ROOT, program, run
from tutor.document.blocks import Chart
from tutor.document.document import Document
from tutor.document.pictures.shapes import Group, Label, Picture, Polyline, Rectangle
from tutor.document.templates import Templates
from tutor.pages.formats import FORMATS as REGISTRY
from tutor.writers.batch import Batch
from tutor.writers.printing.formula import stanzas

pytestmark = pytest.mark.full

# Each with what the PDF shows, and what Word's equation holds (ECMA-376, part 1, 22.1).
FORMULAS = {
    r"f(x) = \begin{cases} 6.24, & x \le 6.5 \\ 8.91, & x > 6.5 \end{cases}": ("{6.24,8.91,𝑥≤6.5𝑥>6.5", "<m:mr>"),
    r"\binom{12}{5}": ("(125)", 'm:val="noBar"'),
    r"\mathrm{Gain}(D, \text{色泽})": ("Gain(𝐷,色泽)", ">色泽<"),
    r"H(D \mid \text{a name})": ("aname", ">a name<"),
    r"\left\lceil \log_2 17 \right\rceil": ("⌈log217⌉", 'm:val="⌈"'),
    r"\tilde{D}_1": ("𝐷", "<m:acc>"),
    r"\chi^2 \ge 3.84": ("𝜒2≥3.84", ">χ<"),
    r"\operatorname{sign}(x)": ("sign(𝑥)", ">sign<"),
    r"42.9\%": ("42.9%", ">%<"),
    r"\frac{1}{2} \ln \frac{1 - e}{e}": ("ln", ">ln<"),
    r"\bigl(a + b\bigr)^2": ("(𝑎+𝑏)2", ">b<"),
    r"\arg\max_k \sqrt{\lvert D_k \rvert}": ("argmax", "<m:rad>"),
}
CHART = Picture(
    200,
    100,
    (
        Group(
            "chart",
            (
                Polyline(((20, 10), (100, 10), (100, 80), (20, 80)), None, fill="#ffff00"),
                Polyline(((20, 80), (100, 80), (100, 30), (180, 10)), "#0000ff", thickness=3, dashed=True),
                Rectangle(140, 50, 20, 20, "#ff0000", radius=10),
                Label(198, 96, "right & end", "#000000", anchor="end"),
            ),
        ),
    ),
    "A chart",
)
SCREEN = """
<p>Kept <span class="note screen">hidden <b>words</b></span>after</p>
<details class="screen"><summary>hidden summary</summary>

hidden $x$ and <img src="hidden.png"/>

</details>
<table><tr><th>head</th></tr><tr class="screen"><td>hidden row</td></tr><tr><td>shown row</td></tr></table>
<ul><li class="screen">hidden item</li><li>shown item</li></ul>
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    program("pandoc")
    folder = tmp_path_factory.mktemp("seams")
    maths = "".join(f"Inline ${tex}$ and\n\n$$\n{tex}\n$$\n\n" for tex in FORMULAS)
    (folder / "page.md.j2").write_text("{% raw %}" + maths + SCREEN + "{% endraw %}{{ chart }}", "utf-8")
    templates = Templates(folder)
    document = Document(templates, "page.md.j2", "Page", templates.wording("en"), {"chart": Chart(CHART, "Regions")})
    for format in [*FORMATS, "html"]:
        (folder / f"page.{format}").write_bytes(*REGISTRY[format].write(Batch([document])))
    return folder


@pytest.mark.parametrize("tex", FORMULAS)
def test_a_formula_is_printed_in_every_format(folder, tex):
    shown, equation = FORMULAS[tex]
    assert read_back(folder / "page.pdf")[0].count(shown) >= 2
    assert zipfile.ZipFile(folder / "page.docx").read("word/document.xml").decode().count(equation) >= 2
    assert (folder / "page.tex").read_text("utf-8").count(tex) == 2


def test_a_saved_page_does_not_carry_the_tex(folder):
    assert "\\binom" not in (folder / "page.html").read_text("utf-8")


def test_a_long_formula_is_cut_only_between_its_own_lines():
    line = r"f &= \begin{cases} 1 \\ 2 \end{cases}"
    parts = stanzas(r"\begin{aligned}" + r" \\ ".join([line] * 12) + r"\end{aligned}")
    assert [part.count(line) for part in parts] == [10, 2]


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_for_the_screen_is_not_printed(folder, format):
    text, _ = read_back(folder / f"page.{format}")
    assert "hidden" not in text and all(words in text for words in ("Keptafter", "shownrow", "shownitem"))


def test_a_chart_is_drawn_where_its_shapes_are(folder):
    word = zipfile.ZipFile(folder / "page.docx")
    assert b">right &amp; end<" in word.read("word/document.xml")
    boxes = output_of("pdftotext", "-bbox", folder / "page.pdf", "-")
    # The picture is centred on a page 595.3 pt wide, at 0.68 pt to a pixel, and the label ends 98 px right of that.
    assert float(re.search(r'xMax="([\d.]+)"[^>]*>end<', boxes)[1]) == pytest.approx(595.3 / 2 + 98 * 0.68, abs=1)
    tex = (folder / "page.tex").read_text("utf-8")
    assert "anchor=base east" in tex and "(20.0,80.0) -- (100.0,80.0) -- (100.0,30.0) -- (180.0,10.0)" in tex
    svg = ElementTree.fromstring(Templates().markup("html/tree.svg.j2", tree=CHART, label=""))
    assert [path.get("d") for path in svg.findall(".//{*}path")] == ["M20 10H100V80H20", "M20 80H100V30L180 10"]


def test_every_content_type_is_a_bare_media_type(folder):
    """ECMA-376, part 2: a content type is type/subtype, and any parameter has a value. `;base64` has none."""
    types = ElementTree.fromstring(zipfile.ZipFile(folder / "page.docx").read("[Content_Types].xml"))
    found = [entry.get("ContentType") for entry in types]
    assert found and all(re.fullmatch(r"[\w.+-]+/[\w.+-]+", name) for name in found)


def test_each_variant_in_word_is_a_section_whose_pages_count_from_one(tmp_path):
    """ECMA-376, part 1, 17.6: a section ends at its sectPr, and pgNumType's start restarts the page numbers."""
    assert run("exam", "playtennis", "--variants", 2, "--seed", 1, "-f", "docx,tex", "-o", tmp_path).code == 0
    for name, count in ("papers.docx", 2), ("keys.docx", 2), ("keys/01.docx", 1):
        body = ElementTree.fromstring(zipfile.ZipFile(tmp_path / name).read("word/document.xml"))
        sections = body.findall(".//{*}sectPr")
        assert [list(section.find("{*}pgNumType").attrib.values()) for section in sections] == [["1"]] * count
        assert all(section.find("{*}footerReference") is not None for section in sections)
    assert (tmp_path / "keys.tex").read_text("utf-8").count(r"\setcounter{page}{1}") == 1


@pytest.mark.parametrize("given", ["fonts/Mine.ttf", "fonts"])
def test_a_font_is_taken_from_its_file_or_folder_and_latex_gets_no_path(tmp_path, given):
    """typst scans only folders, and fontspec finds a file beside the document by its name alone."""
    source = next(font.path for font in typst.Fonts().fonts() if Path(font.path or "").name == "DejaVuSans.ttf")
    (tmp_path / "fonts").mkdir()
    shutil.copy(source, tmp_path / "fonts" / "Mine.ttf")
    result = run("solve", "playtennis", "--detail", "answer", "--font", given, "-f", "pdf,tex", "-o", ".", cwd=tmp_path)
    assert result.code == 0, result.err
    assert "DejaVuSans" in output_of("pdffonts", tmp_path / "playtennis.pdf")
    tex = (tmp_path / "playtennis.tex").read_text("utf-8")
    assert r"\choosefont{Mine.ttf}" in tex and "Path=" not in tex and tmp_path.name not in tex


def test_the_lowest_typst_allowed_takes_pdf_tags():
    """typst 0.15.0 has no such argument, and 0.15.2 is the next release."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lowest = project["optional-dependencies"]["pdf"][0].removeprefix("typst>=")
    assert tuple(map(int, lowest.split("."))) >= (0, 15, 2)


def test_the_formats_are_listed_without_sympy_or_a_writer():
    code = "import sys, tutor.cli, tutor.pages.formats; print({'sympy', 'jinja2', 'typst'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"
