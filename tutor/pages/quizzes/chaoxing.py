"""A Word file for each variant, as the 智能导入 of 学习通 is said to read it: paragraphs of plain text."""

import re
from collections.abc import Iterator, Sequence

from tutor.document.own_words import own_words
from tutor.document.pictures.boxes import as_text
from tutor.exams.answers import ByHand, ChosenSplit, DrawnTree, Filled, TrueOrFalse
from tutor.exams.paper.exercise import Item
from tutor.pages.papers.variant import ExamPages
from tutor.pages.quizzes.online import bare, diagnosis, model_tree, options, parts
from tutor.writers.office.word import WordFile
from tutor.writers.plain import lines
from tutor.writers.printing.html_lines import without_html

_MOST_OPTIONS = 6
_MOST_LEAVES = 64
_READ_AS_SYNTAX = re.compile(r"[(（]?(?:\d+|[A-Za-z])\s*[.．、:：)）]|【|(?:正确|参考)?答案|解析")


def to_chaoxing(variants: Sequence[ExamPages]) -> dict[str, bytes]:
    files = {}
    for pages in variants:
        text = pages.templates.markup("quiz/word-document.xml.j2", lines=list(_paper(pages)))
        files[f"chaoxing/{pages.paper.id}.docx"] = WordFile(pages.online).around(text)
    return files


def _paper(pages: ExamPages) -> Iterator[str]:
    """Each question repeats the table, since the app shows one at a time and may shuffle them."""
    t, (settings, prompts) = pages.wording, parts(pages)
    for number, item in enumerate(pages.paper.items, 1):
        question = item.question
        (first, *rest), setting = (
            lines(without_html(x)) for x in (prompts[question.id], settings[question.section - 1])
        )
        kind, answer = _answer(pages, item)
        # The system numbers the parts straight through. The paper's own number leads to the key.
        own = f"[{question.label}] " if question.label != str(number) else ""
        marks = t.plain("online.marks", n=question.marks)
        yield f"{number}.【{kind}】{own}{first.removeprefix(f'{question.label}.').lstrip()}{marks}"
        ties = [t.plain("online.ties")] * isinstance(question.answer, ChosenSplit)
        yield from map(_inert, [*rest, *ties, *(setting if pages.tables[question.section - 1] else ())])
        yield from answer
        yield ""


def _answer(pages: ExamPages, item: Item) -> tuple[str, list[str]]:
    """The system's name for the kind of question, and the lines that give its options and its answer."""
    t, answer = pages.prompts[item.question.section - 1].t, item.question.answer
    remarks = [bare(pages, reason) for reason in answer.why()]
    if isinstance(answer, ByHand):
        return "简答题", list(_by_hand(pages, item))
    if isinstance(answer, TrueOrFalse):
        kind, said = "判断题", [f"答案：{'正确' if answer.shown == answer.choices[0] else '错误'}"]
    elif isinstance(answer, Filled):
        kind, said = "填空题", [f"答案：{'；'.join(bare(pages, words) for words in answer.accepted)}"]
    else:
        offer = options(item, t, _MOST_OPTIONS)
        kind = "多选题" if offer.takes_several else "单选题"
        said = [
            *(f"{a}. {bare(pages, text)}" for a, text in zip(offer.choices, offer.options, strict=True)),
            f"答案：{offer.shown}",
        ]
        made = ((a, [wrong.mistake for wrong in offer.mistakes if wrong.answer == a]) for a in offer.choices)
        remarks += [t.plain("feedback.item", id=a, remarks=diagnosis(mistakes, t)) for a, mistakes in made if mistakes]
    return kind, list(map(_flat, [*said, *[f"答案解析：{' '.join(remarks)}"] * bool(remarks)]))


def _by_hand(pages: ExamPages, item: Item) -> Iterator[str]:
    if isinstance(item.question.answer, DrawnTree):
        model = as_text(model_tree(pages, item, _MOST_LEAVES)).splitlines()
    else:
        model = lines(pages.online.blocks_of(own_words(item.question.answer.shown)))
    first, *rest = model or [pages.wording.plain("key.by_hand")]
    yield f"答案：{_flat(first)}"
    yield from (_inert(_flat(line)) for line in rest)


def _flat(text: str) -> str:
    return re.sub(r"[\x00-\x1f]", " ", text)


def _inert(line: str) -> str:
    """A line of text must not pass for a question, an option or an answer."""
    return f"· {line}" if _READ_AS_SYNTAX.match(line.lstrip()) else line
