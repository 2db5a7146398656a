"""Rewrite each vector's expected report: `python -m tests.update_vectors`. Then read the diff.

The values are held to independent libraries by tests/unit/test_vectors.py, so a wrong number
cannot be written in this way and pass.
"""

from calibration_core.cli import main
from tests.corpus import expected_path, vector_paths
from tests.helpers import AS_OF

if __name__ == "__main__":
    for path in vector_paths():
        main(
            [
                "score",
                str(path),
                "--format",
                "json",
                "--as-of",
                AS_OF,
                "-o",
                str(expected_path(path)),
            ]
        )
