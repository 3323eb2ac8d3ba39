"""The rows of data, gathered into columns."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

END = "\0"  # stands before and after each cell; the file's text never holds it
CHUNK_CELLS = 20_000


@dataclass(frozen=True)
class Column:
    """A column's cells as one string, which is compact and quick to search.

    Attributes:
        name: From the header, or made up from the position.
        text: The cells as they were in the file, with `END` around each.
        lines: The line of the file on which each row starts.
    """

    name: str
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
        """The row whose cell follows the `END` at this position in the text."""
        return self.text.count(END, 0, position)

    def fault(self, position: int, problem: str) -> ValueError:
        """An error that names a cell's line, column and content."""
        cell = self.text[position + 1 : self.text.index(END, position + 1)].strip()
        shown = repr(cell[:40] + "..." * (len(cell) > 40)) if cell else "the cell"
        line = self.lines[self.row_at(position)]
        return ValueError(f"line {line}, column {self.name!r}: {shown} {problem}")


def printable(text: str, most: int = 1000) -> str:
    """Text on one line, cut short, and with nothing that a terminal would obey."""
    words = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return words if len(words) <= most else words[: most - 3] + "..."


def gather(
    rows: Iterable[tuple[int, list[str]]], names: list[str], footer: int
) -> tuple[list[Column], list[int], list[int]]:
    """The columns, the lines of the empty rows among the data, and those of the footer."""
    width, lines, empty = len(names), array("q"), []
    pieces: list[list[str]] = [[] for _ in names]
    waiting: list[tuple[int, list[str]]] = []

    def store(count: int) -> None:
        flat = []
        for line, cells in waiting[:count]:
            if len(cells) != width:
                cells = _trimmed(line, cells, width)
            flat += cells
            lines.append(line)
        if flat:
            for t, piece in enumerate(pieces):
                piece.append(END.join(flat[t::width]))
        del waiting[:count]

    chunk = max(20, CHUNK_CELLS // width)
    for row in rows:
        line, cells = row
        # A table of one column writes a missing cell as "", which is not an empty row.
        if "".join(cells).strip() or (width == 1 and cells == [""]):
            waiting.append(row)
            if len(waiting) >= 2 * chunk + footer:
                store(chunk)
        else:
            empty.append(line)
    store(max(0, len(waiting) - footer))
    if not lines:
        raise ValueError(f"--footer {footer} leaves no rows")
    columns = [Column(name, END.join(["", *pieces.pop(0), ""]), lines) for name in names]
    return columns, [line for line in empty if line < lines[-1]], [line for line, _ in waiting]


def _trimmed(line: int, cells: list[str], width: int) -> list[str]:
    """A row without the empty cells that trail past the table's last column."""
    if len(cells) < width or "".join(cells[width:]).strip():
        raise ValueError(
            f"line {line} has {len(cells)} cell{'s' * (len(cells) != 1)}, but the table has "
            f"{width}; mend the line, or leave out notes under the table with --footer N"
        )
    return cells[:width]
