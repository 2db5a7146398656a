"""Input past a limit is refused by name under a 1 GB cap. How soon is measured in benchmarks/."""

import subprocess

import pytest

from benchmarks.ledgers import PAST_A_LIMIT
from benchmarks.process import cap_memory, score_command
from tests.helpers import pairs_of


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit(name, tmp_path):
    make, words = PAST_A_LIMIT[name]
    path = tmp_path / "input"
    path.write_bytes(make())
    done = subprocess.run(
        score_command(path), capture_output=True, text=True, preexec_fn=cap_memory, check=False
    )
    path.unlink()
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "claim,p,y\n" + "x" * 1_000_000 + ",0.8,1",
        "p,y" + ",x" * 998 + "\n0.8,1",
        "p,y" + "," * 16_000 + "\n0.8,1" + "," * 16_000,
        '[{"p": 0.8, "y": 1, "a": ' + "[" * 30 + "]" * 30 + "}]",
    ],
    ids=["cell", "columns", "empty columns", "nesting"],
)
def test_at_a_limit(text):
    assert pairs_of(text) == [(0.8, 1)]
