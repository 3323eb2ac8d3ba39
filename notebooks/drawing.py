"""The notebooks' sliders, and the pictures that only they need."""

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import FloatSlider, IntSlider

from ifart_ref import plot


def slider(low, high, step=1, *, start):
    """A slider that redraws when it is let go."""
    kind = IntSlider if isinstance(step, int) else FloatSlider
    return kind(start, min=low, max=high, step=step, continuous_update=False)


def side_by_side(*titles):
    """One Axes for each title."""
    _, panels = plt.subplots(1, len(titles), figsize=(8, 3.6), layout="constrained")
    for ax, title in zip(panels, titles, strict=True):
        ax.set_title(title)
    return panels


def ring(ax, point):
    """Circle one row."""
    ax.scatter(*point, s=320, facecolors="none", edgecolors=plt.rcParams["text.color"], zorder=5)


def art_step(X, steps, row, vigilance):
    """The boxes after a row, beside the scores that decided where it went."""
    step = steps[row]
    fate = "starts" if step.is_new else "joins"
    left, right = side_by_side(f"row {row} {fate} category {step.winner}", "scores before the row")
    labels = [earlier.winner for earlier in steps[: row + 1]]
    ring(plot.boxes(X, step.weights_after, labels=labels, names=["x", "y"], ax=left), X[row])

    each = np.arange(len(step.choices))
    right.bar(each - 0.2, step.choices, 0.4, color="grey", alpha=0.6, label="choice T")
    right.bar(each + 0.2, step.matches, 0.4, color=plot.COLOURS[4], label="match")
    right.axhline(vigilance, color=plot.COLOURS[5], linestyle="--", label="ρ")
    right.set_xticks(each, [f"{j}\nreset" if j in step.resets else j for j in each])
    right.set(xlabel="category", xlim=(-0.6, max(len(each), 3) - 0.4), ylim=(0, 1.2))
    right.legend(ncols=3, loc="upper center", frameon=False, columnspacing=1)
    plt.show()


def swap_step(X, swap, before, whole_run):
    """A proposed swap on the clustering `before` it, beside its place in the whole run."""
    verdict = "accepted" if swap.accepted else "refused"
    left, right = side_by_side(f"S = {swap.cost:+.2f}: {verdict}", f"E = {swap.error:.2f}")
    ring(plot.clusters(X, before, names=["x", "y"], ax=left), X[swap.candidate])
    arrow = {"arrowstyle": "->", "linewidth": 1.5, "shrinkA": 7, "shrinkB": 9}
    left.annotate("", X[swap.candidate], X[swap.outgoing], arrowprops=arrow, zorder=5)
    ring(plot.history(whole_run, ax=right), (before.n_iter + 1, swap.error))
    plt.show()


def middles(group, named):
    """A group whose last row is an outlier, and some named points that stand for the group."""
    _, ax = plt.subplots(figsize=(8, 2.2), layout="constrained")
    ax.scatter(*group.T, s=18, color="grey")
    ax.annotate("outlier", group[-1], (0, 8), textcoords="offset points", ha="center")
    for (name, point), colour, marker in zip(named.items(), plot.COLOURS, "Xs^", strict=False):
        ax.scatter(*point, s=130, color=colour, marker=marker, label=name)
    ax.set_aspect("equal", adjustable="datalim")  # so that what looks nearest is nearest
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False)
    plt.show()
