"""A Word file for each variant, as the 智能导入 of 学习通 is said to read it: paragraphs of plain text."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from xml.etree.ElementTree import Element

from tutor.document import blocks as b
from tutor.document.pictures.boxes import as_text
from tutor.document.text import Inlines, Styled
from tutor.exams.answers import ByHand, ChosenSplit, DrawnTree
from tutor.exams.paper.paper import Item
from tutor.pages.exam import ExamPages
from tutor.pages.quizzes.online import diagnosis, model_tree, package
from tutor.pages.quizzes.options import options
from tutor.pages.steps.questions.own_words import own_words
from tutor.writers.github import SUBSCRIPTS
from tutor.writers.printing.formula import parsed
from tutor.writers.printing.html_lines import without_html

_MOST_OPTIONS = 6
_MOST_LEAVES = 64
_PARTS = {"[Content_Types].xml": "types", "_rels/.rels": "links", "word/document.xml": "document"}
_READ_AS_SYNTAX = re.compile(r"[(（]?(?:\d+|[A-Za-z])\s*[.．、:：)）]|【|(?:正确|参考)?答案|解析")
_NUMBER = re.compile(r"^\d+(\([a-z]\))?\.\s*")


def to_chaoxing(variants: Sequence[ExamPages]) -> dict[str, bytes]:
    files = {}
    for pages in variants:
        lines = list(_paper(pages))
        parts = {path: pages.templates.markup(f"quiz/word-{name}.xml.j2", lines=lines) for path, name in _PARTS.items()}
        files[f"chaoxing/{pages.paper.id}.docx"] = package(parts)
    return files


def _paper(pages: ExamPages) -> Iterator[str]:
    """Each question repeats the table, since the app shows one at a time and may shuffle them."""
    t = pages.wording
    setting, *prompts = (_lines(without_html(part)) for part in pages.online.parts())
    for number, (item, (first, *rest)) in enumerate(zip(pages.paper.items, prompts, strict=True), 1):
        kind = "简答题" if isinstance(item.question.answer, ByHand) else "单选题"
        # The system numbers the parts straight through. The paper's own number leads to the key.
        own = f"[{item.question.number}] " if item.question.number != str(number) else ""
        marks = t.plain("online.marks", n=item.question.marks)
        yield f"{number}.【{kind}】{own}{_NUMBER.sub('', first)}{marks}"
        ties = [t.plain("online.ties")] * isinstance(item.question.answer, ChosenSplit)
        yield from map(_inert, [*rest, *ties, *setting])
        yield from _by_hand(pages, item) if kind == "简答题" else _choice(pages, item)
        yield ""


def _choice(pages: ExamPages, item: Item) -> Iterator[str]:
    t, offer = pages.wording, options(item, pages.wording, _MOST_OPTIONS)
    lettered = list(zip(ascii_uppercase, offer.texts, strict=False))
    yield from (f"{letter}. {_flat(text)}" for letter, text in lettered)
    yield f"答案：{lettered[offer.right][0]}"
    remarks = [
        t.plain("feedback.item", id=letter, remarks=diagnosis(made, t))
        for letter, text in lettered
        if (made := [wrong.mistake for wrong in item.question.answer.mistakes if wrong.answer == text])
    ]
    if remarks:
        yield f"答案解析：{_flat(' '.join(remarks))}"


def _by_hand(pages: ExamPages, item: Item) -> Iterator[str]:
    if isinstance(item.question.answer, DrawnTree):
        lines = as_text(model_tree(pages, item, _MOST_LEAVES)).splitlines()
    else:
        lines = _lines(pages.online.blocks_of(own_words(item.question.answer.shown)))
    first, *rest = lines or [pages.wording.plain("key.by_hand")]
    yield f"答案：{_flat(first)}"
    yield from (_inert(_flat(line)) for line in rest)


def _flat(text: str) -> str:
    return re.sub(r"[\x00-\x1f]", " ", text)


def _inert(line: str) -> str:
    """A line of text must not pass for a question, an option or an answer."""
    return f"· {line}" if _READ_AS_SYNTAX.match(line.lstrip()) else line


def _lines(blocks: b.Blocks) -> list[str]:
    lines = []
    for block in blocks:
        match block:
            case b.Paragraph(text=text) | b.Heading(text=text) | b.Note(text=text):
                lines.append(_text(text.inlines))
            case b.Items(_, items):
                lines += [f"· {line}" for item in items for line in _lines(item)]
            case b.Table():
                rows = (row for part in block.parts() for row in (part.header, *part.rows))
                lines += [f"｜{'｜'.join(_text(cell.inlines) for cell in row)}｜" for row in rows]
            case b.Equation(tex):
                lines.append(_linear(parsed(tex)))
            case b.Quote(inner) | b.Section(blocks=inner):
                lines += _lines(inner)
    return lines


def _text(text: Inlines) -> str:
    return "".join(
        part
        if isinstance(part, str)
        else _text(part.inlines)
        if isinstance(part, Styled)
        else _linear(parsed(part.tex))
        for part in text
    )


def _linear(math: Element) -> str:
    """From the MathML, which has every sign of a teacher's own formula as a character."""
    parts = [_linear(child) for child in math]
    whole = [part if re.fullmatch(r"[\w.]+|.", part) else f"({part})" for part in parts]
    match math.tag:
        case "mfrac":
            return "/".join(whole) if whole[0] != parts[0] or whole[1] != parts[1] else f"({'/'.join(whole)})"
        case "msqrt":
            return f"√({''.join(parts)})"
        case "msub" | "munder" | "msubsup" | "munderover":
            below = parts[1].translate(SUBSCRIPTS) if parts[1].isdecimal() else f"_{whole[1]}"
            return parts[0] + below + "".join(f"^{above}" for above in whole[2:])
        case "msup":
            return parts[0] + (f"^{whole[1]}" if parts[1].strip("′″‴") else parts[1])
    text = (math.text or "").replace("\u2061", " ")
    return (f" {text} " if text in {*"=≈≤≥<>+−"} else ", " if text == "," else text) + "".join(parts)
