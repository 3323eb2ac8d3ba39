"""The checkers, on outputs that were worked out by hand."""

from pathlib import Path
from re import findall

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ifart_ref import datasets, fuzzy_art, ifart, oracle
from ifart_ref.oracle import check_fuzzy_art, check_ifart, check_kmedoids, check_swaps, strategies
from tests.oracle.independent import TASKS, Plain

T = [0, 1, 2, 10, 11, 12]


def text(report):
    return " ".join(str(report).split())


def test_a_failure_gives_the_step_the_row_the_numbers_the_mistake_and_the_page():
    report = check_fuzzy_art(np.array([8, 15, 22, 17]) / 32, [0, 0, 1, 2], 0.75)
    assert (report.ok, report.row, report.step) == (False, 3, "vigilance")
    assert report.mistakes == ("no-search",) and "After a reset" in text(report)
    assert "should have joined category 1, whose match, 0.84375, is at least ρ = 0.75" in text(
        report
    )
    (page,) = findall(r"docs/\S+", str(report))
    assert (Path(__file__).parents[2] / page).exists()


def test_a_tie_is_followed_so_that_later_rows_are_judged_on_your_categories():
    A = [0.25, 0.75, 0.5, 0.875]  # row 2 is halfway; row 3 fits box 1 only if row 2 is not in it
    assert check_fuzzy_art(A, [0, 1, 0, 1], 0.7).notes == ()
    assert "Allowed at row 2: two choice values tie" in text(check_fuzzy_art(A, [0, 1, 1, 2], 0.7))
    assert check_fuzzy_art(A, [0, 1, 1, 1], 0.7).row == 3
    assert check_fuzzy_art(A, [0, 1, 0, 2], 0.7).row == 3


def test_the_boundary_is_open_in_decimals_and_closed_in_eighths():
    assert check_fuzzy_art([0.1, 0.3], [0, 0], 0.8).ok
    assert "but for rounding" in text(check_fuzzy_art([0.1, 0.3], [0, 1], 0.8))
    assert "strict-vigilance" in check_fuzzy_art([0.125, 0.375], [0, 1], 0.75).mistakes


def test_the_tolerance_is_settable():
    A = [0.1, 0.3000001]
    assert check_fuzzy_art(A, [0, 0], 0.8).row == 1
    assert check_fuzzy_art(A, [0, 0], 0.8, tolerance=oracle.FLOAT32).ok


def test_a_convention_is_named_and_must_be_held():
    assert check_fuzzy_art([0, 1], [0, 0], 0).conventions == {"uncommitted": "last-resort"}
    assert check_fuzzy_art([0, 1], [0, 1], 0).conventions == {"uncommitted": "competes"}
    assert check_fuzzy_art([0, 1], [0, 1], 0.75).conventions == {}
    mixed = check_fuzzy_art([[0, 0], [1, 1], [1, 0.1], [0, 1]], [0, 1, 1, 1], 0)
    assert mixed.row == 3 and "No one set of conventions" in text(mixed)


def test_categories_may_have_any_numbers_and_weights_follow_them():
    weights = [[1, 0], [0, 0.75], [1, 1]]  # with a spare, uncommitted node
    assert check_fuzzy_art([0, 1, 0.25], [7, 3, 7], 0.7, weights=weights).ok
    report = check_fuzzy_art([0, 1, 0.25], [0, 1, 0], 0.7, weights=[[0, 1], [1, 0]])
    assert (report.step, report.row, report.mistakes[0]) == ("update", None, "no-learning")
    assert "weights[0][1] is 1, but should be 0.75" in text(report)


@pytest.mark.parametrize("beta", [1, 0.5])
def test_one_wrong_label_deep_in_real_data_is_found(beta):
    X = datasets.yeast().X
    found = fuzzy_art(X, 0.7, beta=beta)
    A, labels = found.scaling.apply(X), found.labels.copy()
    assert check_fuzzy_art(A, labels, 0.7, beta=beta, weights=found.weights).ok
    labels[1400] = (labels[1400] + 1) % labels[:1400].max()
    assert check_fuzzy_art(A, labels, 0.7, beta=beta).row == 1400


@pytest.mark.parametrize("real", [float, np.float32])
def test_plain_floats_pass_on_iris_though_it_is_full_of_ties(real):
    subject, tolerance = Plain(real), oracle.FLOAT64 if real is float else oracle.FLOAT32
    A = subject.answer("scaling", {"rows": datasets.iris().X})["scaled"]
    for rho in (0.5, 0.75, 0.875, 1):
        found = subject.answer(
            "fuzzy_art", {"rows": A, "vigilance": rho, "alpha": 0.001, "beta": 1}
        )
        assert check_fuzzy_art(A, vigilance=rho, tolerance=tolerance, **found).ok


def test_kmedoids_claims():
    assert check_kmedoids(T, [4, 1], labels=[1, 1, 1, 0, 0, 0], error=4, swap_optimal=True).ok
    assert check_kmedoids(T, [1, 4], labels=[0, 0, 1, 1, 1, 1]).row == 2
    assert "E = 4" in text(check_kmedoids(T, [1, 4], error=4.001))
    assert check_kmedoids(np.add(T, 1.7e9), [1, 4], error=4, swap_optimal=True).ok
    assert not check_kmedoids(np.multiply(T, 1e-9), [1, 4], error=5e-18).ok


def test_medoids_must_differ_in_value():
    assert "twice" in text(check_kmedoids(T, [1, 1]))
    assert "rows 0 and 1 are equal" in text(check_kmedoids([0, 0, 5], [0, 1]))


def test_a_helping_swap_is_named_only_when_optimality_is_claimed():
    assert check_kmedoids(T, [0, 4]).ok
    report = check_kmedoids(T, [0, 4], swap_optimal=True)
    assert "row 1 should replace the medoid at row 0" in text(report) and "4 − 7 = -3" in text(
        report
    )
    assert check_kmedoids([0, 1, 10, 11], [1, 3], swap_optimal=True).ok


def test_the_one_helping_swap_is_found_among_thousands_of_rows():
    X = np.r_[np.arange(3001), 10**6 + np.arange(3001)]
    assert check_kmedoids(X, [1500, 4501], swap_optimal=True).ok
    assert check_kmedoids(X, [1500, 4502], swap_optimal=True).row == 4501


def test_other_metrics():
    X = np.array([0, 1, 2, 3, 20])
    assert check_kmedoids(X, [2], error=22, metric="euclidean", swap_optimal=True).ok
    assert check_kmedoids(abs(X[:, None] - X), [2], error=22, metric="precomputed").ok
    assert not check_kmedoids(abs(X[:, None] - X), [2], error=21, metric="precomputed").ok
    assert "metric='euclidean'" in text(check_kmedoids(X, [2], error=22))
    assert not check_kmedoids(X, [2], swap_optimal=True).ok


def test_swap_decisions_are_followed():
    assert check_swaps(T, [0, 3], [(1, 0), (2, 0), (4, 1)], [True, False, True]).ok
    report = check_swaps(T, [0, 3], [(1, 0), (2, 0)], [True, True])
    assert report.row == 2 and "every-swap-kept" in report.mistakes
    assert "swap-on-tie" in check_swaps([0, 1], [0], [(1, 0)], [True]).mistakes
    assert "but for rounding" in text(check_swaps([0.1, 0.3], [0], [(1, 0)], [True]))


def test_ifart_outputs():
    A, categories = [0, 0.25, 1], [0, 0, 1]
    u = [[64 / 65, 1 / 65], [36 / 37, 1 / 37], [0, 1]]
    assert check_ifart(A, categories, centres=[[0.125], [1]], memberships=u, seeds=[0, 2]).ok
    assert "centres[0][0] is 0.2" in text(check_ifart(A, categories, centres=[[0.2], [1]]))
    assert check_ifart(A, categories, memberships=[u[0], u[0], u[2]]).row == 1
    assert "should be row 0" in text(check_ifart(A, categories, seeds=[1, 2]))


def test_merged_centres_are_taken_on_trust():
    X = datasets.iris().X
    found = ifart(X, 3, vigilance=0.8)
    outputs = {"centres": found.centres, "memberships": found.memberships}
    assert check_ifart(found.scaling.apply(X), seeds=found.seeds, **outputs).ok
    assert not check_ifart(found.scaling.apply(X), seeds=found.seeds[::-1], **outputs).ok


@pytest.mark.parametrize(
    "labels",
    [[0, 0], [0, -1, 0], [0, 0.5, 0], [0, np.nan, 0], [0, np.inf, 0], [0, None, 0], [0, "1", 0],
     [[0], [0], [0]], [0, [0], 0], [0, 10**400, 0], [True] * 3, "000", 0, {}],
)  # fmt: skip
def test_malformed_output_fails_without_raising(labels):
    A = [0, 0.5, 1]
    reports = [
        check_fuzzy_art(A, labels, 0.5),
        check_kmedoids(A, [0, 2], labels=labels),
        check_kmedoids(A, labels, k=3),
        check_ifart(A, labels, seeds=[0]),
        check_ifart(A, [0, 1, 2], seeds=labels),
    ]
    assert all(not each.ok and each.malformed and "Malformed" in str(each) for each in reports)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.floats() | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=8,
)


@pytest.mark.parametrize("task", TASKS)
@given(data=st.data())
def test_no_answer_makes_a_checker_raise(task, data):
    request = data.draw(strategies.requests(task))
    answer = Plain().answer(task, {name: request[name] for name in request if name != "task"})
    spoiled, key = answer, data.draw(st.sampled_from(sorted(answer)))
    while isinstance(spoiled[key], list) and spoiled[key] and data.draw(st.booleans()):
        spoiled, key = spoiled[key], data.draw(st.integers(0, len(spoiled[key]) - 1))
    spoiled[key] = data.draw(ANYTHING)
    assert str(oracle.check_answer(request, answer)).startswith(("OK", "Wrong", "Malformed"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: check_fuzzy_art([0, 2], [0, 1], 0.5), "2.0 at row 1"),
        (lambda: check_fuzzy_art([0, np.nan], [0, 1], 0.5), "row 1"),
        (lambda: check_fuzzy_art([], [], 0.5), "empty"),
        (lambda: check_fuzzy_art([0], [0], 1.5), "vigilance"),
        (lambda: check_fuzzy_art([0], [0], 0.5, tolerance=1), "tolerance"),
        (lambda: check_kmedoids([0, np.inf], [0]), "row 1"),
        (lambda: check_kmedoids(T, [0], metric="cosine"), "metric"),
        (lambda: check_kmedoids([[0, 1], [9, 0]], [0], metric="precomputed"), "symmetric"),
        (lambda: check_swaps(T, [0], [(1, 1)], [True]), "slot"),
        (lambda: check_ifart([0, 1], [0, 1]), "nothing to check"),
        (lambda: oracle.check_answer({"task": "choice"}, {}), "needs input"),
    ],
)
def test_bad_input_is_a_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
