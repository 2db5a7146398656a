"""How the command's time and memory grow with ten times the rows, for each kind of ledger."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.growth_ledgers import gates, hypotheses, races
from benchmarks.ledgers import forecasts, quantiles, ranges
from benchmarks.process import Run, run, score_command

# By kind: how to make a ledger of so many rows, and its file's ending.
LEDGERS: dict[str, tuple[Callable[[int], str], str]] = {
    "forecasts": (forecasts, "csv"),
    "ranges": (ranges, "csv"),
    "quantiles": (quantiles, "csv"),
    "choices": (races, "csv"),
    "hypotheses": (hypotheses, "csv"),
    "gates": (gates, "jsonl"),
}


def write(folder: str, kind: str, rows: int) -> Path:
    make, ending = LEDGERS[kind]
    path = Path(folder, f"{kind}-{rows}.{ending}")
    path.write_text(make(rows))
    return path


def measure(path: Path) -> Run:
    result = run(score_command(path))
    if result.status:
        sys.exit(f"{path.name} failed")
    return result


def line(kind: str, small: Run, large: Run) -> str:
    figures = "".join(f"{each.seconds:8.2f} s{each.megabytes:7.0f} MB" for each in (small, large))
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    return f"{kind:12}{figures}{time:8.1f}{memory:8.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"any of: {', '.join(LEDGERS)}")
    parser.add_argument("--rows", type=int, default=1_000_000, help="the larger size")
    arguments = parser.parse_args()
    if unknown := [kind for kind in arguments.kinds if kind not in LEDGERS]:
        parser.error(f"{unknown[0]} is not one of: {', '.join(LEDGERS)}")
    kinds = list(dict.fromkeys(arguments.kinds or LEDGERS))
    sizes = arguments.rows // 10, arguments.rows
    with tempfile.TemporaryDirectory() as folder:
        # A child inherits its parent's peak memory, so the files are made elsewhere.
        with ProcessPoolExecutor(2) as pool:
            made = {kind: [pool.submit(write, folder, kind, n) for n in sizes] for kind in kinds}
        headers = "".join(f"{rows:15,} rows" for rows in sizes)
        print(f"{'':12}{headers}{'× time':>8}{'× MB':>8}")
        for kind, files in made.items():
            measure(files[0].result())  # This writes the bytecode.
            small, large = (measure(file.result()) for file in files)
            print(line(kind, small, large), flush=True)


if __name__ == "__main__":
    main()
