"""Messages are in the language of --lang, or else the system's."""

import io
import re
from unittest import mock

import pytest

import tutor
from tests.support import run, spawn
from tutor.cli.console import prepare_streams, say


def english_words(text):
    """Three in a row make a sentence, where one may be a flag, a value or a name."""
    return re.findall(r"[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}", re.sub(r"tree-tutor \w+.*", "", text))


@pytest.mark.parametrize(
    "args",
    [
        "solve loan --prune post",
        "solve loan --digits 99",
        "solve loan --digits x",
        "solve loan --method c50",
        "solve loan --methd id3",
        "solve loan --keep-case=1",
        "solve loan extra",
        "solve",
        "slove",
        "solve loan --title",
        "exam loan",
        "exam loan -o a --rows 9",
        "grade . a.csv",
        "entropy --counts 0",
    ],
)
def test_a_refusal_on_a_chinese_system(tmp_path, monkeypatch, args):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    result = run(*args.split(), cwd=tmp_path)
    assert result.code == 2 and "错误：" in result.err and not english_words(result.err)


@pytest.mark.parametrize("command", ["solve", "check", "exam", "grade", "site", "entropy", "examples"])
def test_help(command):
    # In a process of its own, since click keeps the first wording of --help.
    out = spawn(command, "--lang", "zh", "--help", env={"PYTHONUTF8": "1"}).communicate()[0].decode()
    assert out.startswith("用法") and not english_words(out)


def test_lang_beats_the_system_and_a_chinese_table_does_not(tmp_path, monkeypatch):
    assert "Wrote" in run("solve", "loan", "-f", "json", cwd=tmp_path).out
    result = run("exam", "loan", "--lang=zh", "-f", "md", "-o", tmp_path)
    assert "已写入" in result.out and not english_words(result.out + result.err)
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert run("solve", "loan", "--lang", "en", "--prune", "post").err.startswith("Error: --prune needs")
    with pytest.raises(tutor.TutorError, match="needs rows"):
        tutor.solve("loan", prune="post")


def test_a_terminal_without_chinese_gets_english():
    _, err = spawn("solve", "--lang", "zh", env={"PYTHONIOENCODING": "cp437"}).communicate()
    assert b"Missing argument" in err


def test_a_users_wording_replaces_a_message(tmp_path):
    (tmp_path / "lang").mkdir()
    (tmp_path / "lang" / "en.toml").write_text('[messages]\noptions.log_base = "No logarithm in {{criterion}}"')
    args = ["solve", "loan", "--method", "cart", "--log-base", "e"]
    assert run(*args, "--templates", tmp_path).err == "Error: No logarithm in gini\n"
    assert "applies to entropy" in run(*args).err


@pytest.mark.parametrize(("args", "said"), [("entropy --split 3:1,1:3", "样本数"), ("examples", "周志华")])
def test_a_command_with_no_table_follows_the_system(monkeypatch, args, said):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert said in run(*args.split()).out
    assert said not in run(*args.split(), "--lang", "en").out


def test_warnings_name_mistakes_and_splits_in_words(tmp_path):
    err = run("exam", "watermelon-2", "--lang", "zh", "--digits", 2, "-f", "svg", "-o", tmp_path).err
    assert "“根蒂”、“触感”" in err and "各分支没有加权" in err
    assert not re.search("[a-z]{3}", err.replace("--digits", ""))


@pytest.mark.parametrize(("last", "lang"), [("1", "zh"), ("yes", "en")])
def test_a_table_of_only_numbers_gets_the_systems_language(tmp_path, monkeypatch, last, lang):
    (tmp_path / "t.csv").write_text(f"x,y\n1.5,0\n2.5,0\n3.5,{last}\n5.5,{last}\n6.5,0\n7.5,0\n")
    assert '<html lang="en' in run("solve", "t.csv", "-f", "html", "-o", "-", cwd=tmp_path).out
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert f'<html lang="{lang}' in run("solve", "t.csv", "-f", "html", "-o", "-", cwd=tmp_path).out
    run("exam", "t.csv", "-o", "exam", cwd=tmp_path)
    assert f'<html lang="{lang}' in (tmp_path / "exam" / "papers.html").read_text("utf-8")


def test_a_pipe_with_an_old_code_page_gets_utf8(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for encoding, written in ("cp1252", "utf-8"), ("gbk", "gbk"):
        pipe = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n")
        with mock.patch("sys.stdout", pipe):
            prepare_streams()
            say("否")
        assert pipe.buffer.getvalue() == "否\n".encode(written)
