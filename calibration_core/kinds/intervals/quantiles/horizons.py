"""Scores and coverage by how far ahead the forecasts looked."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from calibration_core.cells.quantities import parse_amount
from calibration_core.kinds.intervals.stated import StatedRanges, weighed
from calibration_core.kinds.intervals.wis import Shares, forecasts_in, mean_wis, shares_by
from calibration_core.sequences import picked


@dataclass(frozen=True)
class Coverage:
    nominal: float
    n: int
    inside: int
    hit_rate: float


@dataclass(frozen=True)
class Horizon:
    """`forecasts` is how many the score is the mean of."""

    horizon: str
    forecasts: int
    wis: float | None
    levels: tuple[Coverage, ...]


def horizons_of(
    stated: StatedRanges, shares: Shares, horizons: Sequence[str | None]
) -> tuple[Horizon, ...]:
    """The nearest first."""
    resolved, shares_at = stated.resolved, shares_by(shares, horizons)
    keys = zip(picked(horizons, resolved.row), resolved.nominal, resolved.result, strict=True)
    totals: dict[str, Counter[float]] = defaultdict(Counter)
    inside: dict[str, Counter[float]] = defaultdict(Counter)
    for (horizon, nominal, result), count in weighed(keys, resolved.weight).items():
        if horizon:
            totals[horizon][nominal] += count
            inside[horizon][nominal] += count if result == "inside" else 0
    found = []
    for horizon in sorted(totals, key=_distance):
        own, levels = shares_at.get(horizon, Shares()), _coverage(totals[horizon], inside[horizon])
        found.append(Horizon(horizon, forecasts_in(own), mean_wis(own), levels))
    return tuple(found)


def _distance(horizon: str) -> tuple[str, float, str]:
    amount = parse_amount(horizon)
    return (amount.unit, amount.value, horizon) if amount else ("", math.inf, horizon)


def _coverage(totals: Counter[float], inside: Counter[float]) -> tuple[Coverage, ...]:
    return tuple(Coverage(x, n, inside[x], inside[x] / n) for x, n in sorted(totals.items()))
