"""The words that people write around an answer."""

import re
import unicodedata
from functools import lru_cache

_LONGEST = 500
_HEDGE = re.compile(r"\bor\b|或")
_LEAD = re.compile(r"^\s*(?:(?:答案?:|大?约(?:为|等于)?|应?选择?|(?:about|approx\.?|answer:|split on) )\s*)+", re.I)
_REASON = re.compile(r"[\s,;.。(]*(?:因为|由于|理由|\b(?:because|since)\b).*", re.I | re.S)
_ASIDE = re.compile(r"\s*\(\s*(?=[^\W\d])[^()]*(?:[=≈≤<>≥]|gain|gini|增益|基尼)[^()]*\)[.。\s]*$", re.I)
_CUT = re.compile(
    r"[\s,;(]*(?:[划切]分点|阈值|\b(?:t(?=\s*=)|at|cut(?: point| at)?|threshold)\b)"
    r"[\s=:为是取]*([-−]?\d+(?:[.,]\d+)?)[).。\s]*$",
    re.I,
)
_NOUNS = re.compile(
    r"(?:按照?|根据|[用以])?(?:(?:根[结节]点|(?:最[优佳])?(?:划分)?(?:属性|特征))应?(?:[是为:]|选择?)?)?\s*(.+?)\s*"
    r"(?:属性|特征)?(?:作?为(?:根[结节]点|(?:最[优佳])?划分(?:属性|特征))|(?:进行|来)?划分)?[.。\s]*"
)


@lru_cache(maxsize=4096)
def without_remarks(typed: str, is_figure: bool) -> str:
    """`约 0.98`, `0.169 (t = 7.5)` and `Wind, because …` are their answers alone. `Hours, cut at 5` is `Hours ≤ 5`."""
    if len(typed) > _LONGEST or _HEDGE.search(typed) or re.search("[¼-¾⅐-⅞]", typed):
        return typed
    text = _REASON.sub("", _LEAD.sub("", unicodedata.normalize("NFKC", typed)))
    if (cut := _CUT.search(text)) and cut.start():
        text = text[: cut.start()] + ("" if is_figure else f" ≤ {cut[1]}")
    aside = _ASIDE.search(text)
    return (text[: aside.start()] if aside else text) or typed


def without_nouns(text: str) -> str:
    """`按下雨划分`, `属性“下雨”` and `根结点是下雨` name the column alone."""
    return said[1] if len(text) <= _LONGEST and (said := _NOUNS.fullmatch(text)) else text
