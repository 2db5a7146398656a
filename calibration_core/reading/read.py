"""The whole way from bytes or text to a Ledger."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import PurePath

from calibration_core import kinds
from calibration_core.cells.privacy import has_email
from calibration_core.errors import Choice, LedgerError, NoRowError
from calibration_core.ledger.builder import LedgerBuilder
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.model import AnyLedger
from calibration_core.ledger.options import Options
from calibration_core.ledger.readings import ReadingLog
from calibration_core.ledger.typed_columns import TypedColumns
from calibration_core.reading.carried_versions import restore_versions, without_versions
from calibration_core.reading.carried_warnings import restore_warnings
from calibration_core.reading.normalised import restore_fates, restore_own_answers, with_fixed_roles
from calibration_core.reading.options import checked_options, refuse_unknown_meanings
from calibration_core.reading.sheets import AnyData, load_tables
from calibration_core.regexes import regex
from calibration_core.report.updates import with_updates_decided
from calibration_core.tables.table import IN_MEMORY, Column, Table
from calibration_core.wording import listed, quoted

_FILE_NAME = regex(r"[^\n,;%]{1,250}\.(?:csv|tsv|jsonl?|xlsx|parquet|gz|txt|md|ya?ml)")


def read_ledger(
    data: AnyData,
    *,
    kind: str | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    scale: int | None = None,
    words: Mapping[str, float | str] | None = None,
    outcomes: Mapping[str, str] | None = None,
    marks: Mapping[str, str] | None = None,
    right_means: str | None = None,
    updates: str | None = None,
    date_order: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    level: float | str | None = None,
    floor: float | str | None = None,
    one_forecaster: bool | None = None,
    reference: str | None = None,
    odds: str | None = None,
    closes: date | str | None = None,
) -> AnyLedger:
    """Read a ledger from text, a file, a frame or records, or from several of these by name.

    Each option overrules something that is otherwise worked out from the ledger.

    Args:
        data: The ledger's text, a file's bytes or its `pathlib.Path`, a pandas, Polars or Arrow
            frame, a list of records, or a mapping of names to any of these. Among several, one
            that names no forecaster is named after itself. A string is never a path.
        kind: What the ledger holds: "forecasts", "choices", "intervals", "hypotheses" or "gates".
        columns: By role, a column's header or its position from 1, such as
            `{"probability": "Odds"}`. A list gives a column for each forecaster, and "" gives none.
        scale: What bare probabilities are out of: 1, 10 or 100.
        words: Confidence words and their percents, such as `{"pretty sure": 75}`.
        outcomes: Outcome words and their meanings: "yes", "no", "pending", "void", or one of the
            kind's own, such as "inside" or the name of an option.
        marks: The same for formatting: "bold", "italic", "strike", "link", "plain",
            "checked" or "unchecked", or several joined by "+".
        right_means: Whether "right" on a forecast below 50% means that the claim "happened", which
            is the default, or that the forecaster "called" it by doubting it.
        updates: Which versions of an updated forecast count: "last", "first", "all", or their
            "average", in which each weighs as much as the time that it stood.
        date_order: "dmy" if 3/4 is 3 April, and "mdy" if it is March 4.
        separator: "comma", "tab", "semicolon", "pipe" or "space".
        header: Whether the first row names the columns.
        sheet: The sheet of a workbook, or the table of a document, that holds the ledger.
        level: For ranges that state no confidence, a percent such as 90.
        floor: For ranges, a value that no corrected range goes below.
        one_forecaster: Whether several files are all one person's, such as a file for each year.
        reference: The header of a column of probabilities to beat, or a forecaster's name. Without
            it, a spare column headed market, baseline, benchmark, climatology or reference is one.
        odds: That the ledger holds betting odds: "decimal", "fractional" or "american".
        closes: The last day on which an answer to any question counts, as a date or as YYYY-MM-DD.
            A time may follow.

    Returns:
        The ledger, for `grade`. `fates` says what became of each row: "scored", "pending",
        "unscorable", "rejected" or "superseded".

    Raises:
        LedgerError: The ledger cannot be read, or can be read in two ways that score differently.
            Its `choices` hold the options that would settle the question.

    >>> read_ledger("probability,outcome\\n80%,yes\\n0.3,\\nbanana,no").fates
    ['scored', 'pending', 'rejected']
    >>> read_ledger([{"confidence": 0.8, "correct": True}, {"confidence": 0.6}]).fates
    ['scored', 'pending']
    """
    options = checked_options(
        kind=kind,
        columns=columns,
        scale=scale,
        words=words,
        outcomes=outcomes,
        marks=marks,
        right_means=right_means,
        updates=updates,
        date_order=date_order,
        separator=separator,
        header=header,
        sheet=sheet,
        level=level,
        floor=floor,
        one_forecaster=one_forecaster,
        reference=reference,
        odds=odds,
        closes=closes,
    )
    if isinstance(data, str) and _FILE_NAME.fullmatch(data):
        raise LedgerError(
            f"{quoted(data)} looks like a file’s name, and a string is the ledger’s own text.",
            "To read the file, give a pathlib.Path.",
        )
    reading = ReadingLog()
    return with_updates_decided(build_ledger(load_tables(data, options, reading), options, reading))


def build_ledger(tables: Mapping[str, Table], options: Options, reading: ReadingLog) -> AnyLedger:
    if len(tables) == 1:
        builder = _read_table(next(iter(tables.values())), options, reading)
    else:
        builder = _read_files(tables, options, reading)
    ledger = builder.finish(reading.updates or options.updates or "last", options.reference)
    # A stored ledger has to open, whatever is in it.
    if not any(table.is_normalised for table in tables.values()):
        _refuse_if_unreadable(ledger, reading)
    return ledger


def _refuse_if_unreadable(ledger: AnyLedger, reading: ReadingLog) -> None:
    if any(fate != "rejected" for fate in ledger.fates):
        return
    # Reasons differ by the cell that they quote, so the commonest ending is the likeliest cause.
    endings = Counter(reason[-20:] for reason in ledger.reasons.values())
    row = min(ledger.reasons, key=lambda row: (-endings[ledger.reasons[row][-20:]], row))
    remedy = "If the wrong column was taken, choose another with --column ROLE=HEADER."
    if reading.unknown_words:
        remedy += " A confidence word can be explained with --word WORD=PERCENT."
    elif reading.unknown_outcomes:
        remedy += " An outcome can be explained with --outcome TEXT=MEANING."
    raise NoRowError(ledger.lines[row], ledger.reasons[row], remedy)


def _read_table(
    table: Table, options: Options, reading: ReadingLog, shared_ids: Column | None = None
) -> LedgerBuilder[TypedColumns]:
    reading.format, reading.separator = table.format, table.separator
    reading.header = table.has_header
    reading.notes += table.notes
    if not table.lines:
        raise LedgerError("The ledger has no rows of forecasts, only a header or a title.")
    if len(table.broken) == len(table.lines):
        raise LedgerError(
            f"No row can be read. On line {table.lines[0]}, {table.broken[0].reason}."
        )
    kind = kinds.choose(table, options)
    reading.kind = kind.name
    if not kind.has_own_outcomes:
        refuse_unknown_meanings(options)
    whole = table
    if table.is_normalised:
        reading.is_copy, table = True, without_versions(table)
        table = restore_own_answers(restore_warnings(replace(table, scale=1), reading), reading)
        options = with_fixed_roles(table, options, kind.schema)
    roles = Roles(kind.schema, table, reading, options.columns)
    # Only the kinds that take a reference compare forecasters question by question.
    if shared_ids and "reference" in kind.settings:
        roles.find("question", lambda column: column is shared_ids)
    builder = kind.read(roles, options)
    if table.is_normalised:
        restore_versions(builder, whole, options)
        restore_fates(builder.log, table, builder.keys.history)
    if options.closes and "closes" not in kind.schema.roles:
        raise LedgerError(
            f"A closing date is for forecasts or choices, and this is a ledger of {kind.name}.",
            "Drop --closes.",
            [Choice("Drop the closing date", {"closes": None})],
        )
    if options.one_forecaster:
        _refuse_several_people(builder)
    return builder


def _refuse_several_people(builder: LedgerBuilder[TypedColumns]) -> None:
    """Pooled, their opposite errors would cancel, and each question would count many times."""
    names = sorted(set(builder.context.forecaster or ()) - {""})
    if len(names) > 1:
        raise LedgerError(
            f"This is not one person’s ledger: it names {listed(map(quoted, names))}.",
            "Drop --one-forecaster. To grade one of them, give --forecaster NAME.",
            [Choice("Grade each of them", {"one_forecaster": None})],
        )


def _read_files(
    tables: Mapping[str, Table], options: Options, reading: ReadingLog
) -> LedgerBuilder[TypedColumns]:
    """Each file is read by its own layout. `reading` is the first's, with the others' added."""
    from calibration_core.reading.shared_ids import shared_ids

    ids = {} if options.one_forecaster else shared_ids(tables)
    names = [f"File {n}" if has_email(name) else name for n, name in enumerate(tables, 1)]
    stems = list(map(_stem, names, tables.values()))
    parts: list[LedgerBuilder[TypedColumns]] = []
    for (key, table), name in zip(tables.items(), names, strict=True):
        own = ReadingLog() if parts else reading
        try:
            part = _read_table(table, options, own, ids.get(key))
        except LedgerError as error:
            raise error.in_file(name) from None
        own.notes = [replace(note, text=f"{name}: {note.text}") for note in own.notes]
        if parts:
            reading.include(own)
        parts.append(part)
    if ids and _all_name_one_forecaster(parts):
        reading.warn("The files name one forecaster, and share ids, so each was graded by itself.")
        for part in parts:
            part.forget_names()
    for part, name, stem in zip(parts, names, stems, strict=True):
        part.name_file(name, forecaster=stem if stems.count(stem) == 1 else name)
    found = sorted({part.schema.name for part in parts})
    if len(found) > 1:
        raise LedgerError(f"These files hold different kinds of ledger: {listed(found)}.")
    whole = LedgerBuilder.joined(parts)
    if options.one_forecaster:
        whole.forget_names()
        reading.note(f"The {len(parts):,} files were graded as one person’s.")
    return whole


def _all_name_one_forecaster(parts: Sequence[LedgerBuilder[TypedColumns]]) -> bool:
    """Two runs of one model on the same questions are to be compared, and not pooled."""
    names = [set(part.context.forecaster or ()) for part in parts]
    return len(names[0]) == 1 and all(each == names[0] for each in names)


def _stem(name: str, table: Table) -> str:
    """A name such as "v1.2" has no extension to lose."""
    path = PurePath(name.removesuffix(".gz"))
    has_extension = path.suffix[1:2].isalpha() and table.format != IN_MEMORY
    return path.stem if has_extension else name
