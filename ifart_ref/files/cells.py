"""The rows of data, gathered into columns."""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

END = "\0"  # stands before and after each cell; the file's text never holds it
CHUNK_CELLS = 10_000


@dataclass(frozen=True)
class Column:
    """A column's cells as one string, which is compact and quick to search.

    Attributes:
        name: The heading, made fit to print, or a name made up from the position.
        heading: As it was in the file, or None if there is no header.
        text: The cells as they were in the file, with `END` around each.
        lines: The line of the file on which each row starts.
    """

    name: str
    heading: str | None
    text: str = field(repr=False)
    lines: "array[int]" = field(repr=False)

    def chunks(self, size: int = 8 * CHUNK_CELLS) -> Iterator[list[str]]:
        """The cells, about `size` characters at a time."""
        start = 1
        while start < len(self.text):
            stop = self.text.find(END, min(start + size, len(self.text) - 1))
            yield self.text[start:stop].split(END)
            start = stop + 1

    def at(self, rows: list[int]) -> list[str]:
        """The cells of some rows."""
        cells = self.text.split(END, max(rows) + 2)
        return [cells[row + 1] for row in rows]

    def row_at(self, position: int) -> int:
        """The row whose cell is at this position in the text."""
        return self.text.count(END, 1, position)

    def fault(self, row: int, problem: str) -> ValueError:
        """An error that names a cell's line, column and content."""
        cell = printable(self.at([row])[0], 40)
        shown = repr(cell) if cell else "the cell"
        return ValueError(f"line {self.lines[row]}, column {self.name!r}: {shown} {problem}")


def printable(text: str, most: int = 200) -> str:
    """Text on one line, cut short, and with nothing that a terminal would obey."""
    words = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return words if len(words) <= most else words[: most - 3] + "..."


def gather(
    rows: Iterable[tuple[int, list[str]]], headings: list[str] | list[None], footer: int
) -> tuple[list[Column], list[int], list[int]]:
    """The columns, the lines of the empty rows among the data, and those of the footer."""
    width, lines, empty = len(headings), array("q"), []
    held: deque[tuple[int, list[str]]] = deque()  # these may yet prove to be the footer
    pieces: list[list[str]] = [[] for _ in headings]
    flat: list[str] = []

    def store() -> None:
        for t, piece in enumerate(pieces if flat else ()):
            piece.append(END.join(flat[t::width]))
        flat.clear()

    chunk = max(CHUNK_CELLS, 20 * width)
    for line, cells in rows:
        if not (cells and cells[0].strip()) and is_empty(cells, width):
            empty.append(line)
            continue
        if footer:
            held.append((line, cells))
            if len(held) <= footer:
                continue
            line, cells = held.popleft()
        flat += cells if len(cells) == width else _trimmed(line, cells, width)
        lines.append(line)
        if len(flat) >= chunk:
            store()
    store()
    if not lines:
        raise ValueError(f"--footer {footer} leaves no rows")
    columns = []
    for t, (heading, piece) in enumerate(zip(headings, pieces, strict=True)):
        name = printable(heading or "") or f"column{t + 1}"
        columns.append(Column(name, heading, END.join(["", *piece, ""]), lines))
        piece.clear()
    return columns, [line for line in empty if line < lines[-1]], [line for line, _ in held]


def is_empty(cells: list[str], width: int = 1) -> bool:
    """Whether a row holds nothing. In a table of one column, "" is a missing cell instead."""
    return not "".join(cells).strip() and not (width == 1 and cells == [""])


def _trimmed(line: int, cells: list[str], width: int) -> list[str]:
    """A row without the empty cells that trail past the table's last column."""
    if len(cells) < width or "".join(cells[width:]).strip():
        raise ValueError(
            f"line {line} has {len(cells)} cell{'s' * (len(cells) != 1)}, but the table has "
            f"{width} column{'s' * (width != 1)}; mend the line, or leave out notes under the "
            "table with --footer N"
        )
    return cells[:width]
