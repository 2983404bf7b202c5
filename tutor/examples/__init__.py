"""The built-in tables, each with its source and its book's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent
_VALIDATION = _FOLDER / "watermelon-pruning-validation.csv"
_ARTICLE = "a Chinese tutorial article on information gain"
_ARTICLE_ZH = "一篇讲解信息增益的中文教程"


@dataclass(frozen=True)
class Example:
    name: str
    source: str
    source_zh: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """Keyword arguments of `solve`. The user's own override them."""
    book: str | None = None
    """Whose notation it is written in."""
    table: str | None = None
    """The example whose table it shares."""

    @property
    def path(self) -> Path:
        return _FOLDER / f"{self.table or self.name}.csv"

    def source_in(self, lang: str) -> str:
        return self.source_zh if lang == "zh" and self.source_zh else self.source


def _zhou(name: str, table: str, **options: Any) -> Example:
    source = f"Zhou Zhihua, Machine Learning, Table {table}"
    return Example(name, source, f"周志华《机器学习》表 {table}", {"method": "id3", "id": "编号"} | options, "zhou")


EXAMPLES = {
    example.name: example
    for example in (
        Example("loan", _ARTICLE, _ARTICLE_ZH, {"id": "序号"}, "article"),
        Example("conditional-entropy", _ARTICLE, _ARTICLE_ZH, {"method": "id3"}, "article"),
        Example(
            "playtennis",
            "Mitchell, Machine Learning (1997), chapter 3",
            options={"method": "id3", "id": "Day", "rounding": "stepwise"},
            book="mitchell",
        ),
        Example(
            "buys-computer",
            "Han, Kamber and Pei, Data Mining, 3rd edition, Table 8.1",
            options={"method": "id3", "id": "RID", "rounding": "stepwise"},
            book="han",
        ),
        Example(
            "restaurant",
            "Russell and Norvig, Artificial Intelligence: A Modern Approach, 4th edition, Figure 19.2",
            options={"method": "id3", "id": "Example"},
            book="aima",
        ),
        Example(
            "weather-nominal",
            "Witten and Frank, Data Mining, section 4.3",
            options={"method": "id3", "id": "ID code"},
            book="witten",
        ),
        Example(
            "weather-numeric",
            "Weka’s weather.numeric",
            options={"method": "c45", "thresholds": "observed"},
            book="witten",
        ),
        Example(
            "loan-application",
            "Li Hang, Statistical Learning Methods, Table 5.1",
            "李航《统计学习方法》表 5.1",
            {"method": "id3", "id": "ID", "rounding": "totals", "average_gain": False},
            book="li",
        ),
        Example(
            "regression-stump",
            "Li Hang, Statistical Learning Methods, Example 8.2",
            "李航《统计学习方法》例 8.2",
            {"method": "cart", "criterion": "squared-error", "max_depth": 2},
            book="li",
        ),
        Example(
            "adaboost",
            "Li Hang, Statistical Learning Methods, Example 8.1",
            "李航《统计学习方法》例 8.1",
            {"boost": 3},
            book="li",
        ),
        _zhou("watermelon-2", "4.1"),
        _zhou("watermelon-3", "4.3"),
        _zhou("watermelon-missing", "4.4"),
        _zhou(
            "watermelon-pruning",
            "4.2",
            prefer=("脐部",),
            prune="post",
            validation=_VALIDATION,
        ),
        Example(
            "employees",
            "Han, Kamber and Pei, Data Mining, 3rd edition, exercise 8.7",
            options={"method": "id3", "weight": "count"},
            book="han",
        ),
        Example(
            "xyz",
            "Tan, Steinbach and Kumar, Introduction to Data Mining, the exercise on a two-level tree",
            options={
                "method": "id3",
                "criterion": "error",
                "max_depth": 2,
                "class_counts": ("C1", "C2"),
                "categorical": ("X", "Y", "Z"),
            },
            book="tan",
        ),
        Example(
            "health-plan",
            "Witten and Frank, Data Mining, the example of C4.5’s pruning",
            options={"method": "id3", "class_counts": ("bad", "good")},
            book="witten",
        ),
        Example(
            "clouds",
            "a common lecture example of a joint distribution",
            "讲解联合分布的一个常见课堂例题",
            {"method": "id3", "weight": "p"},
        ),
        replace(
            _zhou("watermelon-depth", "4.2", prefer=("脐部",), curve=True, validation=_VALIDATION),
            table="watermelon-pruning",
        ),
        Example(
            "importance",
            "Stack Overflow question 49170296",
            "Stack Overflow 问题 49170296",
            {"method": "cart", "importance": True},
        ),
        Example(
            "tennis-forest",
            "Mitchell, Machine Learning (1997), chapter 3",
            options={"method": "id3", "id": "Day", "forest": 3, "features": 2, "seed": 87},
            table="playtennis",
        ),
        Example(
            "height",
            "a widely copied Chinese example of GBDT",
            "讲解 GBDT 的一个常见例题",
            {"method": "cart", "criterion": "squared-error", "boost": 5, "boosting": "gradient", "max_depth": 3},
        ),
        Example(
            "dosage",
            "StatQuest, XGBoost Part 1: Regression",
            options={"method": "cart", "criterion": "squared-error", "boost": 1, "boosting": "xgboost", "max_depth": 2},
        ),
    )
}
_CHINESE_NAMES = {
    "西瓜数据集2.0": "watermelon-2",
    "西瓜数据集3.0": "watermelon-3",
    "西瓜数据集2.0α": "watermelon-missing",
}


def named(name: str) -> Example | None:
    """Also by the names that Chinese students know."""
    return EXAMPLES.get(_CHINESE_NAMES.get(name.replace(" ", ""), name))
