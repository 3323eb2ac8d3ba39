"""Notebook 6: its folded solutions pass, and its bugs are found."""

import re
from pathlib import Path
from textwrap import indent

NOTEBOOK = (Path(__file__).parents[2] / "notebooks" / "06_write_your_own.py").read_text("utf-8")
EXERCISE = re.compile(r'# ```python\n(.*?)# ```\n.*?(def .*?"""\n)    [^\n]*\n', re.DOTALL)


def solved(found):
    return found[2] + indent(re.sub(r"(?m)^# ", "", found[1]), "    ")


def test_as_it_comes_the_oracle_names_both_bugs(capsys):
    exec(NOTEBOOK, {})
    output = capsys.readouterr().out
    assert output.count("Not written yet.") == 8
    assert "divided-by-max:" in output and output.count("no-search:") == 2
    assert "Wrong at row 102" in output and "sizes [50 64  3 27  1  2  3]" in output


def test_the_solutions_and_the_cure_pass(capsys):
    cure = re.search(r"`(j = .*?)`", NOTEBOOK)[1]
    exec(EXERCISE.sub(solved, NOTEBOOK).replace("j = choices.argmax()", cure), {})
    output = capsys.readouterr().out
    assert output.count("✓") == 9 and "Wrong" not in output
    assert "seeds 7 55 112" in output and "is optimal" in output
    assert output.endswith("OK: 100 passed.\n")
