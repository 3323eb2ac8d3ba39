"""From lines to rows of cells. The delimiter is the one that brings numbers into columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ifart_ref.files.cells import is_empty
from ifart_ref.files.numbers import is_number

SPACES, GAPS = " ", "  "  # any run of white space; a run of two or more
NO_DELIMITER = "\0"  # for a table of one column: the text never holds this character
DELIMITERS = ("\t", ";", "|", ",", SPACES, GAPS, NO_DELIMITER)  # in order of preference


class Row(NamedTuple):
    """A row's cells, and the line of the file on which it starts."""

    line: int
    cells: list[str]


def split(
    lines: Iterable[str], delimiter: str, first: int, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells. `first` is the number of the first line."""
    if delimiter == SPACES:
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    elif delimiter == GAPS:
        lines, delimiter = (re.sub(r"\s\s+", "\t", line.strip()) + "\n" for line in lines), "\t"
    else:  # or a line of spaces would be taken for an empty cell
        lines = (line.lstrip(" ") if line.isspace() else line for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = first
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise ValueError(
            f"line {line}: a quote is out of place, or a cell is too long ({error})"
        ) from None


def preview(head: list[str], delimiter: str, first: int = 0) -> list[Row]:
    """The rows that are not empty, as far as this delimiter can read, with cells stripped."""
    rows = []
    with suppress(ValueError):
        for line, cells in split(head, delimiter, first, strict=False):
            if not is_empty(cells):
                rows.append(Row(line, [cell.strip() for cell in cells]))
    return rows


def body(rows: list[Row]) -> list[Row]:
    """Of the rows that hold a number, those of the commonest length: surely the data."""
    numeric = [row for row in rows if any(map(is_number, row.cells))]
    # Titles come first, so the later length wins a tie.
    lengths = Counter(len(row.cells) for row in reversed(numeric))
    commonest = max(lengths, key=lengths.__getitem__, default=0)
    return [row for row in numeric if len(row.cells) == commonest]


def find_delimiter(head: list[str], mark: str | None) -> str:
    """The delimiter of a file that starts with these lines. `mark` is its decimal mark if known."""
    fits = {delimiter: _fit(head, delimiter) for delimiter in DELIMITERS}
    if fits[","] and not (fits["\t"] or fits[";"]) and _commas_are_decimal(head, mark):
        del fits[","]
    # Stray lines must not decide, so any that suits most of the rows is good enough.
    best = max(fits.values())
    chosen = next(delimiter for delimiter, fit in fits.items() if fit > best / 2 or not best)
    if chosen.isspace():  # these split clean rows alike, and differ on cells of several words
        return max(("\t", SPACES, GAPS), key=fits.__getitem__)
    return chosen


def _fit(head: list[str], delimiter: str) -> float:
    """How many rows this delimiter splits alike. A header that suits them counts for a half."""
    rows = preview(head, delimiter)
    data = body(rows)
    if not data or (len(data[0].cells) == 1 and delimiter != NO_DELIMITER):
        return 0
    set_off = len(data) > 1 and data[0] is rows[0] and data[0].line + 1 < rows[1].line
    if set_off and delimiter == SPACES and not is_number(data[0].cells[0]):
        del data[0]  # it may be the words of a title
    above = [row for row in rows if row.line + 1 == data[0].line]
    return len(data) + sum(len(data[0].cells) - len(row.cells) in (0, 1) for row in above) / 2


def _commas_are_decimal(head: list[str], mark: str | None) -> bool:
    """Whether `1,5` is one number: spaced as in `1,5 2,5`, or under a header with no comma."""
    rows = preview(head, ",")
    data = body(rows)
    lines = [head[row.line].strip() for row in data]
    words = [word for line in lines for word in line.split() if re.search(r"\d,|,\d", word)]
    if not words or not all(is_number(word, ",") and not word.endswith(",") for word in words):
        return False
    if mark == "," or all(re.search(r"\d\s[-\d\s]|\s\s[-\d]", line) for line in lines):
        return True
    above = rows[: rows.index(data[0])]
    if not above or len(above[-1].cells) > 1:
        return False
    if above[-1].line + 1 < data[0].line and all(re.fullmatch(r"-?\d+,\d+", x) for x in lines):
        raise ValueError(
            f"{lines[0]!r} could be one number or two; pass --decimal comma or --delimiter ,"
        )
    return True
