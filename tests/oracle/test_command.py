"""`ifart-ref check`, on small programs that go wrong in each way."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from ifart_ref import oracle
from ifart_ref.cli import main

INDEPENDENT = [sys.executable, str(Path(__file__).with_name("independent.py"))]
CASE = "complement_coding/one-value"
LOOP = """
import json, os, sys, time
for line in sys.stdin:
    request = json.loads(line)
    inputs = [a + [1 - x for x in a] for a in request.get("rows", [])]
    right = {"id": request["id"], "inputs": inputs}
    say = lambda reply, **how: print(json.dumps(reply), **{"flush": True} | how)
    """


def program(body):
    return [sys.executable, "-I", "-S", "-c", LOOP + body]


def check(capsys, *words):
    code = main(["check", *words])
    return code, capsys.readouterr().out


def test_a_right_program_passes_every_case(capsys):
    code, output = check(capsys, "--no-skips", "--random", "2", "--", *INDEPENDENT)
    assert code == 0
    assert output.endswith(f"OK: {len(oracle.vectors()['cases']) + 2 * 14} passed.\n")


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("say(right | {'inputs': [[0.25]]})", "wrong", "no-complement"),
        ("say(right | {'inputs': [[float('nan'), 1]]})", "malformed", "not a finite number"),
        ("print('loading'); say(right)", "malformed", "'loading'"),
        ("print(json.dumps(right, indent=1), flush=True)", "malformed", "on one line"),
        ("os.write(1, bytes([255, 10]))", "malformed", "not one JSON object"),
        ("say({'inputs': right['inputs']})", "malformed", '"id"'),
        ("1 / 0", "crashed", "ZeroDivisionError"),
        ("break", "crashed", "until its input ends"),
        ("say(right, flush=False)", "timed out", "flush after each answer"),
        ("say(right, end='')", "timed out", "with no newline"),
        ("time.sleep(30)", "timed out", "No answer came within 1 s"),
        ("while True: print('x' * 99, end='')", "endless", "1,048,576 bytes"),
        ("while True: print('x' * 99)", "endless", "1,048,576 bytes"),
    ],
)
def test_failures_are_told_apart(capsys, body, status, words):
    timeout = "1" if status == "timed out" else "30"
    code, output = check(
        capsys, "--json", "--only", CASE, "--timeout", timeout, "--", *program(body)
    )
    report = json.loads(output, parse_constant=pytest.fail)
    assert code == (1 if status == "wrong" else 3)
    assert (report["ok"], report["counts"]) == (False, {status: 1})
    assert words in " ".join(report["cases"][0]["text"].split())


@pytest.mark.parametrize(
    "body",
    [
        "print(); say(right, end='\\r\\n')",
        "sys.stderr.write('log' * 10**6); say(right)",
        "os.write(1, json.dumps(right).encode('utf-8-sig') + b'\\n')",
    ],
)
def test_harmless_habits_pass(body):
    assert oracle.check_program(program(body), only="complement_coding").counts == {"passed": 2}


def test_a_program_is_started_again_after_a_crash():
    command = program("say(right) if len(request['rows']) > 1 else sys.exit(7)")
    first, second = oracle.check_program(command, only="complement_coding").outcomes
    assert "exited with code 7" in first.detail and second.status == "passed"


def test_a_repeated_answer_is_not_taken_for_the_next():
    results = oracle.check_program(program("say(right); say(right)"), only="complement_coding")
    assert [outcome.status for outcome in results.outcomes] == ["passed", "malformed"]


def test_the_run_gives_up_on_a_program_that_never_answers():
    counts = oracle.check_program(program("pass"), timeout=0.05).counts
    assert counts["timed out"] == 3 and counts["not run"] > 50


def test_skips_are_reported_and_can_be_forbidden(capsys):
    skip = "say(right if 'coding' in request['task'] else {'id': right['id'], 'skip': True})"
    code, output = check(capsys, "--", *program(skip))
    assert code == 0 and "Skipped: scaling, choice" in output
    assert check(capsys, "--no-skips", "--", *program(skip))[0] == 4
    assert check(capsys, "--only", "swap", "--", *program(skip))[0] == 4


def test_a_rerun_command_repeats_its_failure_alone(capsys):
    command = program("say(right | {'inputs': right['inputs'][:3]})")
    options = ["--only", "complement_coding", "--random", "20", "--seed", "5", "--json"]
    cases = json.loads(check(capsys, *options, "--", *command)[1])["cases"]
    (failure,) = (case for case in cases if case["status"] != "passed")
    assert len(failure["request"]["rows"]) == 4
    code, output = check(capsys, "--json", *shlex.split(failure["rerun"])[2:])
    assert code == 3 and json.loads(output)["cases"] == [failure]


def test_arguments_reach_the_program_as_typed():
    words = ["$HOME; *", "--only", "--"]
    command = [*program(f"say(right if sys.argv[1:] == {words} else 0)"), *words]
    assert main(["check", "--only", CASE, "--", *command]) == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--", "no such program"], "cannot start 'no such program'"),
        (["--only", "typo", "--", *INDEPENDENT], "no case matches 'typo'"),
        (["--timeout", "0", "--", *INDEPENDENT], "timeout"),
        (["--tolerance", "nan", "--", *INDEPENDENT], "tolerance"),
    ],
)
def test_a_mistake_in_the_command(capsys, words, cause):
    assert main(["check", *words]) == 2
    assert cause in capsys.readouterr().err
