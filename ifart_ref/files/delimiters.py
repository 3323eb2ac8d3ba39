"""From lines to rows of cells. The delimiter is the one that brings numbers into columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ifart_ref.files.numbers import is_number

SPACES, GAPS = " ", "  "  # any run of white space; a run of two or more
NO_DELIMITER = "\0"  # for a table of one column: the text never holds this character
DELIMITERS = ("\t", ";", "|", ",", SPACES, GAPS, NO_DELIMITER)  # in order of preference


class Row(NamedTuple):
    """A row's cells, and the line of the file on which it starts."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Dialect:
    """A delimiter, and whether spaces stand between it and an opening quote."""

    delimiter: str
    padded: bool = False

    def split(
        self, lines: Iterable[str], first: int, strict: bool = True
    ) -> Iterator[tuple[int, list[str]]]:
        """Each row's line number and cells. `first` is the number of the first line."""
        delimiter = self.delimiter
        if delimiter == SPACES:
            lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
        elif delimiter == GAPS:
            lines, delimiter = (re.sub(r"\s\s+", "\t", line.strip()) + "\n" for line in lines), "\t"
        padded = self.padded or delimiter == SPACES
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=strict)
        line = first
        try:
            for cells in reader:
                yield line, cells
                line = first + reader.line_num
        except csv.Error as error:
            raise ValueError(
                f"line {line}: a quote is left open, or a cell is too long ({error})"
            ) from None

    def rows(self, head: list[str], first: int) -> list[Row]:
        """The rows that are not empty, as far as this dialect can read, with cells stripped."""
        rows = []
        with suppress(ValueError):
            for line, cells in self.split(head, first, strict=False):
                if cells == [""] or "".join(cells).strip():
                    rows.append(Row(line, [cell.strip() for cell in cells]))
        return rows


def body(rows: list[Row]) -> list[Row]:
    """Of the rows that hold a number, those of the commonest length: surely the data."""
    numeric = [row for row in rows if any(map(is_number, row.cells))]
    # Titles come first, so the later length wins a tie.
    lengths = Counter(len(row.cells) for row in reversed(numeric))
    commonest = max(lengths, key=lengths.__getitem__, default=0)
    return [row for row in numeric if len(row.cells) == commonest]


def find_dialect(head: list[str], delimiter: str | None) -> Dialect:
    """The dialect of a file that starts with these lines."""
    delimiter = delimiter or _find_delimiter(head)
    return Dialect(delimiter, any(f'{delimiter} "' in line for line in head))


def _find_delimiter(head: list[str]) -> str:
    fits = {delimiter: _fit(head, delimiter) for delimiter in DELIMITERS}
    if fits[","] and _commas_are_decimal(head):
        del fits[","]
    # Stray lines must not decide, so any that suits most of the rows is good enough.
    best = max(fits.values())
    chosen = next(delimiter for delimiter, fit in fits.items() if fit > best / 2 or not best)
    if chosen.isspace():  # these split clean rows alike, and differ on cells of several words
        return max(("\t", SPACES, GAPS), key=fits.__getitem__)
    return chosen


def _fit(head: list[str], delimiter: str) -> float:
    """How many rows this delimiter splits alike. A header that suits them counts for a half."""
    rows = find_dialect(head, delimiter).rows(head, 0)
    data = body(rows)
    if not data or (len(data[0].cells) == 1 and delimiter != NO_DELIMITER):
        return 0
    above = rows[: rows.index(data[0])][-1:]
    return len(data) + sum(len(data[0].cells) - len(row.cells) in (0, 1) for row in above) / 2


def _commas_are_decimal(head: list[str]) -> bool:
    """Whether `1,5` is one number: under a header with no comma, or spaced as in `1,5 2,5`."""
    data = body(Dialect(",").rows(head, 0))
    lines = [head[row.line].split() for row in data]
    if not all(is_number(word, ",") for words in lines for word in words if "," in word):
        return False
    above = [line for line in head[: data[0].line] if line.strip()]
    return "," not in above[-1] if above else len(data[0].cells) > 2
