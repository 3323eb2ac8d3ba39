"""Which of the first lines are a title, which is the header, and where does the data begin?"""

from dataclasses import dataclass
from itertools import pairwise

from ifart_ref.files.delimiters import Row, body
from ifart_ref.files.numbers import is_missing, is_number


@dataclass(frozen=True)
class Top:
    """The lines of the title, each column's heading if there is a header, and the data's line."""

    title: list[int]
    headings: list[str] | list[None]
    start: int


def find_top(rows: list[Row], header: bool | None) -> Top:
    """Sort out the first rows. `header` says whether there is one, if the user has told us."""
    data = body(rows)
    if not data:
        raise ValueError("it has no rows with numbers in them" if rows else "it is empty")
    columns = list(zip(*(row.cells for row in data), strict=True))
    counts = [sum(map(is_number, cells)) for cells in columns]
    enough = max(counts) / 2
    numeric = [t for t, count in enumerate(counts) if count >= enough]
    width = max(_filled(row.cells) for row in data)

    def spanning(row: Row) -> list[str] | None:
        """The row's cells, if they reach across the table as a title's do not."""
        cells = row.cells
        if cells[0].startswith("#") and row not in data and (width == 1 or cells[0] != "#"):
            cells = [cells[0].lstrip("# "), *cells[1:]]  # NumPy writes its header as a comment
        elif cells[0] == "#" and len(cells) > len(columns):
            cells = cells[1:]
        alone = len(cells) == 1 and row.line + 1 < data[0].line
        if len(cells) == len(columns) - 1 == width - 1 and not alone and _are_row_names(columns[0]):
            cells = ["", *cells]  # R and pandas may give the row names no cell in the header
        fits = numeric[-1] < _filled(cells) <= len(columns) and len(cells) >= width
        return cells if fits and (width == 1 or any(cells[1:])) else None

    def is_names(cells: list[str]) -> bool:
        if not cells[0] and cells[1:] == [str(t) for t in range(len(cells) - 1)]:
            return True  # pandas, for a frame with no names
        over = [cells[t] for t in numeric if t < len(cells)]
        return not any(map(is_number, over)) and not all(map(is_missing, over))

    def is_title(row: Row, below: Row) -> bool:
        """Whether a row is mostly words, and is a comment or is set off by a gap."""
        words = 2 * sum(map(is_number, row.cells)) < len(row.cells)
        return words and (row.line in comments or row.line + 1 < below.line)

    comments = {row.line for row in rows if row.cells[0].startswith("#")}
    wide = [Row(row.line, cells) for row in rows if (cells := spanning(row))] or data
    # A title may happen to be as wide as the table, so look for a header under it.
    while len(wide) > 1 and is_names(wide[1].cells) and is_title(wide[0], wide[1]):
        del wide[0]
    first = wide[0]
    above = [row for row in rows if row.line < first.line]
    if is_names(first.cells) if header is None else header:
        below = [row.line for row in rows if row.line > first.line]
        if not below:
            raise ValueError(f"no rows follow the header on line {first.line}")
        headings = (first.cells + [""] * width)[: max(width, _filled(first.cells))]
        return Top([row.line for row in above], headings, below[0])

    if header is None and _may_be_names(first.cells, data[1:], numeric):
        raise ValueError(
            f"line {first.line} could be data, or columns named by numbers; "
            "pass --header or --no-header"
        )
    for row in above:  # with no header to end the title, a faulty row could pass for part of it
        plain = sum(map(bool, row.cells)) == 1 and not is_number("".join(row.cells))
        if not (plain or row.line in comments or is_title(row, first)):
            raise ValueError(
                f"line {row.line} does not fill the {width} columns of the rows below it; mend "
                f"it or them, or pass --skip {first.line - 1} if it is a title"
            )
    return Top([row.line for row in above], [None] * width, first.line)


def _filled(cells: list[str]) -> int:
    """The number of cells, up to the last that is not empty."""
    return max((t + 1 for t, cell in enumerate(cells) if cell), default=0)


def _are_row_names(cells: tuple[str, ...]) -> bool:
    """Whether the cells all differ, and are words or whole numbers."""
    return len(set(cells)) == len(cells) and all(c.isdecimal() or not is_number(c) for c in cells)


def _may_be_names(cells: list[str], data: list[Row], numeric: list[int]) -> bool:
    """Whether a row of numbers looks like names: 0, 1, 2, or rising years or wavelengths."""
    if len(numeric) < 2 or not data or not all(cells[t].isdecimal() for t in numeric):
        return False
    names = [float(cells[t]) for t in numeric]
    below = [row.cells[t] for row in data for t in numeric]
    if names == list(range(len(names))):
        return len(names) > 2 or not any(map(str.isdecimal, below))
    alike = sum(cell.isdecimal() and names[0] / 2 < float(cell) < names[-1] * 2 for cell in below)
    rising = all(a < b < 2 * a for a, b in pairwise(names))
    return rising and names[0] >= 100 and alike < len(below) / 4
