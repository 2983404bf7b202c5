"""The main commands run on the lowest version of each dependency that pyproject.toml allows."""

import os
import re
import subprocess
import sys
import tomllib
import venv

import pandas
import pytest

from tests.support import DATA, ROOT

pytestmark = pytest.mark.full


def test_the_main_commands_on_the_lowest_versions(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["pdf"]]
    floors = ["==".join(re.match(r"([\w-]+)>=([\d.]+)", line).groups()) for line in wanted]
    venv.create(tmp_path / "env", symlinks=True)
    python = tmp_path / "env/bin/python"

    def call(*args):
        env = os.environ | {
            "PYTHONPATH": str(ROOT),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(tmp_path),
        }
        result = subprocess.run(list(map(str, args)), cwd=tmp_path, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def tutor(*args):
        return call(python, "-m", "tutor", *args)

    call(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *floors)
    tutor(
        "solve", DATA / "inputs" / "loan-gbk.csv", "-f", "md,html,slides,json,svg,pdf,png,docx,pptx,tex", "-o", "solved"
    )
    assert "0.281" in (tmp_path / "solved" / "loan-gbk.md").read_text("utf-8")
    pandas.read_csv(DATA / "inputs" / "students.csv").to_excel(tmp_path / "students.xlsx", index=False)
    assert "Attends" in tutor("solve", "students.xlsx", "-o", "-")
    tutor("exam", "playtennis", "--variants", 1, "--seed", 1, "-f", "html,moodle,qti,chaoxing", "-o", "exam")
    header = (tmp_path / "exam" / "answers.csv").read_text("utf-8-sig").strip()
    (tmp_path / "answers.csv").write_text(f"{header}\nAda,01{',1' * (header.count(',') - 1)}\n")
    assert "Ada" in tutor("grade", "exam", "answers.csv", "-o", "-")
    assert "index.html" in tutor("site", "conditional-entropy", "-o", "site")
