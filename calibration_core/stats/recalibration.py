"""A smooth, never-falling map from stated probability to real chance: a line in log-odds."""

import math
from dataclasses import dataclass

from calibration_core.stats.tally import Tally

# 0% and 100% have no log-odds, so the fit places them here.
EXTREME = 0.005
# Normal priors around "change nothing", as precisions. They keep a small ledger's fit modest.
INTERCEPT_PRIOR, SLOPE_PRIOR = 4.0, 1.0
_STEPS = 100

_Cell = tuple[float, int, int]


@dataclass(frozen=True)
class Recalibration:
    """logit(real chance) = intercept + slope × logit(stated), after Cox (1958)."""

    intercept: float
    slope: float

    def translate(self, probability: float) -> float:
        """
        >>> Recalibration(0, 0.5).translate(0.9)
        0.75
        """
        return round(_chance(self.intercept + self.slope * _log_odds(probability)), 6)


def fit_recalibration(tally: Tally) -> tuple[Recalibration, float]:
    """The fit, and its leave-one-out Brier score.

    Each forecast is left out by one Newton step from the full fit (Pregibon, 1981), which needs no
    random folds and no row order.
    """
    pooled = Tally.of((round(p, 3), y, count) for p, y, count in tally.triples() if count)
    cells = list(zip(map(_log_odds, pooled.probabilities), pooled.counts, pooled.hits, strict=True))
    intercept, slope = _maximise(cells, fits_slope=True)
    fits_slope = slope > 0
    if not fits_slope:
        intercept, slope = _maximise(cells, fits_slope=False)
    aa, ab, bb = _curvature(cells, intercept, slope)
    errors = []
    for x, count, hits in cells:
        fitted = intercept + slope * x
        chance = _chance(fitted)
        reach = (bb - 2 * ab * x + aa * x * x) / (aa * bb - ab * ab) if fits_slope else 1 / aa
        influence = reach / (1 - chance * (1 - chance) * reach)
        for outcome, weight in ((1, hits), (0, count - hits)):
            miss = _chance(fitted - influence * (outcome - chance)) - outcome
            errors.append(weight * miss * miss)
    fit = Recalibration(round(intercept, 6) + 0.0, round(slope, 6) + 0.0)
    return fit, round(math.fsum(errors) / tally.n, 8)


def _maximise(cells: list[_Cell], *, fits_slope: bool) -> tuple[float, float]:
    """Newton's method from a flat line, where the curvature is greatest and steps fall short."""
    intercept = slope = 0.0
    for _ in range(_STEPS):
        surplus = [(x, hits - n * _chance(intercept + slope * x)) for x, n, hits in cells]
        pull_a = math.fsum(extra for _, extra in surplus) - INTERCEPT_PRIOR * intercept
        pull_b = math.fsum(x * extra for x, extra in surplus) - SLOPE_PRIOR * (slope - 1)
        aa, ab, bb = _curvature(cells, intercept, slope)
        if fits_slope:
            determinant = aa * bb - ab * ab
            step_a = (bb * pull_a - ab * pull_b) / determinant
            step_b = (aa * pull_b - ab * pull_a) / determinant
        else:
            step_a, step_b = pull_a / aa, 0.0
        size = max(abs(step_a), abs(step_b))
        intercept, slope = intercept + step_a / max(1, size), slope + step_b / max(1, size)
        if size < 1e-11:
            break
    return intercept, slope


def _curvature(cells: list[_Cell], intercept: float, slope: float) -> tuple[float, float, float]:
    weights = [(x, n * (q := _chance(intercept + slope * x)) * (1 - q)) for x, n, _ in cells]
    return (
        math.fsum(weight for _, weight in weights) + INTERCEPT_PRIOR,
        math.fsum(weight * x for x, weight in weights),
        math.fsum(weight * x * x for x, weight in weights) + SLOPE_PRIOR,
    )


def _log_odds(probability: float) -> float:
    inside = min(max(probability, EXTREME), 1 - EXTREME)
    return math.log(inside / (1 - inside))


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, -700)))
