"""`ifart-ref cluster`: cluster a table, and give a short account of the run."""

import argparse
import json

from ifart_ref import cluster, datasets, ifart_kmedoids
from ifart_ref.cli.progress import progress_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options."""
    parser.add_argument("-k", type=int, default=3, help="the number of clusters")
    parser.add_argument("--method", choices=("best", "paper"), default="best")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    """Cluster, and print the result."""
    method = ifart_kmedoids if arguments.method == "paper" else cluster
    with progress_line() as callback:
        result = method(datasets.iris().X, arguments.k, callback=callback)
    rows = {"medoids": result.medoids.tolist(), "labels": result.labels.tolist()}
    print(json.dumps(rows | {"error": result.error}) if arguments.json else result)
    return 0
