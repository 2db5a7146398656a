"""Accuracy in the last full quarter, against the quarter before."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from calibration_core.kinds.hypotheses.marks import FEWEST_COUNTABLE, Hypothesis, Marks
from calibration_core.report.base import as_float
from calibration_core.wording import listed

MONTHS_OF_HISTORY = 6


@dataclass(frozen=True)
class Quarter:
    name: str
    n: int
    accuracy: float | None


@dataclass(frozen=True)
class Trend:
    """`waiting_for` says what is missing when there are no `points`."""

    points: float | None = None
    quarters: tuple[Quarter, ...] = ()
    waiting_for: str | None = None


def quarterly_trend(claims: Sequence[Hypothesis], as_of: date | None) -> Trend:
    ordinals = {claim.resolved for claim in claims}
    days = {ordinal: date.fromordinal(ordinal) for ordinal in ordinals if ordinal}
    if as_of is None or not days:
        return Trend(waiting_for="an as-of date" if days else "the dates on which claims resolved")
    marks = {}
    for index in (_quarter(as_of) - 2, _quarter(as_of) - 1):
        own = {ordinal for ordinal, day in days.items() if _quarter(day) == index}
        name = f"{index // 4} Q{index % 4 + 1}"
        marks[name] = Marks.of(claim for claim in claims if claim.resolved in own)
    quarters = tuple(Quarter(name, m.countable, as_float(m.accuracy)) for name, m in marks.items())
    missing = [
        f"{FEWEST_COUNTABLE} countable claims in {q.name} (it has {q.n})"
        for q in quarters
        if q.n < FEWEST_COUNTABLE
    ]
    if (ripe := _months_after(min(days.values()), MONTHS_OF_HISTORY)) > as_of:
        missing.insert(0, f"six months of history (on {ripe})")
    before, last = (found.accuracy for found in marks.values())
    if missing or before is None or last is None:
        return Trend(None, quarters, listed(missing))
    return Trend(float(100 * (last - before)), quarters)


def _quarter(day: date) -> int:
    return 4 * day.year + (day.month - 1) // 3


def _months_after(day: date, months: int) -> date:
    """The same day of the month, or the month's last if it is shorter.

    >>> _months_after(date(2025, 8, 31), 6)
    datetime.date(2026, 2, 28)
    """
    year, month = divmod(12 * day.year + day.month + months, 12)
    last = date(year, month + 1, 1) - timedelta(1)
    return last.replace(day=min(day.day, last.day))
