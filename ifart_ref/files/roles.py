"""Which columns are measurements? Each of the others is set aside, with a reason."""

import re
from collections import Counter
from itertools import chain

import numpy as np

from ifart_ref.files.cells import END, Column
from ifart_ref.files.numbers import is_missing, is_number
from ifart_ref.steps.ties import Array

COUNTS = "counts the rows"
FEWEST_IN_ORDER, FEWEST_SHUFFLED = 4, 10  # fewer consecutive values may be chance

DATE = re.compile(r"\d{1,4}([-/.])(\d\d?|[A-Za-z]{3})\1\d{1,4}\b|\d{4}-\d\d|\d\d?:\d\d")
PACKED_DATE = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"
# A number with something around it, such as <0.5, (12) or 3 kg, but not a rank such as 2nd.
QUANTITY = re.compile(r"[<>~≈(']?\s?([-+−]?[\d.,]+)(?!st|nd|rd|th)(\s?[^\W\d]{1,3}|\s?°.?|[-)*])?")
MAY_BE_QUANTITY = re.compile(rf"{END}[^\w{END}]{{0,9}}\d")

# The names are matched in lower case, with a space between words.
NAMES = {
    "an ID": r"(.* )?(id|uid|uuid)|id .*|(row|user|customer|sample|patient)id",
    "an index": r"index|unnamed \d+|level 0",
    "codes": r"(zip|post|postal) ?code|zip|phone( number)?",
    "class labels": r"cluster( \d+)?|class|label|target|species",
    "dates or times": r"(.* )?(date|timestamp|datetime)",
}
NAMES_IF_DISTINCT = (
    r"idx|rows?|row ?(names?|num|number)|obs|case|key|subject|patient|sample|serial|code"
    r"|(.* )?(no|nr)|(serial|case|subject|patient|sample|record|order|customer|account) number"
)


def why_by_text(column: Column, position: int, width: int, all_numbers: bool) -> str | None:
    """What a column is, if its words or its heading show that it is no measurement."""
    if not all_numbers and (reason := _why_not_numbers(column)):
        return reason
    if width == 1 or column.heading is None:
        return None
    if position == 0 and not column.heading:  # as pandas and R write the names of the rows
        return "an index"
    words = _words(column.heading)
    reason = next((name for name, pattern in NAMES.items() if re.fullmatch(pattern, words)), None)
    return reason if reason and not re.search(r"[.,]\d*[1-9]", column.text) else None


def why_by_values(column: Column, values: Array) -> str | None:
    """What a column of numbers is, if its values show that they only name the rows."""
    if not (values == np.round(values)).all():
        return None
    if re.search(rf"{END} *(0\d\d|\d{{16}})\d* *{END}", column.text):
        return "codes"
    if not re.search(rf"{END}(?! *{PACKED_DATE} *{END}|\Z)", column.text):
        return "dates or times"
    steps = np.diff(np.sort(values))
    if re.fullmatch(NAMES_IF_DISTINCT, _words(column.heading or "")) and steps.all():
        return "an index"
    fewest = FEWEST_IN_ORDER if (np.diff(values) == 1).all() else FEWEST_SHUFFLED
    counts = len(values) >= fewest and (steps == 1).all() and not re.search("[.,]", column.text)
    return COUNTS if counts else None


def are_distances(columns: list[Array]) -> bool:
    """Whether the columns make a square with zeros on its diagonal, of which none is an index."""
    return all(len(column) == len(columns) and column[t] == 0 for t, column in enumerate(columns))


def _why_not_numbers(column: Column) -> str | None:
    """What a column with words in it holds, or None if it is numbers with some faulty cells."""
    cells = chain.from_iterable(column.chunks())
    if not MAY_BE_QUANTITY.search(column.text):
        return "empty" if all(map(is_missing, cells)) else "text"
    # Evenly spread chunks are enough to tell, and keep a column of a million dates quick.
    step = 1 + len(column.lines) // 20_000
    counts = Counter(cell.strip() for chunk in column.chunks() for cell in chunk[::step])
    filled = [cell for cell in counts if not is_missing(cell)]
    numbers = [cell for cell in filled if _is_quantity(cell)]
    most_cells = 2 * sum(counts[c] for c in numbers) >= sum(counts[c] for c in filled)
    if most_cells or 2 * len(numbers) > len(filled):
        return None
    dates = sum(bool(DATE.match(cell)) for cell in filled)
    return "dates or times" if 2 * dates > len(filled) else "text"


def _is_quantity(cell: str) -> bool:
    found = QUANTITY.fullmatch(cell)
    return is_number(found[1] if found else cell)


def _words(heading: str) -> str:
    """A heading in plain words.

    >>> _words("CustomerID"), _words("Unnamed: 0")
    ('customer id', 'unnamed 0')
    """
    return " ".join(re.findall(r"[^\W_]+", re.sub("([a-z])([A-Z])", r"\1 \2", heading))).lower()
