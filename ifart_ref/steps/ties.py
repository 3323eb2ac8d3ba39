"""When are two numbers equal, and which of two equals wins?

The method is a chain of comparisons, and each one changes all that follow. Floats get some of
them wrong: 0.1 + 0.7 is less than 0.8. So two floats count as tied when they differ by less than
`TOLERANCE` times their size. Fractions are compared exactly. Among tied values, the lowest index
wins.

Source: the lowest index is from Carpenter, Grossberg and Rosen (1991), below equation 5. The
tolerance is ours.

>>> 0.1 + 0.7 >= 0.8, bool(at_least(0.1 + 0.7, 0.8))
(False, True)
>>> int(first_max(np.array([0.5, 0.1 + 0.7, 0.8])))
1
"""

from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Number: TypeAlias = float | Fraction

TOLERANCE = 1e-12


def slack(size: Any) -> Any:
    """How far apart two numbers of this size may be and still tie: 0 for fractions."""
    return TOLERANCE * abs(size) if np.asarray(size).dtype.kind == "f" else 0


def at_least(value: Array | Number, bound: Array | Number) -> Array:
    """Whether value ≥ bound, counting a tie as yes."""
    return np.asarray(value >= bound - slack(bound))


def first_max(values: Array) -> Array:
    """The lowest index, along the last axis, that ties with the largest value."""
    largest = values.max(axis=-1, keepdims=True)
    return np.asarray(at_least(values, largest).argmax(axis=-1))


def first_min(values: Array) -> Array:
    """The lowest index, along the last axis, that ties with the smallest value."""
    smallest = values.min(axis=-1, keepdims=True)
    return np.asarray((values <= smallest + slack(smallest)).argmax(axis=-1))
