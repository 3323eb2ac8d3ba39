"""One contestant's time and memory, measured in a process of its own."""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from statistics import median

ENOUGH_SECONDS = 4  # stop repeating a run after this long
MIB = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss


@dataclass
class Measured:
    seconds: float
    mebibytes: float
    results: list

    @property
    def time(self):
        return f"{self.seconds:.2f} s" if self.seconds > 0.999 else f"{1000 * self.seconds:.3g} ms"

    def __str__(self):
        return f"{self.time}, {self.mebibytes:,.0f} MiB"


def measure(function, *arguments, seeds=None, **options):
    """The median time of up to five runs, or of one for each seed, and the peak memory added."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.benchmark.contestants"])
    with ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_repeat, function, arguments, options, seeds).result()


def _repeat(function, arguments, options, seeds):
    before, times, results = _peak(), [], []
    for seeded in [{"seed": seed} for seed in range(seeds)] if seeds else [{}] * 5:
        start = time.perf_counter()
        results.append(function(*arguments, **options, **seeded))
        times.append(time.perf_counter() - start)
        if not seeds and sum(times) > ENOUGH_SECONDS:
            break
    return Measured(median(times), _peak() - before, results)


def _peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MIB
