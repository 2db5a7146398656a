"""The weighted interval score (Bracher, Ray, Gneiting and Reich, 2021), and ranks by it."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from operator import truediv
from typing import NamedTuple

from calibration_core.kinds.intervals.ranges import tidy_number
from calibration_core.kinds.intervals.stated import Key, StatedRanges, places_by
from calibration_core.ledger.grouping import numbered
from calibration_core.sequences import picked, rows_where


class Shares(NamedTuple):
    """Each range's part of the summed scores, and of the number of forecasts.

    `row` is the range's row in the ledger.
    """

    score: Sequence[float] = ()
    forecasts: Sequence[float] = ()
    row: Sequence[int] = ()
    actual: Sequence[float | None] = ()

    def select(self, places: Sequence[int]) -> "Shares":
        """The shares at these places, which ascend."""
        if len(places) == len(self.row):
            return self
        return Shares(
            picked(self.score, places),
            picked(self.forecasts, places),
            picked(self.row, places),
            picked(self.actual, places),
        )


class Ranked(NamedTuple):
    rank: int
    wis: float


def shares_of(stated: StatedRanges, sizes: Sequence[int | None] | None) -> Shares:
    """For the resolved rows. Empty unless all have two ends and an actual value, in one unit.

    `sizes` has, by row of the ledger, how many ranges its forecast states. Scoring range by range
    means that a copy need not say which rows belong together.
    """
    own = stated.resolved
    if len(set(own.unit)) > 1:
        return Shares()
    counts = [sizes[row] or 1 for row in own.row] if sizes else _levels_in_each(own)
    rows = zip(own.score, own.nominal, own.actual, own.estimate, own.weight, counts, strict=True)
    scores = []
    for winkler, nominal, actual, median, weight, count in rows:
        if actual is None or winkler is None:
            return Shares()
        score = (1 - nominal) / 2 * winkler
        if median is None:
            score /= count
        else:
            score = (score + abs(actual - median) / 2 / count) / (count + 0.5)
        scores.append(score * weight)
    return Shares(scores, list(map(truediv, own.weight, counts)), own.row, own.actual)


def _levels_in_each(own: StatedRanges) -> list[int]:
    """A person's levels on one event, with one estimate and one actual value, are one forecast."""
    if not any(own.event):
        return [1] * len(own)
    keys = numbered(zip(own.forecaster, own.event, own.estimate, own.actual, strict=True))
    counts = Counter(key for key, _ in set(zip(keys, own.nominal, strict=True)))
    return [counts[key] if event else 1 for key, event in zip(keys, own.event, strict=True)]


def shares_by(shares: Shares, column: Sequence[Key]) -> dict[Key, Shares]:
    """Split by a column of the ledger."""
    groups = places_by(picked(column, shares.row))
    return {key: shares.select(places) for key, places in groups.items()}


def mean_wis(shares: Shares) -> float | None:
    return _mean(shares) if shares.row else None


def forecasts_in(shares: Shares) -> int:
    return round(math.fsum(shares.forecasts))


def _mean(shares: Shares) -> float:
    return tidy_number(math.fsum(shares.score) / math.fsum(shares.forecasts))


def standings(
    shares_by_name: Mapping[str, Shares], questions: Sequence[int | None] | None
) -> tuple[int, dict[str, Ranked]]:
    """How many targets all the forecasters share, and how each stands on those alone."""
    if len(shares_by_name) < 2:
        return 0, {}
    if questions is None or not any(questions):
        count, shared = _if_all_alike(shares_by_name)
    else:
        count, shared = _on_shared_questions(shares_by_name, questions)
    scores = {name: _mean(shares) for name, shares in shared.items()} if count else {}
    ranks: dict[float, int] = {}
    for rank, score in enumerate(sorted(scores.values()), 1):
        ranks.setdefault(score, rank)
    return count, {name: Ranked(ranks[score], score) for name, score in scores.items()}


def _on_shared_questions(
    shares_by_name: Mapping[str, Shares], questions: Sequence[int | None]
) -> tuple[int, Mapping[str, Shares]]:
    answered = {name: picked(questions, own.row) for name, own in shares_by_name.items()}
    common = set.intersection(*map(set, answered.values())) - {None}
    return len(common), {
        name: own.select(rows_where(map(common.__contains__, answered[name])))
        for name, own in shares_by_name.items()
    }


def _if_all_alike(shares_by_name: Mapping[str, Shares]) -> tuple[int, Mapping[str, Shares]]:
    """Where nothing names the targets, the same actual values show that all had the same ones."""
    first, *others = map(_targets, shares_by_name.values())
    if any(other != first for other in others):
        return 0, {}
    return min(map(forecasts_in, shares_by_name.values())), shares_by_name


def _targets(shares: Shares) -> dict[Hashable, int]:
    """By actual value, how many forecasts had it."""
    return {
        actual: round(math.fsum(picked(shares.forecasts, places)))
        for actual, places in places_by(shares.actual).items()
    }
