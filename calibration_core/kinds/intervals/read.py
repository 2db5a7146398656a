"""A table -> a ledger of ranges. A row with several levels becomes one row for each."""

from dataclasses import replace

from calibration_core.cells import headers
from calibration_core.cells.bare_numbers import other_texts
from calibration_core.cells.headers import is_only, vocabulary
from calibration_core.cells.quantities import parse_amount
from calibration_core.cells.text import tidy
from calibration_core.errors import Choice, LedgerError
from calibration_core.kinds.intervals import percentiles
from calibration_core.kinds.intervals.actuals import find_unnamed_actuals
from calibration_core.kinds.intervals.amounts import read_amounts
from calibration_core.kinds.intervals.bounds import (
    RangeColumns,
    find_bounds,
    holds_days,
    pair_up,
    percentile,
)
from calibration_core.kinds.intervals.columns import IntervalColumns, if_any
from calibration_core.kinds.intervals.days import is_day
from calibration_core.kinds.intervals.quantiles.roles import find_layout
from calibration_core.kinds.intervals.signs import ACTUAL, holds_results, parse_place, says_inside
from calibration_core.ledger.builder import LedgerBuilder
from calibration_core.ledger.columns.context import parse_count, read_context
from calibration_core.ledger.columns.context_roles import (
    find_named_context,
    find_other_context,
)
from calibration_core.ledger.columns.dates import read_dates
from calibration_core.ledger.columns.events import find_named_event, find_other_event, read_events
from calibration_core.ledger.columns.probabilities import read_probabilities
from calibration_core.ledger.columns.roles import Roles, column_question
from calibration_core.ledger.columns.values import read_column, read_worded_outcomes
from calibration_core.ledger.fates import LIVE
from calibration_core.ledger.grouping import Keys
from calibration_core.ledger.options import Options
from calibration_core.ledger.row_log import RowLog
from calibration_core.sequences import picked, rows_where
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import quoted, stated_percent

_LEVEL_REMEDY = "Give it with --level, such as --level 90."
_LEVELS = tuple(Choice(f"{level}%", {"level": level}) for level in (50, 80, 90, 95))


def read_intervals(roles: Roles, options: Options) -> LedgerBuilder[IntervalColumns]:
    if layout := find_layout(roles):
        from calibration_core.kinds.intervals.quantiles.read import read_quantiles

        return read_quantiles(roles, layout, options)
    pairs = _find_roles(roles)
    keys, level_in_header = Keys(), pairs[0].level
    records = list(range(len(roles.table.lines)))
    if len(pairs) > 1:
        roles.reading.note(f"Each row states {len(pairs)} levels, and each level counts as a row.")
        roles, records = _one_row_per_level(roles, pairs)
        keys, level_in_header = Keys(forecast=records), None
    log = RowLog.of(roles.table, roles.reading)
    outcomes = None
    if column := roles.get("outcome"):
        outcomes = read_worded_outcomes(log, column, options, parse_place)
    amounts = read_amounts(log, roles, options)
    columns = IntervalColumns(
        probability=_read_levels(log, roles, options, level_in_header),
        low=amounts.low,
        high=amounts.high,
        actual=amounts.actual,
        estimate=if_any(amounts.estimate),
        floor=if_any(amounts.floor),
        unit=if_any(amounts.unit),
        outcome=outcomes,
        original=_texts(roles.get("original")),
        bet=_texts(roles.get("bet")),
        horizon=_texts(roles.get("horizon")),
        ranges=_read_sizes(log, roles.get("ranges")),
    )
    if percentiles.are_percentiles(pairs):
        has_median = any(percentile(column) == 50 for column in roles.all("estimate"))
        percentiles.warn_of_unpaired(pairs, log.reading)
        percentiles.warn_of_crossed(log, columns, records, has_median=has_median)
    context = read_context(log, roles)
    dates = read_dates(log, roles, options)
    keys = replace(keys, event=read_events(roles, dates.days))
    if questions := _texts(roles.get("question")):
        keys = replace(keys, question=questions, outcome=columns.actual)
    return LedgerBuilder(roles.schema, log, columns, context, dates.days, keys)


def _read_sizes(log: RowLog, column: Column | None) -> list[int | None] | None:
    if column is None:
        return None
    return read_column(log, "ranges", column, lambda c: parse_count(c) or None, "a count of ranges")


def _texts(column: Column | None) -> list[str] | None:
    return list(map(tidy, column.cells)) if column else None


def _find_roles(roles: Roles) -> list[RangeColumns]:
    # In a person's ledger of ranges, a column headed "Question" holds the claims.
    if not roles.is_settled("question"):
        roles.assign("question", [])
    find_named_event(roles)
    find_named_context(roles)
    roles.find("original", lambda c: "original" in c.words and c.words <= {"original", "range"})
    if roles.get("original"):
        roles.find("bet", lambda c: "bet" in c.words)
    roles.find("outcome", says_inside)
    if not roles.get("range"):
        for role, columns in find_bounds(roles.free).items():
            if not roles.is_settled(role) and not (
                role == "range" and (roles.get("low") or roles.get("high"))
            ):
                roles.assign(role, columns)
    roles.find(
        "probability",
        lambda c: headers.names_probability(c.words) and not percentile(c),
        lambda c: c.words & vocabulary("confidence level nominal coverage ci"),
        lambda c: not c.has_header and c.mostly(lambda cell: cell.strip().endswith("%"), 1),
    )
    nameless = [c for c in roles.free if not c.has_header and c.mostly(parse_amount)]
    is_dated = any(holds_days(c) for role in ("low", "high", "range") for c in roles.all(role))
    is_value = is_day if is_dated else parse_amount
    roles.find(
        "actual",
        lambda c: c.words & ACTUAL and not c.words & headers.ABOUT,
        lambda c: is_dated and c.words & ACTUAL and (c.is_empty or c.mostly(is_day)),
        lambda c: holds_results(c) and c.mostly(is_value),
        lambda c: nameless == [c],
    )
    roles.find(
        "outcome", lambda c: (holds_results(c) or "hit" in c.words) and c.mostly(parse_place)
    )
    roles.find(
        "estimate",
        lambda c: (
            (
                percentile(c) == 50
                or c.words & vocabulary("estimate median best point likely guess centre center")
            )
            and (c.is_empty or c.mostly(is_value))
        ),
    )
    roles.find("unit", lambda c: is_only(c.words, vocabulary("unit units")))
    roles.find("floor", lambda c: is_only(c.words, vocabulary("floor")))
    if ends := [column for role in ("low", "high", "range") for column in roles.all(role)]:
        find_unnamed_actuals(roles, ends)
    find_other_context(roles)
    roles.find("event", lambda c: c.words == {"event", "id"})
    find_other_event(roles)
    lows, highs, ranges = (roles.all(role) for role in ("low", "high", "range"))
    if not (lows or highs or ranges):
        if roles.get("outcome"):
            return [RangeColumns(None)]
        raise column_question(
            "No column holds a range, or its low and high ends. Which holds the range?",
            "range",
            roles.free,
        )
    pairs = pair_up(lows, highs, ranges)
    is_clear = len({pair.level for pair in pairs} - {None}) == len(pairs) or len(pairs) == 1
    for role, columns in (("low", lows), ("high", highs), ("range", ranges)):
        if len(columns) > (len(pairs) if is_clear else 1):
            raise column_question(
                f"More than one column could be the {role}. Which is it?", role, columns
            )
    return pairs


def _one_row_per_level(roles: Roles, pairs: list[RangeColumns]) -> tuple[Roles, list[int]]:
    """The longer table's roles, and the row that each of its rows came from."""
    length = len(roles.table.lines)
    rows, places = [], []
    for row, is_stated in enumerate(zip(*(_is_stated(p, length) for p in pairs), strict=True)):
        # A row that states no level is kept once, so that it can be reported.
        own = rows_where(is_stated) or [0]
        places += own
        rows += [row] * len(own)
    made = {"probability": picked([stated_percent(pair.level or 0) for pair in pairs], places)}
    for position, role in enumerate(("low", "high", "range")):
        if roles.get(role):
            columns = [pair[1:][position] for pair in pairs]
            cells = [column.cells if column else [""] * length for column in columns]
            made[role] = [cells[place][row] for row, place in zip(rows, places, strict=True)]
    return roles.lengthened(rows, {role: Column(role, cells) for role, cells in made.items()}), rows


def _is_stated(pair: RangeColumns, length: int) -> list[bool]:
    """For each row, whether any of one level's cells is filled."""
    found = [False] * length
    for column in filter(None, pair[1:]):
        blanks = set(filter(is_missing, other_texts(column.texts)))
        found = [was or cell not in blanks for was, cell in zip(found, column.cells, strict=True)]
    return found


def _read_levels(
    log: RowLog, roles: Roles, options: Options, in_header: float | None
) -> list[float | None]:
    column, fallback = roles.get("probability"), options.level or in_header
    if fallback is None and (column is None or column.is_empty):
        raise LedgerError(
            "These ranges do not say how sure they are. How often were they meant to hold?",
            _LEVEL_REMEDY,
            _LEVELS,
        )
    column = column or Column("", [""] * len(log.fates))
    values, problems = read_probabilities(column, options, log.reading, roles.table.scale)
    for cell, value in values.items():
        if is_missing(cell) and fallback:
            values[cell] = fallback
            del problems[cell]
        elif is_missing(cell):
            problems[cell] = "the confidence is missing"
        elif value in (0, 1):
            problems[cell] = f"a range’s confidence must be between 0% and 100%, not {quoted(cell)}"
    blanks = set() if fallback else set(filter(is_missing, values))
    rows = zip(column.cells, log.fates, strict=True)
    if blanks and any(cell in blanks and fate in LIVE for cell, fate in rows):
        cause = "Some ranges do not say how sure they are, and wait until they have a confidence."
        log.reading.warn(cause, _LEVEL_REMEDY, _LEVELS)
    log.cells["probability"] = column.cells
    log.leave_out_cells("probability", "rejected", problems)
    return column.looked_up(values)
