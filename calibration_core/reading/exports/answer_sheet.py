"""A form's responses: a row for each person, a column for each question, and a few added rows."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from calibration_core.cells import headers
from calibration_core.cells.dates import parse_date
from calibration_core.cells.outcomes import parse_outcome
from calibration_core.cells.privacy import has_private_mark
from calibration_core.ledger.columns.context_roles import holds_dates
from calibration_core.reading.exports.added_rows import (
    CONTENTS,
    added_rows,
    on_added_rows,
    refuse_repeats,
    refuse_unread_dates,
)
from calibration_core.reading.exports.builder import ExportBuilder
from calibration_core.reading.exports.form_questions import (
    Sort,
    is_yes_or_no,
    names_of,
    on_other_questions,
    sort_of,
    survey_questions,
)
from calibration_core.reading.exports.people import is_email
from calibration_core.reading.exports.respondents import Response, respondents
from calibration_core.tables.form_rows import FormRow, is_date_or_blank
from calibration_core.tables.layout import is_probability
from calibration_core.tables.notes import Note, warning
from calibration_core.tables.privacy import privacy_columns
from calibration_core.tables.table import Column, Table, is_missing
from calibration_core.wording import on_lines

_NAMES = headers.FORECASTER | headers.MAYBE_FORECASTER | {"nickname", "team"}
_LEDGER_COLUMNS = headers.OUTCOME | headers.MAYBE_OUTCOME | headers.PROBABILITY - {"p"}
_HAPPENED = headers.OUTCOME | headers.MAYBE_OUTCOME
_SENT = headers.vocabulary("completion completed submit submitted submission end")
_BARE_ANSWERS = {"", "0", "1"}


def from_table(table: Table) -> Table | None:
    if not table.has_header or table.is_normalised:
        return None
    if any(headers.is_only(column.words, _LEDGER_COLUMNS) for column in table.columns):
        return None
    added = added_rows(table)
    if not added and sum("?" in column.name for column in table.columns) < 2:
        return None
    not_answers = {each.row for each in added}
    answers = table.select([row for row in range(len(table.lines)) if row not in not_answers])
    given = {each.found.role: dict(zip(answers.columns, each.cells, strict=True)) for each in added}
    outcomes = given.get("outcome") or dict.fromkeys(answers.columns, "")
    labelled = [answers.columns[each.found.label] for each in added]
    kept_in = privacy_columns(answers)
    sorts = {c: None if c in labelled else sort_of(c, outcomes[c]) for c in answers.columns}
    vouched_for = {c for row in given.values() for c, cell in row.items() if not is_missing(cell)}
    sorts |= dict.fromkeys(survey_questions(sorts, vouched_for), "survey")
    questions = [column for column, sort in sorts.items() if sort == "chance"]
    others = [column for column, sort in sorts.items() if sort is None and column not in kept_in]
    senders = _senders(others, labelled)
    # Any ledger may have a title such as "Due, 1 March".
    signs = [each.found for each in added if each.row is not None or each.found.is_certain]
    if not _is_a_form(signs, sorts, outcomes, senders, others):
        return None
    refuse_repeats(added)
    refuse_unread_dates(added)
    people, assumptions = respondents(
        [
            Response(line, _name_in(row, senders.names, others), _cell(senders.addresses, row))
            for row, line in enumerate(answers.lines)
        ]
    )
    sheet = ExportBuilder(f"{table.format} with a row for each forecaster", scale=None)
    sheet.notes += [*table.notes, *on_added_rows(added), *on_other_questions(sorts)]
    if unused := [c for c in others if c not in (senders.names, senders.made) and not c.is_empty]:
        sheet.notes.append(Note(f"Not taken as questions: {names_of(unused)}."))
    sheet.notes += [*assumptions, *_unordered(answers, people, senders.made, questions)]
    closes, resolved = (_dates(given.get(r), questions, others) for r in ("closes", "resolved"))
    for row, person in enumerate(people):
        place = answers.place(row)
        if row in answers.broken:
            sheet.reject(place, answers.broken[row].reason)
            continue
        for question in questions:
            if not is_missing(question.cells[row]):
                sheet.add(
                    place,
                    claim=question.name,
                    question=question.name,
                    private="yes" if has_private_mark(question.name) else "",
                    forecaster=person,
                    probability=question.cells[row],
                    outcome=outcomes[question],
                    made=_cell(senders.made, row),
                    closes=closes[question],
                    resolved=resolved[question],
                )
    return sheet.table()


class _Senders(NamedTuple):
    """The columns that say who sent each response, and when."""

    names: Column | None
    addresses: Column | None
    made: Column | None


def _senders(others: list[Column], labelled: list[Column]) -> _Senders:
    made = _timestamps(others)
    named = [c for c in others if c.words & _NAMES]
    named += [c for c in labelled if not (c is made or c.words & headers.DATE or _counts_rows(c))]
    names = next((c for c in named if not c.mostly(is_email) and not c.is_empty), None)
    return _Senders(names, next((c for c in others if c.mostly(is_email)), None), made)


def _is_a_form(
    added: list[FormRow],
    sorts: Mapping[Column, Sort | None],
    outcomes: Mapping[Column, str],
    senders: _Senders,
    others: list[Column],
) -> bool:
    """The less the organiser has added, the more the responses have to show it."""
    answered = [c for c, sort in sorts.items() if sort == "chance" and c.mostly(is_probability)]
    if len(added) > len(CONTENTS) + 1:
        return False
    if (
        any(row.is_certain for row in added)
        and sum(not is_missing(outcomes[c]) for c in answered) > 1
    ):
        return True
    is_named = bool(senders.addresses or (senders.names and senders.names.words & _NAMES))
    if added:
        return bool(answered) and (is_named or senders.made is not None)
    # Someone's own ledger, kept through a form, asks for one chance, and whether it happened.
    return (
        is_named
        and senders.made is not None
        and sum("?" in c.name and not c.uses.keys() <= _BARE_ANSWERS for c in answered) > 1
        and not any(column.mostly(is_yes_or_no) for column in others if column.words & _HAPPENED)
    )


def _dates(
    row: Mapping[Column, str] | None, questions: list[Column], others: list[Column]
) -> dict[Column, str]:
    """By question. A lone date beside the row's label, under no question, is for all of them."""
    if row is None:
        return dict.fromkeys(questions, "")
    beside = [
        row[column] for column in others if row[column].strip() and is_date_or_blank(row[column])
    ]
    days = {question: row[question].strip() or "".join(beside[:1]) for question in questions}
    return {question: "" if parse_outcome(day) else day for question, day in days.items()}


def _name_in(row: int, names: Column | None, others: list[Column]) -> str:
    """A form may record an account's name, and also ask for one, which a guest then fills in."""
    typed = (column.cells[row] for column in others if column.words in ({"name"}, {"your", "name"}))
    return next((name for name in (_cell(names, row), *typed) if name.strip()), "")


def _cell(column: Column | None, row: int) -> str:
    return column.cells[row] if column else ""


def _counts_rows(column: Column) -> bool:
    """Some forms number their responses, which says nothing of who sent them."""
    return column.words <= headers.IDENTIFIER and list(column.cells) == [
        str(number) for number in range(1, len(column.cells) + 1)
    ]


def _timestamps(columns: list[Column]) -> Column | None:
    """A form heads this column in its owner's language, so a time of day is a sign of it too."""
    named = [c for c in columns if c.words & headers.DATE and holds_dates(c)]
    timed = [c for c in columns if c.mostly(lambda cell: ":" in cell) and holds_dates(c)]
    # A response counts from when it was sent, however long before that it was begun.
    return min(named + timed, key=lambda column: not column.words & _SENT, default=None)


def _unordered(
    answers: Table, people: list[str], made: Column | None, questions: list[Column]
) -> list[Note]:
    """A warning if someone answered a question again, and no time says which answer is the last."""
    rows_of = defaultdict(list)
    for row, person in enumerate(people):
        rows_of[person].append(row)
    lines: set[int] = set()
    for rows in (rows for rows in rows_of.values() if len(rows) > 1):
        times = {
            row: parse_date(_cell(made, row), "dmy") or parse_date(_cell(made, row), "mdy")
            for row in rows
        }
        for question in questions:
            given = [row for row in rows if not is_missing(question.cells[row])]
            if len(given) > 1 and len({times[row] for row in given} - {None}) < len(given):
                lines.update(answers.lines[row] for row in given)
    if not lines:
        return []
    cause = (
        f"Someone answered more than once, on {on_lines(sorted(lines))}, and no timestamp says "
        "which response is the last, so each may count. Delete those that should not."
    )
    return [warning(cause)]
