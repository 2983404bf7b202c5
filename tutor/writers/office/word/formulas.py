"""pandoc makes Word's own equations from our TeX. LibreOffice shows them too, once a few things are spelt its way."""

import re

_NOTHING = "\\text{\u200b}"
_CORNERS = {"lceil": "⌈", "rceil": "⌉", "lfloor": "⌊", "rfloor": "⌋"}
_RELATION = r"(?:[=<>]|\\(?:approx|[lgn]eq?|in|notin|mid|to|Rightarrow)(?![A-Za-z]))"
_OPENING = r"(?:^|(?<!\\)[{&]|\\\\|\\begin\{aligned\})\s*"
_NO_OPERAND = re.compile(rf"(\\text\{{[^{{}}]*\}})|{_OPENING}(?={_RELATION}|&)|{_RELATION}(?=\s*(?:$|[}}&]|\\\\))")


def for_word(tex: str) -> str:
    # It takes a lone bar for "or", and sets all but text in italics.
    tex = tex.replace(r"\lvert", r"\left|").replace(r"\rvert", r"\right|")
    tex = re.sub(r"\\mathrm(?=\{(?:[A-Za-z]|\\_)+\})", r"\\text", tex)
    # It cannot read a sized bracket, a ceiling or a floor.
    tex = re.sub(r"\\[bB]igg?[lr]?(?![A-Za-z])", "", tex)
    tex = re.sub(r"(?:\\left|\\right)?\\([lr](?:ceil|floor))", lambda sign: rf"\text{{{_CORNERS[sign[1]]}}}", tex)
    # Nor a sign that stands alone, as in a raised "+".
    tex = re.sub(r"(?<=\{)[-+](?=\})", lambda sign: rf"\text{{{sign[0].replace('-', '−')}}}", tex)
    # It shows an error mark for a relation with nothing on one side, as in "= 0.5" or a raised "≤".
    return _NO_OPERAND.sub(lambda place: place[1] or place[0] + _NOTHING, tex)
