"""How often the ranges at one nominal confidence held, and how much wider they should have been."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, repeat
from operator import eq, mul
from typing import Literal

from calibration_core.kinds.intervals.ranges import tidy_number
from calibration_core.kinds.intervals.stated import StatedRanges, places_by, weighed
from calibration_core.sequences import picked
from calibration_core.stats import chance
from calibration_core.stats.gaps import gap_matters
from calibration_core.stats.tally import ONE, Tally, to_parts
from calibration_core.stats.wilson import wilson_interval

Diagnosis = Literal["insufficient_data", "overprecise", "underprecise", "well_calibrated"]
FEWEST_RANGES = 5
FIRM_LEVEL = 0.05
LOPSIDED_LEVEL = 0.10


@dataclass(frozen=True)
class Level:
    """`miss_side` is set when the misses fall on one side more than chance would have it."""

    nominal: float
    n: int
    inside: int
    below: int
    above: int
    hit_rate: float | None
    interval: tuple[float, float] | None
    p_value: float | None
    diagnosis: Diagnosis
    firm: bool
    widen_by: float | None
    miss_side: str | None
    interval_score: float | None
    unit: str | None


def levels_of(stated: StatedRanges, *, is_one_test: bool = False) -> tuple[Level, ...]:
    """Ascending. A level whose rows are all pending is there too, with nothing known.

    With `is_one_test` the levels divide the chance of a false finding among them.
    """
    nominals = set(stated.nominal)
    firm_level = FIRM_LEVEL / len(nominals) if is_one_test and nominals else FIRM_LEVEL
    resolved = stated.resolved
    places = places_by(resolved.nominal)
    return tuple(
        _level(nominal, resolved.select(places.get(nominal, ())), firm_level)
        for nominal in sorted(nominals)
    )


def _level(nominal: float, rows: StatedRanges, firm_level: float) -> Level:
    results = weighed(rows.result, rows.weight)
    n, inside = results.total(), results["inside"]
    tally = _trials(nominal, rows.result, rows.event, rows.weight, "inside")
    p_value = chance.p_value(tally) if n else None
    is_firm = (
        tally.events >= FEWEST_RANGES
        and p_value is not None
        and p_value <= firm_level
        and gap_matters(tally, Fraction(3, 100))
    )
    diagnosis: Diagnosis = (
        "insufficient_data" if tally.events < FEWEST_RANGES else "well_calibrated"
    )
    if tally.events >= FEWEST_RANGES and (is_firm or abs(tally.gap) > Fraction(1, 10)):
        diagnosis = "overprecise" if tally.gap < 0 else "underprecise"
    units = set(rows.unit)
    return Level(
        nominal=nominal,
        n=n,
        inside=inside,
        below=results["below"],
        above=results["above"],
        hit_rate=inside / n if n else None,
        interval=wilson_interval(inside / n, tally.effective_n) if n else None,
        p_value=p_value,
        diagnosis=diagnosis,
        firm=is_firm,
        widen_by=_widening_factor(nominal, rows),
        miss_side=_miss_side(rows),
        interval_score=_interval_score(rows) if len(units) == 1 else None,
        unit=(min(units) or None) if len(units) == 1 else None,
    )


def _trials(
    probability: float,
    results: Sequence[str | None],
    events: Sequence[int | None],
    weights: Sequence[int],
    hit: str,
) -> Tally:
    if not any(events):
        counts = weighed(results, weights)
        return Tally.on_events([(probability, y == hit, n, None) for y, n in counts.items()])
    alike = weighed(zip(map(eq, results, repeat(hit)), events, strict=True), weights)
    return Tally.on_events([(probability, y, n, event) for (y, event), n in alike.items()])


def _widening_factor(nominal: float, rows: StatedRanges) -> float | None:
    """The split-conformal quantile of the factors that would just have covered each row."""
    factors = [abs(position) for position in rows.position if position is not None]
    weights = [w for w, at in zip(rows.weight, rows.position, strict=True) if at is not None]
    total = sum(weights)
    rank = max(1, math.ceil(Fraction(to_parts(nominal), ONE) * (total + 1)))
    if rank > total:
        return None
    if total == len(factors):
        factor = sorted(factors)[rank - 1]
    else:
        rising = sorted(zip(factors, weights, strict=True))
        factor, _ = rising[bisect_left(list(accumulate(weight for _, weight in rising)), rank)]
    return tidy_number(factor) if math.isfinite(factor) else None


def _miss_side(rows: StatedRanges) -> str | None:
    # A one-sided range can only ever miss on one side.
    misses = [
        at
        for at, result in enumerate(rows.result)
        if result in ("above", "below") and (rows.low[at] is None) == (rows.high[at] is None)
    ]
    sides, weights = picked(rows.result, misses), picked(rows.weight, misses)
    counts = weighed(sides, weights)
    above, below = counts["above"], counts["below"]
    if max(above, below) < 2 * min(above, below) or not above + below:
        return None
    tally = _trials(0.5, sides, picked(rows.event, misses), weights, "above")
    is_lopsided = chance.p_value(tally) <= LOPSIDED_LEVEL
    return ("above" if above > below else "below") if is_lopsided else None


def _interval_score(rows: StatedRanges) -> float | None:
    scores = [score for score in rows.score if score is not None]
    weights = [w for w, score in zip(rows.weight, rows.score, strict=True) if score is not None]
    return tidy_number(math.fsum(map(mul, scores, weights)) / sum(weights)) if scores else None
