"""The scores of some resolved forecasts over several options."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter, mul
from typing import NamedTuple

from calibration_core.kinds.choices.spreads import Spread
from calibration_core.stats.rivals import Bout, Duel, Loss, bouts_of
from calibration_core.stats.tally import Tally
from calibration_core.stats.wilson import Z_95

# Options that are offered less often than this have no base rates worth the name.
FEWEST_FOR_BASE_RATES = 5
WORST_BRIER = 2.0
_DECIMALS = 10
_LOSSES_KEPT = 16_384


class Resolved(NamedTuple):
    """`event` is `None` for a forecast that shares its luck with no other."""

    spread: Spread
    winner: str
    times: int
    event: int | None


def loss_of(chances: Sequence[float], winning_chance: float) -> Loss:
    """The sum over options of (p - y)², from 0 to 2, and its mean had another option won.

    >>> loss_of((0.5, 0.25, 0.25), 0.5)
    Loss(actual=0.375, otherwise=0.875)
    """
    certain = math.fsum(map(mul, chances, chances)) + 1
    others = (1 - winning_chance) / (len(chances) - 1)
    return Loss(max(0.0, certain - 2 * winning_chance), certain - 2 * others)


def loss_on(spread: Spread, winner: str) -> Loss:
    return loss_of(spread.chances, spread.chance_of(winner))


class Scores:
    """Each is `None` where it is undefined."""

    def __init__(self, forecasts: Iterable[Resolved]) -> None:
        self.forecasts = [forecast for forecast in forecasts if forecast.times]
        self.n = sum(forecast.times for forecast in self.forecasts)

    @cached_property
    def picks(self) -> Tally:
        """The chance that was given to each top pick, and whether it won."""
        return tally_of(
            [(max(s.chances), s.pick == winner, n, event) for s, winner, n, event in self.forecasts]
        )

    @cached_property
    def brier(self) -> float | None:
        return self._total(self._losses).actual / self.n if self.n else None

    @cached_property
    def brier_interval(self) -> tuple[float, float] | None:
        """A mean and its error by event, with the imagined event of a `Duel`."""
        brier = self.brier
        if brier is None:
            return None
        total = self._total(self._losses)
        bouts = self._by_event(self._losses, [Loss(1, 1)] * len(self.forecasts))
        events = sum(bout.times for bout in bouts)
        rows = [(bout.own.actual, bout.rival.actual, bout.times) for bout in bouts]
        rows.append((total.otherwise / events, self.n / events, 1))
        size = self.n + self.n / events
        mean = (total.actual + total.otherwise / events) / size
        spread = math.fsum([(e - mean * n) * (e - mean * n) * times for e, n, times in rows])
        margin = Z_95 * math.sqrt(spread * (events + 1) / events) / size
        return min(max(0.0, mean - margin), brier), max(min(WORST_BRIER, mean + margin), brier)

    @property
    def base_rate_brier(self) -> float | None:
        return self._duel.rival_error / self.n if self.n else None

    @property
    def skill(self) -> float | None:
        return self._duel.skill if self.n else None

    @property
    def skill_interval(self) -> tuple[float, float] | None:
        return self._duel.skill_interval if self.n else None

    @property
    def accuracy(self) -> float | None:
        return self.picks.happened / self.n if self.n else None

    @property
    def ties(self) -> int:
        """How many forecasts had no one top pick."""
        return sum(n for s, _, n, _ in self.forecasts if s.chances.count(max(s.chances)) > 1)

    @cached_property
    def certain_misses(self) -> int:
        return sum(n for spread, winner, n, _ in self.forecasts if not spread.chance_of(winner))

    @cached_property
    def log_loss(self) -> float | None:
        """One winner that was given no chance makes it infinite: nothing is clipped."""
        if not self.n or self.certain_misses:
            return None
        terms = [n * math.log(spread.chance_of(winner)) for spread, winner, n, _ in self.forecasts]
        return abs(round(math.fsum(terms) / self.n, _DECIMALS))

    @cached_property
    def _losses(self) -> list[Loss]:
        # Forecasts in round numbers repeat, and can then share one loss.
        loss = lru_cache(_LOSSES_KEPT)(loss_on)
        return [loss(spread, winner) for spread, winner, _, _ in self.forecasts]

    @cached_property
    def _duel(self) -> Duel:
        """Against how often each option won, among the forecasts with the same options."""
        wins: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for spread, winner, n, _ in self.forecasts:
            wins[spread.options][winner] += n
        losses = {}
        for options, won in wins.items():
            total = won.total()
            if total >= FEWEST_FOR_BASE_RATES or len(wins) == 1:
                rates = {name: won[name] / total for name in options}
            else:
                rates = dict.fromkeys(options, 1 / len(options))
            losses[options] = {name: loss_of(list(rates.values()), rates[name]) for name in won}
        theirs = [losses[forecast.spread.options][forecast.winner] for forecast in self.forecasts]
        return Duel(self._by_event(self._losses, theirs))

    def _total(self, losses: Sequence[Loss]) -> Loss:
        return Loss.total([(loss, f.times) for loss, f in zip(losses, self.forecasts, strict=True)])

    def _by_event(self, own: Sequence[Loss], theirs: Sequence[Loss]) -> list[Bout]:
        return bouts_of(
            (forecast.event, Bout(loss, other, forecast.times))
            for forecast, loss, other in zip(self.forecasts, own, theirs, strict=True)
        )


def tally_of(calls: Sequence[tuple[float, bool, int, int | None]]) -> Tally:
    if set(map(itemgetter(3), calls)) - {None}:
        return Tally.on_events(calls)
    return Tally.of(map(itemgetter(0, 1, 2), calls))
