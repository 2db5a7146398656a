"""The tally of a ledger's scored rows, and of any slice of them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import compress, repeat
from operator import is_not, itemgetter
from typing import Any, TypeVar

from calibration_core.kinds.forecasts.columns import ForecastColumns
from calibration_core.ledger.model import Ledger
from calibration_core.sequences import Relabelled, rows_where
from calibration_core.stats.talliers import Labels, SingleForecasts, Tallier, tallier_of
from calibration_core.stats.tally import Tally

T = TypeVar("T")


class Slices:
    """Tallies of the scored rows, whole and by each of the given labels.

    `events` is for a ledger whose rows share some.
    """

    def __init__(
        self,
        ledger: Ledger[ForecastColumns],
        labels: Mapping[str, Iterable[Hashable]],
        events: Sequence[int | None] | None,
    ) -> None:
        self._names = set(labels)
        self._rows: Tallier
        if ledger.context.count is not None or (events and 2 * events.count(None) < len(events)):
            self._rows = _CountedRows(ledger, labels, events)
        elif events is None:
            self._rows = tallier_of(_single_forecasts(ledger, labels))
        else:
            self._rows = _RowsWithFewEvents(ledger, labels, events)

    def whole(self) -> Tally:
        return self._rows.whole()

    def by(self, name: str) -> dict[Any, Tally]:
        """A tally for each label, in order. Rows labelled `None` are in none of them."""
        tallies: Mapping[Any, Tally] = self._rows.by(name) if name in self._names else {}
        return {label: tallies[label] for label in sorted(tallies)}


def _single_forecasts(
    ledger: Ledger[ForecastColumns], labels: Mapping[str, Iterable[Hashable]]
) -> SingleForecasts:
    """For a ledger in which each row is one forecast, with its own luck."""
    found, scored_keys = {}, {}
    for name, each_row in labels.items():
        if isinstance(each_row, Relabelled):
            # Labels that share their keys go on sharing them.
            if id(each_row.keys) not in scored_keys:
                scored_keys[id(each_row.keys)] = _listed(ledger.scored(each_row.keys))
            found[name] = Labels(scored_keys[id(each_row.keys)], each_row.label_of)
        else:
            keys = _listed(ledger.scored(each_row))
            found[name] = Labels(keys, {key: key for key in set(keys) - {None}})
    return SingleForecasts(
        _listed(ledger.scored_values(ledger.columns.probability)),
        _listed(ledger.scored_values(ledger.columns.outcome)),
        found,
    )


class _RowsWithFewEvents:
    """The rows are tallied as single ones, and the few on events are then looked at again."""

    def __init__(
        self,
        ledger: Ledger[ForecastColumns],
        labels: Mapping[str, Iterable[Hashable]],
        events: Sequence[int | None],
    ) -> None:
        single = _single_forecasts(ledger, labels)
        self._tallier = tallier_of(single)
        self._names = list(labels)
        scored_events = _listed(ledger.scored(events))
        self._counts = Counter(
            (
                (single.probabilities[row], single.outcomes[row], scored_events[row]),
                tuple(each.label_of.get(each.keys[row]) for each in single.labels.values()),
            )
            for row in rows_where(map(is_not, scored_events, repeat(None)))
        )

    def whole(self) -> Tally:
        shared = ((p, y, n, event) for ((p, y, event), _), n in self._counts.items())
        return self._tallier.whole().with_shares(shared)

    def by(self, name: str) -> Mapping[Any, Tally]:
        position, shared = self._names.index(name), defaultdict(list)
        for ((p, y, event), labels), n in self._counts.items():
            shared[labels[position]].append((p, y, n, event))
        tallies = self._tallier.by(name).items()
        return {label: tally.with_shares(shared[label]) for label, tally in tallies}


class _CountedRows:
    """One pass counts the rows by probability, outcome, event and every label."""

    def __init__(
        self,
        ledger: Ledger[ForecastColumns],
        labels: Mapping[str, Iterable[Hashable]],
        events: Sequence[int | None] | None,
    ) -> None:
        self._positions = {name: position for position, name in enumerate(labels, 2)}
        self._has_events = events is not None
        columns = [ledger.columns.probability, ledger.columns.outcome, *labels.values()]
        keys = ledger.scored(zip(*columns, *([events] if events else []), strict=True))
        counts: Counter[tuple[Any, ...]] = Counter()
        if ledger.context.count is None:
            counts.update(keys)
        else:
            for key, count in zip(keys, ledger.scored(ledger.context.count), strict=True):
                counts[key] += count
        # Sorted once here, so that no tally has to be sorted again.
        self._keys = sorted(compress(counts, counts.values()), key=itemgetter(0))
        self._entries: list[Any] = [
            (key[0], key[1], counts[key], key[-1]) if events else (key[0], key[1], counts[key])
            for key in self._keys
        ]

    def whole(self) -> Tally:
        return self._tally(self._entries)

    def by(self, name: str) -> Mapping[Any, Tally]:
        labels, groups = map(itemgetter(self._positions[name]), self._keys), defaultdict(list)
        for label, entry in zip(labels, self._entries, strict=True):
            groups[label].append(entry)
        groups.pop(None, None)
        return {label: self._tally(entries) for label, entries in groups.items()}

    def _tally(self, entries: list[Any]) -> Tally:
        return Tally.on_events(entries) if self._has_events else Tally.of(entries)


def _listed(values: Iterable[T]) -> Sequence[T]:
    return values if isinstance(values, list) else list(values)
