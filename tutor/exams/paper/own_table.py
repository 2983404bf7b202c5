"""The lecturer's own table as the exam."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from tutor.calculator.working import Working
from tutor.exams.paper.blueprint import Blueprint, UnaskableError
from tutor.exams.paper.exercise import Exercise
from tutor.exams.paper.giveaways import given_away, paper_flaws
from tutor.exams.paper.lookup import Lookup
from tutor.exams.paper.setting import set_out
from tutor.exams.variants.fairness import flaws, harmless_ties
from tutor.messages import Message, refusal

_LONG = 100
_MAX_CANDIDATES = 3000
_MAX_ROWS = 500


def check_workable(working: Working) -> None:
    if not working.first_tree.root.choice:
        raise refusal("paper.one_leaf", table=working.dataset.name)
    if working.first_tree.candidate_count > _MAX_CANDIDATES or len(working.dataset) > _MAX_ROWS:
        raise refusal("paper.too_large", table=working.dataset.name)


def own_paper(
    working: Working, blueprints: Sequence[Blueprint], seed: int, lang: str
) -> tuple[Exercise, list[Message]]:
    """By the first blueprint that the table allows, with all that is unfair in it."""
    check_workable(working)
    paper = _first_possible(working, blueprints, seed, lang)
    found = [*paper_flaws(paper), *given_away(paper, drawn=False)]
    if paper.needs_the_tree and not paper.shows_whole_tree:
        long = [Message("fairness.long")] if working.first_tree.candidate_count > _LONG else []
        found = [*long, *flaws(working.first_tree.worked_root), *found, *harmless_ties(working.first_tree.worked_root)]
    return paper, list(dict.fromkeys(found))


def _first_possible(working: Working, blueprints: Sequence[Blueprint], seed: int, lang: str) -> Exercise:
    for blueprint in blueprints[:-1]:
        with suppress(UnaskableError):
            return set_out("01", blueprint, Lookup(working, Random(seed), lang))
    return set_out("01", blueprints[-1], Lookup(working, Random(seed), lang))
