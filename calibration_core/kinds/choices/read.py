"""A table -> a ledger of choices."""

from dataclasses import replace

from calibration_core.cells import headers
from calibration_core.cells.outcomes import parse_outcome, without_remark
from calibration_core.cells.text import plain
from calibration_core.errors import LedgerError
from calibration_core.kinds.choices import doubts
from calibration_core.kinds.choices.columns import ChoiceColumns
from calibration_core.kinds.choices.listed import OneCell
from calibration_core.kinds.choices.long import MAYBE_OPTION, Long
from calibration_core.kinds.choices.results import NOBODY, SEVERAL
from calibration_core.kinds.choices.sheet import Forecast, Sheet
from calibration_core.kinds.choices.spreads import Spread
from calibration_core.kinds.choices.wide import Wide
from calibration_core.ledger.builder import LedgerBuilder
from calibration_core.ledger.columns.closing import with_closing
from calibration_core.ledger.columns.context import read_context, read_names
from calibration_core.ledger.columns.context_roles import find_named_context, find_other_context
from calibration_core.ledger.columns.dates import read_dates
from calibration_core.ledger.columns.events import (
    find_named_event,
    find_other_event,
    read_events,
    repeated_claims,
)
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.columns.timing import judge_timing
from calibration_core.ledger.columns.versions import column_of_trials
from calibration_core.ledger.grouping import Keys
from calibration_core.ledger.options import Options
from calibration_core.ledger.row_log import RowLog
from calibration_core.tables.table import Column
from calibration_core.wording import counted, quoted

_PICKS = headers.PREDICTION | {"label", "class", "my"}
_CONTESTS = {"fixture", "match", "game", "race", "contest", "award"}


def read_choices(roles: Roles, options: Options) -> LedgerBuilder[ChoiceColumns]:
    layout = _layout(roles, options)
    find_named_event(roles)
    find_named_context(roles)
    # Beside the options, a "Pick" or a "Prediction" names one of them, and is no claim.
    roles.set_aside([c for c in roles.free if c.words and c.words <= _PICKS])
    find_other_context(roles)
    roles.find("claim", lambda column: column.words and column.words <= _CONTESTS)
    roles.find("domain", lambda column: column.words in ({"div"}, {"league"}))
    find_other_event(roles)
    trials, has_reference = column_of_trials(roles), bool(roles.all("reference"))
    sheet = layout.read()
    roles = _one_row_per_entry(roles, sheet)
    log = RowLog.of(roles.table, roles.reading)
    if not sheet.can_be_edited:
        log.spans = None
    columns = _read_columns(log, sheet, options, has_reference=has_reference)
    context = read_context(log, roles)
    dates = with_closing(log, read_dates(log, roles, options), options.closes)
    if "question" in sheet.made:
        del log.cells["question"]  # It was made up here, and nobody typed it.
    keys = Keys(
        question=read_names(roles.get("question")),
        outcome=columns.outcome,
        event=read_events(roles, dates.days),
    )
    # A normalised ledger has had its timing judged already, on times that it no longer holds.
    if not roles.table.is_normalised:
        doubts.ask_about_a_common_winner(log, roles.private)
        doubts.warn_of_own_answers(roles, columns)
        keys = judge_timing(keys, log, roles, context, dates, options.updates, trials)
        if keys.event is None and keys.question is None:
            keys = replace(keys, event=repeated_claims(log, context, dates.days, columns.outcome))
    return LedgerBuilder(roles.schema, log, columns, context, dates.days, keys)


def _layout(roles: Roles, options: Options) -> Wide | OneCell | Long:
    if not roles.get("option") and (wide := Wide.found_in(roles, options)):
        return wide
    if listed := OneCell.found_in(roles, options):
        return listed
    has_options = roles.get("option") or any(
        c.words & MAYBE_OPTION - {"outcome"} for c in roles.free
    )
    if has_options or roles.table.forecast_keys:
        return Long(roles, options)
    raise LedgerError(
        "No options were found. A multiple choice needs a column for each option, a row for each "
        "with a column headed “option”, or one cell such as: Red 50%, Green 30%, Blue 20%.",
        "Name the options’ columns by repeating --column probability=HEADER.",
    )


def _one_row_per_entry(roles: Roles, sheet: Sheet) -> Roles:
    rows = [entry.row for entry in sheet.entries]
    made = {role: Column(role, cells) for role, cells in sheet.made.items()}
    if not made and rows == list(range(len(roles.table.lines))):
        return roles
    return roles.lengthened(rows, made)


def _read_columns(
    log: RowLog, sheet: Sheet, options: Options, *, has_reference: bool
) -> ChoiceColumns:
    entries = sheet.entries
    log.cells["probability"] = sheet.typed
    log.cells["outcome"] = [_as_typed(entry) for entry in entries]
    outcomes: list[str | None] = []
    for row, entry in enumerate(entries):
        has_won = entry.spread is not None and entry.winner in entry.spread.options
        outcomes.append(entry.winner if has_won else None)
        if row in sheet.void:
            log.overrule(row, "unscorable", sheet.void[row])
        elif entry.spread is None:
            log.overrule(row, "rejected", entry.problem)
        elif has_won:
            log.score(row)
        else:
            _account_for_no_winner(log, row, entry.winner, options)
    references = list(map(_comparable_reference, entries)) if has_reference else None
    if references and (
        lacking := sum(r is None for r, won in zip(references, outcomes, strict=True) if won)
    ):
        log.reading.note(f"{counted(lacking, 'forecast')} had no reference to be compared with.")
    return ChoiceColumns([entry.spread for entry in entries], outcomes, references)


def _as_typed(entry: Forecast) -> str:
    return "" if entry.winner in (SEVERAL, NOBODY) else entry.winner


def _account_for_no_winner(log: RowLog, row: int, cell: str, options: Options) -> None:
    meaning = options.outcomes.get(plain(cell)) or parse_outcome(without_remark(cell))
    if cell == SEVERAL:
        log.overrule(row, "rejected", "it has more than one winner")
    elif cell == NOBODY:
        log.overrule(row, "rejected", "none of its options won, so one such as Other is missing")
    elif meaning == "void":
        log.overrule(row, "unscorable", f"the outcome is {quoted(cell)}")
    elif meaning != "pending":
        log.overrule(row, "rejected", f"its winner, {quoted(cell)}, is not one of its options")
        log.reading.unreadable.setdefault("outcome", set()).add(cell)


def _comparable_reference(entry: Forecast) -> Spread | None:
    own, theirs = entry.spread, entry.reference
    return theirs if own and theirs and own.options == theirs.options else None
