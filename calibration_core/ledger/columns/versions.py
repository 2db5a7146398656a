"""Finds the rows that are versions of one updated forecast."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import repeat

from calibration_core.cells import headers
from calibration_core.cells.text import plain
from calibration_core.errors import Choice
from calibration_core.ledger.columns.dates import DatesRead, Moments, date_order_question
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.fates import LIVE
from calibration_core.ledger.grouping import Keys, telling_domains
from calibration_core.ledger.histories import replaced_versions
from calibration_core.ledger.row_log import RowLog
from calibration_core.ledger.typed_columns import Context
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import on_lines, quoted

_TRIALS = headers.vocabulary("trial sample seed repeat repetition rep replicate attempt epoch fold")
_NUMBERING = headers.vocabulary("idx index no num number nr")
# Updates of one forecast share its outcome. Past this share of exceptions, they are no slips.
_MOST_AT_ODDS = 0.1


def column_of_trials(roles: Roles) -> Column | None:
    """One that numbers the repeats of a question, which are samples and not updates."""
    for column in roles.free:
        if headers.is_only(column.words - _NUMBERING, _TRIALS) and len(column.uses) > 1:
            return column
    return None


def with_histories(
    keys: Keys,
    log: RowLog,
    context: Context,
    dates: DatesRead,
    chosen: str | None,
    trials: Column | None,
) -> Keys:
    """Find the forecasts that were updated. Grading decides which of their versions count."""
    has_identity = keys.question is not None or {"claim", "due"} <= log.cells.keys()
    if "made" not in dates.ways or not has_identity:
        return keys
    groups = _same_forecast(keys, log, context, dates.ways.get("due", [{}])[0])
    first_of = {row: group[0] for group in groups for row in group}
    histories = list(map(first_of.get, range(len(log.fates))))
    rule = chosen or "last"
    times = [_times(log.cells["made"], moments) for moments in dates.ways["made"]]
    replaced = [replaced_versions(histories, each, rule).keys() for each in times]
    if not any(replaced):
        return keys
    outcomes = keys.outcome or [None] * len(histories)
    at_odds = [group for group in groups if len({outcomes[row] for row in group}) > 1]
    if chosen is None and (trials or len(at_odds) >= _MOST_AT_ODDS * len(groups)):
        sign = f"{quoted(trials.name)} numbers them" if trials else "their outcomes differ"
        log.reading.warn(
            f"Some questions recur, and {sign}, so each row was scored as a trial of its own.",
            "If they are updates, give --updates last.",
            [Choice("Count only the last of each", {"updates": "last"})],
        )
        return keys
    if rule != "all" and replaced[0] != replaced[-1]:
        raise date_order_question(
            "Some forecasts were updated, and which came first depends on how the dates are read."
        )
    log.reading.updates = rule
    if rule == "all":
        log.reading.warn("Every update is scored, so the forecasts are not independent.")
    elif rule != "average":
        log.reading.note(f"Some forecasts were updated. The {rule} version of each counts.")
    if at_odds and rule != "all":
        lines = on_lines(sorted(log.lines[row] for group in at_odds for row in group))
        log.reading.warn(f"The versions of one forecast disagree on its outcome: {lines}.")
    return replace(keys, history=histories, made_at=times[0])


def _same_forecast(
    keys: Keys, log: RowLog, context: Context, due_dates: Moments
) -> list[list[int]]:
    """The rows that share a forecaster, a question and a due date, and are all open or all not."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    rows = zip(
        log.fates,
        context.forecaster or repeat(""),
        keys.question or repeat(""),
        context.claim or repeat(""),
        telling_domains(context),
        log.cells.get("due") or repeat(""),
        strict=False,
    )
    for row, (fate, forecaster, question, claim, domain, due) in enumerate(rows):
        if fate in LIVE and (question or (claim.strip() and not is_missing(due))):
            day = moment.last_day if (moment := due_dates.get(due)) else plain(due)
            groups[forecaster, question or (plain(claim), domain), day, fate].append(row)
    return [group for group in groups.values() if len(group) > 1]


def _times(cells: Sequence[str], moments: Moments) -> list[float | None]:
    orders = {cell: moment.order for cell, moment in moments.items() if moment}
    return list(map(orders.get, cells))
