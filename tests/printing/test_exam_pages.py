"""Papers and keys as a printer gets them."""

import re
import zipfile
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import tutor
from tests.printing.test_files import output_of

pytestmark = pytest.mark.full


def pages(path):
    return [" ".join(page.split()) for page in output_of("pdftotext", "-layout", path, "-").split("\f")[:-1]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Each paper takes an odd number of pages."""
    folder = tmp_path_factory.mktemp("printed")
    tutor.exam("playtennis", variants=["A", "B"], seed=1).write(folder, "pdf,docx,tex")
    return folder


def test_each_page_is_headed_and_numbered_and_each_paper_starts_a_sheet(folder):
    alone, bound = pages(folder / "papers" / "A.pdf"), pages(folder / "papers.pdf")
    assert len(alone) == 3 and [n for n, page in enumerate(bound) if "Total marks" in page] == [0, 4]
    for name, paper in ("A", bound[:3]), ("B", bound[4:]):
        for number, page in enumerate(paper, start=1):
            assert page.startswith(f"Paper {name} Name: ___") and page.endswith(f" {number}")


def test_a_bound_pdf_has_a_bookmark_for_each_variant(folder):
    reader = PdfReader(folder / "papers.pdf")
    assert [(mark.title, reader.get_destination_page_number(mark)) for mark in reader.outline] == [("A", 0), ("B", 4)]


def test_papers_that_are_typeset_apart_are_bound_in_order_each_on_a_fresh_sheet(tmp_path, monkeypatch):
    for limit in "pdf._MOST_QUEUED", "pdf.binding._MOST_UNSHARED":
        monkeypatch.setattr(f"tutor.writers.{limit}", 2)
    monkeypatch.setattr("tutor.pages.papers.folder._MOST_KEPT", 1)
    tutor.exam("playtennis", variants=3, seed=1, ask=["impurity"], detail="answer").write(tmp_path, "pdf")
    for kind, sheets in ("papers", True), ("keys", False):
        bound, start = pages(tmp_path / f"{kind}.pdf"), 0
        for number in range(1, 4):
            start += sheets and start % 2
            alone = pages(tmp_path / kind / f"{number:02d}.pdf")
            assert bound[start : start + len(alone)] == alone and (len(alone) % 2 or not sheets)
            start += len(alone)
        assert start == len(bound)
        fonts = [line.split() for line in output_of("pdffonts", tmp_path / f"{kind}.pdf").splitlines()[2:]]
        assert fonts and all(font[-5] == "yes" for font in fonts)  # embedded
        assert "pdfaid:part" in output_of("pdfinfo", "-meta", tmp_path / f"{kind}.pdf")


def test_word_and_latex_head_each_paper_and_start_it_on_an_odd_page(folder):
    """ECMA-376, part 1, 17.6.22 and 17.10.5."""
    docx = zipfile.ZipFile(folder / "papers.docx")
    links = {x.get("Id"): x.get("Target") for x in ElementTree.fromstring(docx.read("word/_rels/document.xml.rels"))}
    sections = ElementTree.fromstring(docx.read("word/document.xml")).findall(".//{*}sectPr")
    for name, section in zip("AB", sections, strict=True):
        (target,) = (links[id] for id in section.find("{*}headerReference").attrib.values() if id in links)
        assert ElementTree.fromstring(docx.read(f"word/{target}")).findtext(".//{*}t").startswith(f"Paper {name}")
        assert [*section.find("{*}type").attrib.values()] == ["oddPage"]
        assert target in docx.read("[Content_Types].xml").decode()
    tex = (folder / "papers.tex").read_text("utf-8").partition(r"\begin{document}")[2]
    assert re.findall(r"\\freshsheet|\\running\{Paper .", tex) == [
        r"\running{Paper A",
        r"\freshsheet",
        r"\running{Paper B",
    ]


@pytest.mark.parametrize("table", ["loan", "playtennis", "watermelon-3", "watermelon-missing", "watermelon-pruning"])
def test_a_key_takes_four_pages_at_most_and_its_first_has_the_tree_and_the_steps(tmp_path, table):
    tutor.exam(table, lang="zh").write(tmp_path, "pdf")
    first, *rest = pages(tmp_path / "keys" / "01.pdf")
    assert len(rest) <= 3 and "评分标准" in first and "常见错误" in first + rest[0]
    assert str(tutor.solve(table).root.prediction) in first.partition("决策树：")[2]
