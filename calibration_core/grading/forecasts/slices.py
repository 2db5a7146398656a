"""One pass over the scored rows, from which any slice's tally follows."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import compress, repeat
from operator import eq
from typing import Any

from calibration_core.ledger.model import Ledger
from calibration_core.stats.tally import Tally


class Slices:
    """Counts of scored rows by probability, outcome and each of the given labels."""

    def __init__(self, ledger: Ledger, labels: Mapping[str, Iterable[Hashable]]) -> None:
        self._positions = {name: position for position, name in enumerate(labels, 2)}
        columns = [ledger.columns["probability"], ledger.columns["outcome"], *labels.values()]
        keys = scored_only(ledger, zip(*columns, strict=True))
        self._counts: Counter[tuple[Any, ...]] = Counter()
        if ledger.counts is None:
            self._counts.update(keys)
        else:
            for key, count in zip(keys, scored_only(ledger, ledger.counts), strict=True):
                self._counts[key] += count

    def whole(self) -> Tally:
        return Tally.of((key[0], key[1], count) for key, count in self._counts.items())

    def by(self, name: str) -> dict[Any, Tally]:
        """A tally for each label, in order. Rows labelled `None` are in none of them."""
        if name not in self._positions:
            return {}
        position, groups = self._positions[name], defaultdict(list)
        for key, count in self._counts.items():
            if count and key[position] is not None:
                groups[key[position]].append((key[0], key[1], count))
        return {label: Tally.of(groups[label]) for label in sorted(groups)}


def scored_only(ledger: Ledger, values: Iterable[Any]) -> Iterable[Any]:
    if ledger.row_numbers["scored"] == len(ledger.fates):
        return values
    return compress(values, map(eq, ledger.fates, repeat("scored")))
