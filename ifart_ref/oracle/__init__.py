"""Find where another implementation first goes wrong, and why.

Comparing final labels is of no use, as one legal tie changes everything after it. The checkers
follow the implementation's own decisions instead, and ask of each whether it was admissible.

>>> check_fuzzy_art([0, 0.5, 0.125], labels=[0, 1, 1], vigilance=0.75).row
2

`ifart_ref.oracle.strategies` needs Hypothesis, and is imported separately.
"""

from ifart_ref.oracle.checkers.categories import check_fuzzy_art
from ifart_ref.oracle.checkers.marking import FLOAT32, FLOAT64
from ifart_ref.oracle.checkers.medoids import check_kmedoids
from ifart_ref.oracle.checkers.seeding import check_ifart
from ifart_ref.oracle.checkers.swaps import check_swaps
from ifart_ref.oracle.ground_truth import Optimum, lower_bound, optimum
from ifart_ref.oracle.mistakes import MISTAKES, Mistake
from ifart_ref.oracle.report import Report
from ifart_ref.oracle.suite.answers import check_answer
from ifart_ref.oracle.suite.functions import check_functions
from ifart_ref.oracle.suite.program import check_program
from ifart_ref.oracle.suite.results import Outcome, Results
from ifart_ref.oracle.suite.solver import solve
from ifart_ref.oracle.suite.vectors import schema, vectors

__all__ = [
    "FLOAT32",
    "FLOAT64",
    "MISTAKES",
    "Mistake",
    "Optimum",
    "Outcome",
    "Report",
    "Results",
    "check_answer",
    "check_functions",
    "check_fuzzy_art",
    "check_ifart",
    "check_kmedoids",
    "check_program",
    "check_swaps",
    "lower_bound",
    "optimum",
    "schema",
    "solve",
    "vectors",
]
