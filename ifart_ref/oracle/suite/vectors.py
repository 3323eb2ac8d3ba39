"""The conformance vectors as JSON, and their schema."""

from copy import deepcopy

from ifart_ref.oracle.checkers.marking import FLOAT64
from ifart_ref.oracle.mistakes import MISTAKES
from ifart_ref.oracle.suite.cases import CASES, LATITUDE
from ifart_ref.oracle.suite.solver import solve
from ifart_ref.oracle.suite.tasks import FIELDS, TASKS, VERSION, Json

VECTORS_FILE, SCHEMA_FILE = f"vectors-v{VERSION}.json", f"vectors-v{VERSION}.schema.json"
TEXT = {"type": "string"}


def vectors() -> Json:
    """Every fixed case, with the answer that exact arithmetic gives. `ifart-ref vectors` saves it.

    Examples:
        >>> case = vectors()["cases"][0]
        >>> case["name"], case["expected"]
        ('scaling/one-column', {'scaled': [[0.0], [0.25], [1.0]]})
    """
    cases = [
        {
            "name": name,
            "about": case.about,
            "catches": list(case.catches),
            "latitude": list(case.latitude),
            "request": deepcopy(case.request),
            "expected": solve(case.request),
        }
        for name, case in CASES.items()
    ]
    return {
        "$schema": SCHEMA_FILE,
        "version": VERSION,
        "tolerance": FLOAT64,
        "latitude": dict(LATITUDE),
        "mistakes": {m.name: {"step": m.step, "lesson": m.lesson} for m in MISTAKES.values()},
        "cases": cases,
    }


def schema() -> Json:
    """The JSON Schema of `vectors()`."""
    case = _record(
        name=TEXT | {"pattern": "^[a-z_]+/[a-z0-9-]+$"},
        about=TEXT,
        catches=_list(TEXT) | {"minItems": 1, "description": "Keys of `mistakes`."},
        latitude=_list({"enum": list(LATITUDE)})
        | {"description": "Why an answer other than `expected` can be right, if it can."},
        request={"type": "object"},
        expected={"description": "Computed in fractions, reading each number as its decimal."},
    )
    case["oneOf"] = [{"$ref": f"#/$defs/{task}"} for task in TASKS]
    document = _record(
        **{"$schema": TEXT},
        version={"const": VERSION},
        tolerance={"type": "number", "description": "For float64: relative, or absolute below 1."},
        latitude={"type": "object", "additionalProperties": TEXT},
        mistakes={"type": "object", "additionalProperties": _record(step=TEXT, lesson=TEXT)},
        cases=_list(case),
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"ifart_ref conformance vectors, version {VERSION}",
        **document,
        "$defs": {task: _task_schema(task) for task in TASKS},
    }


def _task_schema(name: str) -> Json:
    task = TASKS[name]
    request = _record(task={"const": name}, **{field: _field(field) for field in task.given})
    expected = _record(**{field: _field(field) for field in task.wanted + task.optional})
    return {"properties": {"request": request, "expected": expected}}


def _field(name: str) -> Json:
    kind, depth = FIELDS[name]
    found: Json = {"type": kind, "minimum": 0} if kind == "integer" else {"type": kind}
    for _ in range(depth):
        found = _list(found)
    return found


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _record(**properties: Json) -> Json:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}
