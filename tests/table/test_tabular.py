"""A table pasted as LaTeX."""

import json

import pytest

from tests.support import run

CSV = "Sky,Cost $ & tax,Play\nSunny,≤ 30,No\nRain,> 30,Yes\nCafé,5%,Yes\nRain,≤ 30,No\n"
BOOKTABS = r"""
\begin{table}[h] \centering \caption{Days, with a comma}
\begin{tabular}{@{}l|p{2cm}>{\bfseries}c@{}} % a comment & more \\
\toprule
\textbf{Sky} & \multicolumn{1}{c}{Cost \$ \& tax} & {\bf Play} \\ \midrule
Sunny & $\le 30$ & No \\[2pt]
Rain & $>$ 30
  & Yes \\ \cmidrule(lr){1-2}
% Snow & 1 & No \\
Caf\'e & 5\% & \emph{Yes} \\ \hline
Rain & \(\leq\)~30 & No
\end{tabular}
\end{table}
"""


def solved(text):
    return run("solve", "-", "--method", "id3", "-f", "json", "-o", "-", input=text)


def test_it_gives_what_the_plain_table_gives():
    result = solved(BOOKTABS)
    assert result.code == 0, result.err
    assert json.loads(result.out)["nodes"] == json.loads(solved(CSV).out)["nodes"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Sunny", r"\multirow{2}{*}{Sunny}", r"line 6: a cell has \multirow"),
        (r"Sunny & $\le 30$", r"\multicolumn{2}{c}{Sunny}", r"\multicolumn"),
        ("Sunny", r"\mymacro", r"\mymacro"),
        (r"\end{tabular}", "", "not whole"),
        ("Sunny", "{Sunny", "not whole"),
    ],
)
def test_what_cannot_be_read_is_named(old, new, cause):
    result = solved(BOOKTABS.replace(old, new))
    assert result.code == 2 and cause in result.err


def test_a_cell_that_mentions_a_tabular_is_only_a_cell():
    assert solved(CSV.replace("5%", r"\begin{tabular}")).code == 0
