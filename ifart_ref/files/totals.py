"""A row of totals is all numbers, so it would pass for data and become a cluster of its own."""

import re

import numpy as np

from ifart_ref.files.cells import END, Column
from ifart_ref.steps.ties import Array

WORDS = r"(grand |sub-?)?totals?|totale?s?|sum|summe|gesamt|mean|average|avg|median|mittelwert"
LABEL = re.compile(rf"{END} *({WORDS}):? *(?={END})", re.IGNORECASE)
LAST_ROWS = 4  # a label such as "average" further up is taken to be a category
FEWEST_CELLS = 8  # in a smaller table, the last row may be the sum by chance


def refuse_totals(X: Array, others: list[Column], lines: Array) -> None:
    """Refuse a table that ends in a row labelled as a summary, or in the sum of its rows."""
    n = len(X)
    rows = [row for column in others for row in _labelled(column) if row >= max(2, n - LAST_ROWS)]
    sums = X[:-1].sum(axis=0)
    several = (np.count_nonzero(X[:-1], axis=0) > 1).all()
    if X.size >= FEWEST_CELLS and n > 3 and several and np.allclose(X[-1], sums, 1e-3, 0):
        rows.append(n - 1)
    if rows:
        raise ValueError(
            f"line {lines[min(rows)]} looks like a summary of the rows above it; "
            f"pass --footer {n - min(rows)} to leave it out, or --footer 0 if it is data"
        )


def _labelled(column: Column) -> list[int]:
    """The rows near the end whose label is a word such as "Total", which no earlier row has."""
    tail = len(column.text.rsplit(END, LAST_ROWS + 1)[0])
    return [
        column.row_at(found.end())
        for found in LABEL.finditer(column.text, tail)
        if column.text.count(found[0] + END) == 1
    ]
