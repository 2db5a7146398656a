"""A table -> a ledger of yes-or-no forecasts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from calibration_core.cells import headers
from calibration_core.cells.outcomes import is_judgement
from calibration_core.kinds.forecasts import doubts
from calibration_core.kinds.forecasts.calls import is_plainly_a_models, judges_answers
from calibration_core.kinds.forecasts.columns import ForecastColumns
from calibration_core.kinds.forecasts.odds import Odds, odds_in, read_odds
from calibration_core.kinds.forecasts.options import option_column, with_options_together
from calibration_core.kinds.forecasts.reference_column import read_reference
from calibration_core.kinds.forecasts.roles import find_roles
from calibration_core.kinds.forecasts.statuses import with_status
from calibration_core.ledger.builder import LedgerBuilder
from calibration_core.ledger.columns.closing import with_closing
from calibration_core.ledger.columns.context import read_context, read_names
from calibration_core.ledger.columns.dates import read_dates
from calibration_core.ledger.columns.events import note_busy_day, read_events, repeated_claims
from calibration_core.ledger.columns.marks import with_marks
from calibration_core.ledger.columns.outcomes import read_outcomes
from calibration_core.ledger.columns.probabilities import read_probabilities_by_row
from calibration_core.ledger.columns.roles import Roles, column_question
from calibration_core.ledger.columns.timing import judge_timing
from calibration_core.ledger.columns.versions import column_of_trials
from calibration_core.ledger.grouping import Keys
from calibration_core.ledger.options import Options
from calibration_core.ledger.readings import ReadingLog
from calibration_core.ledger.row_log import RowLog
from calibration_core.ledger.typed_columns import Context
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import counted


def read_forecasts(roles: Roles, options: Options) -> LedgerBuilder[ForecastColumns]:
    find_roles(roles, options)
    if not roles.table.is_normalised:
        roles.reading.judges_answers = judges_answers(roles, options)
    trials = column_of_trials(roles)
    odds = {role: odds_in(role, roles, options) for role in ("probability", "reference")}
    option = option_column(roles)
    is_wide = len(roles.all("probability")) > 1
    if is_wide:
        roles = _one_row_per_forecast(roles)
    table, log = roles.table, RowLog.of(roles.table, roles.reading)
    columns = _read_columns(log, roles, options, odds)
    context = read_context(log, roles)
    if is_wide:
        del log.cells["question"]  # It was made up here, and nobody typed it.
    dates = with_closing(log, read_dates(log, roles, options), options.closes)
    keys = Keys(
        question=read_names(roles.get("question")),
        outcome=columns.outcome,
        forecast=table.forecast_keys,
        event=read_events(roles, dates.days),
    )
    # A normalised ledger has had its timing judged already, on times that it no longer holds.
    if not table.is_normalised:
        _check_outcomes(log, roles, columns, context, options)
        keys = judge_timing(keys, log, roles, context, dates, options.updates, trials)
        note_busy_day(log, roles, dates.days)
        keys = with_options_together(keys, log, context, dates.days, None if is_wide else option)
        if keys.event is None and keys.question is None:
            keys = replace(keys, event=repeated_claims(log, context, dates.days, columns.outcome))
    return LedgerBuilder(roles.schema, log, columns, context, dates.days, keys)


def _read_columns(
    log: RowLog, roles: Roles, options: Options, odds: Mapping[str, Odds | None]
) -> ForecastColumns:
    table, stated = roles.table, roles.all("probability")[0]
    outcome = roles.get("outcome") or Column("", [""] * len(table.lines), has_header=False)
    outcomes = read_outcomes(log, outcome, options)
    log.cells["probability"] = stated.cells
    if own_odds := odds["probability"]:
        probabilities = read_odds(log, "probability", stated, own_odds)
    else:
        probabilities, problems = read_probabilities_by_row(
            stated, options, log.reading, table.scale
        )
        log.leave_out_cells("probability", "rejected", problems)
    if table.marks is not None and _marks_may_be_outcomes(table.marks, roles):
        outcomes = with_marks(log, outcomes, table.marks, options)
    if roles.get("outcome") and not table.is_normalised:
        outcomes = with_status(log, roles, outcomes)
    if roles.get("outcome") is None and not log.reading.marks:
        log.reading.warn("No column holds outcomes, so every forecast is pending.")
    reference = read_reference(log, roles, options, odds["reference"])
    as_typed = ForecastColumns(probabilities, outcomes, reference=reference)
    if is_plainly_a_models(roles):
        return as_typed
    return _with_meaning_of_right(as_typed, outcome, options.right_means, log.reading)


def _check_outcomes(
    log: RowLog, roles: Roles, columns: ForecastColumns, context: Context, options: Options
) -> None:
    is_a_list = roles.table.format.endswith("list")
    if outcome := roles.get("outcome"):
        doubts.refuse_amounts(log, outcome)
    if context.claim is not None and context.forecaster is None:
        doubts.warn_of_a_last_mean(log)
    doubts.ask_about_unknown_side(log, columns, context)
    if "plain" not in options.marks and "" not in options.outcomes and roles.table.closes_when_due:
        doubts.warn_of_blank_side(log, columns, is_a_list=is_a_list)
    if options.right_means is None and log.reading.right_means is None:
        doubts.warn_of_ticks_for_calls(log, columns, is_a_list=is_a_list)


def _with_meaning_of_right(
    as_typed: ForecastColumns, outcome: Column, meaning: str | None, reading: ReadingLog
) -> ForecastColumns:
    """Below 50%, "right" may mean that the claim came true, or that doubting it was right."""
    judged = {cell for cell in outcome.uses if is_judgement(cell)}
    if outcome.words & headers.JUDGED or (meaning == "called" and not judged):
        judged = set(outcome.uses)
    if not judged:
        return as_typed
    rows = zip(outcome.cells, as_typed.probability, as_typed.outcome, strict=True)
    is_two_ways = [
        cell in judged and probability is not None and probability < 0.5 and happened is not None
        for cell, probability, happened in rows
    ]
    if not any(is_two_ways):
        return as_typed
    reading.right_means = meaning or "happened"
    columns = replace(as_typed, is_two_ways=is_two_ways)
    return columns.read_the_other_way() if meaning == "called" else columns


def _marks_may_be_outcomes(marks: Sequence[str], roles: Roles) -> bool:
    """In a table, formatting is decoration unless nothing else gives the outcome."""
    if roles.table.format.endswith("list"):
        return True
    return not roles.get("outcome") and len(set(marks)) > 1


def _one_row_per_forecast(roles: Roles) -> Roles:
    """A sheet with a column for each forecaster: each filled cell is a row, each row a question."""
    table, people = roles.table, roles.all("probability")
    if roles.get("forecaster"):
        cause = "With a forecaster column, only one column can be the probability. Which is it?"
        raise column_question(cause, "probability", people)
    blanks = {cell for column in people for cell in column.uses if is_missing(cell)}
    cells = [
        (row, column)
        for row in range(len(table.lines))
        for column in (people[:1] if row in table.broken else people)
        if row in table.broken or column.cells[row] not in blanks
    ]
    rows = [row for row, _ in cells]
    roles.reading.note(
        f"Each of {len(people)} columns is one forecaster, and each filled cell is a row."
    )
    if unanswered := len(table.lines) - len(set(rows)):
        roles.reading.note(f"Nobody answered {counted(unanswered, 'question')}.")
    stated = [column.cells[row] for row, column in cells]
    names = ["" if row in table.broken else column.name for row, column in cells]
    return roles.lengthened(
        rows,
        {
            "probability": Column("the forecasters’ columns", stated, has_header=False),
            "forecaster": Column("forecaster", names),
            "question": Column("question", list(map(str, rows))),
        },
    )
