"""A formula as plain text. It is made from the same LaTeX as the pages, so that the two cannot differ."""

import re

from tutor.calculator.numbers import written
from tutor.calculator.numbers.quantities import ClassImpurity
from tutor.document.maths import decimals
from tutor.document.maths.latex import latex

_TOKEN = re.compile(r"\\(?:text|mathrm)\{([^{}]*)\}|\\[A-Za-z]+|\\.|[0-9.]+|.", re.DOTALL)
_SIGNS = {"approx": "≈", "times": "×", "le": "≤", "in": "∈", "mid": "|", "sum": "Σ", "rho": "ρ", "Delta": "Δ"}
_SIGNS |= {"lbrace": "{", "rbrace": "}"}
_SILENT = ("left", "right", "bigl", "bigr", "quad")
_ACCENTS = {"tilde": "{}~", "bar": "mean({})", "overline": "mean({})"}


def worked_impurity(name: str, impurity: ClassImpurity) -> str:
    forms = (f"= {plain(latex(form))}" for form in (impurity.form, written.simplest(impurity.number)))
    steps = dict.fromkeys([*forms, decimals.equation("", impurity.number, impurity.settings.digits).strip()])
    return f"{name} " + f"\n{' ' * len(name)} ".join(steps)


def plain(tex: str) -> str:
    tokens = list(_TOKEN.finditer(re.sub(r"\\lvert | \\rvert", "|", tex)))[::-1]

    def argument() -> str:
        while tokens and tokens[-1][0] == " ":
            tokens.pop()
        return one()

    def one() -> str:
        token = tokens.pop()
        if token[1] is not None:
            return token[1]
        text, command = token[0], token[0][1:]
        if text == "{":
            inner = ""
            while tokens[-1][0] != "}":
                inner += one()
            tokens.pop()
            return inner
        if text in "_^":
            return text + _bracketed(argument(), r"[^\s,]+")
        if command == "frac":
            return "/".join(_bracketed(argument(), r"[^\s/]+|[^()/]+\([^()]*\)") for _ in range(2))
        if command in ("log", "ln") and text[0] == "\\":
            base = one()[1:] if tokens[-1][0] == "_" else ""
            number = argument() + (one() if tokens and tokens[-1][0] == "_" else "")
            return f"\0{command}{base}({number})"
        if text[0] != "\\":
            return text
        if command in _ACCENTS:
            return _ACCENTS[command].format(argument())
        return "" if command in _SILENT else _SIGNS.get(command, command)

    text = ""
    while tokens:
        text += one()
    return " ".join(re.sub(r"(?<=[\d)])\0", " ", text).replace("\0", "").split())


def _bracketed(text: str, whole: str) -> str:
    return text if re.fullmatch(whole, text) or re.fullmatch(r"\([^()]*\)", text) else f"({text})"
