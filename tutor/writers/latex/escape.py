"""Text that stays text in LaTeX."""

# A bracket at the start of an item or a row would be taken for an option.
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "[": "{[}", "]": "{]}"}
    | {chr(code): " " for code in [*range(32), 0x7F]}
)


def escape(text: str) -> str:
    return text.translate(_ESCAPES)
