"""A checker's verdict, and how it reads."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from textwrap import fill
from typing import Any

import numpy as np

from ifart_ref.oracle.mistakes import MISTAKES

WIDTH = 88

# For each point on which implementations may differ, the reference's own choice comes first.
CONVENTIONS = {
    "uncommitted": {
        "last-resort": "a new category is the last resort",
        "competes": "an uncommitted node competes in the choice, with T = d / (α + 2d)",
    },
    "commit": {
        "fast": "a new category copies its row (fast commit)",
        "slow": "a new category starts from all ones and learns at the rate β (slow commit)",
    },
    "labels": {
        "from-0": "labels count the medoids from 0",
        "from-1": "labels count the medoids from 1",
        "rows": "a label is the medoid's row number",
    },
    "error": {
        "sum": "the error is a sum",
        "mean": "the error is a mean, E / n",
    },
}


@dataclass(frozen=True, repr=False)
class Report:
    """What a checker found. Print it for the explanation; it is true when `ok` is.

    Attributes:
        ok: Whether the output is admissible.
        summary: What was checked, or what is wrong.
        step: The step at fault, named as in `ifart_ref.steps`.
        row: The first wrong row, from 0. None if all is well, or if no one row is at fault.
        working: The numbers behind the verdict, as lines of text.
        mistakes: The names of the known mistakes that would give this very output.
        malformed: Whether the output was unreadable, rather than wrong.
        conventions: The choice that the output shows, for each convention on which it shows one.
        notes: The ties, roundings and renumberings that were let through, and other remarks.
        gap: With `bound=True`, the most by which E can exceed the optimum: 0.02 is 2%.
    """

    ok: bool
    summary: str
    step: str | None = None
    row: int | None = None
    working: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()
    malformed: bool = False
    conventions: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    gap: float | None = None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        remarks = [paragraph(note, "- ") for note in (*unusual(self.conventions), *self.notes)]
        if self.ok:
            return "\n".join([paragraph(f"OK: {self.summary}"), *remarks])
        place = "" if self.row is None else f" at row {self.row}"
        verdict = "Malformed output" if self.malformed else "Wrong"
        steps = [self.step, *(MISTAKES[name].step for name in self.mistakes)]
        pages = [f"docs/steps/{step}.md" if step else "docs/oracle/index.md" for step in steps]
        within = f", in the {self.step.replace('_', ' ')} step" if self.step else ""
        sections = [
            [f"{verdict}{place}{within}."],
            [paragraph(self.summary)],
            [f"    {line}" for line in self.working],
            lessons(self.mistakes),
            remarks,
            [paragraph("Read " + " and ".join(dict.fromkeys(pages)))],
        ]
        return "\n\n".join("\n".join(lines) for lines in sections if lines)


def unusual(conventions: Mapping[str, str]) -> list[str]:
    """A sentence for each convention that is not the reference's."""
    return [
        f"Convention: {CONVENTIONS[topic][choice]}."
        for topic, choice in conventions.items()
        if choice != next(iter(CONVENTIONS[topic]))
    ]


def lessons(mistakes: tuple[str, ...]) -> list[str]:
    """The lines that name the matching mistakes."""
    if not mistakes:
        return []
    which = "A known mistake gives" if len(mistakes) == 1 else "Each of these known mistakes gives"
    named = [paragraph(f"{name}: {MISTAKES[name].lesson}", "  * ") for name in mistakes]
    return [f"{which} this very output:", *named]


def paragraph(text: str, bullet: str = "") -> str:
    """Text wrapped for a terminal."""
    return fill(
        text,
        WIDTH,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
        break_long_words=False,
    )


def show(values: Any, digits: int = 6) -> str:
    """A number, or the start of a list of them."""
    if np.ndim(values) == 0:
        return str(values) if isinstance(values, int | np.integer) else f"{values:.{digits}g}"
    return f"[{', '.join([*(show(v, digits) for v in values[:8]), *['…'] * (len(values) > 8)])}]"


def digits_apart(a: Any, b: Any) -> int:
    """Enough digits to show that two numbers differ."""
    return next((n + 1 for n in range(5, 16) if show(a, n) != show(b, n)), 6)


def table(rows: Iterable[Iterable[str]]) -> list[str]:
    """Cells as aligned lines."""
    cells = [list(row) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
