"""Every message is a key with slots, and each call fills exactly the slots of its wording."""

import ast
import pickle
import re
import tomllib

import pytest

import tutor
from tests.support import ROOT, run
from tutor.browser.controls import told
from tutor.document.templates import load
from tutor.mentions import as_keywords, as_settings
from tutor.messages import SLOT, Message, TutorError, area, flag, laid_over, look_up, refusal, translated


def calls(*names):
    for path in sorted((ROOT / "tutor").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names and node.args:
                yield path, node


def test_each_call_fills_the_slots_of_its_key():
    folder = ROOT / "templates" / "lang" / "en" / "messages"
    english = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml")}
    for path, call in calls("Message", "refusal"):
        if isinstance(call.args[0], ast.Constant):
            sentence, given = look_up(english, call.args[0].value), {keyword.arg for keyword in call.keywords}
            assert sentence, (path, call.lineno)
            assert None in given or set(SLOT.findall(str(sentence))) | given & {"n"} == given, (path, call.lineno)


def test_a_message_is_its_english_text_and_can_be_said_in_chinese():
    error = pickle.loads(pickle.dumps(TutorError(Message("common.comma"))))
    assert (str(error), translated(error, "zh"), translated(error, "de")) == (", ", "、", ", ")
    assert translated(["a", "b"], "zh", {"common": {"comma": "/"}}) == "a/b"
    assert translated(TutorError("A caller's own words"), "zh") == "A caller's own words"


def test_an_unknown_key_or_an_unfilled_slot_is_an_error():
    with pytest.raises(TutorError, match=r"common\.absent"):
        Message("common.absent")
    with pytest.raises(TutorError, match="message"):
        Message("common.error")


def test_a_teachers_sentence_with_a_slot_that_is_gone_gives_way_to_ours():
    message = Message("files.wrote", file="a.md")
    assert translated(message, "en", {"files": {"wrote": "Saved {{file}}"}}) == "Saved a.md"
    assert translated(message, "en", {"files": {"wrote": "Saved {{path}}"}}) == message


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_key_that_the_code_or_a_template_spells_out_exists(lang):
    pages = load().wording(lang).sentences
    pages = laid_over(laid_over(pages, pages["counted"]), pages["weighted"])
    messages = {path.stem: area(lang, path.stem) for path in (ROOT / "templates/lang/en/messages").glob("*.toml")}
    sources = [*(ROOT / "tutor").rglob("*.py"), *(ROOT / "templates").rglob("*.j2")]
    text = "\n".join(path.read_text("utf-8") for path in sources)
    for calls, entries in ((r"Message|refusal", messages), (r"t|t\.plain|wording|wording\.plain", pages)):
        found = re.findall(rf"""\b(?:{calls})\(\s*"([\w.-]+)"(?: if [^"\n]+ else "([\w.-]+)")?[,)]""", text)
        keys = {key for pair in found for key in pair if key}
        assert len(keys) > 200 and [key for key in keys if look_up(entries, key) is None] == []


def test_no_page_names_a_flag():
    for lang in ("en", "zh"):
        sentences = {key: entry for key, entry in load().wording(lang).sentences.items() if key != "app"}
        assert re.findall(r"--[a-z]+", str(sentences)) == []


def test_each_front_end_words_the_cure_its_own_way(tmp_path):
    (tmp_path / "t.csv").write_text('x,y\n950,p\n"3,900",q\n')
    (tmp_path / "e.toml").write_text('version = 1\ntable = "t.csv"\n')
    assert "Give --decimal comma for" in run("solve", "t.csv", cwd=tmp_path).err
    assert 'Give `decimal = "comma"` for' in run("exam", "e.toml", "-o", "e", cwd=tmp_path).err
    with pytest.raises(TutorError, match='Give `decimal="comma"` for') as caught:
        tutor.solve(tmp_path / "t.csv")
    assert caught.value.options == ("decimal",) and str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert "Decimal mark: Comma" in told(caught.value.args[0], "en")["parts"]


@pytest.mark.parametrize(
    ("text", "keyword", "setting"),
    [
        ("--prune needs --validation FILE.", "`prune` needs `validation`.", "`prune` needs `validation`."),
        ("--no-header or --max-depth 2", "`no_header=True` or `max_depth=2`", "`no-header = true` or `max-depth = 2`"),
        ("--no-average-gain is", "`average_gain=False` is", "`average-gain = false` is"),
        ("--force or --counts 3", "`force=True` or --counts 3", "--force or --counts 3"),
        (flag("ignore", ("a b", "--id")), '`ignore=["a b", "--id"]`', '`ignore = ["a b", "--id"]`'),
    ],
)
def test_a_mention_keeps_its_value_and_the_words_after_it(text, keyword, setting):
    assert (as_keywords(text), as_settings(text)) == (keyword, setting)


def test_her_own_text_is_no_mention():
    error = refusal("table.value.as", a="--target", b="--id")
    assert error.options == () and error.args[0].reworded(as_keywords) == "--target as --id"
