"""Distances from each of some rows to each of others."""

from collections.abc import Callable

import numpy as np

from ifart_ref.algorithms.progress import blocks
from ifart_ref.steps.distance import euclidean, manhattan, squared_euclidean
from ifart_ref.steps.ties import Array

DISTANCES: dict[str, Callable[[Array, Array], Array]] = {
    "sqeuclidean": squared_euclidean,
    "euclidean": euclidean,
    "manhattan": manhattan,
}


def pairwise(few: Array, many: Array, metric: str = "sqeuclidean") -> Array:
    """The (len(few), len(many)) table of distances."""
    table = np.empty((len(few), len(many)), dtype=many.dtype)
    few, many = np.asfortranarray(few), np.asfortranarray(many)
    for block in blocks(len(few), many.size):
        table[block] = DISTANCES[metric](few[block, None], many)
    return table
