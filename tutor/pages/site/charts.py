"""The site's pictures. Each is HTML on one line, so that it can stand in a Markdown template."""

from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.measures import MEASURES
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.scan import Scan, scans
from tutor.calculator.tree.splits import SplitKind
from tutor.dataset import Column, decimal_text
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import aligned
from tutor.document.maths.mathml import mathml
from tutor.document.pictures.plot import plot
from tutor.document.templates import Templates
from tutor.pages.steps.view import SolutionView
from tutor.writers.html.text import displayed

_SLIDER_ROWS = 20
_CURVE_POINTS = 200
_FEWEST_CUTS = 3
_MOST_CUTS = 200


@dataclass(frozen=True)
class Charts:
    view: SolutionView
    templates: Templates

    def of(self, view: SolutionView) -> "Charts":
        return Charts(view, self.templates)

    def draw(self, name: str, **context: object) -> Markup:
        context |= {"t": self.view.t, "board": self.view, "decimals": decimals, "math": _math}
        return Markup(str(self.templates.markup(f"site/{name}.j2", **context)).replace("\n", " ").strip())

    def scores(self, node: Node, quantity: str = "score", mark: bool = True, link: bool = False) -> Markup:
        """A bar for each candidate. `mark` points out the winner, and `link` leads to the derivations."""
        comparison = self.view.comparison(node)
        quantity = "remainder" if quantity == "score" and self.view.minimises else quantity
        bars = [(trial, getattr(trial.candidate, quantity)) for trial in comparison.trials]
        longest = max(score.value for _, score in bars) or 1
        context = {"bars": bars, "longest": longest, "quantity": quantity, "mark": mark, "link": link}
        return self.draw("bars.html", comparison=comparison, **context)

    def mix(self, candidate: Candidate) -> Markup:
        """The classes before the split and in each branch."""
        return Markup() if self.view.settings.regression else self.draw("mix.html", candidate=candidate)

    def thresholds(self, node: Node) -> Markup:
        """Gain against cut point, for the best numeric column that has enough cut points to show a shape."""
        numeric = [
            s for s in scans(node.sample) if s.split(0).kind is SplitKind.NUMERIC and len(s.tallies) >= _FEWEST_CUTS
        ]
        if not numeric:
            return Markup()
        assert node.choice
        leaders = {candidate.split.source: candidate for candidate in node.choice.leaders}
        scan = max(numeric, key=lambda scan: leaders[scan.split(0).source].gain.value)
        best = leaders[scan.split(0).source]
        cuts = _spaced(scan, best.index - scan.start)
        points = [(float(cut.threshold or 0), cut.gain.value) for cut in cuts]
        gains = plot(best.feature, self.view.t.terms["Gain"], points)
        place = [cut.index for cut in cuts].index(best.index)
        return self.draw("thresholds.html", plot=gains, best=best, place=place, count=len(scan.tallies))

    def curve(self) -> Markup:
        """The impurity of two classes against the share of one, with a slider."""
        view = self.view
        measure = MEASURES[view.settings.measure](Column("", False, ("A", "B")), view.settings)

        def series(rows: int) -> list[Chain]:
            return [
                Chain(view.notation.symbol("impurity"), measure.impurity((k, rows - k), 1)) for k in range(rows + 1)
            ]

        points = [(k / _CURVE_POINTS, chain.quantity.value) for k, chain in enumerate(series(_CURVE_POINTS))]
        curve = plot(view.t.plain("lesson.share"), view.t.terms["Impurity"], points)
        stops = [
            {
                "share": decimal_text(Fraction(k, _SLIDER_ROWS)),
                "value": chain.quantity.shown,
                "point": curve.points[k * _CURVE_POINTS // _SLIDER_ROWS],
                "working": Markup(displayed(aligned([chain.row]))),
            }
            for k, chain in enumerate(series(_SLIDER_ROWS))
        ]
        return self.draw("curve.html", plot=curve, stops=stops, rows=_SLIDER_ROWS)


def _math(tex: str) -> Markup:
    return Markup(mathml(tex))


def _spaced(scan: Scan, best: int) -> list[Candidate]:
    """Every cut point or, when there are more than a picture can show, evenly spaced ones and the best."""
    stride = -(-len(scan.tallies) // _MOST_CUTS)
    return [scan.candidate(i) for i in sorted({*range(0, len(scan.tallies), stride), best})]
