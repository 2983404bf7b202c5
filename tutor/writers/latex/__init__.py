"""LaTeX: one file that xelatex compiles as it stands."""

import re
import unicodedata

from tutor.document.document import Document
from tutor.messages import refusal
from tutor.writers.batch import Batch
from tutor.writers.latex.body import LatexWriter
from tutor.writers.latex.escape import escape
from tutor.writers.printing.fonts import Face, first_face
from tutor.writers.printing.layout import for_print, in_sequence

CHINESE = re.compile("[\u2460-\u2473\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_SYNTAX = re.compile(r"[\\{}%#$&^~\[\],=\"]")


def write(batch: Batch) -> list[bytes]:
    files, first = batch.files(for_print), batch.documents[0]
    chosen = font_choice(batch.font)
    return [_file(first, LatexWriter().blocks(in_sequence(documents)), chosen).encode() for documents in files]


def _file(document: Document, text: str, chosen: list[str]) -> str:
    preamble = document.templates.source("print/preamble.tex")
    settings = []
    if CHINESE.search(text):
        settings.append(r"\usechinese" if document.language.startswith("zh") else r"\usechinese\westernpunctuation")
    settings += chosen
    settings += [rf"\borrow{{{char}}}" for char in sorted(set(text)) if _is_rare(char)]
    settings.append(rf"\title{{{escape(document.title)}}}")
    return "\n".join([preamble, *settings, "", r"\begin{document}", "", text, "", r"\end{document}", ""])


def _is_rare(char: str) -> bool:
    """Whether the text font may lack it. xeCJK sees to Chinese and to punctuation."""
    return char > "\u017f" and char not in "–—‘’“”…" and not CHINESE.match(char) and not unicodedata.combining(char)


def font_choice(font: str | None) -> list[str]:
    """The preamble's line for it, if one is chosen."""
    return [_font(face)] if (face := first_face(font)) else []


def _font(face: Face) -> str:
    name = face.file.name if face.file else face.family
    if _SYNTAX.search(name) or not name.isprintable():
        raise refusal("printing.font.signs", name=repr(name))
    if face.file:  # named without its folder, which another computer would not have
        options = f"FontIndex={face.index}, AutoFakeBold, AutoFakeSlant"
        return rf"\choosefont{{{name}}}{{{options}}} % Put {name} beside this file."
    return rf"\choosefont{{{name}}}{{}}"
