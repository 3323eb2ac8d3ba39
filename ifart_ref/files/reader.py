"""`read_table`: from a file to its measurements, and an account of what was left out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np

from ifart_ref.algorithms.arguments import one_of, whole_number
from ifart_ref.algorithms.summary import listing
from ifart_ref.files import numbers, roles
from ifart_ref.files.cells import Column, gather
from ifart_ref.files.delimiters import find_dialect
from ifart_ref.files.header import find_top
from ifart_ref.files.source import open_text
from ifart_ref.files.totals import refuse_totals
from ifart_ref.steps.ties import Array

Selection: TypeAlias = Sequence[str | int]

HEAD_LINES, HEAD_CHARACTERS = 200, 50_000  # the layout is judged from this much
LONGEST_LINE, MOST_COLUMNS = 5_000_000, 100_000


@dataclass(frozen=True, eq=False, repr=False)
class FileTable:
    """The measurements in a file, and everything else that it holds.

    Attributes:
        X: The numbers, shape (n, d).
        columns: The names of those d columns. With no header they are column1, column2, ...
        set_aside: The name of each other column, and why it is not in X.
        skipped: The lines that are not data, under "title", "empty" and "footer".
        lines: The line of the file on which each row starts, counted from 1.
        cells: Every column as it was written, for `write_clusters`.
        header: The header's cells, or None if the file has none.
        delimiter: What separates the cells.
        source: The path, or "-" for standard input.
    """

    X: Array
    columns: tuple[str, ...]
    used: tuple[int, ...]
    set_aside: tuple[tuple[str, str], ...]
    skipped: dict[str, list[int]]
    lines: Array
    cells: tuple[Column, ...]
    header: tuple[str, ...] | None
    delimiter: str
    source: str

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.X, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        aside = np.array([f"{name} ({reason})" for name, reason in self.set_aside])
        skipped = [
            f"line{'s' * (len(lines) > 1)} {listing(np.array(lines))} ({kind})"
            for kind, lines in self.skipped.items()
        ]
        facts = {
            "columns used": listing(np.array(self.columns)),
            "set aside": ", ".join(aside),
            "skipped": "; ".join(skipped),
        }
        rows = f"{len(self.X):,} row{'s' * (len(self.X) > 1)}{', no header' * (not self.header)}"
        told = [f"  {name:14}{fact}" for name, fact in facts.items() if fact]
        return "\n".join([f"{_name(self.source)}: {rows}", *told])


def read_table(
    source: str | os.PathLike[str],
    *,
    columns: Selection | None = None,
    ignore: Selection = (),
    header: bool | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    skip: int = 0,
    footer: int | None = None,
) -> FileTable:
    """Read the measurements in a CSV file or other plain-text table.

    Text, dates and IDs are set aside. The options are needed only where the file is ambiguous.

    Args:
        source: A path, or "-" for standard input.
        columns: Use exactly these columns, given by name or by position from 1.
        ignore: Set these columns aside.
        header: Whether the table has a row of names.
        delimiter: The character between cells; " " stands for any run of spaces.
        decimal: The decimal mark, "point" or "comma".
        skip: The number of lines to pass over at the top.
        footer: The number of rows to leave out at the end. 0 keeps one that looks like totals.

    Raises:
        ValueError: The table cannot be read faithfully. The message names the line and column.
    """
    mark = decimal and {"point": ".", "comma": ","}[one_of("decimal", decimal, ("point", "comma"))]
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise ValueError(f"delimiter={delimiter!r}: pass one character, such as ';'")
    skip, last = whole_number("skip", skip, 0), whole_number("footer", footer or 0, 0)
    try:
        text = open_text(source)
        passed = [line for line, _ in enumerate(islice(text, skip), 1)]
        head = list(_head(text))
        dialect = find_dialect(head, delimiter)
        top = find_top(dialect.rows(head, skip + 1), header)
        if top.width > MOST_COLUMNS:
            raise ValueError(f"{top.width:,} columns are more than the limit of {MOST_COLUMNS:,}")
        headings = top.header and tuple([*top.header.cells, *[""] * top.width][: top.width])
        names = [_printable(headings[t] if headings else "", t) for t in range(top.width)]
        rows = dialect.split(chain(head[top.start - skip - 1 :], text), top.start)
        cells, empty, below = gather(rows, names, last)
        text.close()

        used, aside = _measurements(cells, headings, columns, ignore, mark, dialect.delimiter)
        X, lines = np.array(list(used.values())).T, np.array(cells[0].lines)
        if footer is None:
            refuse_totals(X, [cells[t] for t in aside], lines)
    except ValueError as error:
        raise ValueError(f"{_name(source)}: {error}") from None
    skipped = {"title": passed + top.title, "empty": empty, "footer": below}
    return FileTable(
        X=X,
        columns=tuple(names[t] for t in used),
        used=tuple(used),
        set_aside=tuple((names[t], aside[t]) for t in sorted(aside)),
        skipped={kind: found for kind, found in skipped.items() if found},
        lines=lines,
        cells=tuple(cells),
        header=headings,
        delimiter=dialect.delimiter,
        source=os.fspath(source),
    )


def _head(lines: Iterable[str]) -> Iterator[str]:
    """The first lines: enough to hold a title, a header and some data."""
    count = size = 0
    for line in lines:
        if len(line) > LONGEST_LINE:
            raise ValueError(f"a line is longer than the limit of {LONGEST_LINE:,} characters")
        yield line
        count, size = count + bool(line.strip(",; \t\r\n")), size + len(line)
        if count >= (HEAD_LINES if size < HEAD_CHARACTERS else HEAD_LINES // 20):
            return


def _measurements(
    cells: list[Column],
    headings: tuple[str, ...] | None,
    columns: Selection | None,
    ignore: Selection,
    mark: str | None,
    delimiter: str,
) -> tuple[dict[int, Array], dict[int, str]]:
    """By position: the values of the columns to use, and the reason against each of the others."""
    names = [column.name for column in cells]
    wanted = range(len(cells)) if columns is None else _positions(columns, names)
    aside = dict.fromkeys(set(range(len(cells))) - set(wanted), "not chosen")
    aside |= dict.fromkeys(_positions(ignore, names), "ignored")
    bare = {t: numbers.without_symbol(cells[t]) for t in wanted if t not in aside}
    possible = {t: numbers.possible_marks(column) for t, column in bare.items()}
    judge = columns is None
    if judge:
        for t, column in bare.items():
            reason = None if possible[t] else roles.why_not_numbers(column)
            if len(cells) > 1:
                reason = reason or roles.why_by_name(column, headings[t] if headings else None)
            if reason:
                aside[t] = reason
    kept = [t for t in bare if t not in aside]
    if mark:
        for t in kept:
            numbers.check_mark(bare[t], mark)
        marks = [mark] * len(kept)
    else:
        marks = numbers.choose_marks(
            [bare[t] for t in kept], [possible[t] for t in kept], delimiter
        )
    values = {t: numbers.to_floats(bare[t], own) for t, own in zip(kept, marks, strict=True)}
    if judge and len(cells) > 1:
        found = {
            t: roles.why_not_measured(bare[t], headings[t] if headings else None, values[t])
            for t in kept
        }
        if all(found.values()):  # then a column that counts is all that there is to cluster
            found = {t: reason for t, reason in found.items() if reason != roles.COUNTS}
        aside |= {t: reason for t, reason in found.items() if reason}
    used = {t: values[t] for t in kept if t not in aside}
    if not used:
        reasons = listing(np.array([f"{names[t]} ({aside[t]})" for t in sorted(aside)]))
        raise ValueError(f"no measurements among {reasons}; choose columns with --columns")
    return used, aside


def _positions(selection: Selection, names: list[str]) -> list[int]:
    """The positions, from 0, of columns that are given by name or by position from 1."""
    found: list[int] = []
    listed = [selection] if isinstance(selection, str | int) else selection
    for given in (p for g in listed for p in ([g] if g in names else str(g).split(","))):
        named = [t for t, name in enumerate(names) if name == given]
        if not named and str(given).isdecimal() and 1 <= int(given) <= len(names):
            named = [int(given) - 1]
        if not named:
            raise ValueError(f"no column {given!r}; the columns are {listing(np.array(names))}")
        found += named
    return list(dict.fromkeys(found))


def _printable(heading: str, position: int) -> str:
    """A column's name, on one line and with nothing that a terminal would obey."""
    name = " ".join("".join(c if c.isprintable() else " " for c in heading).split())
    return name or f"column{position + 1}"


def _name(source: str | os.PathLike[str]) -> str:
    return "standard input" if source == "-" else os.fspath(source)
