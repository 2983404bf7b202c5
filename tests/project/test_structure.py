"""The rules of docs/architecture.md."""

import ast
import re

import pytest

from tests.support import ROOT, run
from tutor.calculator.settings import METHODS

# Each may import only from those before it.
LAYERS = [
    "messages",
    "books",
    "dataset",
    "examples",
    "table",
    "calculator",
    "given",
    "options",
    "mentions",
    "assignment",
    "document",
    "exams",
    "course",
    "stored",
    "writers",
    "pages",
    "api",
    "browser",
    "cli",
]
SOURCES = sorted((ROOT / "tutor").rglob("*.py"))


def layer_of(path):
    return path.relative_to(ROOT / "tutor").parts[0].removesuffix(".py")


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom | ast.Import):
            yield from (f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".").split(".") for alias in node.names)


def test_imports_point_one_way():
    for path in (path for path in SOURCES if not layer_of(path).startswith("__")):
        allowed = LAYERS[: LAYERS.index(layer_of(path)) + 1]
        if layer_of(path) == "calculator":
            allowed.remove("table")
        names = list(imported(path))
        assert {name[1] for name in names if name[0] == "tutor"} <= set(allowed), path
        assert not {name[0] for name in names} & {"pandas", "numpy"}, path


def test_only_the_command_prints():
    printers = {layer_of(path) for path in SOURCES if re.search(r"(?<![\w.])print\(", path.read_text("utf-8"))}
    assert printers == {"cli"}


def test_nothing_branches_on_a_methods_name():
    names = "|".join(name for name in METHODS if name != "onehot")  # which is also a kind of split
    for path in [*SOURCES, *(ROOT / "templates").rglob("*.j2")]:
        if path.name != "settings.py" and path.parent.name != "examples":
            assert not re.search(rf"""settings\.method|["']({names})["']""", path.read_text("utf-8")), path


@pytest.mark.parametrize("format", ["md", "html"])
@pytest.mark.parametrize("sample", ["loan.en", "loan.zh", "playtennis.en", "watermelon-2.zh"])
def test_the_samples_in_output_are_current(sample, format):
    (table, lang), name = sample.split("."), f"{sample}.{format}"
    written = run("solve", table, "--lang", lang, "-f", format, "-o", "-").out
    assert (ROOT / "output" / name).read_text("utf-8") == written, "Run `make samples`."
