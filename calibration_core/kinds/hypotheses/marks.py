"""Counts of marks, and the rates that follow from them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

FEWEST_COUNTABLE = 5


class Hypothesis(NamedTuple):
    """A marked claim. `resolved` is an ordinal."""

    level: str
    mark: str
    owner: str
    resolved: int | None
    weight: int
    disagrees: bool
    is_private: bool
    claim: str


@dataclass(frozen=True)
class Marks:
    held: int
    wrong_magnitude: int
    broke: int
    inconclusive: int

    @classmethod
    def of(cls, claims: Iterable[Hypothesis]) -> "Marks":
        counts: Counter[str] = Counter()
        for claim in claims:
            counts[claim.mark] += claim.weight
        return cls(
            counts["held"], counts["wrong_magnitude"], counts["broke"], counts["inconclusive"]
        )

    @classmethod
    def total(cls, parts: Sequence["Marks"]) -> "Marks":
        return cls(
            sum(part.held for part in parts),
            sum(part.wrong_magnitude for part in parts),
            sum(part.broke for part in parts),
            sum(part.inconclusive for part in parts),
        )

    @property
    def right(self) -> int:
        """Right in direction, whatever the size."""
        return self.held + self.wrong_magnitude

    @property
    def countable(self) -> int:
        return self.right + self.broke

    @property
    def marked(self) -> int:
        return self.countable + self.inconclusive

    @property
    def accuracy(self) -> Fraction | None:
        return share(self.right, self.countable)


def share(part: int, whole: int) -> Fraction | None:
    return Fraction(part, whole) if whole else None
