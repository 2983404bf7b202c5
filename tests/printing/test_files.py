"""PDF, Word and LaTeX, read back with other programs and compared with the record."""

import json
import re
import subprocess
import zipfile
from unittest import mock

import pytest
from typst import Fonts

from tests.calculator.tables import read
from tests.support import DATA, program, run
from tutor.examples import EXAMPLES

pytestmark = pytest.mark.full

AWKWARD = DATA / "inputs" / "awkward-names.csv"
FORMATS = ["pdf", "docx", "tex"]


def output_of(name, *args):
    return subprocess.run([program(name), *args], capture_output=True, check=True).stdout.decode()


def read_back(path):
    """The text without its spaces, and the formulas that pandoc finds."""
    if path.suffix == ".pdf":
        return "".join(output_of("pdftotext", "-raw", path, "-").split()), []
    if path.suffix == ".tex":  # pandoc would run the preamble's macros, and only knows part of TeX
        body = path.with_suffix(".latex")
        body.write_text(
            path.read_text("utf-8").partition("\\begin{document}")[2].partition("\\end{document}")[0], "utf-8"
        )
        path = body
    found = {"Str": [], "Math": []}

    def collect(element):
        if element.get("t") in found:
            found[element["t"]].append(element["c"])
        return element

    reader = {".latex": "latex-smart", ".docx": "docx"}[path.suffix]
    json.loads(output_of("pandoc", "-f", reader, "-t", "json", path), object_hook=collect)
    return "".join("".join(found["Str"]).split()), [tex for _, tex in found["Math"]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    program("pandoc")
    folder = tmp_path_factory.mktemp("printed")
    for table in ("loan", AWKWARD):
        result = run("solve", table, "-f", ",".join([*FORMATS, "json"]), "-o", folder)
        assert result.code == 0, result.err
    return folder


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", ["loan", "awkward-names"])
def test_every_comparison_is_the_records(folder, name, format):
    text, formulas = read_back(folder / f"{name}.{format}")
    for node in json.loads((folder / f"{name}.json").read_text("utf-8"))["nodes"]:
        for test in node["candidates"] if name == "loan" else node["candidates"][node["chosen"] or 0 :][:1]:
            figures = [test["remainder"], test["gain"]][:: 1 if name == "loan" else -1]
            assert "".join(figure["shown"].removesuffix(".000") for figure in figures) in text
            assert "".join(test["feature"].split()) in text
    assert format == "pdf" or any(re.search(r"\\frac\{3\}\{(10|5)\}\s*\\log", tex) for tex in formulas)


@pytest.mark.parametrize("format", FORMATS)
def test_awkward_names_show_literally(folder, format):
    text, _ = read_back(folder / f"awkward-names.{format}")
    rows = read(AWKWARD)
    for name in [*rows[0], *(cell for row in rows for cell in row.values())]:
        assert "".join(name.split()) in text


def test_the_pdf_is_a4_with_page_numbers(folder):
    assert "(A4)" in output_of("pdfinfo", folder / "loan.pdf")
    pages = output_of("pdftotext", "-layout", folder / "loan.pdf", "-").split("\f")[:-1]
    assert [page.split()[-1] for page in pages] == [str(number) for number in range(1, len(pages) + 1)]


def test_word_has_equations_ruled_tables_and_the_two_trees(folder):
    package = zipfile.ZipFile(folder / "loan.docx")
    assert b"<m:f>" in package.read("word/document.xml") and b"<w:tblBorders>" in package.read("word/styles.xml")
    assert package.read("word/document.xml").count(b"<wpg:wgp>") == 2


def test_latex_names_its_engine(folder):
    """Editors read the first line. Overleaf does not, so the second is for its user."""
    first, second, *_ = (folder / "loan.tex").read_text("utf-8").splitlines()
    assert first == "% !TeX program = xelatex" and "Overleaf" in second and "XeLaTeX" in second


def test_the_same_input_gives_the_same_bytes(folder, tmp_path):
    run("solve", "loan", "-f", ",".join(FORMATS), "-o", tmp_path)
    for format in FORMATS:
        assert (tmp_path / f"loan.{format}").read_bytes() == (folder / f"loan.{format}").read_bytes()


def test_each_paper_starts_a_page_and_a_key_starts_with_its_answers(tmp_path):
    assert run("exam", "weather-numeric", "--variants", 2, "--seed", 1, "-f", "pdf", "-o", tmp_path).code == 0
    papers, keys = (output_of("pdftotext", tmp_path / f"{kind}.pdf", "-").split("\f") for kind in ("papers", "keys"))
    assert sum("Decision trees: exam" in page for page in papers) == 2
    assert "Total marks" in keys[0] and "Known" in keys[0] + keys[1]


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        (["--title", "\U00016a40"], "apt install"),
        (["--font", "No Such Font"], "--font"),
        (["--font", "a.ttf"], "a.ttf"),
    ],
)
def test_a_missing_glyph_or_font_is_an_error(tmp_path, flags, cure):
    with mock.patch("typst.Fonts", lambda **_: Fonts(include_system_fonts=False)):
        result = run("solve", "playtennis", "--detail", "answer", "-o", tmp_path / "a.pdf", *flags)
    assert result.code == 2 and cure in result.err and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("format", "finder", "command"),
    [
        ("pdf", "tutor.writers.printing.needs.find_spec", "install .*typst"),
    ],
)
def test_what_is_not_installed_gets_one_line(tmp_path, format, finder, command):
    with mock.patch(finder, return_value=None):
        result = run("solve", "loan", "-f", format, "-o", tmp_path)
    assert result.code == 2 and re.fullmatch(f"Error: .*{command}\n", result.err)


@pytest.mark.parametrize(
    ("table", "most"),
    [
        ("playtennis", 3),
        ("watermelon-2", 5),
        ("watermelon-3", 5),
        ("watermelon-missing", 8),
        ("regression-stump", 4),
        ("loan", 6),
        (DATA / "inputs" / "students.csv", 4),
    ],
)
def test_a_hand_out_is_short(tmp_path, table, most):
    assert run("solve", table, *["--method", "id3"] * (table not in EXAMPLES), "-o", tmp_path / "a.pdf").code == 0
    assert output_of("pdftotext", tmp_path / "a.pdf", "-").count("\f") <= most
