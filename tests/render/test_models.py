"""The hand-outs of the further models: every printed line is true, and none names a flag."""

import re

import pytest
from pypdf import PdfReader

import tutor
from tests.calculator.tables import random_case
from tests.render.tex import read_back
from tests.support import run

MODELS = {
    "forest": {"forest": 4, "importance": True},
    "random forest": {"forest": 3, "features": 1, "vote": "mean", "min_leaf": 2},
    "curve": {"curve": True, "folds": 3, "importance": True, "min_leaf": 2},
    "gradient": {"boost": 3, "boosting": "gradient", "max_depth": 2},
    "xgboost": {"boost": 3, "boosting": "xgboost", "max_depth": 2, "gamma": 0.3, "min_leaf": 0.3},
    "xgboost, unshrunk": {"boost": 2, "boosting": "xgboost", "lambda_": 0, "learning_rate": 1, "start": 0.2},
}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("criterion", ["gain", "squared-error"])
def test_every_printed_line_is_true(model, criterion):
    checked, options = 0, MODELS[model]
    for seed, method in enumerate(["id3", "cart", "onehot", "c45"] * 2):
        rows, others, _ = random_case(seed, criterion, "multiway", 0.15 * (seed % 3 == 2 and "boost" not in options))
        own = {"criterion": criterion} if criterion == "squared-error" else {}
        if "boost" in options and not own:
            rows = [row | {"y": "AB"[k % 3 == 0]} for k, row in enumerate(rows)]
        solution = tutor.solve(rows, id="none", target="y", method=method, predict=others, **own, **options)
        detail = ("auto", "full", "auto", "brief", "answer")[seed % 5]
        markdown = solution.to_markdown(lang=("en", "zh")[seed % 2], detail=detail)
        checked += read_back(markdown)
        assert not re.search(r"--[a-z]|\d{25}", markdown) and solution.to_svg() and solution.to_json()
    assert checked > 25


@pytest.mark.full
@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", ["watermelon-depth", "importance", "tennis-forest", "height", "dosage"])
def test_a_published_case_takes_at_most_five_pages(name, lang, tmp_path):
    assert run("solve", name, "--lang", lang, "-f", "pdf", "-o", tmp_path).code == 0
    assert len(PdfReader(tmp_path / f"{name}.pdf").pages) <= 5
