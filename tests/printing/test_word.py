"""Word files: valid, read back with python-docx, and rendered by LibreOffice."""

import re
import subprocess
import zipfile
from unittest import mock
from xml.etree import ElementTree

import docx
import pytest

from tests.calculator.tables import read
from tests.printing.office import faults
from tests.printing.test_files import AWKWARD, output_of
from tests.support import program, run
from tutor.writers.office.equations import equation


def part(path, name):
    return ElementTree.fromstring(zipfile.ZipFile(path).read(name))


def rendered(path):
    """Each page's text."""
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "pdf", "--outdir", path.parent, path]
    subprocess.run(command, check=True, capture_output=True)
    return output_of("pdftotext", path.with_suffix(".pdf"), "-").split("\f")[:-1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("word")
    with mock.patch("subprocess.Popen", side_effect=AssertionError("Word needs no other program")):
        for table in ["playtennis"], [AWKWARD, "--title", "a <b> \x01 & c"], ["regression-stump", "--boost", 2]:
            assert run("solve", *table, "-f", "docx", "-o", folder).code == 0
        options = ["--variants", "A,B", "--seed", 1, "--layout", "school", "--lang", "zh", "-f", "docx,chaoxing"]
        assert run("exam", "playtennis", *options, "-o", folder / "exam").code == 0
    return folder


@pytest.mark.parametrize(
    "name", ["playtennis", "awkward-names", "regression-stump", "exam/papers", "exam/keys/A", "exam/chaoxing/A"]
)
def test_each_file_is_valid(folder, name):
    assert faults(folder / f"{name}.docx") == []


def test_each_paragraph_has_a_named_style(folder):
    document = docx.Document(folder / "playtennis.docx")
    styles = {paragraph.style.name for paragraph in document.paragraphs}
    assert {"Heading 1", "Heading 2", "Body Text", "Formula", "List Paragraph"} <= styles and "Normal" not in styles


def test_a_table_has_the_users_cells_as_text(folder):
    header, *rows = (
        [cell.text for cell in row.cells][1:] for row in docx.Document(folder / "awkward-names.docx").tables[0].rows
    )
    assert [dict(zip(header, row, strict=True)) for row in rows] == read(AWKWARD)


def test_each_branch_is_tied_to_its_two_boxes(folder):
    """Mitchell, figure 3.1."""
    (tree,) = part(folder / "playtennis.docx", "word/document.xml").findall(".//{*}wgp")
    names = {shape.find("{*}cNvPr").get("id"): shape.findtext(".//{*}t") for shape in tree.findall("{*}wsp")}
    branches = sorted(" ".join(names[end.get("id")] for end in ties) for ties in tree.findall(".//{*}cNvCnPr"))
    assert branches == [
        *("Humidity No", "Humidity Yes", "Outlook Humidity", "Outlook Wind", "Outlook Yes", "Wind No", "Wind Yes")
    ]


def test_a_school_paper_has_the_blanks_on_the_front_of_each_sheet(folder):
    document = docx.Document(folder / "exam" / "papers.docx")
    assert document.settings.odd_and_even_pages_header_footer and len(document.sections) == 2
    for section in document.sections:
        front, back = (header._element.xml for header in (section.header, section.even_page_header))
        assert "姓名" in front and "姓名" not in back and "密" in front and "密" in back
        assert section.start_type.name == "ODD_PAGE" and section.left_margin > section.right_margin
    assert document.tables[0].style.name == "Table Grid" and document.paragraphs[0].alignment.name == "CENTER"


def outline(tex):
    """An equation's nesting, with □ for the empty operand that LibreOffice needs."""
    xml = re.sub(r"<m:(\w+Pr)>.*?</m:\1>|</?m:(?:r|t|oMath)\b[^>]*>", "", equation(tex, ""))
    return re.sub(r"</m:\w+>", "]", re.sub(r"<m:(\w+)>", r"\1[", xml)).replace("\u200b", "□")


@pytest.mark.parametrize(
    ("tex", "nesting"),
    [
        (r"-\log_2 p + 1", "−func[fName[sSub[e[log]sub[2]]]e[p]]+1"),
        (r"\sum_k p_k q - 1", "nary[sub[k]<m:sup/>e[sSub[e[p]sub[k]]q]]−1"),
        (r"\bigl(a + b\bigr)^2", "sSup[e[d[e[a+b]]]sup[2]]"),
        (r"\lvert D \rvert P(a|b)", "d[e[D]]Pd[e[a|b]]"),
        (r"\approx (a", "□≈(a"),
        (r"D^{+}", "sSup[e[D]sup[□+□]]"),
        (r"\begin{cases} 1 & x \end{cases}", "d[e[m[mr[e[1]e[x]]]]]"),
    ],
)
def test_an_equation_nests_as_words_own_do(tex, nesting):
    """ECMA-376, part 1, 22.1.2."""
    assert outline(tex) == nesting


@pytest.mark.full
def test_libreoffice_shows_every_equation_and_shape(folder):
    text = "".join("".join(rendered(folder / "playtennis.docx")).split())
    assert "¿" not in text and "0.940" in text and "No:5·Yes:9" in text  # ¿ is its mark for a faulty equation
