"""Marks the notebooks' "predict, then run" exercises.

The learner replaces `...` with a prediction, and the last line of the cell checks it against what
the package computes:

    prediction = ...
    check(prediction, fuzzy_art(X, 0.5).n_categories, "Why it is so.")
"""

from dataclasses import dataclass
from html import escape

import numpy as np

UNANSWERED = "Put your prediction in place of the dots, then run."


@dataclass(frozen=True, repr=False)
class Verdict:
    """What the learner is told. The answer stays folded until they get it right, or open it."""

    right: bool
    remark: str
    answer: str

    def __repr__(self):
        return f"{self.remark} {self.answer}" if self.right else self.remark

    def _repr_html_(self):
        tag = "em" if self.remark == UNANSWERED else "strong"
        return (
            f"<p><{tag}>{escape(self.remark)}</{tag}></p>"
            f'<details class="question"{" open" * self.right}><summary>Answer</summary>'
            f"<p>{escape(self.answer)}</p></details>"
        )


def check(prediction, answer, why="", *, within=1e-9):
    """Compare a prediction with the answer: a number, a list of numbers, a bool or a word."""
    answer = np.asarray(answer)
    if answer.dtype.kind in "fO":
        answer = answer.astype(float)
    shown = answer.round(4) if answer.dtype.kind == "f" else answer
    explained = f"{shown.tolist()}. {why}".strip()
    if prediction is ...:
        return Verdict(False, UNANSWERED, explained)
    fault = _fault(prediction, answer, within)
    return Verdict(not fault, f"✗ {fault}" if fault else "✓ Right.", explained)


def _fault(prediction, answer, within):
    """What is wrong with a prediction, without giving the answer away; or nothing."""
    if answer.dtype.kind == "U":
        return "" if str(prediction).strip().lower() == answer.item().lower() else "Not quite."
    if answer.dtype.kind == "b" and answer.ndim == 0 and prediction not in (True, False):
        return "Answer True or False."
    try:
        numbers = np.asarray(prediction, dtype=float)
    except (TypeError, ValueError):
        numbers = None
    if numbers is None or numbers.shape != answer.shape:
        return f"The answer is {f'a list of {len(answer)}' if answer.ndim else 'one number'}."
    wrong = np.argwhere(~np.isclose(numbers, answer, rtol=0, atol=within))
    if len(wrong) == 0:
        return ""
    return f"Not quite: look again at position {wrong[0, 0]}." if answer.ndim else "Not quite."
