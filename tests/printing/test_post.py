"""A post for a blog, and PNG pictures."""

import re
from unittest import mock
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from tests.support import run

PICTURE = re.compile(r'<img src="([^"]+)"')


def post(folder, name, *args):
    result = run("solve", *args, "-o", folder / f"{name}.post.md")
    assert result.code == 0, result.err
    return (folder / f"{name}.post.md").read_text("utf-8")


def linked(text):
    return {unquote(address) for address in PICTURE.findall(MarkdownIt().render(text))}


def test_a_post_links_to_each_picture_beside_it_and_keeps_its_formulas_as_tex(tmp_path):
    text = post(tmp_path, "week (3)", "regression-stump")
    files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/*")}
    assert linked(text) == files == {"week (3)-images/tree-1.png", "week (3)-images/chart-1.png"}
    assert "mermaid" not in text and "$$" in text


def test_formulas_can_be_pictures(tmp_path):
    text = post(tmp_path, "a", "playtennis", "--formulas", "images")
    assert "$" not in text and r"\frac" not in text and len(linked(text)) > 4
    assert all(Image.open(tmp_path / name).convert("L").getextrema() != (255, 255) for name in linked(text))


def test_a_post_cannot_go_to_standard_output():
    result = run("solve", "playtennis", "-f", "post", "-o", "-")
    assert result.code == 2 and "folder" in result.err


@pytest.mark.parametrize("table", ["weather-numeric", "restaurant"])
def test_the_article_starts_from_shannon_and_has_no_long_list_of_candidates(table):
    text = run("solve", table, "--book", "article", "-o", "-").out
    assert text.index("Shannon") < text.index("$$")
    assert (
        max(len(rows.splitlines()) - 2 for rows in re.findall(r"(?m)^\| (?:Split|Column) .*\n(?:\|.*\n)+", text)) <= 12
    )


def test_a_png_is_the_svg_at_twice_its_size(tmp_path):
    assert run("solve", "playtennis", "-f", "svg,png", "-o", tmp_path).code == 0
    svg, png = ElementTree.parse(tmp_path / "playtennis.svg").getroot(), Image.open(tmp_path / "playtennis.png")
    assert png.size == pytest.approx((2 * int(svg.get("width")), 2 * int(svg.get("height"))), abs=10)
    assert (0xF0, 0xF7, 0xEE) in {colour for _, colour in png.convert("RGB").getcolors(10**6)}  # a leaf


def test_without_typst_the_message_says_how_to_install_it(tmp_path):
    with mock.patch("tutor.writers.printing.needs.find_spec", return_value=None):
        result = run("solve", "playtennis", "-f", "md,post", "-o", tmp_path)
    assert (
        result.code == 2 and re.fullmatch("Error: PNG.*install .*typst\n", result.err) and not any(tmp_path.iterdir())
    )
