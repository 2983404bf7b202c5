"""Each format's formulas, read out of its file, say what the Markdown's do. The LaTeX is compiled."""

import re
import subprocess
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.printing.test_files import AWKWARD, output_of
from tests.support import program, run
from tutor.document.document import Document
from tutor.document.templates import Templates
from tutor.pages.formats import FORMATS
from tutor.writers.batch import Batch

# No number occurs twice, so that each can be found on a page.
FORMULA = r"\frac{101}{202} - 303^{404} + 505_{606} \times \frac{707 + 808}{909}"
READ = "((101)/(202))-(303)^(404)+(505)_(606)×((707+808)/(909))"
SHAPES = {"mfrac": "(({})/({}))", "msup": "({})^({})", "msub": "({})_({})"}
SHAPES |= {"f": SHAPES["mfrac"], "sSup": SHAPES["msup"], "sSub": SHAPES["msub"]}


def linear(element):
    """Of MathML or of Word's equations (ECMA-376, part 1, 22.1), whose arguments come in the same order."""
    parts = [linear(child) for child in element if not child.tag.endswith("Pr")]
    shape = SHAPES.get(element.tag.rpartition("}")[2])
    return shape.format(*parts) if shape else "".join([(element.text or "").strip(), *parts]).replace("−", "-")


def read_back(path):
    """All its formulas, run together."""
    if path.suffix == ".docx":
        formulas = ElementTree.fromstring(zipfile.ZipFile(path).read("word/document.xml")).findall(".//{*}oMath")
    else:
        html = re.sub(r'(?s)<tr class="fold screen">.*?</div></td></tr>', "", path.read_text("utf-8"))
        formulas = map(ElementTree.fromstring, re.findall("<math.*?</math>", html))
    return "".join(map(linear, formulas))


def compiled(path):
    command = [program("xelatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", path.name]
    result = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-1500:]
    return path.with_suffix(".pdf")


def written(folder, format):
    (folder / "page.md.j2").write_text(f"{{% raw %}}Both ${FORMULA}$ and\n\n$$\n{FORMULA}\n$$\n{{% endraw %}}", "utf-8")
    templates = Templates(folder)
    batch = Batch([Document(templates, "page.md.j2", "Page", templates.wording("en"), {})])
    (path := folder / f"page.{format}").write_bytes(*FORMATS[format].write(batch))
    return path


TREES = ["html", "slides", "docx"]


@pytest.mark.parametrize("format", TREES)
def test_a_formula_keeps_its_shape(tmp_path, format):
    assert read_back(written(tmp_path, format)) == READ * 2


@pytest.mark.parametrize("format", [TREES[0], TREES[2]])
def test_a_solution_has_the_fractions_of_its_markdown(tmp_path, format):
    assert run("solve", "playtennis", "--detail", "full", "-f", f"md,{format}", "-o", tmp_path).code == 0
    wanted = Counter(re.findall(r"\\frac\{(\d+)\}\{(\d+)\}", (tmp_path / "playtennis.md").read_text("utf-8")))
    assert wanted["9", "14"]  # Mitchell's nine days of tennis in fourteen
    assert Counter(re.findall(r"\(\((\d+)\)/\((\d+)\)\)", read_back(tmp_path / f"playtennis.{format}"))) == wanted


@pytest.mark.full
@pytest.mark.parametrize("format", ["pdf", "tex"])
def test_on_paper_each_number_stands_in_its_place(tmp_path, format):
    path = written(tmp_path, format)
    boxes = ElementTree.fromstring(output_of("pdftotext", "-bbox", compiled(path) if format == "tex" else path, "-"))
    places = {}
    for word in sorted(boxes.findall(".//{*}word"), key=lambda word: float(word.get("yMax"))):
        for number in re.findall(r"(\d)0\1", word.text):
            places.setdefault(int(number) * 101, []).append((float(word.get("xMin")), float(word.get("yMax"))))
    assert [len(found) for found in places.values()] == [2] * 9
    for formula in 0, 1:
        x, y = ({number: found[formula][axis] for number, found in places.items()} for axis in (0, 1))
        assert y[101] < y[303] < y[202] and abs(x[101] - x[202]) < 1  # y grows downwards
        assert y[404] < y[303] == y[505] < y[606]
        assert y[707] == y[808] < y[909]
        assert x[101] < x[303] < x[404] < x[505] < x[606] < x[707] <= x[909]


@pytest.mark.full
@pytest.mark.parametrize(
    ("table", "shown"),
    [
        (["loan", "--book", "article"], "0.281"),
        (["watermelon-missing", "--method", "c45"], "纹理"),
        (["weather-numeric", "--method", "cart", "--prune", "cost-complexity"], "α"),
        (["weather-numeric", "--method", "j48"], "outlook"),
        (["regression-stump", "--boost", 2], "6.5"),
        ([AWKWARD], "cost_$&100%"),
    ],
)
def test_a_solutions_latex_compiles(tmp_path, table, shown):
    assert run("solve", *table, "-o", tmp_path / "solution.tex").code == 0
    assert shown in "".join(output_of("pdftotext", "-raw", compiled(tmp_path / "solution.tex"), "-").split())


@pytest.mark.full
def test_an_exams_latex_compiles(tmp_path):
    question = "asks = 'impurity'\ntext = 'Find $H(\\text{age < 30})$ if $a<b$ and $|D| > 1$.'"
    (tmp_path / "exam.toml").write_text(f"version = 1\ntable = 'playtennis'\n[[questions]]\n{question}\n", "utf-8")
    assert run("exam", "exam.toml", "--variants", "A,B", "-f", "tex", "-o", "out", cwd=tmp_path).code == 0
    papers, keys = (output_of("pdftotext", compiled(tmp_path / f"out/{name}.tex"), "-") for name in ("papers", "keys"))
    assert papers.count("age < 30") == 2 and "Answers" in keys
