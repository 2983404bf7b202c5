"""One student's page. It is made from her own row and her own variant, and from nothing else."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from markupsafe import Markup

from tutor.books import Style
from tutor.document.blocks import Block, Blocks, Code, Heading, Items, Paragraph, Table, nested
from tutor.document.own_words import own_words
from tutor.document.templates import Templates
from tutor.document.text import Styled, Text, text
from tutor.document.wording import Wording
from tutor.exams.answers import ByHand, Choice, DrawnTree, Filled, Lettered, Number, Verdict
from tutor.exams.key import Question, VariantKey
from tutor.exams.marking.by_hand import HandMark, Workings
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.mark import Mark
from tutor.exams.marking.results import Results
from tutor.pages.check import finding_sentence
from tutor.pages.report.feedback import SAID, cause_sentence, held_questions, numbers, reasons, tree_steps
from tutor.pages.report.labels import figure, general, label, section_name
from tutor.pages.solution import Pages
from tutor.pages.steps.detail import ANSWER
from tutor.pages.steps.view import SolutionView

_MOST_FINDINGS = 10


class VariantPages:
    """What the pages of all who sat one variant share. With no variant, a page has no answers and no working."""

    def __init__(
        self, variant: VariantKey | None, results: Results, workings: Workings, templates: Templates, t: Wording
    ) -> None:
        self.variant, self.results, self.templates, self.t = variant, results, templates, t
        sections = range(1, len(variant.tables) + 1) if variant else ()
        self.workings = {n: own for n in sections if variant and (own := workings(variant, n))}
        """By section."""
        self.questions = variant.all_questions if variant else results.questions
        self._asks = {
            q.id: text((own_words(q.text, " ") or label(q, t)) if variant else general(q, t)) for q in self.questions
        }
        self._right = {question.id: text(self._answer(question)) for question in self.questions}

    @cached_property
    def working(self) -> Blocks:
        t, blocks = self.t, list[Block]()
        for number, working in self.workings.items():
            pages = Pages(working, self.templates, t.lang, style=Style(t.of_section(number).book, ideas=False))
            own = nested(pages.document.blocks_of(pages.document.context["steps"]), f"s{number}-")
            name = section_name(self.results, number, t, titled=False) if self.results.sections else ""
            blocks += [
                Heading(2, text(t("report.student.section" if name else "report.student.working", name=name))),
                *own,
            ]
        return blocks

    def title(self, entry: Entry) -> str:
        exam, name = self.results.key.title, entry.student.in_full
        return self.t.plain("report.student.title", title=exam, student=name) if name else exam

    def blocks(self, entry: Entry) -> Iterator[Block]:
        t = self.t
        if entry.is_marked:
            score = Styled(
                "strong",
                (t.plain("report.student.total", mark=figure(entry.total), out_of=figure(self.results.out_of)),),
            )
            paper = (
                t.plain("join.fields") + t.plain("report.student.variant", id=self.variant.id) if self.variant else ""
            )
            yield Paragraph(Text.of(score, paper))
        else:
            key = "report.student.absent" if entry.absent else "report.student.unknown"
            yield Paragraph(text(t(key, typed=entry.typed_variant)))
        if entry.comment:
            yield Paragraph(text(t("report.student.comment", comment=entry.comment)))
        if entry.is_marked:
            yield self._table(entry)
            if remarks := list(self._remarks(entry)):
                yield from (Heading(2, text(t("report.student.remarks"))), Items(None, remarks))

    def _table(self, entry: Entry) -> Table:
        t, rows = self.t, []
        marks = {mark.question.id: mark for mark in entry.script.all_marks} if entry.script else {}
        for question in self.questions:
            mark, earned = marks.get(question.id), entry.earned.get(question.id)
            if isinstance(mark, Mark):
                typed = mark.typed or "–"
            else:
                typed = t("report.student.below" if mark and mark.tree else "report.student.on_paper")
            score = f"{'–' if earned is None else figure(earned)}\u00a0/\u00a0{figure(question.marks)}"
            # After a tied split of her own, she has a key of her own.
            right = self._answer(mark.question) if mark and mark.question is not question else self._right[question.id]
            is_lost = earned is not None and earned < question.marks
            answers = [typed] * bool(entry.script) + [right] * bool(self.variant)
            rows.append(
                [question.label, self._asks[question.id], *answers, Markup(f"**{score}**") if is_lost else score]
            )
        names = "question", "asks", *["yours"] * bool(entry.script), *["key"] * bool(self.variant), "mark"
        return Table(
            [t(f"report.heading.{name}") for name in names], [n == "mark" for n in names], rows, "results marks"
        )

    def _answer(self, question: Question) -> str:
        answer = question.answer
        if isinstance(answer, DrawnTree):
            return self.t("report.student.below") if question.section in self.workings else ""
        if isinstance(answer, Lettered):
            options = (f"{a}. {x}" for a, x in zip(answer.choices, answer.options, strict=True) if a in answer.shown)
            return own_words(self.t.plain("join.semicolon").join(options), " ")
        if isinstance(answer, ByHand | Filled):
            return own_words(answer.shown, " ")
        return self.t.plain("join.semicolon").join(answer.accepted) if isinstance(answer, Choice) else answer.shown

    def _remarks(self, entry: Entry) -> Iterator[Blocks]:
        """Each thing is said once, for all the answers that it is true of.

        The teacher's mark silences our remark, but for the reason why a mark of hers is less than full.
        """
        t, script = self.t, entry.script
        said: dict[str, list[Question]] = {}
        short = [m for m in (script.marks if script else ()) if entry.teachers.get(m.question.id) != m.question.marks]
        marks = [mark for mark in short if mark.question.id not in entry.teachers or mark.verdict is Verdict.CLOSE]
        for mark in short:
            if script and (cause := script.cause_of(mark)):
                said.setdefault(cause_sentence(cause, t.of_section(mark.question.section)), []).append(mark.question)
        for mark in marks:
            if remark := self._remark(mark, entry):
                said.setdefault(remark, []).append(mark.question)
        if script and entry.teachers:
            said[t("feedback.teachers")] = [question for question in self.questions if question.id in entry.teachers]
        remarked = {*entry.earned, *(mark.question.id for mark in marks)}
        if waiting := [question for question in self.questions if question.id not in remarked]:
            said[t("report.student.not_yet")] = waiting
        places = {question.id: place for place, question in enumerate(self.questions)}
        for remark in sorted(said, key=lambda remark: places[said[remark][0].id]):
            yield [self._about(said[remark], remark)]
        yield from (self._tree(mark, entry) for mark in (script.by_hand if script else ()) if mark.tree)

    def _remark(self, mark: Mark, entry: Entry) -> str | None:
        t, answer = self.t, mark.question.answer
        assert entry.script
        if any(mark.question is question for question in held_questions(entry)):
            return t("report.student.held")
        if mark.verdict is Verdict.CLOSE and isinstance(answer, Number):
            return t("feedback.close", n=answer.places)
        if mark.verdict is Verdict.WRONG and not entry.script.cause_of(mark):
            if said := reasons(mark, t):
                return t.paragraph(*(own_words(reason, " ") for reason in said))
            return t("report.student.wrong" if mark.question.section in self.workings else "report.student.just_wrong")
        if mark.verdict is Verdict.UNREADABLE:
            return t("report.student.unreadable")
        return t(SAID[mark.verdict]) if mark.verdict in SAID else None

    def _tree(self, mark: HandMark, entry: Entry) -> Blocks:
        assert mark.tree
        findings, section = mark.tree.findings, mark.question.section
        view = SolutionView(self.workings[section], ANSWER, self.t.of_section(section))
        points = [[Paragraph(text(finding_sentence(view, finding)))] for finding in findings[:_MOST_FINDINGS]]
        verdict = tree_steps(mark.tree, self.t) if findings or mark.tree.wrong_for else self.t("feedback.right")
        about = self._about([mark.question], "" if mark.question.id in entry.teachers else verdict)
        return [about, Code(mark.typed.strip("\r\n")), *[Items(None, points)] * bool(points)]

    def _about(self, questions: Sequence[Question], remark: str) -> Paragraph:
        t = self.t
        lead = t.plain("report.student.numbers", numbers=numbers([*questions], t), n=len(questions))
        return Paragraph(Text.of(Styled("strong", (lead,)), t.plain("join.space"), *text(remark).inlines))
