"""The marks from which the step pages compose their pictures of the eight rows."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from example import A
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from ifart_ref.plot import COLOURS, MARKERS
from ifart_ref.plot.style import GREY, colours, ink
from ifart_ref.steps.choice import overlap
from ifart_ref.steps.complement_coding import box_corners, complement_code
from ifart_ref.steps.distance import squared_euclidean
from ifart_ref.steps.error import assign
from ifart_ref.steps.ties import Array
from ifart_ref.steps.vigilance import match

POINTS = A.astype(float)
GRID = np.linspace(0, 1, 101)
PLANE = np.dstack(np.meshgrid(GRID, GRID))  # points all over the square, for shading it
# Where each row's number goes, in points from its mark, clear of the boxes and lines.
BESIDE = [(-11, 10), (11, -11), (11, 10), (10, 11), (9, -11), (11, 8), (-11, -11), (14, -7)]


def square(title: str = "", inches: float = 3.6, ticks: bool = True) -> Axes:
    """The unit square, ruled in tenths."""
    ax = plt.figure(figsize=(inches, inches)).add_axes((0, 0, 1, 1))
    ax.set(xlim=(-0.1, 1.1), ylim=(-0.1, 1.1))
    ax.set_title(title, weight="bold", pad=2)
    marks = [0, 0.5, 1] if ticks else []
    ax.set_xticks(marks, [f"{mark:g}" for mark in marks])
    ax.set_yticks(marks, [f"{mark:g}" for mark in marks])
    ax.tick_params(length=0, pad=-8)
    ax.spines[:].set_visible(False)
    for rule in (ax.hlines, ax.vlines):
        rule(np.linspace(0, 1, 11), 0, 1, color=GREY, alpha=0.3, linewidth=0.5, zorder=0)
    return ax


def rows(ax: Axes, labels: Sequence[int] = (), numbered: bool = True, at: Array = POINTS) -> Axes:
    """The rows, in the look of their labels. Rows beyond the last label are hollow."""
    for i, point in enumerate(at):
        if i < len(labels):
            marker = MARKERS[labels[i] % len(MARKERS)]
            ax.plot(*point, marker, color=colours(labels[i]).item(), zorder=4)
        else:
            ax.plot(*point, "o", color=GREY, markerfacecolor="none", zorder=4)
        if numbered:
            ax.annotate(
                str(i), point, BESIDE[i], textcoords="offset points", ha="center", va="center"
            )
    return ax


def ring(ax: Axes, *which: int, at: Array = POINTS) -> Axes:
    """Draw attention to some rows."""
    ax.plot(*at[list(which)].T, "o", ms=14, color=ink(), markerfacecolor="none", zorder=4)
    return ax


def box(ax: Axes, weights: Array, j: int, trial: bool = False) -> Axes:
    """Category j's box. A trial, the box as it would be with one more row, is dashed."""
    low, high = box_corners(weights.astype(float))
    look = {"ls": "--", "fill": False} if trial else {"facecolor": to_rgba(COLOURS[j], 0.16)}
    ax.add_patch(plt.Rectangle(low, *(high - low), edgecolor=COLOURS[j], lw=1.5, **look))
    return ax


def boxes(ax: Axes, weights: Array) -> Axes:
    """All the categories' boxes."""
    for j, each in enumerate(weights):
        box(ax, each, j)
    return ax


def reach(ax: Axes, weights: Array, j: int, vigilance: Any) -> Axes:
    """Shade the places from which a row would pass category j's vigilance test."""
    matches = match(overlap(complement_code(PLANE), weights.astype(float)), n_columns=2)
    ax.contourf(GRID, GRID, matches, [float(vigilance), 2], colors=[COLOURS[j]], alpha=0.2)
    return ax


def centres(ax: Axes, points: Array) -> Axes:
    """The centres, as crosses."""
    for j, point in enumerate(points.astype(float)):
        ax.plot(*point, "x", color=COLOURS[j], ms=13, markeredgewidth=2, zorder=3)
    return ax


def clusters(ax: Axes, medoids: Array, numbered: bool = True, at: Array = POINTS) -> Axes:
    """The medoids, ringed, with a line from every row to its nearest."""
    labels = assign(squared_euclidean(at[:, None], at[medoids]))
    for point, j in zip(at, labels, strict=True):
        ax.plot(*np.transpose([point, at[medoids[j]]]), color=colours(j).item(), lw=1.2)
    return ring(rows(ax, labels, numbered, at), *medoids, at=at)


def note(ax: Axes, at: Any, text: str, **options: Any) -> Axes:
    """A few words, centred on a point."""
    ax.text(*map(float, at), text, **{"ha": "center", "va": "center", "size": 10, **options})
    return ax
