"""The vectors are pinned, right, and catch every known mistake."""

import hashlib
import json
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from ifart_ref import cluster, fuzzy_art, ifart, oracle, steps
from ifart_ref.cli import main
from tests.oracle.independent import TASKS, Plain

VECTORS = oracle.vectors()
CASES = {case["name"]: case for case in VECTORS["cases"]}
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)

# Version 1 is in other people's repositories. If this digest changes, so must the version.
DIGEST = "91e4e824a1d97455b06e906e6f94ea840d6a6c95b9858d45cd34e93be6a23207"


def fields(case):
    return {name: value for name, value in case["request"].items() if name != "task"}


def same(answer, expected):
    return all(
        np.shape(value) == np.shape(expected[name]) and np.allclose(value, expected[name], 0, 1e-9)
        for name, value in answer.items()
    )


def test_version_1_is_pinned():
    content = [
        [c[key] for key in ("name", "request", "expected", "catches", "latitude")]
        for c in CASES.values()
    ]
    assert VECTORS["version"] == 1
    assert hashlib.sha256(json.dumps(content).encode()).hexdigest() == DIGEST


def test_answers_worked_by_hand():
    assert CASES["choice/point"]["expected"] == {"choices": [0.75 / 1.25]}
    assert CASES["update/slow"]["expected"] == {"box": [0.25, 0.125]}
    assert CASES["swap/helps"]["expected"] == {"cost": 4 - 7, "accept": True}
    # Floats get these two wrong.
    assert CASES["fuzzy_art/decimal-boundary"]["expected"]["labels"] == [0, 0, 1, 2]
    assert CASES["fuzzy_art/repeated-decimals"]["expected"]["labels"] == [0, 1, 2, 2]


def test_iris_has_the_independently_computed_values():
    expected = CASES["ifart_kmedoids/iris"]["expected"]
    assert np.bincount(expected["categories"]).tolist() == [50, 58, 42]
    assert expected["seeds"] == expected["medoids"] == [7, 55, 112]
    assert expected["error"] == pytest.approx(7.4204127, abs=1e-7)


@each_case
def test_other_code_gets_the_expected_answer_unless_the_case_gives_latitude(case):
    subjects = {
        "": Plain(),
        "rounding": Plain(rearranged=True),
        "tie": Plain(last_of_ties=True),
        "uncommitted": Plain(competes=True),
        "commit": Plain(slow_commit=True),
    }
    for freedom, subject in subjects.items():
        answer = subject.answer(case["request"]["task"], fields(case))
        if not {"search", "rounding"} & set(case["latitude"]):
            assert same(answer, case["expected"]) == (freedom not in case["latitude"]), freedom
    report = oracle.check_answer(case["request"], case["expected"])
    assert report.ok and not report.notes


def test_the_package_s_entry_points_agree_with_the_vectors():
    for case in CASES.values():
        task, given, expected = case["request"]["task"], fields(case), case["expected"]
        if task == "fuzzy_art":
            found = fuzzy_art(given.pop("rows"), scale=False, **given)
            assert same({"labels": found.labels, "weights": found.weights}, expected)
        if task == "ifart_kmedoids":
            found = ifart(given["rows"], vigilance=given["vigilance"])
            assert same({"categories": found.categories, "seeds": found.seeds}, expected)
        if task == "error":
            found = cluster(
                given["rows"], init=given["medoids"], swap="pam", max_iter=0, scale=False
            )
            assert same({"labels": found.labels, "error": found.error}, expected)


@each_case
def test_a_case_catches_and_names_what_it_says(case):
    for mistake in case["catches"]:
        answer = oracle.solve(case["request"], mistake=mistake)
        assert mistake in oracle.check_answer(case["request"], answer).mistakes


@pytest.mark.parametrize("mistake", oracle.MISTAKES)
def test_the_suite_names_each_mistake_and_no_other(mistake):
    def wrong(task):
        return lambda **given: oracle.solve({"task": task, **given}, mistake=mistake)

    results = oracle.check_functions(**{task: wrong(task) for task in TASKS})
    assert list(results.causes) == [mistake]
    assert f"The mistake {mistake} fits" in str(results)
    assert any(mistake in case["catches"] for case in CASES.values())


def test_every_step_has_mistakes_and_each_changes_one_part():
    modules = {path.stem for path in Path(steps.__file__).parent.glob("[a-z]*.py")}
    assert {m.step for m in oracle.MISTAKES.values()} == modules - {"distance", "ties"}
    assert all(len(m.change) == 1 for m in oracle.MISTAKES.values())
    assert len(oracle.MISTAKES) >= 20


def test_the_command_writes_files_that_fit_their_schema(tmp_path):
    folder = tmp_path / "new" / "vectors"
    assert main(["vectors", str(folder)]) == 0
    written = json.loads((folder / "vectors-v1.json").read_bytes())
    schema = json.loads((folder / written["$schema"]).read_bytes())
    assert written == VECTORS
    jsonschema.validate(written, schema)
    written["cases"][0]["expected"]["scaled"] = [0.5]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(written, schema)


def test_the_command_replaces_an_edited_file_only_when_told(tmp_path, capsys):
    assert main(["vectors", str(tmp_path)]) == main(["vectors", str(tmp_path)]) == 0
    path = tmp_path / "vectors-v1.json"
    path.write_text("mine")
    assert main(["vectors", str(tmp_path)]) == main(["vectors", str(path)]) == 2
    assert path.read_text() == "mine" and "--force" in capsys.readouterr().err
    assert main(["vectors", str(tmp_path), "--force"]) == 0
    assert json.loads(path.read_bytes()) == VECTORS
