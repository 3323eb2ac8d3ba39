"""The eight made-up dogs of the step pages, their run in exact fractions, and how to print it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from ifart_ref import fuzzy_art, ifart, trace
from ifart_ref.steps.complement_coding import box_corners, complement_code
from ifart_ref.steps.distance import squared_euclidean
from ifart_ref.steps.ties import Array

COLUMNS = ("age (years)", "height (cm)")
X = np.array([[3, 65], [7, 35], [12, 20], [8, 40], [2, 50], [6, 70], [5, 35], [4, 60]])
RHO = Fraction(1, 2)

art = fuzzy_art(X, RHO, exact=True)
steps = list(trace.fuzzy_art(X, RHO, exact=True))
start = ifart(X, vigilance=RHO, exact=True)
A = art.scaling.apply(X.astype(object))
inputs = complement_code(A)
between = squared_euclidean(A[:, None], A)


def size(weights: Array) -> Any:
    """The sum of a box's sides."""
    low, high = box_corners(weights)
    return (high - low).sum(axis=-1)


def num(value: Any, digits: int = 3) -> str:
    """A number rounded, without trailing zeros, and with a true minus sign."""
    return f"{round(float(value), digits) + 0:.10g}".replace("-", "−")


def vec(values: Iterable[Any]) -> str:
    """(1, 2, 3)"""
    return "(" + ",\N{NO-BREAK SPACE}".join(map(num, values)) + ")"


def plus(values: Iterable[Any]) -> str:
    """1 + 2 + 3"""
    return " + ".join(map(num, values))


def listed(values: Iterable[Any]) -> str:
    """1, 2 and 3"""
    *first, last = map(num, values)
    return f"{', '.join(first)} and {last}" if first else last


def bold(value: Any, chosen: bool) -> str:
    """A number, in bold if it is the chosen one."""
    return f"**{num(value)}**" if chosen else num(value)
