"""Set the page, its scripts and the packed engine into one HTML file. The Makefile's `app` makes the parts first."""

import base64
import gzip
import sys
import zipfile
from pathlib import Path
from typing import Any

import jinja2

from tutor import books
from tutor.browser.controls import ROLES
from tutor.browser.request import FOREST_SEED
from tutor.document import templates
from tutor.examples import EXAMPLES
from tutor.exams.questions import KINDS
from tutor.mentions import has_control
from tutor.messages import area, worded
from tutor.options import ALL, EXAM

APP = Path(__file__).parent
BUILD, MODULES = APP / ".build", APP / "node_modules"
PARTS = {
    "worker": BUILD / "worker.js",
    "wasm": MODULES / "pyodide" / "pyodide.asm.wasm",
    **{name: BUILD / f"{name}.zip" for name in ("stdlib", "packages", "readers", "tutor")},
}
PIECE = 1 << 20
"""In characters. The progress bar moves on as each arrives."""

LAYOUT = ["no_header", "transpose"]
PLACED = (*ROLES, *LAYOUT, "sheet", "encoding", "book", "method", "tree", "ask")
"""The template gives these a place of their own."""


def controls(group: str) -> list[str]:
    """A forest's seed and an exam's are one option, with a control each."""
    options = EXAM if group == "exam" else ALL
    names = (name for name, option in options.items() if option.group == group and has_control(name))
    return [name if group == "exam" else control_name(name) for name in names if name not in PLACED]


def control_name(option: str) -> str:
    return FOREST_SEED if option == "seed" else option


def pieces() -> list[tuple[str, str]]:
    texts = {name: base64.b64encode(gzip.compress(path.read_bytes(), mtime=0)).decode() for name, path in PARTS.items()}
    return [(name, text[at : at + PIECE]) for name, text in texts.items() for at in range(0, len(text), PIECE)]


def licences() -> dict[str, str]:
    files = {"tree-tutor": APP.parent / "LICENSE", "Temml": MODULES / "temml" / "LICENSE"}
    files |= {"STIX Two Math": APP.parent / "templates" / "html" / "font" / "OFL.txt"}
    found = {name: path.read_text("utf-8") for name, path in files.items()}
    found |= {path.stem: path.read_text("utf-8") for path in sorted(APP.glob("licences/*.txt"))}
    for path in sorted(BUILD.glob("wheels/*.whl")):
        with zipfile.ZipFile(path) as wheel:
            licence = next(name for name in wheel.namelist() if ".dist-info/" in name and "/LICENSE" in name)
            found[" ".join(path.name.split("-")[:2])] = wheel.read(licence).decode()
    return found


def examples() -> dict[str, Any]:
    """With their settings as the controls would give them, for when she edits one into a table of her own."""

    def setting(value: object) -> object:
        return {"name": value.name, "text": value.read_text("utf-8")} if isinstance(value, Path) else value

    return {
        name: {
            "text": example.path.read_text("utf-8"),
            "options": {control_name(k): setting(v) for k, v in example.options.items()},
        }
        for name, example in EXAMPLES.items()
    }


def page() -> str:
    library = templates.load()
    sentences = {lang: library.wording(lang).sentences for lang in library.languages}
    words = {
        lang: {key: value for key, value in own["app"].items() if key not in ("messages", "phrases")}
        | {"example": own["example"], "language": own["language"]}
        | {"control": area(lang, "help")["label"], "choice": own["app"]["choice"] | area(lang, "help")["choice"]}
        for lang, own in sentences.items()
    }
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([APP, BUILD]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {}  # unsorted: the roles are offered in their own order
    return environment.get_template("page.html.j2").render(
        data={
            "words": words,
            "examples": examples(),
            "roles": {role: ALL[role].kind for role in ROLES},
            "opposites": {name: option.opposite for name, option in ALL.items() if option.opposite},
        },
        script=(BUILD / "main.js").read_text("utf-8"),
        options=ALL | {FOREST_SEED: ALL["seed"]},
        books=books.names(),
        kinds=[kind for kind in KINDS if worded(f"help.choice.ask.{kind}")],
        layout=LAYOUT,
        folded={group: controls(group) for group in ("growing", "pruning", "models", "writing", "reading")},
        of_exam=[*controls("exam"), "title"],
        licences=licences(),
        pieces=pieces(),
    )


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(page().encode())
    print(f"{target}: {target.stat().st_size / 1e6:.1f} MB")
