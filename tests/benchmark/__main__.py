"""Time ifart_ref beside its peers, and print Markdown tables. A whole run needs 5 GB of memory."""

import argparse
from pathlib import Path

from tests.benchmark.sections import SECTIONS


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--save", type=Path, metavar="DIR", help="also write each table there")
    arguments = parser.parse_args()
    for name in arguments.only:
        print(f"\n{name}\n")
        lines = []
        for cells in SECTIONS[name]():
            line = "| " + " | ".join(map(str, cells)) + " |"
            lines.append(line if lines else f"{line}\n|---|{'--:|' * (len(cells) - 1)}")
            print(lines[-1], flush=True)
        if arguments.save:
            arguments.save.mkdir(parents=True, exist_ok=True)
            (arguments.save / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
