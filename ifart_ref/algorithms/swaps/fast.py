"""Make helpful swaps as they are found, until none is left."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ifart_ref.algorithms.assignment import Assignment, Iteration, Swap
from ifart_ref.algorithms.progress import blocks
from ifart_ref.steps.swap import best_swap, helps
from ifart_ref.steps.ties import Array


def _sweep(state: Assignment, candidates: Array) -> list[Swap]:
    swaps = []
    for part in blocks(len(candidates), len(state.space), "pricing swaps", state.space.callback):
        while helps((costs := state.costs(candidates[part])).min(), state.error):
            best, slot = best_swap(costs, state.error)
            swaps.append(state.try_swap(int(candidates[part][best]), slot))
            if not swaps[-1].accepted:
                break
    return swaps


def fast(state: Assignment, rng: np.random.Generator) -> Iterator[Iteration]:
    """Sweep over all candidates until a sweep changes nothing."""
    moved = True
    while moved:
        swaps = _sweep(state, state.non_medoids())
        moved = any(swap.accepted for swap in swaps)
        yield state.after_swaps(swaps, converged=not moved)


def sampled(state: Assignment, rng: np.random.Generator) -> Iterator[Iteration]:
    """Sweep over a sample of the candidates."""
    for left in reversed(range(3)):
        swaps = _sweep(state, rng.permutation(state.non_medoids())[:300])
        yield state.after_swaps(swaps, converged=not left)
