"""The words that people write around an answer. practice.js has the patterns for figures too."""

import re
import unicodedata
from functools import lru_cache

_LONGEST = 500
_TEX = (
    (re.compile(r"\$|\\[()\[\],;]"), ""),
    (re.compile(r"\\[dt]?frac\{([\d.]+)\}\{([\d.]+)\}"), r" \1/\2"),
    (re.compile(r"\\approx"), "≈"),
    (re.compile(r"\\times"), "×"),
    (re.compile(r"\\leq?(?![a-z])"), "≤"),
    (re.compile(r"\\geq?(?![a-z])"), "≥"),
    (re.compile(r"(?<=[0-9])(?=[⁻⁰¹²³⁴-⁹])"), "^"),
)
_SIGNS_IN_WORDS = tuple(
    (re.compile(rf"(?:(?:\bis )?\b(?:{english})|{chinese})(?=\s*[-−]?\d)", re.I), sign)
    for sign, english, chinese in (
        ("≤", "less than or equal to|at most|no more than|up to", "小于或?等于|不大于|不超过|不高于"),
        ("≥", "(?:greater|more) than or equal to|at least|no less than", "大于或?等于|不小于|不低于"),
        ("<", "less than|below|under", "小于|低于"),
        (">", "(?:greater|more) than|above|over", "大于|高于|超过"),
    )
)
_HEDGE = re.compile(r"\bor\b|或")
_LEAD = re.compile(
    r"^\s*(?:(?:答案?:|大?约(?:为|等于)?|应?选择?|(?:about|approx\.?|answer:|split on|choose|pick) )\s*)+", re.I
)
_REASON = re.compile(r"[\s,;.。(]*(?:因为|由于|理由|\b(?:because|since)\b).*", re.I | re.S)
_ASIDE = re.compile(r"\s*\(\s*(?=[^\W\d])[^()]*(?:[=≈≤<>≥]|gain|gini|增益|基尼)[^()]*\)[.。\s]*$", re.I)
_CUT = re.compile(
    r"[\s,;(]*(?:[划切]分点|阈值|\b(?:t(?=\s*=)|at|cut(?: point| at)?|threshold)\b)"
    r"[\s=:为是取]*([-−]?\d+(?:[.,]\d+)?)[).。\s]*$",
    re.I,
)
_BASE = re.compile(
    r"\s*\(\s*(?:log_?\s*2|(?:logs? )?base[ -]?\w+|以\s*\w+\s*为底[^()]*|底数为?\s*\w+)\s*\)[.。\s]*$", re.I
)
# "The entropy is", but no words that deny the figure, bound it or hold another.
_SUBJECT = re.compile(r"^(?:(?!\d[.,]\d|不|[大小]于).)*(?:为|是|等于|(?<!\d):|\bis\b|\bequals?\b(?: to)?)", re.I)
# A word that multiplies the number, as in 5K or 5万, is no unit.
_UNIT = re.compile(
    r"([≤<>≥]=?\s*[-−]?\d+(?:[.,]\d+)?)\s*(?![km]\b|[十百千万亿]|thousand|million)[^\W\d]+[.。\s]*$", re.I
)
_NOUNS = re.compile(
    r"(?:按照?|根据|[用以])?(?:(?:根[结节]点|(?:最[优佳])?(?:划分)?(?:属性|特征))应?(?:[是为:]|选择?)?)?\s*(.+?)\s*"
    r"(?:属性|特征)?(?:作?为(?:根[结节]点|(?:最[优佳])?划分(?:属性|特征))|(?:进行|来)?划分)?[.。\s]*( ≤ [-−\d.,]+)?"
)


@lru_cache(maxsize=4096)
def without_remarks(typed: str, is_figure: bool) -> str:
    """`约 0.98`, `0.169 (t = 7.5)` and `Wind, because …` are their answers alone. `Hours, cut at 5` is `Hours ≤ 5`."""
    if len(typed) > _LONGEST or re.search("[¼-¾⅐-⅞]", typed):
        return typed
    text = typed
    for pattern, plain in (*_TEX, *(() if is_figure else _SIGNS_IN_WORDS)):
        text = pattern.sub(plain, text)
    if _HEDGE.search(text):
        return typed
    text = _REASON.sub("", _LEAD.sub("", unicodedata.normalize("NFKC", text)))
    if (cut := _CUT.search(text)) and cut.start():
        text = text[: cut.start()] + ("" if is_figure else f" ≤ {cut[1]}")
    text = _ASIDE.sub("", text)
    text = _LEAD.sub("", _SUBJECT.sub("", _BASE.sub("", text))) if is_figure else _UNIT.sub(r"\1", text)
    return text or typed


def without_nouns(text: str) -> str:
    """`按下雨划分`, `属性“下雨”` and `根结点是下雨` name the column alone. A cut that follows is kept."""
    return "".join(said.groups("")) if len(text) <= _LONGEST and (said := _NOUNS.fullmatch(text)) else text
