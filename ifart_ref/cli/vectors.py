"""`ifart-ref vectors`: write the conformance vectors and their schema."""

import argparse
import json
from pathlib import Path
from typing import Any

from ifart_ref.oracle import schema, vectors
from ifart_ref.oracle.suite.vectors import SCHEMA_FILE, VECTORS_FILE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options."""
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it does not exist")
    parser.add_argument("--force", action="store_true", help="replace files that differ")


def run(arguments: argparse.Namespace) -> int:
    """Write both files, or neither."""
    folder, document = arguments.folder, vectors()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; name a folder")
    files = {
        folder / VECTORS_FILE: f"{_laid_out(document, levels=3)}\n".encode(),
        folder / SCHEMA_FILE: f"{json.dumps(schema(), indent=2)}\n".encode(),
    }
    for path, content in files.items():
        if not arguments.force and path.exists() and path.read_bytes() != content:
            raise ValueError(f"{path} exists, and differs; pass --force to replace it")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    print(f"Wrote {len(document['cases'])} cases to {folder / VECTORS_FILE}, beside their schema.")
    return 0


def _laid_out(value: Any, levels: int, margin: str = "\n") -> str:
    """JSON with only its outer levels indented, so that a table stays on one line."""
    if not levels or not isinstance(value, dict | list):
        return json.dumps(value)
    inner = margin + "  "
    if isinstance(value, list):
        return f"[{','.join(inner + _laid_out(v, levels - 1, inner) for v in value)}{margin}]"
    items = (f"{inner}{json.dumps(k)}: {_laid_out(v, levels - 1, inner)}" for k, v in value.items())
    return f"{{{','.join(items)}{margin}}}"
