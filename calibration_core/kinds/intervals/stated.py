"""The ranges that count in a report, as columns."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import date
from functools import cached_property
from operator import itemgetter
from typing import TypeVar, cast

from calibration_core.kinds.intervals.columns import IntervalColumns
from calibration_core.kinds.intervals.days import as_numbers
from calibration_core.kinds.intervals.ranges import place_of, position_of, winkler_score
from calibration_core.ledger.events import shared_events
from calibration_core.ledger.fates import LIVE
from calibration_core.ledger.model import Ledger
from calibration_core.sequences import rows_where

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class StatedRanges:
    """Each field has an entry for each range. Dates are held as ordinals.

    `row` is the range's row in the ledger. `result` is inside, below, above, outside, or `None`
    while pending. `position` is that of the actual value in its range, not yet tidied, and `score`
    is Winkler's.
    """

    row: Sequence[int]
    nominal: Sequence[float]
    low: Sequence[float | None]
    high: Sequence[float | None]
    estimate: Sequence[float | None]
    actual: Sequence[float | None]
    position: Sequence[float | None]
    score: Sequence[float | None]
    result: Sequence[str | None]
    unit: Sequence[str]
    weight: Sequence[int]
    forecaster: Sequence[str]
    event: Sequence[int | None]

    def __len__(self) -> int:
        return len(self.row)

    @property
    def resolved(self) -> "StatedRanges":
        return self if all(self.result) else self._without_pending

    @cached_property
    def _without_pending(self) -> "StatedRanges":
        return self.select(rows_where(self.result))

    def select(self, places: Sequence[int]) -> "StatedRanges":
        """The ranges at these places, which ascend."""
        if len(places) == len(self):
            return self
        columns = [getattr(self, each.name) for each in fields(self)]
        if len(places) < 2:
            return StatedRanges(*([column[at] for at in places] for column in columns))
        # This is the quickest way to pick, but it gives a tuple only for two places or more.
        return StatedRanges(*map(itemgetter(*places), columns))


def places_by(keys: Sequence[Key]) -> dict[Key, Sequence[int]]:
    """
    >>> places_by(["b", "a", "b"])
    {'b': [0, 2], 'a': [1]}
    """
    if keys and keys.count(keys[0]) == len(keys):
        return {keys[0]: range(len(keys))}
    places = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return dict(places)


def weighed(keys: Iterable[Key], weights: Sequence[int]) -> Counter[Key]:
    """
    >>> weighed("aba", [1, 2, 3])
    Counter({'a': 4, 'b': 2})
    """
    if weights.count(1) == len(weights):
        return Counter(keys)
    totals: Counter[Key] = Counter()
    for key, weight in zip(keys, weights, strict=True):
        totals[key] += weight
    return totals


def stated_ranges(ledger: Ledger[IntervalColumns]) -> StatedRanges:
    columns = ledger.columns
    lows, highs, actuals = map(as_numbers, (columns.low, columns.high, columns.actual))
    estimates = ledger.filled(as_numbers(columns.estimate) if columns.estimate else None, None)
    results: Sequence[str | None] = list(map(place_of, lows, highs, actuals))
    if columns.outcome:
        results = [found or said for found, said in zip(results, columns.outcome, strict=True)]
    every_row = StatedRanges(
        row=range(len(ledger.fates)),
        # The rows that have no level are not selected below.
        nominal=cast("Sequence[float]", columns.probability),
        low=lows,
        high=highs,
        estimate=estimates,
        actual=actuals,
        position=list(map(position_of, lows, highs, estimates, actuals)),
        score=list(map(winkler_score, lows, highs, actuals, columns.probability)),
        result=results,
        unit=_units(ledger, has_dates=lows is not columns.low or highs is not columns.high),
        weight=ledger.counts,
        forecaster=ledger.filled(ledger.context.forecaster, ""),
        event=ledger.filled(shared_events(ledger), None),
    )
    return every_row.select(_counting_rows(ledger))


def is_dated(columns: IntervalColumns, row: int) -> bool:
    return isinstance(columns.low[row] or columns.high[row], date)


def _units(ledger: Ledger[IntervalColumns], *, has_dates: bool) -> list[str]:
    units = [unit or "" for unit in ledger.filled(ledger.columns.unit, None)]
    if has_dates:
        return ["days" if is_dated(ledger.columns, row) else own for row, own in enumerate(units)]
    return units


def _counting_rows(ledger: Ledger[IntervalColumns]) -> list[int]:
    rows = zip(ledger.fates, ledger.counts, ledger.columns.probability, strict=True)
    return [
        row
        for row, (fate, count, nominal) in enumerate(rows)
        if fate in LIVE and count and nominal is not None
    ]
