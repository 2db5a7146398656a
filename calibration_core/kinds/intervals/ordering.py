"""Sorts no more than is looked at: a page shows a few dozen of 100,000 ranges."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from calibration_core.sequences import Lazy


class SortKey(NamedTuple):
    """`rounding` can make two values tie, but it must never reverse their order."""

    value: Callable[[int], Any]
    rounding: Callable[[Any], Any] | None = None

    def rounded(self, place: int) -> Any:
        return self.rounding(self.value(place)) if self.rounding else self.value(place)


def lazily_sorted(places: Sequence[int], keys: Sequence[SortKey]) -> Sequence[int]:
    """In order of the keys, and then of place. A tie is broken only when it is looked into.

    >>> lengths, words = [2, 2, 1], ["ab", "aa", "b"]
    >>> list(lazily_sorted([0, 1, 2], [SortKey(lengths.__getitem__), SortKey(words.__getitem__)]))
    [2, 1, 0]
    """
    if len(places) < 2 or not keys:
        return sorted(places)
    rising = sorted(places, key=keys[0].value)
    tie_key = keys[0].rounded if keys[0].rounding else keys[0].value
    # The tie that was last looked into is kept, since a table asks for its rows in turn.
    start = stop = 0
    tied: Sequence[int] = ()

    def place_at(index: int) -> int:
        nonlocal start, stop, tied
        if not start <= index < stop:
            value = tie_key(rising[index])
            start = bisect_left(rising, value, hi=index, key=tie_key)
            stop = bisect_right(rising, value, lo=index, key=tie_key)
            tied = lazily_sorted(rising[start:stop], keys[1:])
        return tied[index - start]

    return Lazy(len(rising), place_at)
