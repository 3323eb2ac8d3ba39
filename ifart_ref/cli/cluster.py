"""`ifart-ref cluster`: cluster a table, and give a short account of the run."""

import argparse
import json
from pathlib import Path
from typing import Any

from ifart_ref import Clustering, cluster, ifart_kmedoids
from ifart_ref.cli import options, report
from ifart_ref.cli.progress import progress_line
from ifart_ref.files import write_clusters
from ifart_ref.files.writer import check_csv_destination

IRIS_SPECIES = 3
PAPER_OPTIONS = ("vigilance", "max_iter", "exact", "seed")
EXAMPLES = """examples:
  ifart-ref cluster                              the bundled Iris table
  ifart-ref cluster --method paper               the same, by the paper's method
  ifart-ref cluster data.csv -k 4 -o out.csv     save each row with its cluster
  ifart-ref cluster data.csv -k 4 --ignore year  leave out a column
  ifart-ref cluster data.csv --vigilance 0.6     let Fuzzy ART decide k
  ifart-ref cluster big.csv -k 4 --swap sampled  in time linear in the rows
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options."""
    parser.usage, parser.epilog = "%(prog)s [FILE] [-k K] [options]", EXAMPLES
    add = parser.add_argument
    add("-k", type=int, help="the number of clusters")
    add(
        "--method",
        choices=("best", "paper"),
        default="best",
        help="best swaps until no swap helps (the default); paper is the paper as written",
    )
    add("-o", "--output", metavar="CSV", help="write the rows, each with its cluster")
    add("--plot", metavar="PICTURE", help="draw the first two columns used, as PNG, SVG or PDF")
    add("--json", action="store_true", help="print JSON, with every row's cluster")
    options.add_reading(parser)
    add = options.add_clustering(parser).add_argument
    add("--vigilance", type=float, metavar="RHO", help="from 0 to 1 (default: found from k)")
    add("--exact", action="store_true", default=None, help="compute with fractions")


def run(arguments: argparse.Namespace) -> int:
    """Cluster, write the files that were asked for, and print the result."""
    chosen = _settings(arguments)
    if arguments.output is not None:
        check_csv_destination(arguments.output, options.source(arguments))
        if arguments.plot and Path(arguments.plot).resolve() == Path(arguments.output).resolve():
            raise ValueError(f"-o and --plot are both {arguments.plot}; give each its own name")
    options.check_plot(arguments)

    table = options.read(arguments)
    method: Any = ifart_kmedoids if arguments.method == "paper" else cluster
    if method is cluster:
        options.suggest_sampling(arguments, table)
    with progress_line() as callback:
        result: Clustering = method(table, **chosen, callback=callback)

    if arguments.output is not None:
        write_clusters(arguments.output, table, result)
    if arguments.plot is not None:
        from ifart_ref import plot

        with options.drawing(arguments.plot) as ax:
            plot.clusters(table, result, ax=ax)
    if arguments.json:
        print(json.dumps(report.table_facts(table) | report.run_facts(table, result)))
    else:
        parts = options.account(arguments, table), report.run(result), report.medoids(table, result)
        print(*parts, sep="\n\n")
    return 0


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments of the method."""
    chosen = options.given(arguments, ("k", *options.CLUSTERING, *PAPER_OPTIONS))
    if arguments.method == "paper":
        for name in sorted(chosen.keys() - {"k", *PAPER_OPTIONS}):
            raise ValueError(f"--method paper settles --{name}; leave out one or the other")
    if not ("k" in chosen or "vigilance" in chosen or isinstance(arguments.init, list)):
        if arguments.file is not None:
            raise ValueError(
                "pass the number of clusters as -k K; 'ifart-ref sweep' helps to choose"
            )
        chosen["k"] = IRIS_SPECIES
    return chosen
