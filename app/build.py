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
from tutor.calculator.settings import BELONGS_TO, BOOSTING, RULES
from tutor.document import templates
from tutor.examples import EXAMPLES
from tutor.exams.bank import TOPICS
from tutor.exams.questions import KINDS, TableAsk
from tutor.mentions import has_control
from tutor.messages import area, laid_over
from tutor.options import ALL, LOGIC, WORKING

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
PLACED = (*ROLES, *LAYOUT, "sheet", "encoding", "book", "method")
"""The template gives these a place of their own."""


def controls(group: str) -> list[str]:
    names = (name for name, option in ALL.items() if option.group == group and has_control(name))
    return [control_name(name) for name in names if name not in PLACED]


def control_name(option: str) -> str:
    return FOREST_SEED if option == "seed" else option


def owners() -> dict[str, dict[str, list[str]]]:
    """For an option that applies only with others: each of those, with the choices that it must have, if any."""
    found: dict[str, dict[str, list[str]]] = {name: {owner: []} for name, owner in BELONGS_TO.items()}
    for owner, kinds in ("prune", RULES), ("boosting", BOOSTING):
        for kind, names in kinds.items():
            for name in names:
                found.setdefault(name.rstrip("_"), {}).setdefault(owner, []).append(kind)
    found.pop("samples", None)  # they make a forest by themselves
    return found | {
        FOREST_SEED: {"forest": []},
        "validation": {"prune": ["pre", "post", "cost-complexity"], "curve": []},
    }


def for_fields() -> dict[str, Any]:
    """What the scripts make their own fields from, for a paper and the like."""
    menus = {"book": books.names(), "layout": ["plain", "school"]}
    kinds = sorted(KINDS.items(), key=lambda kind: issubclass(kind[1], TableAsk))
    return {
        "options": {
            name: {"kind": option.kind, "choices": menus.get(name, option.choices)}
            for name, option in ALL.items()
            if has_control(name)
        },
        "settings": [name for name in (*WORKING, "rows") if has_control(name) and name != "tree"],
        "kinds": {
            name: {
                "keys": [*kind.keys, *["form"] * issubclass(kind, TableAsk)],
                "in_words": not issubclass(kind, TableAsk),
            }
            for name, kind in kinds
        },
        "topics": TOPICS,
        "of_formulas": [name for name in (*LOGIC, "detail", "title") if has_control(name)],
    }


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
        | {
            "control": area(lang, "help")["label"],
            "choice": laid_over(own["app"]["choice"], area(lang, "help")["choice"]),
        }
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
            "owners": owners(),
            **for_fields(),
        },
        script=(BUILD / "main.js").read_text("utf-8"),
        options=ALL | {FOREST_SEED: ALL["seed"]},
        books=books.names(),
        layout=LAYOUT,
        folded={group: controls(group) for group in ("growing", "pruning", "models", "writing", "reading")},
        licences=licences(),
        pieces=pieces(),
    )


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(page().encode())
    print(f"{target}: {target.stat().st_size / 1e6:.1f} MB")
