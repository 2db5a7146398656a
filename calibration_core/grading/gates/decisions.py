"""One gate's decisions, and what any threshold would have made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple


class Decisions(NamedTuple):
    """All the decisions with one score: how many, and how many are known to be good and bad."""

    score: float
    n: int
    good: int
    bad: int


@dataclass(frozen=True)
class Trial:
    """A false positive passed and was bad. A false negative failed and was good."""

    n: int
    passed: int
    good: int
    bad: int
    false_positives: int
    false_negatives: int

    @classmethod
    def at(cls, threshold: float, scores: Sequence[Decisions]) -> "Trial":
        passing = [entry for entry in scores if entry.score >= threshold]
        good = sum(entry.good for entry in scores)
        return cls(
            n=sum(entry.n for entry in scores),
            passed=sum(entry.n for entry in passing),
            good=good,
            bad=sum(entry.bad for entry in scores),
            false_positives=sum(entry.bad for entry in passing),
            false_negatives=good - sum(entry.good for entry in passing),
        )

    @property
    def pass_rate(self) -> Fraction:
        return Fraction(self.passed, self.n)

    @property
    def outcomes(self) -> int:
        return self.good + self.bad

    @property
    def passes_with_outcomes(self) -> int:
        return self.good - self.false_negatives + self.false_positives

    @property
    def correct(self) -> int:
        return self.outcomes - self.false_positives - self.false_negatives

    @property
    def accuracy(self) -> Fraction | None:
        return Fraction(self.correct, self.outcomes) if self.outcomes else None
