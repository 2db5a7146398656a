"""Sorts no more than is looked at: a page shows a few dozen of 100,000 ranges."""

from collections.abc import Callable, Sequence
from typing import Any

from calibration_core.sequences import Lazy


def with_ties_broken(
    places: list[int], rough_key: Callable[[int], object], full_key: Callable[[int], Any]
) -> Sequence[int]:
    """`places` are in order of `rough_key`. Those that tie are sorted when one is first asked for.

    >>> words = ["ab", "aa", "b"]
    >>> list(with_ties_broken([0, 1, 2], lambda at: words[at][0], words.__getitem__))
    [1, 0, 2]
    """
    is_settled = bytearray(len(places))

    def place_at(index: int) -> int:
        if not is_settled[index]:
            key, start, stop = rough_key(places[index]), index, index + 1
            while start and not is_settled[start - 1] and rough_key(places[start - 1]) == key:
                start -= 1
            while stop < len(places) and rough_key(places[stop]) == key:
                stop += 1
            if stop - start > 1:
                places[start:stop] = sorted(places[start:stop], key=full_key)
            is_settled[start:stop] = b"\1" * (stop - start)
        return places[index]

    return Lazy(len(places), place_at)
