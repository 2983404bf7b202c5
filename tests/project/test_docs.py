"""The commands and code of the README and the docs run, in order, in an empty folder.

A block that follows a line ending in a file's name and a colon is saved as that file. In `sh` blocks only the
tree-tutor commands run: CI itself runs `make test`, and test_install.py covers installing.
"""

import contextlib
import csv
import io
import re
import shlex

import pytest

from tests.support import ROOT, run

PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]
GRADEBOOKS = {"tutorial.md": "class.marked.csv", "tutorial.zh.md": "名单.marked.csv"}
BLOCK = re.compile(r"(?:`([\w./-]+)`[:：]\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def case(page):
    """The quick tests follow the tutorial alone."""
    return pytest.param(page, id=page.name, marks=[] if page.name == "tutorial.md" else [pytest.mark.full])


@pytest.mark.parametrize("page", [case(page) for page in PAGES])
def test_a_page(page, tmp_path):
    text, names = page.read_text("utf-8"), {}
    for file, kind, body in BLOCK.findall(text):
        if file:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_text(body, "utf-8")
        elif kind == "python":
            with contextlib.chdir(tmp_path):
                exec(body, names)
        elif kind == "sh":
            for line in re.findall(r"^tree-tutor (.*)", body, re.MULTILINE):
                result = run(*shlex.split(line, comments=True), cwd=tmp_path)
                assert result.code == 0, (line, result.err)
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', BLOCK.sub("", text)):
        assert (page.parent / link).exists(), link
    if page.name in GRADEBOOKS:  # one is right throughout, one took natural logarithms, and one was absent
        _, *rows = csv.reader(io.StringIO((tmp_path / GRADEBOOKS[page.name]).read_text("utf-8-sig")))
        assert [row[-1] for row in rows] == ["14", "8.5", ""]
        [second] = (path for path in tmp_path.glob("*/students/*.html") if re.search("Two|乙", path.name))
        assert re.search("[Nn]atural log|自然对数", second.read_text("utf-8"))
