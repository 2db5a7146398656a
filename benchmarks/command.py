"""The command on large ledgers, beside a plain loop and beside pandas with scikit-learn."""

import compileall
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import calibration_core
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


def write(path: Path, rows: int, is_distinct: bool) -> None:
    path.write_text(forecasts(rows, is_distinct=is_distinct))


def main() -> None:
    compileall.compile_dir(calibration_core.__path__[0], quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as folder:
        for is_distinct in (False, True):
            small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
            # A child inherits its parent's peak memory, so the files are made elsewhere.
            with ProcessPoolExecutor(1) as pool:
                list(pool.map(write, (small, large), (100_000, 1_000_000), [is_distinct] * 2))
            commands = {
                "calibration, 100,000 rows": score_command(small),
                "calibration, 1,000,000 rows": score_command(large),
                "csv.DictReader, Brier only": [sys.executable, "-c", PLAIN_LOOP, str(large)],
                "pandas and scikit-learn": [sys.executable, "-c", PANDAS, str(large)],
            }
            results = medians(commands, repeats=3 if is_distinct else 7)
            print("Every probability distinct" if is_distinct else "Probabilities in hundredths")
            for name, result in results.items():
                print(f"  {name:30} {result.seconds:6.2f} s {result.megabytes:6.0f} MB")
            tenth, whole, loop, _ = (result.seconds for result in results.values())
            print(
                f"  {whole / loop:.2f} of the loop's time; ten times the rows cost "
                f"{whole / tenth:.1f} times"
            )


if __name__ == "__main__":
    main()
