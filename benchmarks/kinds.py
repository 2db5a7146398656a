"""The command on multiple choices and on quantiles, at two sizes, beside pandas."""

import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.ledgers import choices, quantiles
from benchmarks.process import medians, score_command

CHOICES_IN_PANDAS = """
import sys, pandas
from sklearn import metrics
frame = pandas.read_csv(sys.argv[1])
y, p = frame["label"], frame.filter(like="p_")
print(metrics.brier_score_loss(y, p), metrics.log_loss(y, p))
"""
QUANTILES_IN_PANDAS = """
import sys, pandas
frame = pandas.read_csv(sys.argv[1])
miss = frame["value"] - frame["observation"]
print((2 * ((miss >= 0) - frame["output_type_id"]) * miss).groupby(frame["model_id"]).mean())
"""
LEDGERS = {
    "forecasts of 10 options": (choices, 50_000, CHOICES_IN_PANDAS),
    "quantile rows": (quantiles, 500_000, QUANTILES_IN_PANDAS),
}


def write(path: Path, make: Callable[[int], str], rows: int) -> None:
    path.write_text(make(rows))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        for noun, (make, rows, baseline) in LEDGERS.items():
            # A child inherits its parent's peak memory, so the files are made elsewhere.
            with ProcessPoolExecutor(1) as pool:
                list(pool.map(write, (small, large), (make, make), (rows // 10, rows)))
            commands = {
                f"{rows // 10:,} {noun}": score_command(small),
                f"{rows:,} {noun}": score_command(large),
                "pandas, the score alone": [sys.executable, "-c", baseline, str(large)],
            }
            for name, result in medians(commands, repeats=3).items():
                print(f"{name:32} {result.seconds:6.2f} s {result.megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
