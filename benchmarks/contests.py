"""Times the command on scoreboards of awkward shapes, beside a tenth of the rows and pandas."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks.process import medians, score_command

_RUNS = 3
_HEADER = "forecaster,question_id,resolved,probability,outcome"
_PANDAS = """
import sys, pandas
rows = pandas.read_csv(sys.argv[1])
print(((rows.probability - rows.outcome) ** 2).groupby(rows.forecaster).mean().rank())
"""


def neighbours(rows: int) -> Iterator[str]:
    """Each question is answered by two neighbours, so the club is one long chain."""
    random = Random(1)
    for question in range(rows // 2):
        first, outcome = question // 3, int(random.random() < 0.5)
        day = date(2026, 1, 1) + timedelta(question % 50)
        for person in (first, first + 1):
            yield f"Forecaster {person},q{question},{day},{random.random():.2f},{outcome}"


def crowd(rows: int) -> Iterator[str]:
    """Fifty questions, of which each person skips about one in twenty."""
    random = Random(2)
    for question in range(50):
        outcome, day = int(random.random() < 0.5), date(2026, 1, 1) + timedelta(question)
        for person in range(rows // 50):
            if random.random() < 0.95:
                yield f"Forecaster {person},q{question},{day},{random.random():.2f},{outcome}"


def main() -> None:
    cases: list[tuple[str, Callable[[int], Iterator[str]], int]] = [
        ("A chain of neighbours, 30,000 rows", neighbours, 30_000),
        ("3,000 people by 50 questions", crowd, 150_000),
    ]
    with tempfile.TemporaryDirectory() as folder:
        whole, tenth = Path(folder, "whole.csv"), Path(folder, "tenth.csv")
        for title, make, rows in cases:
            whole.write_text("\n".join([_HEADER, *make(rows)]))
            tenth.write_text("\n".join([_HEADER, *make(rows // 10)]))
            commands = {
                "the full report": score_command(whole),
                "a tenth of the rows": score_command(tenth),
                "pandas, for plain Brier ranks": [sys.executable, "-c", _PANDAS, str(whole)],
            }
            print(title)
            for label, run in medians(commands, _RUNS).items():
                print(f"  {label}: {run.seconds:.1f} s, {run.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
