"""Languages, and a user's own templates."""

import re
import tomllib

import pytest

from tests.support import DATA, ROOT, run


def slots(entry, key=""):
    if isinstance(entry, dict):
        return {k: v for name, part in entry.items() for k, v in slots(part, f"{key}.{name}").items()}
    return {key: {slot.lower() for slot in re.findall(r"\{\{(\w+)\}\}", str(entry))}}


LANG = ROOT / "templates" / "lang"
ENGLISH = [path.relative_to(LANG).as_posix() for path in (LANG / "en.toml", *sorted(LANG.glob("en/**/*.toml")))]
ENGLISH.remove("en/names.toml")  # each language renames only the examples that are in another


@pytest.mark.parametrize("name", ENGLISH)
def test_both_languages_have_the_same_sentences_and_slots(name):
    en, zh = (slots(tomllib.loads((LANG / f"{lang}{name[2:]}").read_text("utf-8"))) for lang in ("en", "zh"))
    terms = (
        set()
        if "messages" in name
        else {"impurity", "remainder", "gain", "score", "split_info", "feature", "cut_point"}
    )
    assert {key: used - terms for key, used in en.items()} == {key: used - terms for key, used in zh.items()}


def solve_with(folder, name, text, *flags):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return run("solve", "playtennis", "--templates", folder, "-o", "-", *flags)


def test_a_language_takes_one_file(tmp_path):
    result = solve_with(tmp_path, "lang/de.toml", 'tree.heading = "Der fertige Baum"', "--lang", "de")
    assert "## Der fertige Baum" in result.out and "## The table" in result.out


def test_a_template_replaces_the_built_in_one(tmp_path):
    assert solve_with(tmp_path, "solution.md.j2", "{{ board.tree.root.impurity.shown }}").out == "0.940\n"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("solution.md.j2", "{% if %}", "line 1"),
        ("solution.md.j2", "{{ nothing }}", "nothing"),
        ("lang/en.toml", "=", "lang/en.toml"),
        ("lang/en.toml", 'tree.heading = "{{x}}"', "tree.heading"),
    ],
)
def test_a_faulty_template_is_named(tmp_path, name, text, cause):
    result = solve_with(tmp_path, name, text)
    assert result.code == 2 and cause in result.err


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.full
def test_the_first_releases_wording_files_still_work(tmp_path, lang):
    old = ["--templates", DATA / "stored" / "wording-1", "--lang", lang]
    for example in ("loan", "watermelon-missing --method c45", "watermelon-pruning --prune pre", "regression-stump"):
        for detail in ("auto", "full"):
            result = run("solve", *example.split(), "--detail", detail, "-o", "-", *old)
            assert {"en": "Each box gives", "zh": "每个方框依次"}[lang] in result.out, result.err
    for command in ("exam", "site"):
        result = run(command, "playtennis", "-o", tmp_path / command, *old)
        assert result.code == 0, result.err


def test_a_macro_of_the_last_release_may_write_markdown(tmp_path):
    macros = (ROOT / "templates/formats/html.md.j2").read_text("utf-8").replace(".alignments", ".numeric")
    macros = macros.replace("{{ block.caption }}", "**Figure.** {{ block.caption }}")
    page = solve_with(tmp_path, "formats/html.md.j2", macros, "-f", "html").out
    assert "<p><strong>Figure.</strong> The tree has 5 leaves" in page and '<td style="text-align: right;">' in page


def test_a_page_template_still_gets_the_whole_body(tmp_path):
    page = solve_with(tmp_path, "html/page.html.j2", "{{ body }}", "-f", "html").out
    assert page.startswith("<h1>") and page.count("<h1>") == 1 and "The table</h2>" in page


def test_a_teachers_html_is_printed_around_our_blocks(tmp_path):
    template = '<div class="note">\n<b>Dept.</b> of&nbsp;CS\n\n{{ lead }}\n\n</div>\n'
    template += '<div class="screen">\n{{ steps }}\n</div>'
    tex = solve_with(tmp_path, "solution.md.j2", template, "-f", "tex").out.partition(r"\begin{document}")[2]
    assert re.search(r"(?s)\\begin\{note\}\n\\textbf\{Dept.\} of\xa0CS.*PlayTennis.*\\end\{note\}", tex)
    assert "Outlook" not in tex
    assert "<img>" in solve_with(tmp_path, "solution.md.j2", '<img src="logo.png"/>', "-f", "tex").err
