"""Installed without extras, the command runs outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, program

pytestmark = pytest.mark.full


def call(*args, **options):
    return subprocess.run(args, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install(tmp_path, source):
    copy = tmp_path / "copy"
    for name in ("tutor", "templates"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        call(sys.executable, "-m", "build", "--outdir", tmp_path, copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        for command in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m test"):
            call(program("git"), *command.split(), cwd=copy)
        package = f"git+{copy.as_uri()}"
    call(sys.executable, "-m", "venv", tmp_path / "env")
    call(tmp_path / "env/bin/pip", "install", "--no-compile", package)
    shutil.rmtree(copy)

    command = tmp_path / "env/bin/tree-tutor"
    assert "0.281" in call(command, "solve", "loan", "-o", "-", cwd=tmp_path)
    assert "qti.zip" in call(command, "exam", "loan", "-f", "html,tex,moodle,qti", "-o", "exam", cwd=tmp_path)
    assert "index.html" in call(command, "site", "conditional-entropy", "-o", "site", cwd=tmp_path)
    refused = subprocess.run([command, "solve", "loan", "-f", "pdf"], cwd=tmp_path, capture_output=True, text=True)
    assert refused.returncode == 2 and refused.stderr.endswith("-m pip install pypdf typst\n")
