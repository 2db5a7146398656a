"""Keeps what was worked out for small tallies: a typed row leaves most slices as they were."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

from calibration_core.stats.tally import Tally

T = TypeVar("T")
# These hold the slices of a whole report, and little memory.
_MOST_TALLIES = 128
_MOST_ENTRIES = 200


def remembered(work_out: Callable[[Tally], T]) -> Callable[[Tally], T]:
    """For a function of a tally alone, whose result nobody changes."""
    recall = lru_cache(_MOST_TALLIES)(work_out)

    @wraps(work_out)
    def either(tally: Tally) -> T:
        is_small = isinstance(tally.parts, tuple) and len(tally.parts) <= _MOST_ENTRIES
        return recall(tally) if is_small and not tally.shares else work_out(tally)

    return either
