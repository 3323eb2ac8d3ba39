"""Two real tables from the paper, and small generated ones for teaching.

Each function returns a `Dataset`. The real tables' credits and licence are in `CREDITS.md`,
beside their files.
"""

from ifart_ref.datasets.bundled import Dataset, iris, yeast
from ifart_ref.datasets.generated import blobs, moons, stripes, uniform, with_outlier

__all__ = ["Dataset", "blobs", "iris", "moons", "stripes", "uniform", "with_outlier", "yeast"]
