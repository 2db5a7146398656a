"""Errors that are weighted by the time for which each version of a forecast stood."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from calibration_core.ledger.model import C_co, Ledger
from calibration_core.ledger.stints import Stint, stints_of, versions_of_forecasts
from calibration_core.ledger.typed_columns import UNNAMED
from calibration_core.stats.rivals import Loss

# Errors are added up as whole parts, so that the order of the rows changes nothing.
_PARTS = 10**15


class _Stretch(NamedTuple):
    """For these hours, the forecast that `row` stands for had this error, in parts."""

    row: int
    start: int
    stop: int
    error: int


class TimeWeights:
    """Every result is by scored row, and each of those stands for all versions of its forecast."""

    def __init__(
        self, ledger: Ledger[C_co], losses_of: Callable[[Ledger[C_co]], Iterable[Loss]]
    ) -> None:
        every_version = ledger.superseding({})
        rows = every_version.rows("scored")
        self._loss = dict(zip(rows, losses_of(every_version), strict=True))
        self._names = ledger.filled(ledger.context.forecaster, "")
        self._questions = ledger.filled(ledger.ids.question, None)
        self._stints: dict[int, list[Stint]] = {row: [] for row in ledger.rows("scored")}
        for versions in versions_of_forecasts(ledger.ids, rows):
            for row in filter(self._stints.__contains__, versions):
                self._stints[row] = stints_of(ledger.ids, versions)

    def losses(self) -> list[Loss]:
        """Each forecast's mean over its own hours."""
        found = []
        for stints in self._stints.values():
            hours = sum(stint.hours for stint in stints)
            shares = [stint.hours / hours if hours else 1 for stint in stints]
            found.append(Loss.total(list(zip(map(self._loss_in, stints), shares, strict=True))))
        return found

    def relative_errors(self) -> list[float | None]:
        """How far each forecast's error lay above the mean of all that stood in the same hours.

        It is averaged over the whole of its question's time, so an hour away counts as an average
        one. A forecast that never stood for an hour has none.
        """
        terms: dict[int, list[float]] = defaultdict(list)
        for stretches, length in self._by_question():
            crowd = _crowd_error_so_far(stretches)
            for row, start, stop, error in stretches:
                surplus = error * (stop - start) - (crowd[stop] - crowd[start])
                terms[row].append(surplus / (length * _PARTS))
        return [math.fsum(terms[row]) if row in terms else None for row in self._stints]

    def coverage(self) -> dict[str, float]:
        """By name, the mean over all the questions of the share of its time that they answered."""
        shares, questions = defaultdict(list), 0
        for stretches, length in self._by_question():
            questions += 1
            hours: Counter[str] = Counter()
            for row, start, stop, _ in stretches:
                hours[self._names[row] or UNNAMED] += stop - start
            for name, own in hours.items():
                shares[name].append(min(1.0, own / length))
        return {name: math.fsum(own) / questions for name, own in shares.items()}

    def _loss_in(self, stint: Stint) -> Loss:
        return Loss.total([(self._loss[row], 1 / len(stint.rows)) for row in stint.rows])

    def _by_question(self) -> Iterator[tuple[list[_Stretch], int]]:
        """A question's time runs from its first answer to its end. An undated answer has it all."""
        asked: dict[tuple[bool, int], list[tuple[int, Stint]]] = defaultdict(list)
        for row, stints in self._stints.items():
            question = self._questions[row]
            asked[(False, row) if question is None else (True, question)] += [
                (row, stint) for stint in stints if stint.hours or stint.start is None
            ]
        for own in filter(None, asked.values()):
            first = min((stint.start for _, stint in own if stint.start), default=0)
            last = max((stint.stop for _, stint in own if stint.stop), default=1)
            errors = [round(self._loss_in(stint).actual * _PARTS) for _, stint in own]
            stretches = [
                _Stretch(row, stint.start or first, stint.stop or last, error)
                for (row, stint), error in zip(own, errors, strict=True)
            ]
            yield stretches, last - first


def _crowd_error_so_far(stretches: list[_Stretch]) -> dict[int, int]:
    """By each hour at which something changed, the sum over earlier hours of the mean error."""
    joining: Counter[int] = Counter()
    added: Counter[int] = Counter()
    for _, start, stop, error in stretches:
        joining[start] += 1
        joining[stop] -= 1
        added[start] += error
        added[stop] -= error
    hours = sorted(joining)
    so_far, standing, total = {hours[0]: 0}, 0, 0
    for hour, following in pairwise(hours):
        standing, total = standing + joining[hour], total + added[hour]
        stretch = total * (following - hour) // standing if standing else 0
        so_far[following] = so_far[hour] + stretch
    return so_far
