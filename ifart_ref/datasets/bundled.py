"""The paper's real tables that may be redistributed. UCI has withdrawn the third, Pima."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ifart_ref.steps.ties import Array


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A table with known groups.

    Attributes:
        name: What to call it.
        X: The numbers, shape (n, d).
        columns: The names of the d columns.
        classes: The known group of each row, which clustering does not see.
    """

    name: str
    X: Array
    columns: tuple[str, ...]
    classes: Array

    @property
    def k(self) -> int:
        """The number of known groups."""
        return len(set(self.classes.tolist()))

    def __repr__(self) -> str:
        return (
            f"{self.name}: {len(self.X)} rows in {self.k} groups; X has {', '.join(self.columns)}"
        )


def iris() -> Dataset:
    """Fisher's 150 iris flowers, as in the UCI file: 4 measurements in cm, 3 species."""
    return _read("Iris", slice(0, 4))


def yeast() -> Dataset:
    """Nakai's 1,484 yeast proteins: 8 scores, 10 sites in the cell."""
    return _read("Yeast", slice(1, 9))


def _read(name: str, numeric: slice) -> Dataset:
    text = Path(__file__).with_name(f"{name.lower()}.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(text.splitlines())
    X = np.array([row[numeric] for row in rows], dtype=float)
    return Dataset(name, X, tuple(header[numeric]), np.array([row[-1] for row in rows]))
