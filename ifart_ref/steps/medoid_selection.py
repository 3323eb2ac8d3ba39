"""Which rows start k-medoids?

A centre is a mean, but a medoid must be a row of the data. Each cluster takes the row that
belongs to it most:

    seedⱼ = the row i with the largest uᵢⱼ

Two clusters could want the same row, or two copies of it. So they choose in order, and each
skips the rows equal to one already taken.

| Symbol | Name | Shape | Meaning |
|---|---|---|---|
| u | `memberships` | (n, k) | from the membership step |
| a | `rows` | (n, d) | the data, with at least k distinct rows |
| seed | result | (k,) | row numbers, counted from 0 |

Source: the paper, section 3. The skip is ours.

>>> memberships = np.array([[0.75, 0.25], [1.0, 0.0], [0.125, 0.875]])
>>> select_seeds(memberships, np.array([[0.0], [0.25], [1.0]])).tolist()
[1, 2]
"""

import numpy as np

from ifart_ref.steps.ties import Array, first_max

TAKEN = -1  # below every membership


def select_seeds(memberships: Array, rows: Array) -> Array:
    """For each cluster, the row with the largest membership that is still free."""
    seeds = []
    taken = np.zeros(len(rows), dtype=bool)
    for column in memberships.T:
        seed = int(first_max(np.where(taken, TAKEN, column)))
        seeds.append(seed)
        taken |= (rows == rows[seed]).all(axis=1)
    return np.array(seeds)
