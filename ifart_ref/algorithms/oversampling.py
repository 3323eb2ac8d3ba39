"""What `oversample` adds to IFART, besides asking for more categories. None of it is in the paper.

Many small categories follow the data more closely than k large ones, and their exact number does
not matter. So Fuzzy ART needs to see only a sample. After the merge down to k, the clusters still
have the boxes' corners; repeating IFART's reassignment rounds those off.
"""

import numpy as np

from ifart_ref.algorithms.arguments import distinct_rows
from ifart_ref.algorithms.progress import Callback, blocks
from ifart_ref.algorithms.tuned.pairwise import pairwise
from ifart_ref.steps.error import assign
from ifart_ref.steps.membership import category_centres
from ifart_ref.steps.ties import Array

SAMPLE_ROWS = 1000  # Fuzzy ART sees this many rows,
SAMPLE_ROWS_PER_CATEGORY = 5  # or this many for each category wanted, if that is more
MOST_REASSIGNMENTS = 10


def sample_rows(scaled: Array, categories: int) -> Array:
    """The numbers of the rows that Fuzzy ART sees, in order. The sample is always the same."""
    n, size = len(scaled), max(SAMPLE_ROWS, SAMPLE_ROWS_PER_CATEGORY * categories)
    if n <= size:
        return np.arange(n)
    order = np.random.default_rng(0).permutation(n)
    # In a table of mostly duplicates, the first rows drawn may not hold k different ones.
    return np.union1d(order[:size], distinct_rows(scaled, categories, order))


def settle_centres(scaled: Array, centres: Array, callback: Callback) -> Array:
    """Move each row to its nearest centre and take the means again, until they stay put.

    >>> rows = np.array([[0.0], [0.25], [0.5], [1.0]])
    >>> settle_centres(rows, np.array([[0.125], [0.9]]), lambda *_: None).tolist()
    [[0.25], [1.0]]
    """
    for _ in range(MOST_REASSIGNMENTS):
        parts = blocks(len(scaled), len(centres), "settling centres", callback)
        labels = np.concatenate([assign(pairwise(centres, scaled[part]).T) for part in parts])
        if not np.bincount(labels, minlength=len(centres)).all():  # a centre would lose its rows
            break
        before, centres = centres, category_centres(scaled, labels)
        if (centres == before).all():
            break
    return centres
