"""Makes the tallies of many single forecasts, whole and by label, in the way that suits them."""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import add
from typing import Any, NamedTuple, Protocol, TypeVar

from calibration_core.sequences import seldom_repeats, values_at, variety
from calibration_core.stats.tally import Tally

# Below this many rows, or this share of distinct probabilities, importing NumPy does not pay.
NUMPY_FROM_ROWS = 30_000
_NUMPY_FROM_VARIETY = 0.1
# With fewer rows, there are too few in a group for counting them to save anything.
_COUNTING_FROM_ROWS = 10_000
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Labels(NamedTuple):
    """Each row's label, by way of a key such as its day. A key with no label is in no tally."""

    keys: Sequence[Hashable]
    label_of: Mapping[Any, Hashable]


class SingleForecasts(NamedTuple):
    """A probability and an outcome for each row, and by name, the ways to label the rows."""

    probabilities: Sequence[float]
    outcomes: Sequence[int]
    labels: Mapping[str, Labels]


class Tallier(Protocol):
    def whole(self) -> Tally: ...

    def by(self, name: str) -> Mapping[Hashable, Tally]:
        """A tally for each label that some row has, in no order."""


def tallier_of(forecasts: SingleForecasts) -> Tallier:
    """Every tallier gives the same numbers."""
    stated = forecasts.probabilities
    is_large = len(stated) >= NUMPY_FROM_ROWS and variety(stated) >= _NUMPY_FROM_VARIETY
    if is_large and sys.platform != "emscripten":
        with suppress(ImportError):
            from calibration_core.stats.with_numpy import ArrayTallier

            return ArrayTallier(forecasts)
    if len(stated) < _COUNTING_FROM_ROWS or seldom_repeats(stated):
        return SortingTallier(forecasts)
    return CountingTallier(forecasts)


class _Group(NamedTuple):
    """The rows that have one outcome and the same labels, and how often each probability."""

    outcome: int
    labels: Mapping[str, Hashable]
    uses: Counter[float]


class CountingTallier:
    """For probabilities that recur. One pass over the rows serves every tally."""

    def __init__(self, forecasts: SingleForecasts) -> None:
        # Small whole numbers are the quickest keys. So each row's group has a number, whose
        # lowest digit is its outcome, and which has a further digit for each column of keys.
        numbers: Iterable[int] = forecasts.outcomes
        unit, digits = 2, []
        for keys, labels in _by_their_keys(forecasts.labels):
            meanings, digit_of = _digits(labels)
            value_of = defaultdict(int, {key: unit * digit for key, digit in digit_of.items()})
            numbers = map(add, numbers, map(value_of.__getitem__, keys))
            digits.append((unit, meanings))
            unit *= len(meanings)
        self._groups = []
        for number, stated in _grouped(numbers, forecasts.probabilities).items():
            found: dict[str, Hashable] = {}
            for unit, meanings in digits:
                found |= meanings[number // unit % len(meanings)]
            self._groups.append(_Group(number % 2, found, Counter(stated)))

    def whole(self) -> Tally:
        return _tally_of(self._groups)

    def by(self, name: str) -> dict[Hashable, Tally]:
        found = _grouped((group.labels.get(name) for group in self._groups), self._groups)
        return {label: _tally_of(groups) for label, groups in found.items() if label is not None}


def _by_their_keys(
    labels: Mapping[str, Labels],
) -> Iterator[tuple[Sequence[Hashable], dict[str, Labels]]]:
    """Periods and stages both go by the day, so one look at each row's day serves them both."""
    for names in _grouped((id(each.keys) for each in labels.values()), labels).values():
        yield labels[names[0]].keys, {name: labels[name] for name in names}


def _digits(labels: Mapping[str, Labels]) -> tuple[list[dict[str, Hashable]], dict[Hashable, int]]:
    """The labels that each digit stands for, and each key's digit. The digit 0 stands for none."""
    keys = {key: None for each in labels.values() for key in each.label_of}
    columns = [map(each.label_of.get, keys) for each in labels.values()]
    keys_with = _grouped(zip(*columns, strict=True), keys)
    meanings = [dict(zip(labels, found, strict=True)) for found in keys_with]
    digit_of = {key: digit for digit, alike in enumerate(keys_with.values(), 1) for key in alike}
    return [{}, *meanings], digit_of


def _tally_of(groups: Iterable[_Group]) -> Tally:
    misses: dict[float, int] = defaultdict(int)
    hits: dict[float, int] = defaultdict(int)
    for group in groups:
        totals = hits if group.outcome else misses
        for probability, count in group.uses.items():
            totals[probability] += count
    stated = sorted({*misses, *hits})
    happened = [hits[p] for p in stated]
    return Tally.in_order(stated, [hits[p] + misses[p] for p in stated], happened)


class SortingTallier:
    """The rows are sorted once, and every tally keeps that order."""

    def __init__(self, forecasts: SingleForecasts) -> None:
        probabilities, outcomes, self._labels = forecasts
        self._order = sorted(range(len(probabilities)), key=probabilities.__getitem__)
        # Floats that are made anew lie in order in memory, where they are quicker to reach.
        self._probabilities = values_at(array("d", probabilities), self._order)
        self._hits = values_at(bytes(outcomes), self._order)
        self._whole = Tally.in_order(self._probabilities, (1,) * len(self._hits), self._hits)

    def whole(self) -> Tally:
        return self._whole

    def by(self, name: str) -> dict[Hashable, Tally]:
        labels = self._labels[name]
        in_order = map(labels.label_of.get, values_at(labels.keys, self._order))
        groups = _grouped(in_order, range(len(self._order)))
        return {label: self._tally(rows) for label, rows in groups.items() if label is not None}

    def _tally(self, rows: Sequence[int]) -> Tally:
        probabilities, counts = values_at(self._probabilities, rows), (1,) * len(rows)
        hits = values_at(self._hits, rows)
        if len(self._whole.parts) < len(self._order):
            return Tally.in_order(probabilities, counts, hits)
        return Tally(probabilities, values_at(self._whole.parts, rows), counts, hits)


def _grouped(keys: Iterable[K], values: Iterable[T]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for key, value in zip(keys, values, strict=True):
        groups[key].append(value)
    return groups
