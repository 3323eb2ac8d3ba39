"""Pictures of each stage of the method. They need matplotlib, from the `plot` extra.

Each function draws on `ax`, or on a new figure, and returns the Axes. Groups differ in both colour
and marker, and everything else takes the text colour of the matplotlib style in force.
"""

try:
    import matplotlib  # noqa: F401
except ImportError as error:
    raise ImportError(
        'plotting needs matplotlib; in your copy of the repository, run: pip install ".[plot]"'
    ) from error

from ifart_ref.plot.charts import categories_by_vigilance, history, runs, sweep
from ifart_ref.plot.matrix import memberships
from ifart_ref.plot.scatter import boxes, clusters
from ifart_ref.plot.style import COLOURS, MARKERS

__all__ = [
    "COLOURS",
    "MARKERS",
    "boxes",
    "categories_by_vigilance",
    "clusters",
    "history",
    "memberships",
    "runs",
    "sweep",
]
