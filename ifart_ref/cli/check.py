"""`ifart-ref check`: test another program against the reference."""

import argparse
import json

from ifart_ref.cli.progress import progress_line
from ifart_ref.oracle import FLOAT32, FLOAT64, check_program
from ifart_ref.oracle.suite.program import TIMEOUT
from ifart_ref.oracle.suite.tasks import TASKS

WRONG, BROKEN, UNCHECKED = 1, 3, 4  # exit codes
PROTOCOL = """The program reads one JSON request a line, and writes and flushes one answer a line:
  {"id": 1, "task": "complement_coding", "rows": [[0.25]]}
  {"id": 1, "inputs": [[0.25, 0.75]]}      or      {"id": 1, "skip": true}

tasks (given -> wanted [optional]):
"""
EXIT_CODES = """
exit codes:
  0 passed   1 a wrong answer   2 a mistake in this command
  3 a crash, a time-out, or malformed or endless output   4 too much was skipped
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options."""
    parser.usage = "%(prog)s [options] -- COMMAND..."
    parser.epilog = PROTOCOL + "".join(map(_task_line, TASKS)) + EXIT_CODES
    add = parser.add_argument
    add("command", nargs="+", metavar="COMMAND", help="the program and its arguments; no shell")
    add(
        "--only",
        action="append",
        default=[],
        metavar="NAME",
        help="a task, a case, or a pattern such as '*tie*'; may be repeated",
    )
    add("--random", type=int, default=0, metavar="N", help="add N random cases for each task")
    add("--seed", type=int, default=0, help="fixes the random cases (default: 0)")
    add(
        "--tolerance",
        type=float,
        default=FLOAT64,
        help=f"for rounding (default: {FLOAT64:g}; use {FLOAT32:g} for float32)",
    )
    add(
        "--timeout",
        type=float,
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"for one answer (default: {TIMEOUT:g})",
    )
    add("--no-skips", action="store_true", help="fail if any selected case is skipped")
    add("--json", action="store_true", help="print the report as JSON")


def run(arguments: argparse.Namespace) -> int:
    """Run the suite, and print the report."""
    options = ("only", "random", "seed", "tolerance", "timeout")
    with progress_line() as callback:
        chosen = {name: getattr(arguments, name) for name in options}
        results = check_program(arguments.command, callback=callback, **chosen)
    too_few = arguments.no_skips and results.counts["skipped"] > 0
    if arguments.json:
        print(json.dumps(results.as_json() | {"ok": results.ok and not too_few}))
    else:
        print(results)
        if results.ok and too_few:
            print("FAILED all the same, because of --no-skips.")
    if results.failures:
        return WRONG if len(results.failures) == results.counts["wrong"] else BROKEN
    return UNCHECKED if too_few or not results.ok else 0


def _task_line(name: str) -> str:
    task = TASKS[name]
    answer = [*task.wanted, *(f"[{field}]" for field in task.optional)]
    return f"  {name:18} {' '.join(task.given)} -> {' '.join(answer)}\n"
