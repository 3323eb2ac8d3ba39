"""Fuzzy ART, a block of rows at a time.

Most rows land inside their box and change nothing. So score a block of rows at once, and accept
the winners up to the first row that changes a weight.
"""

import numpy as np

from ifart_ref.algorithms.art_rows import Rules
from ifart_ref.algorithms.progress import BLOCK_CELLS, Callback, silent
from ifart_ref.steps.ties import Array
from ifart_ref.steps.update import update
from ifart_ref.steps.vigilance import winner


def learn_blocks(
    inputs: Array,
    rules: Rules,
    weights: Array | None = None,
    give_up_above: float = np.inf,
    callback: Callback = silent,
) -> tuple[Array, Array]:
    """One pass over the inputs. Returns the labels and the weights."""
    n, width = inputs.shape
    done = int(weights is None)
    weights = rules.first_weights(inputs[:1]) if weights is None else weights.copy()
    labels = np.zeros(n, dtype=np.intp)
    size = 1
    while done < n and len(weights) <= give_up_above:
        block = inputs[done : done + size]
        choices, matches = rules.scores(block[:, None], weights)
        winners = winner(choices, matches, rules.vigilance, rules.new_choice(width // 2))
        is_new = winners == len(weights)
        changes = is_new | (block < weights[np.where(is_new, 0, winners)]).any(axis=1)
        last = int(changes.argmax()) if changes.any() else len(block) - 1
        labels[done : done + last + 1] = winners[: last + 1]
        if is_new[last]:
            weights = np.vstack([weights, rules.first_weights(block[last])])
        else:
            weights[winners[last]] = update(weights[winners[last]], block[last], rules.beta)
        done += last + 1
        size = max(1, min(2 * (last + 1), BLOCK_CELLS // weights.size))
        callback("Fuzzy ART", done, n)
    return labels[:done], weights
