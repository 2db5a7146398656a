"""The stretches of time for which the versions of a forecast stood."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from calibration_core.ledger.typed_columns import Ids

_SECONDS_AN_HOUR = 3600


class Stint(NamedTuple):
    """`rows` has one version, or several that were made at the same time and so share the stint.

    It stood from the hour `start` up to the hour `stop`. They are `None` where a date is missing.
    """

    rows: list[int]
    start: int | None
    stop: int | None

    @property
    def hours(self) -> int:
        return 0 if self.start is None or self.stop is None else self.stop - self.start


def nearest_hour(seconds: float) -> int:
    """
    >>> nearest_hour(1799), nearest_hour(1800)
    (0, 1)
    """
    return int((seconds + _SECONDS_AN_HOUR / 2) // _SECONDS_AN_HOUR)


def versions_of_forecasts(ids: Ids, rows: Iterable[int]) -> list[list[int]]:
    """Of these rows, those of each forecast. A version with no time stands alone."""
    groups: dict[tuple[bool, int], list[int]] = defaultdict(list)
    for row in rows:
        history = ids.history[row] if ids.history and ids.made_at and ids.made_at[row] else None
        groups[(False, row) if history is None else (True, history)].append(row)
    return list(groups.values())


def stints_of(ids: Ids, versions: Sequence[int]) -> list[Stint]:
    """In order, those of one forecast that lasted an hour or more, or else only its last."""
    starts, ends = ids.starts or (), ids.ends or ()

    def made_at(row: int) -> float:
        return (ids.made_at[row] or 0) if ids.made_at else 0

    in_order = [list(rows) for _, rows in groupby(sorted(versions, key=made_at), made_at)]
    if not all(starts[row] and ends[row] for row in versions):
        return [Stint(in_order[-1], None, None)]
    stints = []
    for rows, following in zip(in_order, [*in_order[1:], []], strict=True):
        limits = [*(ends[row] for row in rows), *(starts[row] for row in following)]
        start = starts[rows[0]] or 0
        stints.append(Stint(rows, start, max(start, min(filter(None, limits)))))
    return [stint for stint in stints if stint.hours] or stints[-1:]


def at_half_time(stints: Sequence[Stint]) -> Stint:
    """The one that stood once half of the forecast's hours had passed."""
    total, passed = sum(stint.hours for stint in stints), 0
    for stint in stints:
        passed += stint.hours
        if 2 * passed > total:
            return stint
    return stints[-1]
