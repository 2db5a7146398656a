"""Time a command in its own process."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

MEMORY_CAP = 1_000_000_000
# Installed programs have their bytecode. Without it, pandas would take seconds longer to import.
WITH_BYTECODE = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def score_command(path: Path) -> list[str]:
    return [sys.executable, "-m", "calibration_core", "score", str(path), "--format", "json"]


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def run(command: Sequence[str], *, is_capped: bool = False) -> Run:
    start, quiet = time.perf_counter(), subprocess.DEVNULL
    child = subprocess.Popen(
        command,
        stdout=quiet,
        stderr=quiet,
        env=WITH_BYTECODE,
        preexec_fn=cap_memory if is_capped else None,
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return Run(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6, child.returncode)


def medians(commands: dict[str, list[str]], repeats: int) -> dict[str, Run]:
    """Runs take turns, so that a noisy moment falls on all alike. The first is not counted."""
    for command in commands.values():
        run(command)
    rounds = [{name: run(command) for name, command in commands.items()} for _ in range(repeats)]
    if failed := [name for runs in rounds for name in runs if runs[name].status]:
        sys.exit(f"{failed[0]} failed")
    return {
        name: Run(
            statistics.median(r[name].seconds for r in rounds),
            max(r[name].megabytes for r in rounds),
            0,
        )
        for name in commands
    }
