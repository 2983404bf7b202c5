"""A folder is replaced whole or not at all, and no key or edit is destroyed."""

import errno
import itertools
import json
import os
import shutil
import stat
import zipfile
from pathlib import Path

import pytest

import tutor
from tests.support import DATA, run
from tutor.api.exam import Exam
from tutor.api.files import LOCK, holding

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


def test_a_released_site_is_rebuilt(tmp_path):
    site = released("site-1", tmp_path)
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


@pytest.mark.full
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
        assert visible in (old, {name: new[name] for name in new if name[0] != "."}) or "exam.json" not in visible, step
        assert killed or {name: content for name, content in contents(folder).items() if name != LOCK} in (old, new)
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
    assert "holds an exam" in overtaken.err and contents(tmp_path / "b").items() >= other.files("md").items()


def test_edited_marks_are_kept_and_unedited_ones_are_not(sat, tmp_path):
    marks = tmp_path / "out" / "marks.csv"
    for _ in range(2):
        assert run("grade", sat, sat / "answers.csv", "-o", marks).code == 0
    plain = marks.read_bytes()
    marks.write_bytes(edited := plain.replace(b"total", b"total,tree"))
    marks.with_name(".marks.csv.part").touch()
    assert "marks-previous-1.csv" in run("grade", sat, sat / "answers.csv", "-o", marks).err
    assert contents(marks.parent) == {"marks.csv": plain, "marks-previous-1.csv": edited}


@pytest.mark.parametrize("name", ["marks.html", "marks.PDF", "marks.xls"])
def test_csv_is_not_written_under_another_formats_name(sat, tmp_path, name):
    assert ".csv" in run("grade", sat, sat / "answers.csv", "-o", tmp_path / name).err
    assert not (tmp_path / name).exists()


def set_exam(folder, variants, *more):
    result = run("exam", "playtennis", "--ask", "impurity", "-f", "md", "--variants", variants, "-o", folder, *more)
    assert result.code == 0, result.err
    return result


@pytest.mark.parametrize(("variants", "fits"), [("Makeup,A,B", False), ("B,A", False), ("A,B,Makeup", True)])
def test_a_sheet_stays_only_with_the_keys_that_its_variants_had(tmp_path, variants, fits):
    set_exam(tmp_path, "A,B", "--seed", 1)
    rows = [f"{v['id']},{v['id']},{v['questions'][0]['answer']}" for v in record(tmp_path)["variants"]]
    (tmp_path / "answers.csv").write_text("\n".join(["student,variant,q1", *rows]))
    set_exam(tmp_path, variants, "--force")
    home = tmp_path if fits else tmp_path / "previous-1"
    assert [row["total"] for row in tutor.grade(home, home / "answers.csv")] == [record(home)["total"]] * 2
    assert (tmp_path / "previous-1").exists() != fits


def record(folder):
    return json.loads((folder / "exam.json").read_bytes())


@pytest.mark.parametrize("formats", ["md", "html"])
def test_an_edited_paper_is_kept_whether_it_is_written_again_or_not(tmp_path, formats):
    args = ["exam", "playtennis", "--ask", "impurity", "-o", tmp_path, "--force", "-f"]
    for title in ("One", "Two"):
        run(*args, "md", "--title", title)
    assert not (tmp_path / "previous-1").exists()
    (tmp_path / "papers" / "01.md").write_text("My own wording")
    assert "previous-1" in run(*args, formats, "--title", "Two").err
    assert (tmp_path / "previous-1" / "papers" / "01.md").read_text() == "My own wording"


def test_force_keeps_her_file_that_has_the_name_of_one_of_the_exams(tmp_path, other):
    (tmp_path / "keys.md").write_text("mine")
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "01.md").write_text("mine too")
    other.write(tmp_path, force=True)
    assert {b"mine", b"mine too"} <= set(contents(tmp_path).values())


@pytest.mark.parametrize("command", ["solve xyz", "entropy 9 5", "check xyz tree.txt"])
def test_only_our_own_unchanged_file_is_replaced(tmp_path, command):
    (tmp_path / "tree.txt").write_text("X = 1: C1\nX = 0: C2")
    page, args = tmp_path / "page.md", [*command.split(), "-o", "page.md"]
    for lang in ("en", "zh"):
        assert "page.md" in run(*args, "--lang", lang, cwd=tmp_path).out
    ours = page.read_bytes()
    for hers in (b"My notes", ours + b"One more line"):
        page.write_bytes(hers)
        refused = run(*args, cwd=tmp_path)
        assert (refused.code, page.read_bytes()) == (2, hers) and "--force" in refused.err
    run(*args, "--lang", "zh", "--force", cwd=tmp_path)
    assert page.read_bytes() == ours and {*contents(tmp_path)} == {"tree.txt", "page.md"}


def test_in_the_default_folder_an_unknown_file_is_kept_once(tmp_path):
    (tmp_path / "output").mkdir()
    (tmp_path / "output" / "xyz.md").write_text("From an earlier release")
    for lang in ("en", "zh"):
        assert run("solve", "xyz", "-f", "md", "--lang", lang, cwd=tmp_path).code == 0
    found = contents(tmp_path / "output")
    assert {*found} == {"xyz.md", "xyz-previous-1.md"} and found["xyz-previous-1.md"] == b"From an earlier release"


def test_a_retry_while_the_marks_are_open_leaves_no_copy(sat, tmp_path, monkeypatch):
    marks = tmp_path / "out" / "marks.csv"
    marks.parent.mkdir()
    marks.write_bytes(b"edited")
    lock(monkeypatch, marks)
    assert "Close the file" in run("grade", sat, sat / "answers.csv", "-o", marks).err
    assert contents(marks.parent) == {"marks.csv": b"edited"}


def test_a_read_only_file_and_a_leftover_lock_block_nothing(sat, other, monkeypatch):
    real = os.unlink

    def unlink(path, **options):
        """As on Windows."""
        if not os.stat(path, **options).st_mode & stat.S_IWRITE:  # noqa: PTH116 (it may be relative to dir_fd)
            raise PermissionError(errno.EACCES, "Access is denied")
        real(path, **options)

    monkeypatch.setattr(os, "unlink", unlink)
    (sat / "papers" / "01.html").chmod(stat.S_IREAD)
    (sat / LOCK).touch()
    other.write(sat, force=True)
    assert (sat / "previous-1" / "papers" / "01.html").exists() and not list(sat.glob(".tree-tutor.*"))


def test_drafts_have_no_name_and_a_full_disk_names_her_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def files(formats):
        yield "keys.md", b"The key"
        assert not contents(tmp_path)
        raise OSError(errno.ENOSPC, "No space left on device")

    exam = tutor.exam("xyz", ask="impurity")
    exam._files = files
    with pytest.raises(tutor.TutorError, match="midterm: No space"):
        exam.write(tmp_path / "midterm")
