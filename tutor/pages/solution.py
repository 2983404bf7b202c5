"""The worked solution as a document, a picture and a few lines for the terminal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from tutor.books import Book, Style
from tutor.calculator.ensembles.forest import Forest
from tutor.calculator.settings import Settings
from tutor.calculator.smallest import leaf_count
from tutor.calculator.tree.grow import Progress
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Working
from tutor.dataset import Dataset
from tutor.document.document import Document
from tutor.document.maths import decimals
from tutor.document.pictures.boxes import Box, as_text
from tutor.document.pictures.layout import layout
from tutor.document.steps import Flow
from tutor.document.templates import Templates
from tutor.document.wording import Wording, language_of
from tutor.examples import Example
from tutor.pages.formats import FORMATS, Output, Saving, output
from tutor.pages.slides import node_slides
from tutor.pages.steps.detail import ALL, ANSWER, plans
from tutor.pages.steps.models import ensemble_steps, steps_of
from tutor.pages.steps.smallest import smallest_boxes
from tutor.pages.steps.tree.given import lead_key
from tutor.pages.steps.tree.node import worked_node
from tutor.pages.steps.view import SolutionView
from tutor.stored.record import to_json
from tutor.writers import markdown

_LARGEST_PAGE = 1_800_000
"""In estimated bytes of HTML, so that a page stays under 2 MB."""
_TERMINAL_LINES = 60


def worked_solution(view: SolutionView, work: Callable[[SolutionView, Node], object] = worked_node) -> Flow:
    """Solutions, slides, exam keys and study pages all use it."""
    return steps_of(view).solution(work)


def _page_size(document: Document, view: SolutionView) -> int:
    """About what the Markdown comes to as HTML: MathML is long-winded, and so are cells, boxes and fold-outs."""
    source = markdown.source(document)
    formulas = sum(map(len, source.replace("$$", "$").split("$")[1::2]))
    folded = (trial.candidate for node in view.nodes for trial in view.folded(view.comparison(node)))
    folds = sum(6000 + 700 * sum(map(len, candidate.tallies)) for candidate in folded)
    return len(source.encode()) + 11 * formulas + 24 * source.count("|") + 1500 * source.count("-->") + folds


def wording_for(dataset: Dataset, settings: Settings, templates: Templates, lang: str, book: Book) -> Wording:
    return templates.wording(language_of(dataset) if lang == "auto" else lang).within(book).about(settings.criterion)


@dataclass(frozen=True)
class Pages:
    working: Working
    templates: Templates
    lang: str = "auto"
    detail: str = "auto"
    title: str | None = None
    example: Example | None = None
    style: Style = field(default_factory=Style)

    @cached_property
    def wording(self) -> Wording:
        return wording_for(self.working.dataset, self.working.settings, self.templates, self.lang, self.style.book)

    def _document(self, view: SolutionView) -> Document:
        t, dataset = view.t, self.working.dataset
        source = self.example and t("solution.source", source=self.example.source_in(t.lang))
        weka = view.settings.weka and t("j48.lead")
        lead = t.paragraph(
            t(lead_key(view), target=dataset.target.name, n=decimals.counted(dataset.total)), weka, source
        )
        title = self.title or t.plain("solution.title", target=dataset.target.name)
        if formula := self.working.formula:
            lead = t("logic.lead", target=dataset.target.name, formula=formula, n=len(dataset))
            title = self.title or t.plain("logic.title", formula=formula)
        parts = {"board": view, "lead": lead, "steps": worked_solution(view)}
        return Document(self.templates, "solution.md.j2", title, t, parts)

    @cached_property
    def document(self) -> Document:
        """The fullest version whose page is small enough, so that all formats show the same."""
        *fuller, last = (
            SolutionView(self.working, plan, self.wording) for plan in plans(self.working, self.detail, self.style)
        )
        small = (d for d in map(self._document, fuller) if _page_size(d, d.context["board"]) <= _LARGEST_PAGE)
        return next(small, None) or self._document(last)

    @property
    def view(self) -> SolutionView:
        view: SolutionView = self.document.context["board"]
        return view

    @property
    def deck(self) -> Document:
        """The same steps, as slides."""
        solution, plan = self.document, replace(self.view.plan, folded=0, every_cut=False, apart=True)
        view = SolutionView(self.working, plan, self.wording)
        parts = {"lead": solution.context["lead"], "steps": worked_solution(view, node_slides)}
        return Document(self.templates, "slides/deck.md.j2", solution.title, view.t, parts, on_paper=False)

    def markdown(self) -> str:
        return self.output("md", Saving()).content.decode()

    def html(self) -> str:
        return self.output("html", Saving()).content.decode()

    def output(self, name: str, saving: Saving, progress: Progress = lambda *_: None) -> Output:
        """In any of SOLUTION_FORMATS."""
        format = FORMATS[name]
        if format.takes == "tree":
            return Output(getattr(self, format.write.__name__)(progress))
        if format.takes == "picture":
            blank = Document(self.templates, "solution.md.j2", "", self.wording, {})
            return Output(format.write(layout(self._boxes(ALL)), blank, saving.font))
        return output(name, self.deck if format.takes == "deck" else self.document, saving)

    def record(self, progress: Progress) -> bytes:
        return to_json(self.working, progress)

    def picture(self, _: Progress) -> bytes:
        return self.svg().encode()

    def _boxes(self, most_leaves: int) -> list[Box]:
        return steps_of(SolutionView(self.working, ANSWER, self.wording)).boxes(most_leaves)

    def svg(self) -> str:
        """The whole tree, however large."""
        label = self.wording.plain("picture.label")
        return str(self.templates.markup("html/tree.svg.j2", tree=layout(self._boxes(ALL)), label=label)) + "\n"

    def _outline(self, most_leaves: int) -> list[str]:
        """Of a large ensemble, only the first trees."""
        model = self.working.ensemble
        if not model or most_leaves == ALL or sum(1 for root in model.roots for _ in root.walk()) <= 2 * most_leaves:
            return [as_text(self._boxes(most_leaves))]
        view, rest = SolutionView(self.working, replace(ANSWER, leaves=10), self.wording), len(model.roots[3:])
        lines = [as_text(ensemble_steps(view, model).key_picture(3).boxes)]
        return lines + [self.wording.plain("forest.more", n=rest)] * bool(rest)

    def _findings(self) -> Iterator[str]:
        """The figures that a model is run for."""
        working, t, digits = self.working, self.wording, self.working.settings.digits
        if isinstance(model := working.model, Forest) and (error := model.out_of_bag_error):
            yield decimals.equation(t.plain("forest.out_of_bag"), error.number, digits)
        if working.curve:
            yield t.plain("curve.best", n=working.curve.best[0])
        if (found := working.smallest) and found.root is found.greedy:
            yield t.plain("smallest.same_line")
        elif found:
            yield t.plain("smallest.line", n=leaf_count(found.root))
            yield as_text(smallest_boxes(SolutionView(working, ANSWER, t), found, _TERMINAL_LINES))
        if working.settings.importance:
            shares = (decimals.equation(name, x.number, digits) for name, x in working.importance.shares.items())
            yield t.plain("picture.count", name=t.plain("importance.name"), n=t.plain("join.clauses").join(shares))

    def text(self) -> str:
        working, t = self.working, self.wording
        most = _TERMINAL_LINES if self.detail == "auto" else ALL
        lines = [*self._outline(most), *self._findings()]
        if predicted := working.predicted:
            for label, value in list(zip(predicted.rows.labels, predicted.predictions, strict=True))[:most]:
                outcome = decimals.equation(working.dataset.target.name, value, working.settings.digits)
                lines.append(t.plain("predict.line", row=label, outcome=outcome))
            if rest := len(predicted.predictions[most:]):
                lines.append(t.plain("predict.more", n=rest))
        return "\n".join(lines)
