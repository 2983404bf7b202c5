"""A folder is replaced whole or not at all, and no key or edit is destroyed."""

import errno
import itertools
import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

import tutor
from tests.support import DATA, run
from tutor.api.exam import Exam
from tutor.api.files import holding

SHEET = (DATA / "sheets" / "short-row.csv").read_bytes()


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def released(name, folder):
    zipfile.ZipFile(DATA / "stored" / f"{name}.zip").extractall(folder)
    return folder


@pytest.fixture
def sat(tmp_path):
    folder = released("exam-1-id3", tmp_path / "exam")
    (folder / "answers.csv").write_bytes(SHEET)
    return folder


@pytest.fixture(scope="module")
def other():
    """Its files are made once, since the tests write them dozens of times."""
    exam = tutor.exam("loan")
    files = exam.files("md")
    exam._files = lambda formats: files.items()
    return exam


def test_force_uses_the_recorded_seed_again_and_leaves_a_sheet_that_fits(tmp_path):
    args = ["exam", "playtennis", "--variants", 2, "-f", "md", "-o", tmp_path]
    assert run(*args).code == 0
    (tmp_path / "answers.csv").write_bytes(SHEET)
    before = contents(tmp_path)
    assert "is used again" in run(*args, "--force").err and contents(tmp_path) == before


@pytest.mark.parametrize("request_", ["playtennis --variants 3", "playtennis --variants 3 --seed 2", "loan"])
def test_a_released_exam_is_kept_whole_with_its_sheet(sat, request_):
    before, marks = contents(sat), tutor.grade(sat, sat / "answers.csv")
    assert run("exam", *request_.split(), "-o", sat, "--force").code == 0
    home = sat / "previous-1" if (sat / "previous-1").exists() else sat
    assert json.loads((home / "exam.json").read_bytes())["variants"] == json.loads(before["exam.json"])["variants"]
    assert home == sat or contents(home) == before
    assert tutor.grade(home, home / "answers.csv") == marks
    if (sat / "answers.csv").read_bytes() == SHEET:  # only beside the papers that it answers
        assert [row["total"] for row in tutor.grade(sat, sat / "answers.csv")] == [row["total"] for row in marks]


@pytest.mark.parametrize("edit", [lambda text: text[:99], lambda text: text.replace('"marks": 2', '"marks": 3', 1)])
def test_a_damaged_or_edited_key_is_kept(tmp_path, other, edit):
    other.write(tmp_path)
    edited = edit((tmp_path / "exam.json").read_text("utf-8"))
    (tmp_path / "exam.json").write_text(edited, "utf-8")
    other.write(tmp_path, force=True)
    assert (tmp_path / "previous-1" / "exam.json").read_text("utf-8") == edited


def test_a_class_list_that_waits_in_the_folder_stays(tmp_path, other):
    (tmp_path / "answers.csv").write_bytes(SHEET)
    other.write(tmp_path)
    assert (tmp_path / "answers.csv").read_bytes() == SHEET and "may not fit" in other.notices[-1]


def test_a_released_site_is_rebuilt_and_leftovers_go(tmp_path):
    site = released("site-1", tmp_path)
    (site / ".tree-tutor-77-3.part").touch()
    assert run("site", "conditional-entropy", "-o", site).code == 0
    listed = json.loads((site / "tree-tutor-site.json").read_bytes())["files"]
    assert {*contents(site)} == {*listed, "tree-tutor-site.json"} and "solution-playtennis.en.html" not in listed


def lock(monkeypatch, path):
    """As Windows treats a file that is open in Excel."""
    real = os.replace

    def replace(source, target):
        if path in (Path(source), Path(target)):
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)


@pytest.mark.parametrize("name", ["exam.json", "answers.csv", "papers/02.html", "tables/01.csv"])
def test_a_locked_file_changes_nothing(sat, other, monkeypatch, name):
    before = contents(sat)
    lock(monkeypatch, sat / name)
    with pytest.raises(tutor.TutorError, match=f"{name}.*Close the file"):
        other.write(sat, force=True)
    assert contents(sat) == before and not (sat / "previous-1").exists()


def test_a_locked_page_changes_nothing(tmp_path, monkeypatch):
    before = contents(released("site-1", tmp_path))
    lock(monkeypatch, tmp_path / "index.html")
    assert "Close the file" in run("site", "conditional-entropy", "-o", tmp_path).err and contents(tmp_path) == before


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("killed", [False, True])
def test_an_interrupt_at_any_step_leaves_the_old_exam_or_the_new(sat, other, tmp_path, killed):
    old = contents(sat)
    other.write(shutil.copytree(sat, tmp_path / "new"), force=True)
    new, outcomes = contents(tmp_path / "new"), set()

    def write_until(folder, step):
        steps = itertools.count()

        def interrupting(real):
            def call(*args, **options):
                if next(steps) == step:
                    if killed:
                        os._exit(1)
                    raise KeyboardInterrupt
                return real(*args, **options)

            return call

        os.replace, os.unlink, os.rmdir = map(interrupting, (os.replace, os.unlink, os.rmdir))
        other.write(folder, force=True)

    for step in itertools.count():
        folder = shutil.copytree(sat, tmp_path / str(step))
        if not (child := os.fork()):
            try:
                write_until(folder, step)
                os._exit(0)
            finally:
                os._exit(1)
        if os.waitpid(child, 0)[1] == 0:
            break
        visible = {name: content for name, content in contents(folder).items() if not name.startswith(".")}
        assert visible in (old, new) or "exam.json" not in visible, step
        assert killed or contents(folder) in (old, new), step
        run("grade", folder, "-", "-o", "-")
        assert contents(folder) in (old, new), step
        outcomes.add(contents(folder) == new)
    assert outcomes == {False, True}


def test_of_two_runs_into_one_new_folder_one_is_refused(tmp_path, other, monkeypatch):
    with holding(tmp_path / "a"), pytest.raises(tutor.TutorError, match="Another run"):
        other.write(tmp_path / "a")

    real = Exam._files
    monkeypatch.setattr(Exam, "_files", lambda *args: other.write(tmp_path / "b") and real(*args))
    overtaken = run("exam", "playtennis", "-f", "md", "-o", tmp_path / "b")
    assert "holds an exam" in overtaken.err and contents(tmp_path / "b") == other.files("md")


def test_edited_marks_are_kept_and_unedited_ones_are_not(sat, tmp_path):
    marks = tmp_path / "out" / "marks.csv"
    for _ in range(2):
        assert run("grade", sat, sat / "answers.csv", "-o", marks).code == 0
    plain = marks.read_bytes()
    marks.write_bytes(edited := plain.replace(b"total", b"total,tree"))
    marks.with_name(".marks.csv.part").touch()
    assert "marks-previous-1.csv" in run("grade", sat, sat / "answers.csv", "-o", marks).err
    assert contents(marks.parent) == {"marks.csv": plain, "marks-previous-1.csv": edited}


@pytest.mark.parametrize("name", ["marks.html", "marks.PDF", "marks.xlsx"])
def test_csv_is_not_written_under_another_formats_name(sat, tmp_path, name):
    assert ".csv" in run("grade", sat, sat / "answers.csv", "-o", tmp_path / name).err
    assert not (tmp_path / name).exists()
