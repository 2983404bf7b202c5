"""Where output goes, and what is refused."""

import json
import re
import shutil
from unittest import mock

import pytest

from tests.support import DATA, ROOT, run

TABLE = "x,y\n1,a\n3,b\n"


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_solve_prints_the_tree_and_the_files(tmp_path):
    result = run("solve", "loan", cwd=tmp_path)
    assert names(tmp_path) == ["output/loan.html", "output/loan.md"]
    assert result.out.startswith("婚姻_已婚?") and "loan.html" in result.out and "Target: 拖欠贷款" in result.err


@pytest.mark.parametrize(
    ("flags", "written"),
    [("-o a/b.svg", ["a/b.svg"]), ("-o a -f json,svg", ["a/loan.json", "a/loan.svg"]), ("-o -", [])],
)
def test_places(tmp_path, flags, written):
    assert run("solve", "loan", *flags.split(), cwd=tmp_path).code == 0 and names(tmp_path) == written


def test_a_file_beats_an_example_and_a_dash_is_standard_input(tmp_path):
    (tmp_path / "loan").write_text(TABLE)
    for table in ("loan", "-"):
        assert json.loads(run("solve", table, "-f", "json", "-o", "-", cwd=tmp_path, input=TABLE).out)["target"] == "y"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("solve nowhere.csv", "nowhere.csv"),
        ("solve empty.csv", "empty"),
        ("solve playtennis --target Outlok", 'Did you mean "Outlook"'),
        ("solve loan -f xls", "md, html"),
        ("solve loan -f md,html -o -", "one format"),
        ("solve loan -f md -o a.html", "one html file"),
        ("solve loan --lang xx", "en, zh"),
        ("solve loan --digits -1", "--digits"),
        ("solve loan --prune post", "--validation"),
        ("solve loan --average-gain", "gain-ratio"),
        ("solve loan --method cart --log-base e", "no logarithm"),
        ("solve loan --empty-branches drop", "multiway"),
        ("solve loan --criterion squared-error", "number"),
        ("solve loan -o empty.csv/below", "Cannot write"),
        ("entropy", "--counts"),
        ("entropy --counts 0,0", "whole numbers"),
        ("grade . empty.csv", "exam.json"),
        ("site nowhere.toml", "nowhere.toml"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, args, cause):
    (tmp_path / "empty.csv").touch()
    result = run(*args.split(), cwd=tmp_path)
    assert (result.code, result.out, names(tmp_path)) == (2, "", ["empty.csv"])
    assert result.err.splitlines()[-1].startswith("Error: ") and cause in result.err.splitlines()[-1]


def test_an_input_is_never_overwritten(tmp_path):
    source = DATA / "inputs" / "loan-table.md"
    shutil.copy(source, tmp_path)
    result = run("solve", source.name, "-o", ".", cwd=tmp_path)
    assert result.code == 2 and names(tmp_path) == [source.name]
    assert (tmp_path / source.name).read_bytes() == source.read_bytes()


def test_no_file_is_replaced_unless_all_can_be(tmp_path):
    (tmp_path / "loan.md").write_text("old")
    (tmp_path / "loan.html").mkdir()
    assert run("solve", "loan", "-o", tmp_path).code == 2
    assert names(tmp_path) == ["loan.md"] and (tmp_path / "loan.md").read_text() == "old"


@pytest.mark.parametrize(
    ("args", "ending"), [("A A A B", "≈ 0.811"), ("--counts 7,3", "≈ 0.881"), ("--counts 1,1 --log-base e", "≈ 0.693")]
)
def test_entropy(args, ending):
    assert ending in run("entropy", *args.split()).out.splitlines()[-1]


def test_examples_name_their_books():
    assert any("playtennis" in line and "Mitchell" in line for line in run("examples").out.splitlines())


def test_help_starts_with_the_few_options_that_most_people_need():
    first, *others = re.split(r"\n\n(?=[A-Z].*:\n  -)", run("solve", "--help").out)[1:]
    assert re.findall(r"^  (?:-., )?(--[a-z]+)", first, re.MULTILINE) == [
        *("--format", "--output", "--lang", "--book", "--target", "--method", "--help")
    ]
    assert len(others) >= 5


def test_one_line_says_what_was_read_and_one_what_was_written(tmp_path):
    result = run("solve", ROOT / "examples" / "students.csv", "--method", "id3", cwd=tmp_path)
    assert len(result.err.splitlines()) == 1 and "Target: Passes" in result.err and "--target" in result.err
    assert result.out.count("Wrote") == 1 and "students.md, " in result.out


def test_windows_does_not_expand_a_star(tmp_path):
    with mock.patch("click.Group.main") as parse:
        run("solve", "loan", "--missing", "*")
    assert parse.call_args.kwargs["windows_expand_args"] is False
