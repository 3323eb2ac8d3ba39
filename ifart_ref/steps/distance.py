"""How far apart are two rows?

The paper measures squared Euclidean distance. The other two are common in k-medoids.

    squared Euclidean   ‖a − b‖² = Σ (aₜ − bₜ)²
    Euclidean           ‖a − b‖
    Manhattan           Σ |aₜ − bₜ|

Both arguments have shape (..., d), and leading axes broadcast: rows (n, 1, d) against centres
(k, d) give (n, k).

Source: the paper, section 4.

>>> a, b = np.array([0.0, 0.0]), np.array([3.0, 4.0])
>>> float(squared_euclidean(a, b)), float(euclidean(a, b)), float(manhattan(a, b))
(25.0, 5.0, 7.0)
"""

import numpy as np

from ifart_ref.steps.ties import Array


def squared_euclidean(a: Array, b: Array) -> Array:
    """‖a − b‖²."""
    return np.asarray(((a - b) ** 2).sum(axis=-1))


def euclidean(a: Array, b: Array) -> Array:
    """‖a − b‖. A square root is not a fraction, so this one needs floats."""
    return np.asarray(np.sqrt(squared_euclidean(a, b)))


def manhattan(a: Array, b: Array) -> Array:
    """Σ |aₜ − bₜ|."""
    return np.asarray(abs(a - b).sum(axis=-1))
