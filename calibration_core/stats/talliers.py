"""Makes the tallies of many single forecasts, whole and by label, in the way that suits them."""

import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from operator import add
from typing import Any, NamedTuple, Protocol, TypeVar

from calibration_core.sequences import seldom_repeats, values_at, variety
from calibration_core.stats.tally import Tally

# Below this many rows, or this share of distinct probabilities, importing NumPy does not pay.
NUMPY_FROM_ROWS = 30_000
_NUMPY_FROM_VARIETY = 0.1
T = TypeVar("T")


class Labels(NamedTuple):
    """Each row's label, by way of a key such as its day. A key with no label is in no tally."""

    keys: Sequence[Hashable]
    label_of: Mapping[Any, Hashable]


class Tallier(Protocol):
    def whole(self) -> Tally: ...

    def by(self, labels: Labels) -> Mapping[Hashable, Tally]:
        """A tally for each label that some row has, in no order."""


def tallier_of(probabilities: Sequence[float], outcomes: Sequence[int]) -> Tallier:
    """Every tallier gives the same numbers."""
    is_large = (
        len(probabilities) >= NUMPY_FROM_ROWS and variety(probabilities) >= _NUMPY_FROM_VARIETY
    )
    if is_large and sys.platform != "emscripten":
        with suppress(ImportError):
            from calibration_core.stats.with_numpy import ArrayTallier

            return ArrayTallier(probabilities, outcomes)
    if seldom_repeats(probabilities):
        return SortingTallier(probabilities, outcomes)
    return CountingTallier(probabilities, outcomes)


class CountingTallier:
    """For probabilities that recur. Small whole numbers are the quickest things to count.

    So each row has a code: twice the place of its probability in a list, plus its outcome.
    """

    def __init__(self, probabilities: Sequence[float], outcomes: Sequence[int]) -> None:
        code_of: dict[float, int] = defaultdict(count(0, 2).__next__)
        self._codes = list(map(add, map(code_of.__getitem__, probabilities), outcomes))
        self._probabilities = list(code_of)
        self._last_keys: Sequence[Hashable] | None = None
        self._codes_by_key: dict[Hashable, list[int]] = {}

    def whole(self) -> Tally:
        return self._tally(Counter(self._codes))

    def by(self, labels: Labels) -> dict[Hashable, Tally]:
        # Periods and stages both go by the day, so one grouping serves them both.
        if labels.keys is not self._last_keys:
            self._last_keys, self._codes_by_key = labels.keys, _grouped(labels.keys, self._codes)
        uses: dict[Hashable, Counter[int]] = defaultdict(Counter)
        for key, codes in self._codes_by_key.items():
            if key in labels.label_of:
                uses[labels.label_of[key]].update(codes)
        return {label: self._tally(counted) for label, counted in uses.items()}

    def _tally(self, uses: Counter[int]) -> Tally:
        return Tally.of((self._probabilities[code // 2], code % 2, n) for code, n in uses.items())


class SortingTallier:
    """For probabilities that seldom recur. The rows are sorted once, and every tally keeps that."""

    def __init__(self, probabilities: Sequence[float], outcomes: Sequence[int]) -> None:
        self._order = sorted(range(len(probabilities)), key=probabilities.__getitem__)
        self._probabilities = values_at(probabilities, self._order)
        self._hits = values_at(bytes(outcomes), self._order)

    def whole(self) -> Tally:
        return Tally.in_order(self._probabilities, (1,) * len(self._hits), self._hits)

    def by(self, labels: Labels) -> dict[Hashable, Tally]:
        in_order = map(labels.label_of.get, values_at(labels.keys, self._order))
        groups = _grouped(in_order, range(len(self._order)))
        groups.pop(None, None)
        return {
            label: Tally.in_order(
                values_at(self._probabilities, rows), (1,) * len(rows), values_at(self._hits, rows)
            )
            for label, rows in groups.items()
        }


def _grouped(keys: Iterable[Hashable], values: Iterable[T]) -> dict[Hashable, list[T]]:
    groups = defaultdict(list)
    for key, value in zip(keys, values, strict=True):
        groups[key].append(value)
    return groups
