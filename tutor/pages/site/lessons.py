"""The lessons. They teach with the steps of the worked solution, on a table that the language names."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from markupsafe import Markup

from tutor.assignment import Assignment, prepare
from tutor.calculator.ensembles.boosting import Boosted
from tutor.calculator.ensembles.forest import Forest
from tutor.calculator.ensembles.gradient import GradientBoosted
from tutor.calculator.pruning.cost_complexity import Path
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import walk
from tutor.calculator.working import work
from tutor.course.renaming import renamed
from tutor.dataset import Rows
from tutor.document.blocks import TreeFigure
from tutor.document.document import Document
from tutor.document.maths import decimals
from tutor.document.maths.latex import display, inline
from tutor.document.steps import Flow, Step, numbered
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.examples import EXAMPLES
from tutor.messages import laid_over, refusal
from tutor.pages.site.charts import Charts
from tutor.pages.site.concepts import self_test
from tutor.pages.site.stepper import decided
from tutor.pages.steps import curve
from tutor.pages.steps.detail import HAND_OUT, LISTED, Plan
from tutor.pages.steps.ensembles import boosting
from tutor.pages.steps.ensembles.forest import ForestSteps
from tutor.pages.steps.ensembles.gradient import GradientSteps
from tutor.pages.steps.ensembles.trees import tree_view
from tutor.pages.steps.ensembles.xgboost import XGBoostSteps
from tutor.pages.steps.importance import importance
from tutor.pages.steps.pruning.costs import Costs
from tutor.pages.steps.pruning.rules import decision_step
from tutor.pages.steps.pruning.validation import pruning
from tutor.pages.steps.tree import tree
from tutor.pages.steps.tree.candidate import derivation, stand_in, working
from tutor.pages.steps.tree.choice import choice, outcome
from tutor.pages.steps.tree.comparison import Trial
from tutor.pages.steps.tree.data import data_table, roles
from tutor.pages.steps.tree.ideas import Ideas
from tutor.pages.steps.tree.node import contents
from tutor.pages.steps.tree.prediction import walked
from tutor.pages.steps.view import SolutionView
from tutor.writers.html.writer import body as html_body

_MOST_FEATURES = 7
_RULES: dict[str, dict[str, Any]] = {
    "pessimistic": {},
    "error-based": {},
    "mdl": {},
    "chi-square": {},
    "loss": {"alpha": 1},
    "cost-complexity": {},
}
_STEPWISE = replace(HAND_OUT, folded=0)


class _Materials:
    """A lesson's solved table, and the steps and charts that most lessons use."""

    def __init__(self, lesson: "Lesson", templates: Templates, t: Wording) -> None:
        self._wording = replace(t, sentences=laid_over(t.sentences, t.sentences["lesson"]["instead"]))
        self.view = self.solved(lesson.table, LISTED, **lesson.options)
        self.t, self.root, self.name = self.view.t, self.view.tree.worked_root, lesson.name
        self.charts, self.ideas = Charts(self.view, templates), Ideas(self.view)
        self.comparison = self.view.comparison(self.root)
        self.winner, self.choice = self.comparison.winner, choice(self.view, self.comparison)

    def solved(self, table: str, plan: Plan = _STEPWISE, **options: Any) -> SolutionView:
        """`table` is a key under [lesson.tables]."""
        t = self._wording
        assignment = _assignment(t.plain(f"lesson.tables.{table}"), options)
        return SolutionView((renamed(assignment, t.find("names")) or assignment).work(), plan, t)

    def says(self, key: str, **slots: object) -> Markup:
        return self.t(f"lesson.{self.name}.{key}", **slots)

    def idea(self, *body: object) -> Step:
        return _section(self.t("lesson.definition"), *body)

    def curve(self) -> Step:
        return _section(self.t("lesson.curve_heading"), self.says("curve"), self.charts.curve())

    def on_the_table(self, *body: object, encode: bool = True) -> Step:
        t, view = self.t, self.view
        lead = t.paragraph(_source(view), roles(view))
        encoded = [t("table.onehot"), data_table(view, view.dataset, onehot=True), t("lesson.thresholds")]
        tables = [data_table(view, view.dataset), *encoded * (encode and view.settings.splits == "onehot")]
        return _section(t("lesson.on_a_table"), lead, *tables, *body)

    def worked(self, trial: Trial) -> list[object]:
        chains = [*trial.impurities, trial.scores["remainder"]]
        return [
            stand_in(self.view, trial.candidate.split),
            self.charts.mix(trial.candidate),
            working(self.view, chains),
        ]


def _section(heading: object, *body: object) -> Step:
    """A lesson has no sections for a tree's boxes to link to."""
    parts = (
        TreeFigure([replace(box, link="") for box in x.boxes], x.caption) if isinstance(x, TreeFigure) else x
        for x in body
    )
    return Step("section", heading=heading, body=Flow(parts))


def _source(view: SolutionView) -> Markup:
    return view.t("solution.source", source=EXAMPLES[view.dataset.name].source_in(view.t.lang))


def _title(view: SolutionView) -> str:
    return view.t.plain(f"example.{view.dataset.name}")


def _new_row(view: SolutionView, gap: str | None = None) -> Rows:
    """Each column's value is from another row of the table. That of the column `gap` is missing."""
    features = (
        replace(column, values=(None if column.name == gap else column.distinct[place % len(column.distinct)],))
        for place, column in enumerate(view.dataset.features)
    )
    return Rows("new", ("x",), None, tuple(features), None)


def _predicting(view: SolutionView, row: Rows) -> list[object]:
    parts = walked(view, row.labels[0], walk(view.tree.root, row, 0)).parts
    return [data_table(view, row), parts["turns"], parts["vote"]]


def _entropy(c: _Materials) -> list[Step]:
    first = c.solved("first")
    picture = tree.tree_picture(first, first.tree.root, c.says("picture", title=_title(first)))
    worked = contents(c.view, c.root), display([c.view.impurity(c.root).row])
    return [
        _section(c.says("tree_heading"), c.says("table"), picture, c.says("tree")),
        c.idea(c.ideas.impurity(), c.says("why")),
        c.curve(),
        c.on_the_table(*worked, encode=False),
    ]


def _conditional_entropy(c: _Materials) -> list[Step]:
    body: list[object] = []
    weakest = min(c.comparison.trials, key=lambda trial: trial.candidate.gain.value)
    for key, trial in ("strong", c.winner), ("weak", weakest):
        body += [c.says(key, name=inline(trial.name), test=trial.candidate.split), *c.worked(trial)]
    return [
        c.idea(c.ideas.remainder(), c.charts.of(c.ideas.example).mix(c.ideas.trial.candidate)),
        c.on_the_table(*body),
    ]


def _carried(c: _Materials) -> Markup | None:
    """The worked page of the same table rounds as its book does, and may end in another digit."""
    example = EXAMPLES[c.view.dataset.name]
    settings = replace(c.view.settings, rounding=example.options.get("rounding", "exact"))
    chosen = work(c.view.dataset, settings).first_tree.root.chosen
    if not chosen or chosen.gain.printed == c.winner.candidate.gain.printed:
        return None
    return c.says("carried", carried=chosen.gain.shown, exact=c.winner.candidate.gain.shown)


def _information_gain(c: _Materials) -> list[Step]:
    gain, lead = c.winner.scores["gain"], c.says("compare", impurity=inline(c.view.impurity(c.root).value))
    return [
        c.idea(c.ideas.gain(alone=True)),
        c.on_the_table(lead, c.charts.scores(c.root), c.choice, display([gain.row]), _carried(c)),
        _cutting(c, c.solved("numeric", LISTED, criterion="gain", average_gain=False)),
    ]


def _cutting(c: _Materials, view: SolutionView) -> Step:
    t, root = c.t, view.tree.root
    cuts = (trial for trial in view.comparison(root).trials if trial.candidate.split.source.column.numeric)
    best = max(cuts, key=lambda trial: trial.candidate.gain.value)
    test = best.candidate.split
    values = t.join(map(decimals.cell, sorted(test.source.column.distinct)))
    return _section(
        c.says("numeric_heading"),
        t.paragraph(t("table.cuts.midpoint"), c.says("numeric", title=_title(view))),
        data_table(view, view.dataset),
        derivation(view, best, c.says("cut", column=best.candidate.feature, values=values, test=test)),
        c.charts.of(view).thresholds(root),
    )


def _building_a_tree(c: _Materials) -> list[Step]:
    t, view = c.t, c.view
    recipe = numbered([c.says(f"recipe.{number}") for number in "1234"])
    steps = [_section(c.says("recipe_heading"), recipe, c.says("candidates"), c.says("greedy")), c.on_the_table()]
    for node in view.tree.worked:
        here = view.comparison(node)
        heading = decided(view, node)
        picture = tree.so_far(view, node, tree.legend(view) if node is view.tree.worked[-1] else None)
        decision = c.charts.scores(node), choice(view, here), outcome(view, here, every_branch=True)
        afresh = _afresh(c, node) if node is view.tree.worked[1] else []
        steps.append(_section(heading, *afresh, *decision, picture))
    return [
        *steps,
        _section(t("tree.rules_heading"), t("tree.rules"), tree.rules(view)),
        _section(c.says("using_heading"), c.says("using"), *_predicting(view, _new_row(view))),
    ]


def _afresh(c: _Materials, node: Node) -> list[object]:
    view, winner = c.view, c.view.comparison(node).winner
    return [
        c.t.paragraph(c.says("afresh", name=inline(view.name(node))), contents(view, node)),
        working(view, [view.impurity(node)]),
        derivation(view, winner, c.t("lesson.take", test=winner.candidate.split)),
    ]


def _gain_ratio(c: _Materials) -> list[Step]:
    labels = max(c.comparison.trials, key=lambda trial: trial.candidate.gain.value)
    ratios = [trial.scores[name].row for trial in (labels, c.winner) for name in ("split_info", "gain_ratio")]
    trap = c.says("trap", column=labels.candidate.feature), c.charts.scores(c.root, "gain", mark=False)
    cure = c.says("cure", first=inline(labels.name), second=inline(c.winner.name)), display(ratios)
    choosing = c.charts.scores(c.root), c.choice, c.t("ideas.ratio.filter")
    return [c.idea(c.ideas.ratio(alone=True)), c.on_the_table(*trap, *cure, *choosing)]


def _gini(c: _Materials) -> list[Step]:
    worked = derivation(c.view, c.winner, c.t("lesson.take", test=c.winner.candidate.split))
    return [
        c.idea(c.ideas.impurity()),
        c.curve(),
        _section(c.t.terms["Remainder"], c.ideas.remainder()),
        c.on_the_table(c.t("conventions.splits.subsets"), worked, c.charts.scores(c.root), c.choice),
    ]


def _regression(c: _Materials) -> list[Step]:
    view, worked = c.view, derivation(c.view, c.winner, c.t("lesson.take", test=c.winner.candidate.split))
    picture = tree.tree_picture(view, view.tree.root, tree.legend(view))
    return [
        c.idea(c.ideas.impurity()),
        _section(c.t.terms["Remainder"], c.ideas.remainder()),
        c.on_the_table(worked, c.charts.scores(c.root), c.choice, picture, c.says("stop"), encode=False),
    ]


def _missing_values(c: _Materials) -> list[Step]:
    view, t = c.view, c.t
    child = max((node for node in c.root.children if node.children), key=lambda node: node.weight)
    below = t.paragraph(
        c.says("below", name=inline(view.name(child))), t("node.rows", rows=view.row_list(child.sample))
    )
    known, branch = c.winner.candidate.known, c.winner.sides[0].branch
    shares = c.says("shares", known=known.weight, n=branch.weight, branch=branch.label)
    picture = tree.tree_picture(view, view.tree.root, tree.legend(view))
    gapped = _new_row(view, gap=c.winner.candidate.feature)
    return [
        c.idea(c.ideas.missing()),
        c.on_the_table(),
        _section(
            c.says("scoring_heading"),
            derivation(view, c.winner, c.says("scoring", test=c.winner.candidate.split)),
            c.charts.scores(c.root),
            c.choice,
        ),
        _section(
            c.says("dividing_heading"),
            shares,
            outcome(view, c.comparison, every_branch=True),
            below,
            contents(view, child),
            working(view, [view.impurity(child)]),
        ),
        _section(c.says("predicting_heading"), c.says("predicting"), picture, *_predicting(view, gapped)),
    ]


def _pruning(c: _Materials) -> list[Step]:
    t, post, pre = c.t, c.solved("pruning"), c.solved("pruning", prune="pre")
    assert post.tree.pruning and pre.tree.pruning
    after, before = pruning(post, post.tree.pruning).parts, pruning(pre, pre.tree.pruning).parts
    views = [c.solved("rules", prune=rule, **options) for rule, options in _RULES.items()]
    small = views[0]
    picture = tree.tree_picture(small, small.tree.grown, tree.legend(small))
    return [
        c.idea(c.says("idea")),
        c.on_the_table(),
        _section(
            c.says("post_heading"),
            *(after[part] for part in ("validation", "before")),
            c.says("trying"),
            *(after[part] for part in ("order", "summary")),
            tree.tree_picture(post, post.tree.root, Markup(after["after"])),
        ),
        _section(
            c.says("pre_heading"),
            t("conventions.prune.pre"),
            before["summary"],
            tree.tree_picture(pre, pre.tree.root, Markup(before["after"])),
            c.says("pre"),
        ),
        _section(c.says("rules_heading"), t.paragraph(c.says("rules"), _source(small)), picture, *map(_rule, views)),
    ]


def _rule(view: SolutionView) -> Step:
    """With its decision at the root."""
    made = view.tree.passes[-1]
    costs = Costs(view, made.rule)
    body: list[object] = [costs.say("about"), Markup(costs.tex("formula")), costs.say("order")]
    if isinstance(made, Path):
        body += [working(view, costs.lines(made.stages[-1].alpha)), view.t("lesson.pruning.last_link")]
    else:
        body.append(decision_step(costs, made.decisions[-1]).parts["body"])
    return Step("subsection", heading=costs.say("heading"), body=Flow(body))


def _boosting(c: _Materials) -> list[Step]:
    view, numbers = c.solved("boosting"), c.solved("residuals", boost=2, max_depth=1)
    assert isinstance(view.working.model, Boosted) and isinstance(numbers.working.model, Boosted)
    model, steps = view.working.model, [c.idea(c.says("signs"), boosting.method(view).parts["body"], c.says("say"))]
    steps.append(c.on_the_table(c.says("scoring"), encode=False))
    for number, round in enumerate(model.rounds, start=1):
        parts, own = boosting.RoundSteps.of(view, model, number), tree_view(c.view, round.root)
        search = c.charts.of(own).scores(round.root), choice(own, own.comparison(round.root))
        steps.append(_section(parts.heading, *search, parts.tree, parts.judgement, parts.update))
    method = boosting.method(numbers).parts["body"]
    fitted = [c.says("residual"), method, _source(numbers), data_table(numbers, numbers.dataset)]
    for number in 1, 2:
        parts = boosting.RoundSteps.of(numbers, numbers.working.model, number)
        fitted.append(Step("subsection", heading=parts.heading, body=Flow([parts.tree, parts.judgement])))
    return [*steps, boosting.final_model(view, model), _section(c.says("numbers_heading"), *fitted)]


def _overfitting(c: _Materials) -> list[Step]:
    view, folded = c.solved("depth"), c.solved("folds", curve=True, folds=3)
    assert view.working.curve and folded.working.curve
    lead = c.t.paragraph(c.says("folds"), _source(folded)), data_table(folded, folded.dataset)
    verdict = c.says("verdict", n=folded.working.curve.best[0])
    by_folds = curve.method(folded, folded.working.curve), curve.errors(folded, folded.working.curve)
    return [
        c.idea(c.says("idea")),
        c.on_the_table(tree.tree_picture(view, view.tree.root, tree.size(view))),
        _section(c.t("curve.heading"), *_body(curve.choosing_depth(view, view.working.curve))),
        _section(c.says("folds_heading"), *lead, *by_folds, verdict),
    ]


def _importance(c: _Materials) -> list[Step]:
    view = c.solved("importance")
    picture = tree.tree_picture(view, view.tree.root, tree.legend(view))
    chains = [c.view.impurity(c.root), *c.winner.impurities, c.winner.scores["remainder"], c.winner.scores["gain"]]
    return [
        c.on_the_table(picture, c.says("decrease", test=c.winner.candidate.split), working(c.view, chains)),
        _section(c.says("adding_heading"), *_body(importance(view)), c.says("tie")),
    ]


def _forests(c: _Materials) -> list[Step]:
    view = c.solved("forest")
    assert isinstance(view.working.model, Forest)
    steps, t, count = ForestSteps(view, view.working.model), view.t, len(view.working.model.trees)
    root = c.says("root", names=t.quoted(feature.column.name for feature in c.root.sample.drawn))
    trees = steps.pictures(1, count, view.plan.leaves)
    row = _new_row(view)
    return [
        c.idea(t("forest.idea"), c.says("idea")),
        c.on_the_table(),
        _section(t("forest.samples"), steps.method(), steps.samples(count), c.says("third")),
        _section(t("forest.trees"), root, c.charts.scores(c.root), c.choice, t("forest.braces"), *trees),
        _section(c.says("voting_heading"), steps.votes(view.working.model.predict(row))),
        _section(t("forest.out_of_bag"), steps.out_of_bag()),
    ]


def _gradient_boosting(c: _Materials) -> list[Step]:
    view, classes = c.solved("gradient", boost=2, max_depth=1), c.solved("boosting", boost=1, boosting="gradient")
    assert isinstance(view.working.model, GradientBoosted) and isinstance(classes.working.model, GradientBoosted)
    steps, logistic = GradientSteps(view, view.working.model), GradientSteps(classes, classes.working.model)
    rounds = (
        _section(c.t("boost.round", n=n), steps.residuals(n), steps.choices(root), steps.leaves(n), steps.update(n))
        for n, root in enumerate(view.working.model.roots, 1)
    )
    last = logistic.opening(), logistic.residuals(1), logistic.leaves(1), logistic.update(1)
    return [
        c.on_the_table(encode=False),
        c.idea(c.says("gradient"), steps.opening()),
        *rounds,
        _section(c.says("classes_heading"), c.says("classes"), c.says("odds"), *last),
    ]


def _xgboost(c: _Materials) -> list[Step]:
    def steps(ridge: int, gamma: int) -> XGBoostSteps:
        view = c.solved("xgboost", _STEPWISE, **{"lambda": ridge, "gamma": gamma})
        assert isinstance(view.working.model, GradientBoosted)
        return XGBoostSteps(view, view.working.model)

    plain, pruned, shrunk = steps(0, 0), steps(0, 130), steps(1, 130)
    return [
        c.on_the_table(encode=False),
        c.idea(plain.opening(), plain.residuals(1)),
        _section(c.says("origin_heading"), c.says("origin")),
        _section(c.says("growing_heading"), plain.search(1), plain.picture(1)),
        _section(c.says("gamma_heading"), pruned.leaves(1), pruned.update(1)),
        _section(c.says("lambda_heading"), c.says("lambda"), shrunk.leaves(1)),
    ]


def _body(section: Step) -> Flow:
    body = section.parts["body"]
    assert isinstance(body, Flow)
    return body


@dataclass(frozen=True)
class Lesson:
    name: str
    steps: Callable[[_Materials], list[Step]]
    table: str = "main"
    """Its key under [lesson.tables] in the language's file."""
    options: dict[str, Any] = field(default_factory=dict, compare=False)
    practised: tuple[str, ...] = ()
    """The keys of the tables whose practice pages it leads to, where the site has them."""

    def html(self, templates: Templates, t: Wording) -> Markup:
        c = _Materials(self, templates, t)
        parts = {"lead": c.says("lead"), "steps": Flow(self.steps(c)), "moral": c.says("moral")}
        context = parts | {"questions": self_test(self.name, c.t)}
        return html_body(Document(templates, "lesson.md.j2", t.plain(f"lesson.{self.name}.title"), c.t, context))


LESSONS = (
    Lesson("entropy", _entropy),
    Lesson("conditional-entropy", _conditional_entropy),
    Lesson("information-gain", _information_gain),
    Lesson("building-a-tree", _building_a_tree),
    Lesson("gain-ratio", _gain_ratio, "labelled", {"criterion": "gain-ratio", "id": "none"}),
    Lesson("gini", _gini, options={"criterion": "gini", "splits": "subsets"}),
    Lesson("regression", _regression, "residuals", {"max_depth": 1}, practised=("residuals",)),
    Lesson("missing-values", _missing_values, "missing", practised=("missing",)),
    Lesson("pruning", _pruning, "pruning", practised=("pruning", "rules")),
    Lesson("overfitting", _overfitting, "depth", practised=("depth",)),
    Lesson("importance", _importance, "importance", practised=("importance",)),
    Lesson("forests", _forests, "forest", practised=("forest",)),
    Lesson("boosting", _boosting, "boosting", practised=("boosting",)),
    Lesson("gradient-boosting", _gradient_boosting, "gradient", practised=("gradient",)),
    Lesson("xgboost", _xgboost, "xgboost", practised=("xgboost",)),
)


def _assignment(name: str, changes: dict[str, Any]) -> Assignment:
    if name not in EXAMPLES:
        raise refusal("render.no_example", name=repr(name))
    example = EXAMPLES[name]
    options = {**example.options, "rounding": "exact", "thresholds": "midpoint", **changes}
    if options.get("id") == "none":  # the row labels compete as a feature
        options["categorical"] = example.options.get("id")
    assignment = prepare(example.path, options | {"encoding": "utf-8"})
    dataset = assignment.dataset
    kept = dataset.features[:_MOST_FEATURES] if options.get("id") == "none" else dataset.features
    return replace(assignment, dataset=replace(dataset, name=name, features=kept), example=example)
