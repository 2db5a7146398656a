"""Reads which rows are settled by one event: from a column, or from a claim that is repeated."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import repeat

from calibration_core.cells import headers
from calibration_core.cells.text import plain, plain_texts
from calibration_core.errors import Choice
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.grouping import telling_domains
from calibration_core.ledger.row_log import RowLog
from calibration_core.ledger.schema import DATE_ROLES
from calibration_core.ledger.typed_columns import Context, Dates
from calibration_core.sequences import has_repeats, picked, rows_where
from calibration_core.tables.notes import Note
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import counted

# This many rows on one day, and a fifth of the ledger, may well have one cause.
MANY_ON_A_DAY = 10


def find_named_event(roles: Roles) -> None:
    """An `event_id` with only one claim to each id is the question, and so an event as well."""
    asked = [c for c in roles.free if c.words & (headers.CLAIM | headers.QUESTION) - {"event"}]

    def groups_questions(column: Column) -> bool:
        others = (other for other in asked if other is not column)
        return column.words == {"event", "id"} and any(
            len(other.uses) > len(column.uses) or "id" in other.words for other in others
        )

    roles.find("event", lambda c: c.words in ({"cluster"}, {"cluster", "id"}), groups_questions)


def find_other_event(roles: Roles) -> None:
    """On its own, a column headed "Event" holds the claims."""
    if roles.get("claim"):
        roles.find("event", lambda c: c.words == {"event"})


def read_events(roles: Roles, dates: Dates) -> Sequence[Hashable] | None:
    """From the column, or from the format. A row with no key goes by its question."""
    column, rows = roles.get("event"), range(len(roles.table.lines))
    if column is None:
        is_declined = roles.is_settled("event") and not roles.table.is_normalised
        return [("alone", row) for row in rows] if is_declined else roles.table.event_keys
    for role in DATE_ROLES:
        if roles.get(role) is column and (days := getattr(dates, role)):
            return list(days)
    keys = column.looked_up(
        {cell: None if is_missing(cell) else plain(cell) for cell in column.uses}
    )
    if roles.table.is_normalised:
        return [key or ("alone", row) for row, key in enumerate(keys)]
    return keys


def repeated_claims(
    log: RowLog, context: Context, dates: Dates, outcomes: Sequence[Hashable]
) -> Sequence[Hashable] | None:
    """For each row, a key if someone made its claim more than once about the same occasion."""
    claims = context.claim
    if claims is None or context.count is not None or not has_repeats(claims):
        return None
    texts = plain_texts(claims)
    rows = _rows_of_recurring(texts)
    if not rows:
        return None

    def days_of(these: Sequence[int]) -> Sequence[Hashable]:
        if dates.timeline is None and None in log.reading.date_orders.values():
            return picked(next(log.cells[role] for role in DATE_ROLES if role in log.cells), these)
        return _occasions(picked(claims, these), dates.select(these))

    # Any other row has a key of its own, so only these need one.
    recurring, days = context.select(rows), days_of(rows)
    keys = list(zip(picked(texts, rows), telling_domains(recurring), days, strict=False))
    sizes = Counter(zip(recurring.forecaster or repeat(""), keys, strict=False))
    repeated = {key for (_, key), size in sizes.items() if size > 1 and key[0]}
    if not repeated:
        return None
    if not any(days) and not any(days_of(range(len(claims)))):
        others = len(claims) - len(rows)
        if _are_habits(keys, picked(outcomes, rows), max(sizes.values()), others):
            return None
    events: list[Hashable] = [None] * len(claims)
    for row, key in zip(rows, keys, strict=True):
        if key in repeated:
            events[row] = key
    return events


def _rows_of_recurring(texts: Sequence[str]) -> list[int]:
    """Those whose text is also another row's. There are none if only the blank one recurs."""
    if not has_repeats(list(filter(None, texts))):
        return []
    recurring = {text for text, count in Counter(texts).items() if count > 1}
    return rows_where(map(recurring.__contains__, texts))


def _occasions(claims: Sequence[str], dates: Dates) -> Sequence[int | None]:
    """What tells one day's "Rain tomorrow" from the next's. Horizons stated at once are one."""
    days = dates.due or dates.resolved or dates.made or [None] * len(claims)
    if not (dates.due and dates.made):
        return days
    made_on = defaultdict(set)
    for claim, made in zip(claims, dates.made, strict=True):
        made_on[claim].add(made)
    rows = zip(claims, dates.made, days, strict=True)
    return [made if made and len(made_on[claim]) == 1 else day for claim, made, day in rows]


def _are_habits(
    keys: Sequence[Hashable], outcomes: Sequence[Hashable], most_repeats: int, others: int
) -> bool:
    """A few undated claims that recur often, and go either way, are asked afresh each time.

    `others` is how many more claims there are, which do not recur.
    """
    settled = {(key, y) for key, y in zip(keys, outcomes, strict=True) if y is not None}
    go_either_way = len(settled) > len({key for key, _ in settled})
    return go_either_way and len(set(keys)) + others < max(5, most_repeats)


def note_busy_day(log: RowLog, roles: Roles, dates: Dates) -> None:
    column = roles.get("resolved")
    if column is None or dates.resolved is None or roles.get("event"):
        return
    days = Counter(filter(None, dates.resolved))
    most = max(days.values(), default=0)
    if most >= max(MANY_ON_A_DAY, days.total() / 5):
        cause = (
            f"{counted(most, 'row')} resolved on one day. If one thing settled them all, such as "
            "an election, they are less evidence than they seem."
        )
        remedy = "To count each day once, name the column of days with --column event=HEADER."
        choice = Choice("Count each day as one event", {"columns": {"event": [column.name]}})
        log.reading.notes.append(
            Note(f"{cause} {remedy}", False, remedy, (choice,), qualifies_findings=True)
        )
