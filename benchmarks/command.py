"""The command on large ledgers, beside a plain loop and beside pandas with scikit-learn."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.ledgers import forecasts
from benchmarks.process import medians, score_command

PLAIN_LOOP = """
import csv, sys
total = n = 0
with open(sys.argv[1], newline="") as file:
    for row in csv.DictReader(file):
        total += (float(row["probability"]) - int(row["outcome"])) ** 2
        n += 1
print(total / n)
"""
PANDAS = """
import sys, pandas
from sklearn import calibration, metrics
frame = pandas.read_csv(sys.argv[1])
y, p = frame["outcome"], frame["probability"]
print(metrics.brier_score_loss(y, p), metrics.log_loss(y, p), metrics.roc_auc_score(y, p))
print(calibration.calibration_curve(y, p, n_bins=10))
"""
REPEATS = 7
OURS, TENTH = "calibration", "calibration, a tenth of the rows"


class Case(NamedTuple):
    """A ledger of a million rows, and the program that the command is set against."""

    name: str
    is_distinct: bool
    baseline: str
    program: str
    most_ratio: float
    most_megabytes: int


CASES = (
    Case("Probabilities in hundredths", False, "csv.DictReader, Brier only", PLAIN_LOOP, 0.6, 260),
    Case("Every probability distinct", True, "pandas and scikit-learn", PANDAS, 1.5, 600),
)


def write(path: Path, rows: int, is_distinct: bool) -> None:
    path.write_text(forecasts(rows, is_distinct=is_distinct))


def measure(case: Case, folder: str) -> None:
    small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
    # A child inherits its parent's peak memory, so the files are made elsewhere.
    with ProcessPoolExecutor(1) as pool:
        list(pool.map(write, (small, large), (100_000, 1_000_000), [case.is_distinct] * 2))
    commands = {
        OURS: score_command(large),
        TENTH: score_command(small),
        case.baseline: [sys.executable, "-c", case.program, str(large)],
    }
    results = medians(commands, REPEATS)
    print(f"{case.name}, 1 million rows")
    for name, result in results.items():
        print(f"  {name:34} {result.seconds:6.2f} s {result.megabytes:6.0f} MB")
    ours, tenth, baseline = results.values()
    print(
        f"  {ours.seconds / baseline.seconds:.2f} of the baseline's time, and "
        f"{ours.megabytes:.0f} MB; the targets are {case.most_ratio} and {case.most_megabytes} MB"
    )
    print(
        f"  Ten times the rows cost {ours.seconds / tenth.seconds:.1f} times the time, and "
        f"{ours.megabytes / tenth.megabytes:.1f} times the memory"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            measure(case, folder)


if __name__ == "__main__":
    main()
