"""How soon input past a limit is refused under a 1 GB cap, and how long lines scale."""

import tempfile
import time
from contextlib import suppress
from pathlib import Path

import calibration_core as cc
from benchmarks.ledgers import PAST_A_LIMIT, forecasts
from benchmarks.process import run, score_command

FILLERS = (
    *' \t,;|"\\1.%*_~`[({<&-:#>',
    "1 ",
    "5% ",
    "a: ",
    "- ",
    '","',
    '\\"',
    "<a ",
    "<b>",
    "&#1",
    "*a ",
    "[a](",
    ", ",
)
SETTINGS = (
    "{}",
    "claim,probability,outcome\n{0},0.8,yes\nx,{0},no\ny,0.3,{0}",
    "claim,range,confidence,actual,made\nx,1-2,90%,1,2025-01-01\nx,{0},90%,{0},{0}",
    "- Rain: 70% ✅\n- {}: 80% ❌",
    "| p | outcome |\n|---|---|\n| 0.8 | yes |\n| {} | no |",
    '{{"p": 0.8, "y": 1}}\n{{"p": 0.8, "claim": "{}',
    "- p: 0.8\n  claim: {}",
    "<ul><li>Rain: 70%</li><li>{}</li></ul>",
)


def seconds_to_read(text: str) -> float:
    start = time.perf_counter()
    with suppress(cc.LedgerError):
        cc.read_ledger(text)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_text(forecasts(10))
        run(score_command(path))  # This writes the bytecode.
        print(
            f"{'baseline: ten good rows':24} "
            f"{run(score_command(path), is_capped=True).seconds:5.2f} s"
        )
        for name, (make, _) in PAST_A_LIMIT.items():
            path.write_bytes(make())
            result = run(score_command(path), is_capped=True)
            print(f"{name:24} {result.seconds:5.2f} s, exit {result.status}")
    timings = []
    for setting in SETTINGS:
        for filler in FILLERS:
            short, long = (
                seconds_to_read(setting.format(filler * (size // len(filler))))
                for size in (100_000, 900_000)
            )
            timings.append((long, short, filler, setting[:24]))
    print(f"The slowest of {len(timings)} long lines, at 900 kB and at 100 kB:")
    for long, short, filler, setting in sorted(timings, reverse=True)[:8]:
        print(f"  {long:5.2f} s {short:5.2f} s  {filler!r} in {setting!r}")


if __name__ == "__main__":
    main()
