"""A digest of a ledger's forecasts alone. People have posted these, so the recipe cannot change.

Each forecast is a line of fields with tabs between them: the forecaster, if there are several,
the claim, unless it is private, the stated values, and the due date. A line that occurs more than
once is written once, with a further field for how often. The digest is the SHA-256 of the sorted
lines in UTF-8, each ended by a line feed.
"""

import hashlib
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import compress, repeat
from typing import Any, Generic, TypeVar

from calibration_core.cells.text import are_tidy, tidy
from calibration_core.ledger.model import AnyLedger
from calibration_core.regexes import regex
from calibration_core.report.statements import spelt
from calibration_core.sequences import Memo, has_equal_neighbours, seldom_repeats, values_at

T = TypeVar("T")
# Lines are made about this many at a time, since all at once they would double the memory.
ROWS_A_BATCH = 2000
_BELOW_A_TAB = regex(r"[\x00-\x08]")


def fingerprint_of(ledger: AnyLedger, stated_roles: Sequence[str]) -> str | None:
    """A row's fate plays no part, since an outcome can change it. `None` if no row states any."""
    lines = _Lines(ledger, stated_roles)
    digest, is_empty = hashlib.sha256(), True
    for batch in filter(None, map(lines.of_rows, lines.batches())):
        digest.update("\n".join([*batch, ""]).encode(errors="replace"))
        is_empty = False
    return None if is_empty else digest.hexdigest()


class _Field(Generic[T]):
    """A column's values as text."""

    def __init__(self, values: Sequence[T], spell: Callable[[T], str]) -> None:
        self.values, self.is_varied = values, seldom_repeats(values)
        self._text_of = Memo(spell)

    def texts(self, rows: Sequence[int]) -> list[str]:
        values = values_at(self.values, rows)
        if self.is_varied and set(map(type, values)) == {float} and 0 not in values:
            # This is what `spelt` makes of them, without a call for each.
            return list(map(str.removesuffix, map(repr, values), repeat(".0")))
        return list(map(self._text_of.__getitem__, values))


class _Lines:
    """A ledger's lines, a batch at a time."""

    def __init__(self, ledger: AnyLedger, stated_roles: Sequence[str]) -> None:
        context, columns, due = ledger.context, ledger.columns.by_name(), ledger.dates.due
        self._rows, self._counts = range(len(ledger.fates)), context.count
        self._stated = [_Field(columns[role], spelt) for role in stated_roles]
        names = context.forecaster
        self._names = _Field(names, tidy) if names and self._are_several(names) else None
        self._claims, self._claims_give_the_order = _tidied(context.claim or ())
        self._due = _Field(due, _day) if due else None
        if len(self._stated) == 1 and not (self._names or self._claims or due or self._counts):
            self._keep_only(self._stated[0])

    def _keep_only(self, field: _Field[Any]) -> None:
        """With one field to a line, its values can be counted or sorted, which is quicker."""
        if not field.is_varied:
            uses = Counter(field.values)
            field.values, self._counts = list(uses), list(uses.values())
            self._rows = range(len(uses))
        elif set(map(type, field.values)) == {float}:
            field.values = array("d", sorted(field.values))

    def batches(self) -> Iterator[Sequence[int]]:
        """The rows in groups, such that each group's lines sort before those of the next."""
        if self._names or not self._claims or not self._claims_give_the_order:
            yield self._rows
            return
        claim_of = self._claims.__getitem__
        order, start = sorted(self._rows, key=claim_of), 0
        while start < len(order):
            last = min(start + ROWS_A_BATCH, len(order)) - 1
            stop = bisect_right(order, claim_of(order[last]), last, key=claim_of)
            yield order[start:stop]
            start = stop

    def of_rows(self, rows: Sequence[int]) -> list[str]:
        """Sorted, and each only once. A row that states nothing has none."""
        stated = [field.texts(rows) for field in self._stated]
        fields = [
            self._names.texts(rows) if self._names else repeat(""),
            values_at(self._claims, rows) if self._claims else repeat(""),
            *stated,
            self._due.texts(rows) if self._due else repeat(""),
        ]
        lines: Iterable[str] = map("\t".join, zip(*fields, strict=False))
        counts: Iterable[int] = values_at(self._counts, rows) if self._counts else ()
        if not all(stated[0]):
            is_stated = list(map(any, zip(*stated, strict=True)))
            lines, counts = compress(lines, is_stated), compress(counts, is_stated)
        if self._counts:
            totals: Counter[str] = Counter()
            for line, count in zip(lines, counts, strict=True):
                totals[line] += count
            return _with_counts(+totals)
        if not self._claims and not self._stated[0].is_varied:
            return _with_counts(Counter(lines))
        # These lines seldom repeat, and sorting shows that sooner than counting does.
        found = sorted(lines)
        return _with_counts(Counter(found)) if has_equal_neighbours(found) else found

    def _are_several(self, names: Sequence[str]) -> bool:
        """Only those who state something count."""
        found: set[str] = set()
        for row, name in enumerate(names):
            if name not in found and any(spelt(field.values[row]) for field in self._stated):
                if found:
                    return True
                found.add(name)
        return False


def _with_counts(totals: Counter[str]) -> list[str]:
    return sorted(line if count == 1 else f"{line}\t{count}" for line, count in totals.items())


def _day(ordinal: int | None) -> str:
    return "" if ordinal is None else date.fromordinal(ordinal).isoformat()


def _tidied(claims: Sequence[str]) -> tuple[Sequence[str], bool]:
    """The claims, and whether they sort as they would with a tab after each."""
    starts = range(0, len(claims), ROWS_A_BATCH)
    spans = (slice(start, start + ROWS_A_BATCH) for start in starts)
    untidy = [span for span in spans if not are_tidy(claims[span])]
    if not untidy:
        return claims, True
    tidied = list(claims)
    for span in untidy:
        # A claim that was tidy is kept, so that it is not held twice.
        tidied[span] = [c if (text := tidy(c)) == c else text for c in claims[span]]
    return tidied, not any(_BELOW_A_TAB.search("".join(tidied[span])) for span in untidy)
