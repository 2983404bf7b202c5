"""Text that stays text in LaTeX."""

import re
import unicodedata

# A bracket at the start of an item or a row would be taken for an option.
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "[": "{[}", "]": "{]}"}
    | {chr(code): " " for code in [*range(32), 0x7F]}
)
_MATHS = {"≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "∈": "in", "∉": "notin", "×": "times", "·": "cdot"}
_MATHS |= {"→": "rightarrow", "←": "leftarrow", "↓": "downarrow", "↑": "uparrow", "⇒": "Rightarrow", "∞": "infty"}
_MATHS |= {"∧": "wedge", "∨": "vee", "¬": "neg", "⊕": "oplus", "↔": "leftrightarrow", "√": "surd", "✓": "surd"}
_MATHS |= {"✗": "times", "∅": "emptyset", "±": "pm", "∑": "sum"}
_MATHS |= {x: unicodedata.name(x).split()[-1].lower().replace("lamda", "lambda") for x in "αβγδεζηθικλμνξπρστυφχψω"}
_MATHS |= {x: unicodedata.name(x).split()[-1].title().replace("Lamda", "Lambda") for x in "ΓΔΘΛΞΠΣΦΨΩ"}
_SIGNS = str.maketrans(
    {sign: rf"\ensuremath{{\{name}}}" for sign, name in _MATHS.items()}
    | {"−": r"\ensuremath{-}", "′": r"\ensuremath{'}", "\u2003": r"\quad{}", "\u3000": r"\quad{}", "\u2009": r"\,"}
    | {sign: rf"\ensuremath{{_{digit}}}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {sign: rf"\ensuremath{{^{digit}}}" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    | {chr(0x245F + number): rf"\textcircled{{\scriptsize {number}}}" for number in range(1, 21)}
)
_OLD_FONTS = str.maketrans({"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\ttquote{}"})
_LIGATURE = re.compile(r"([-'`,])(?=\1)|[!?](?=`)")
_TEXT_IN_MATHS = re.compile(r"\\text[a-z]*\{[^{}]*\}")


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def portable(text: str) -> str:
    """For a preamble that is not ours, whose engine may be pdfLaTeX and whose fonts may lack any sign."""
    return _LIGATURE.sub(r"\g<0>{}", escape(text)).translate(_OLD_FONTS).translate(_SIGNS)


def portable_formula(tex: str) -> str:
    return _TEXT_IN_MATHS.sub(lambda text: text[0].translate(_OLD_FONTS), tex).translate(_SIGNS)
