"""The folded view: each forecast restated for the side that it favoured."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from calibration_core.sequences import Lazy
from calibration_core.stats.bins import SMALL_SAMPLE, Bin
from calibration_core.stats.tally import HALF, ONE, Tally

MOST_RESTATEMENTS = 1000


@dataclass(frozen=True)
class Bucket:
    """`gap` is hit rate minus confidence, so a negative one means too sure."""

    low: float
    high: float
    n: int
    hits: int
    mean_confidence: float
    hit_rate: float
    gap: float
    small_sample: bool
    interval: tuple[float, float]
    chance_range: tuple[float, float]


@dataclass(frozen=True)
class Restatement:
    """A probability below 50%, and the confidence in the other side that it amounts to."""

    stated: float
    restated: float
    n: int


def buckets_of(folded: Sequence[Bin]) -> tuple[Bucket, ...]:
    return tuple(
        Bucket(
            low=found.low,
            high=found.high,
            n=found.n,
            hits=found.hits,
            mean_confidence=found.mean_probability,
            hit_rate=found.observed_rate,
            gap=round(found.observed_rate - found.mean_probability, 15) + 0.0,
            small_sample=found.n < SMALL_SAMPLE,
            interval=found.interval,
            chance_range=found.chance_range,
        )
        for found in folded
    )


def below_half(tally: Tally) -> Tally:
    return tally.entries(0, bisect_left(tally.parts, HALF))


def restatements(doubted: Tally) -> Sequence[Restatement]:
    """The lowest probabilities. A model's output has about as many as it has rows."""
    return Lazy(
        min(len(doubted.parts), MOST_RESTATEMENTS),
        lambda i: Restatement(
            doubted.probabilities[i], (ONE - doubted.parts[i]) / ONE, doubted.counts[i]
        ),
    )
