"""What depends on the locale, on signals or on real streams."""

import os
import pty
import resource
import signal
from pathlib import Path

import pytest

from tests.support import DATA, spawn

pytestmark = pytest.mark.full

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def finish(process):
    out, err = process.communicate()
    assert b"Traceback" not in (err or b"")
    return process.returncode, out, err


@pytest.mark.parametrize("command", [[], ["solve"], ["exam"], ["grade"], ["site"], ["entropy"]])
def test_help_has_examples_and_does_not_import_sympy(command):
    code, out, imports = finish(spawn(*command, "--help", env={"PYTHONPROFILEIMPORTTIME": "1"}))
    assert code == 0 and b"Example" in out and b"click" in imports and b"sympy" not in imports


def test_a_worked_solution_does_not_wait_for_sympy():
    code, out, imports = finish(spawn("solve", "loan", "-o", "-", env={"PYTHONPROFILEIMPORTTIME": "1"}))
    assert code == 0 and rb"\frac{4}{10}" in out and b"jinja2" in imports and b"sympy" not in imports


def test_the_same_bytes_under_any_locale_code_page_or_hash_seed(tmp_path):
    written = []
    for seed, env in enumerate([{}, ASCII, {"PYTHONIOENCODING": "cp437"}]):
        args = ["solve", DATA / "inputs" / "loan-gbk.csv", "--target", "拖欠贷款", "-f", "md,html,json", "-o", tmp_path]
        assert finish(spawn(*args, env=env | {"PYTHONHASHSEED": str(seed)}))[0] == 0
        written.append([path.read_bytes() for path in sorted(tmp_path.iterdir())])
    assert written[0] == written[1] == written[2] and "婚姻".encode() in written[0][0]


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    code, _, err = finish(spawn("solve", "loan", "-o", "-", stdout=writer))
    os.close(writer)
    assert code != 0 and b"Exception" not in err


def test_a_full_disk(tmp_path):
    with Path("/dev/full").open("wb") as full:
        code, _, err = finish(spawn("solve", "loan", "-o", "-", stdout=full))
    assert code == 2 and b"No space" in err

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    code, _, err = finish(spawn("solve", "loan", "-o", tmp_path, preexec_fn=small_files))
    assert code == 2 and b"Cannot write" in err and not list(tmp_path.iterdir())


def test_a_long_run_shows_progress_and_ctrl_c_leaves_nothing(tmp_path):
    terminal, screen = pty.openpty()
    args = ["exam", "loan", "--variants", 999, "--seed", 1, "-o", tmp_path]
    process = spawn(*args, stderr=screen, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    os.close(screen)
    shown = b""
    while b"%" not in shown:
        shown += os.read(terminal, 1000)
    process.send_signal(signal.SIGINT)
    assert finish(process)[0] != 0 and not list(tmp_path.iterdir())
    assert b"Traceback" not in os.read(terminal, 10_000)
    os.close(terminal)
