"""The protocol's vocabulary: each task, what it gives, and what it wants back."""

from dataclasses import dataclass
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

VERSION = 1  # of the protocol and of the vectors

# Each field's JSON type, and how many lists deep it lies.
FIELDS = {
    **dict.fromkeys(["alpha", "beta", "vigilance", "error", "cost"], ("number", 0)),
    **dict.fromkeys(["input", "box", "choices"], ("number", 1)),
    **dict.fromkeys(["rows", "scaled", "inputs", "weights"], ("number", 2)),
    **dict.fromkeys(["centres", "memberships"], ("number", 2)),
    **dict.fromkeys(["k", "winner", "candidate", "slot"], ("integer", 0)),
    **dict.fromkeys(["labels", "categories", "seeds", "medoids"], ("integer", 1)),
    "proposals": ("integer", 2),
    **dict.fromkeys(["accept", "swap_optimal"], ("boolean", 0)),
    "accepted": ("boolean", 1),
}


@dataclass(frozen=True)
class Task:
    """One kind of request.

    Attributes:
        given: The request's fields.
        wanted: The fields that an answer must have.
        optional: The fields that are checked if an answer has them.
    """

    given: list[str]
    wanted: list[str]
    optional: list[str]


def _task(given: str, wanted: str, optional: str = "") -> Task:
    return Task(given.split(), wanted.split(), optional.split())


TASKS = {
    # One step, fed with right inputs.
    "scaling": _task("rows", "scaled"),
    "complement_coding": _task("rows", "inputs"),
    "choice": _task("input weights alpha", "choices"),
    "vigilance": _task("input weights choices vigilance alpha", "winner"),
    "update": _task("input box beta", "box"),
    "membership": _task("rows categories", "centres memberships"),
    "medoid_selection": _task("rows memberships", "seeds"),
    "error": _task("rows medoids", "labels error"),
    "swap": _task("rows medoids candidate slot", "cost accept"),
    # Whole runs.
    "fuzzy_art": _task("rows vigilance alpha beta", "labels", "weights"),
    "ifart": _task("rows vigilance alpha beta", "categories seeds", "centres memberships"),
    "swap_loop": _task("rows medoids proposals", "accepted medoids", "labels error"),
    "kmedoids": _task("rows k", "medoids", "labels error swap_optimal"),
    "ifart_kmedoids": _task(
        "rows vigilance alpha beta proposals",
        "scaled categories seeds accepted medoids",
        "labels error",
    ),
}
