"""May the preferred category take the row?

Only if it matches the row well enough:

    |I ∧ wⱼ| / |I| ≥ ρ

A category that fails is *reset*, and the row tries its next choice. So the winner is the category
with the highest T among those that pass. If none passes, the row starts a new category.

The box that would hold both the category and the row has size (the sum of its sides)
d − |I ∧ w|. The test therefore says: no box may grow larger than d(1 − ρ).

| Symbol | Name | Shape | Meaning |
|---|---|---|---|
| I ∧ w, summed | `overlaps` | (..., c) | from the choice step |
| d | `n_columns` | number | the norm of every input |
| T | `choices` | (..., c) | from the choice step |
| ρ | `vigilance` | number | from 0 (one box) to 1 (a box for each distinct row) |

Source: Carpenter, Grossberg and Rosen (1991), equations 5 to 7.

Category 0 is the first choice, but fails. Category 1 passes, exactly. At 0.875 both fail, and
the winner is a new category, number 2:

>>> choices, matches = np.array([0.75, 0.5]), match(np.array([1.0, 1.5]), n_columns=2)
>>> int(winner(choices, matches, 0.75)), resets(choices, matches, 0.75)
(1, [0])
>>> int(winner(choices, matches, 0.875))
2
"""

import numpy as np

from ifart_ref.steps.ties import Array, Number, at_least, first_max

RESET = -2  # the T of a category that failed: it never wins
LAST_RESORT = -1  # the T of a new category that wins only when all others were reset


def match(overlaps: Array, n_columns: int) -> Array:
    """|I ∧ w| / |I|, the share of the input that the category covers."""
    return np.asarray(overlaps / n_columns)


def passes(matches: Array, vigilance: Number) -> Array:
    """The vigilance test. A match equal to ρ passes."""
    return at_least(matches, vigilance)


def standing(choices: Array, matches: Array, vigilance: Number) -> Array:
    """T where a category passes, and `RESET` where it fails."""
    return np.where(passes(matches, vigilance), choices, RESET)


def winner(
    choices: Array, matches: Array, vigilance: Number, new_choice: Number = LAST_RESORT
) -> Array:
    """The passing category with the highest T, or c, the next free number, for a new one.

    `new_choice` is the T with which a new category enters the contest.
    """
    newcomer = np.full((*choices.shape[:-1], 1), new_choice)
    return first_max(np.concatenate([standing(choices, matches, vigilance), newcomer], axis=-1))


def resets(
    choices: Array, matches: Array, vigilance: Number, new_choice: Number = LAST_RESORT
) -> list[int]:
    """The categories that one row tries in vain before its winner, in the order it tries them."""
    untried = np.append(choices, np.array([new_choice]))
    willing = np.append(passes(matches, vigilance), True)
    tried = []
    while not willing[favourite := int(first_max(untried))]:
        tried.append(favourite)
        untried[favourite] = RESET
    return tried
