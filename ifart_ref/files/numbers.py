"""From a column's cells to floats. Nothing is guessed: 1,234 is read only if the file shows how."""

import re
from functools import cache

import numpy as np

from ifart_ref.algorithms.tables import LARGEST
from ifart_ref.files.cells import END, Column
from ifart_ref.steps.ties import Array

MARKS = ".,"
SPACE = " \t\u00a0\u202f"
GROUPING = " \u00a0\u202f'’"  # between thousands, as is the mark that is not the decimal one
SYMBOLS = "%$€£¥"
MISSING = re.compile(r"|[-–—?.]+|n\.?/?a\.?|[-+]?(nan|inf(inity)?)|null|none|<na>|#\S+", re.I)


def _number(mark: str) -> str:
    """The pattern of a number with this decimal mark."""
    between = GROUPING + MARKS.replace(mark, "")
    grouped = f"[1-9][0-9]{{0,2}}(?:[{between}][0-9]{{3}})+"
    digits = f"(?=[{mark}]?[0-9])(?:[0-9]*+|{grouped})(?:[{mark}][0-9]*+)?"
    return f"[{SPACE}]*+[-+−]?{digits}(?:[eE][-+]?[0-9]++)?[{SPACE}]*+"


NUMBER = {mark: re.compile(_number(mark)) for mark in MARKS}
NOT_NUMBER = {mark: re.compile(f"{END}(?!{_number(mark)}{END}|\\Z)") for mark in MARKS}
NO_SYMBOLS = str.maketrans("", "", SYMBOLS)


def is_number(cell: str, marks: str = MARKS) -> bool:
    """Whether a cell is a number with one of these decimal marks.

    >>> [is_number(cell) for cell in ("-1.5e3", "1.234,5", "12 %", "1.2.2024", "nan")]
    [True, True, True, False, False]
    """
    bare = cell.translate(NO_SYMBOLS)
    return any(NUMBER[mark].fullmatch(bare) for mark in marks)


def is_missing(cell: str) -> bool:
    """Whether a cell is empty, or one of the usual ways to say that there is no value."""
    return bool(MISSING.fullmatch(cell.strip()))


def without_symbol(column: Column) -> Column:
    """The column without a per cent or currency sign, if each of its cells has the same one."""
    for symbol in SYMBOLS:
        if column.text.count(symbol) == len(column.lines):
            return Column(column.name, column.text.replace(symbol, ""), column.lines)
    return column


def possible_marks(column: Column) -> str:
    """The decimal marks under which every cell is a number: none, one or both."""
    if not any(mark in column.text for mark in MARKS):
        return "" if NOT_NUMBER["."].search(column.text) else MARKS
    return "".join(mark for mark in MARKS if not NOT_NUMBER[mark].search(column.text))


def choose_marks(columns: list[Column], possible: list[str], delimiter: str) -> list[str]:
    """Each column's decimal mark. One that could have either follows the rest of the file."""
    shown = {marks for marks in possible if len(marks) == 1}
    if delimiter == "," and not any("," in column.text for column in columns):
        shown = {"."}
    chosen = []
    for column, marks in zip(columns, possible, strict=True):
        if not marks:  # the mark that reads furthest leads to the cell at fault
            marks = max(MARKS, key=lambda mark: _first_fault(column, mark))
            raise _not_a_number(column, marks)
        if len(marks) == 2 and len(shown) == 1:
            (marks,) = shown
        elif len(marks) == 2 and (found := re.search(f"[{MARKS}]", column.text)):
            raise column.fault(
                column.text.rindex(END, 0, found.start()),
                "is ambiguous, as its mark could set off decimals or thousands; "
                "pass --decimal point or --decimal comma",
            )
        chosen.append(marks[0])
    return chosen


def check_mark(column: Column, mark: str) -> None:
    """Refuse a column that has a cell which is not a number with this decimal mark."""
    if _first_fault(column, mark) >= 0:
        raise _not_a_number(column, mark)


def to_floats(column: Column, mark: str) -> Array:
    """The values of a column whose cells are all numbers with this decimal mark."""
    text = column.text
    for old, new in _respelling(mark):
        text = text.replace(old, new)
    plain = Column(column.name, text, column.lines)
    values = np.concatenate([np.array(cells, dtype=float) for cells in plain.chunks()])
    for row in np.flatnonzero(abs(values) > LARGEST)[:1]:
        position = len(column.text) - len(column.text.split(END, row + 1)[-1]) - 1
        raise column.fault(position, f"is beyond {LARGEST:g}; change the column's units")
    return values


@cache
def _respelling(mark: str) -> list[tuple[str, str]]:
    dropped = GROUPING + MARKS.replace(mark, "")
    return [*((character, "") for character in dropped), ("−", "-"), (",", ".")]


def _first_fault(column: Column, mark: str) -> int:
    found = NOT_NUMBER[mark].search(column.text)
    return found.start() if found else -1


def _not_a_number(column: Column, mark: str) -> ValueError:
    position = _first_fault(column, mark)
    cell = column.text[position + 1 : column.text.index(END, position + 1)]
    if is_missing(cell):
        problem = f"is {'not a usable value' if cell.strip() else 'empty'}; fill it, delete the row"
    elif is_number(cell):
        problem = "has a decimal mark or a symbol that the column does not use; correct it"
    else:
        problem = "is not a number; correct it"
        if position == 0:
            problem += ", pass --header or --skip N if this line is not data"
    return column.fault(position, f"{problem}, or leave out the column with --ignore")
