"""The runs that the player replays, as lists of frames. The player only draws them.

A frame has a `stage`, the row or turn that it is `at`, and a sentence, its `text`. It may add:

| Key | Holds | Lasts |
|---|---|---|
| `labels`, `boxes`, `centres`, `medoids`, `links` | the state of the picture | until replaced |
| `focus` | the row to ring | one frame |
| `trials` | boxes as they would be if grown, each with its category | one frame |
| `pulls` | the focused row's membership of each centre | one frame |
| `moves` | the rows that a swap would move, each with its new medoid | one frame |
| `bars` | a table of bars | one frame |

The table has a `head`, and `rows` of (group, name, values, verdict). It may have a `mark` for the
last column's bars, and the value of a `full` bar, if that is not 1.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import example
import numpy as np
from example import listed, num, size
from show import THEME

from ifart_ref import Ifart, cluster, datasets, ifart, trace
from ifart_ref.plot import COLOURS
from ifart_ref.steps.complement_coding import box_corners
from ifart_ref.steps.distance import squared_euclidean
from ifart_ref.steps.error import assign
from ifart_ref.steps.scaling import min_max
from ifart_ref.steps.ties import Array

Frame = dict[str, Any]

VIGILANCES = [tenths / 10 for tenths in range(10)]
ORDERS = {
    "As given": lambda X: X,
    "Reversed": lambda X: X[::-1],
    "Left to right": lambda X: X[np.argsort(X[:, 0], kind="stable")],
}
TABLES = {
    "Eight dogs": example.X,
    "Three blobs": datasets.blobs(24).X,
    "Slanted stripes": datasets.stripes(24).X,
    "One outlier": datasets.with_outlier(16).X,
    "Iris petals": np.random.default_rng(0).permutation(datasets.iris().X[::6, 2:]),
}
MOST_LISTED = 5  # the rows shown as rivals for a seed


@cache
def script() -> str:
    """Every run, as a script: unlike a JSON file, it also loads when the site is read from disk."""
    tables = {
        name: {order: _runs(arrange(X)) for order, arrange in ORDERS.items()}
        for name, X in TABLES.items()
    }
    colours = [THEME.get(colour, colour) for colour in COLOURS]
    data = {"colours": colours, "vigilances": VIGILANCES, "tables": tables}
    text = json.dumps(data, separators=(",", ":"), default=lambda array: array.round(4).tolist())
    return f"const RECORDINGS = {text};"


def frames(X: Array, vigilance: float) -> list[Frame]:
    """One run, with a cluster for each category."""
    start = ifart(X, vigilance=vigilance)
    stages = {
        "art": _art(X, vigilance),
        "memberships": _memberships(start),
        "seeds": _seeds(start),
        "swaps": _swaps(X, start.seeds),
    }
    return [{"stage": stage, **frame} for stage, some in stages.items() for frame in some]


def _runs(X: Array) -> dict[str, Any]:
    return {"points": _scaled(X), "runs": [frames(X, rho) for rho in VIGILANCES]}


def _art(X: Array, vigilance: float) -> Iterator[Frame]:
    cap = num(X.shape[1] * (1 - vigilance))
    text = (
        f"The {len(X)} rows are scaled to the unit square. At vigilance {num(vigilance)}, "
        f"a box's width and height may add up to {cap} at most."
    )
    yield {"at": -1, "text": text}
    labels: list[int] = []
    for step in trace.fuzzy_art(X, vigilance):
        yield from _search(step, vigilance, cap)
        labels = [*labels, step.winner]
        yield {
            **_scores(step, vigilance, step.resets, "takes it"),
            "text": _outcome(step, vigilance),
            "labels": labels,
            "boxes": _corners(step.weights_after),
        }


def _search(step: trace.RowStep, vigilance: float, cap: str) -> Iterator[Frame]:
    """A row's first choice, and its resets if it has any."""
    if not len(step.choices):
        return
    grown = np.minimum(step.input, step.weights_before)
    first = (*step.resets, step.winner)[0]
    holding = np.flatnonzero((grown == step.weights_before).all(axis=1))
    if len(grown) == 1:
        why = "the only one so far"
    elif first not in holding:
        why = "which scores highest, though it would have to grow"
    elif len(holding) == 1:
        why = "which already holds it"
    else:
        why = f"the smallest of the {len(holding)} that hold it"
    yield {
        **_scores(step, vigilance),
        "text": f"Row {step.row} arrives. Its first choice is box {first}, {why}.",
        "trials": [(first, _corners(grown[first]))],
    }
    if step.resets:
        text = (
            f"Box {first} would grow to size {num(size(grown[first]), 4)}, over the cap of {cap}: "
            f"its match, {num(step.matches[first], 4)}, is below the vigilance. It is reset."
        )
        if rest := step.resets[1:]:
            text += f" So {'is box' if len(rest) == 1 else 'are boxes'} {listed(rest)}."
        yield {
            **_scores(step, vigilance, step.resets),
            "text": text,
            "trials": [(j, _corners(grown[j])) for j in step.resets],
        }


def _outcome(step: trace.RowStep, vigilance: float) -> str:
    j = step.winner
    if step.is_new:
        why = "No box is left to try" if step.resets else "There are no boxes yet"
        return f"{why}, so row {step.row} starts box {j}, as a single point."
    same = (step.weights_after == step.weights_before).all()
    return (
        f"Box {j}{', the next choice,' if step.resets else ''} passes: its match, "
        f"{num(step.matches[j], 4)}, is at least {num(vigilance)}. It takes row {step.row}, and "
        + ("need not grow." if same else f"grows to size {num(size(step.weights_after[j]), 4)}.")
    )


def _scores(
    step: trace.RowStep, vigilance: float, resets: tuple[int, ...] = (), win: str = ""
) -> Frame:
    """The row's choice values and matches, the favourite first, with the verdicts so far."""
    verdicts = {step.winner: win, **dict.fromkeys(resets, "reset")}
    ranked = dict.fromkeys([*step.resets, step.winner, *np.argsort(-step.choices).tolist()])
    rows = [
        (j, f"Box {j}", np.array([step.choices[j], step.matches[j]]), verdicts.get(j, ""))
        for j in ranked
        if j < len(step.choices)
    ]
    bars = {"head": ["Choice T", "Match"], "rows": rows, "mark": vigilance}
    return {"at": step.row, "focus": step.row, "bars": bars}


def _memberships(start: Ifart) -> Iterator[Frame]:
    boxes = "one box" if start.n_categories == 1 else f"{start.n_categories} boxes"
    text = (
        f"Fuzzy ART ends with {boxes}. "
        "IFART keeps only each box's centre: the mean of its rows, shown as a cross."
    )
    yield {"at": -1, "text": text, "centres": start.centres}
    for i, (u, was, now) in enumerate(
        zip(start.memberships, start.categories, start.labels, strict=True)
    ):
        verdict = "stays" if was == now else "moves"
        ranked = np.argsort(-u, kind="stable")
        rows = [(j, f"Centre {j}", u[[j]], verdict * int(j == now)) for j in ranked]
        yield {
            "at": i,
            "text": f"Row {i} belongs most to centre {now}, with membership {num(u[now], 4)}. "
            + ("It stays." if was == now else f"It moves there from category {was}."),
            "focus": i,
            "pulls": u,
            "boxes": [],
            "labels": np.r_[start.labels[: i + 1], start.categories[i + 1 :]],
            "bars": {"head": ["Membership"], "rows": rows},
        }


def _seeds(start: Ifart) -> Iterator[Frame]:
    for j, (u, seed) in enumerate(zip(start.memberships.T, start.seeds.tolist(), strict=True)):
        rivals = np.argsort(-u, kind="stable")[:MOST_LISTED]
        yield {
            "at": j,
            "text": f"Of the rows still free, row {seed} has the largest membership in cluster "
            f"{j}, {num(u[seed], 4)}. It becomes that cluster's seed.",
            "medoids": start.seeds[: j + 1],
            "bars": {
                "head": [f"Membership in {j}"],
                "rows": [(j, f"Row {i}", u[[i]], "seed" * int(i == seed)) for i in rivals],
            },
        }


def _swaps(X: Array, seeds: Array) -> Iterator[Frame]:
    """The paper's one random swap, and then PAM's, to show what was left to gain."""
    scaled = _scaled(X)

    def state(medoids: Array) -> Frame:
        labels = assign(squared_euclidean(scaled[:, None], scaled[medoids]))
        return {"medoids": medoids, "labels": labels, "links": medoids[labels], "centres": []}

    paper = cluster(X, init=seeds, swap="random", max_iter=1)
    text = (
        "The seeds are the first medoids, and each row joins its nearest. The squared lengths of "
        f"the lines add up to the error, E = {num(paper.history[0], 4)}."
    )
    yield {"at": 0, "text": text, **state(seeds)}
    swaps = [
        *trace.swaps(X, init=seeds, swap="random", max_iter=1),
        *trace.swaps(X, init=paper.medoids, swap="pam"),
    ]
    medoids = seeds
    for turn, swap in enumerate(swaps, 1):
        before = swap.error - swap.cost * swap.accepted
        errors = [(None, "Before", [before], ""), (None, "If made", [before + swap.cost], "")]
        bars = {"head": ["Error E"], "rows": errors, "full": max(before, before + swap.cost)}
        who = "The paper tries one random swap" if turn == 1 else "PAM tries the best swap of all"
        tried = medoids.copy()
        tried[swap.slot] = swap.candidate
        old, new = state(medoids)["links"], state(tried)["links"]
        yield {
            "at": turn,
            "text": f"{who}: row {swap.candidate} in place of medoid {swap.outgoing}.",
            "focus": swap.candidate,
            "moves": np.column_stack([np.arange(len(X)), new])[old != new],
            "bars": bars,
        }
        text = f"Its cost is S = {num(swap.cost, 4)}, so the swap is "
        text += "made." if swap.accepted else "refused."
        if turn == 1:
            text += " The paper stops here. We go on, to see what is left to gain."
        elif not swap.accepted:
            text += f" No single swap helps, and the run ends at E = {num(swap.error, 4)}."
        medoids = swap.medoids
        yield {"at": turn, "text": text, "bars": bars, **state(medoids)}


def _scaled(X: Array) -> Array:
    return min_max(X).apply(X.astype(float))


def _corners(weights: Array) -> Array:
    return np.concatenate(box_corners(weights), axis=-1)
