"""PAM's BUILD: add the row that lowers E most, k times over.

The first medoid is the best single one. Each later one is the best addition to those already
chosen, which never move. Of tied rows the lowest wins. It takes time in n², and no randomness.

Source: Kaufman and Rousseeuw's PAM, the paper's reference 2.
"""

from __future__ import annotations

import numpy as np

from ifart_ref.algorithms.progress import blocks
from ifart_ref.algorithms.space import Space
from ifart_ref.steps.ties import Array, first_min


def build(space: Space, k: int, rng: np.random.Generator) -> Array:
    """k rows, chosen greedily."""
    n = len(space)
    rows, medoids = np.arange(n), []
    nearest = np.full(n, np.inf, dtype=space.points.dtype)
    errors = np.empty_like(nearest)  # E with each row added
    taken = np.zeros(n, dtype=bool)
    for slot in range(k):
        for block in blocks(n, n, f"BUILD, medoid {slot + 1} of {k}", space.callback):
            errors[block] = np.minimum(space.distances(rows[block]), nearest).sum(axis=1)
        medoid = int(first_min(np.where(taken, np.inf, errors)))
        medoids.append(medoid)
        nearest = np.minimum(nearest, space.distances([medoid])[0])
        taken |= (space.points == space.points[medoid]).all(axis=1)
    return np.array(medoids)
