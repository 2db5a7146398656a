"""“What was understood”: each guess beside the raw cells, with the control that overrules it."""

from collections.abc import Iterator, Mapping
from typing import Any

from calibration_core import kinds
from calibration_core.blocks.accounting import FATE_NAMES, row_counts
from calibration_core.kinds import AnyKind
from calibration_core.ledger.columns.dates import ORDER_NAMES
from calibration_core.ledger.model import AnyLedger
from calibration_core.ledger.readings import ReadingLog
from calibration_core.markup import Markup, join, tag
from calibration_core.report.base import Rows
from calibration_core.session.choices import Choices, has_refused
from calibration_core.session.controls import (
    choice_button,
    control_field,
    drawer,
    option_menu,
)
from calibration_core.session.meanings import meanings
from calibration_core.session.preview import preview
from calibration_core.session.skipped import SkippedLines, skipped_drawer
from calibration_core.tables.delimited import SEPARATORS
from calibration_core.tables.table import Table
from calibration_core.wording import counted


def understood(
    table: Table | None,
    ledger: AnyLedger | None,
    reading: ReadingLog,
    chosen: Choices,
    skipped: SkippedLines | None,
) -> Markup:
    if table is None and not chosen:
        return Markup("")
    # Reading may have stopped before it came to the kind.
    kind = kinds.named(reading.kind) if reading.kind else kinds.DEFAULT
    has_unknowns = bool(reading.unknown_words or reading.unknown_outcomes)
    has_files = bool(ledger and "file" in ledger.cells) or "one_forecaster" in chosen
    return join(
        tag("h2", "What was understood"),
        _counts(Rows.of(ledger)) if ledger else None,
        tag("div", class_="answer", aria_live="polite"),
        preview(table, ledger, reading, kind) if table else None,
        skipped_drawer(skipped) if skipped else None,
        drawer(
            "words",
            "Words and outcomes",
            meanings(reading, chosen, kind),
            is_open=has_unknowns or has_refused(chosen.get("words")),
        ),
        drawer(
            "settings",
            "Reading settings",
            tag("div", _settings(reading, chosen, kind, has_files=has_files), class_="fields"),
            is_open=any(has_refused(chosen.get(each.option)) for each in kind.reading_controls),
        ),
        choice_button("Undo my choices", dict.fromkeys(chosen), "link") if chosen else None,
    )


def _counts(rows: Rows) -> Markup:
    buttons = [
        tag(
            "button",
            f"{count:,} {FATE_NAMES[fate]}",
            type="button",
            class_=f"link {fate}",
            data_action={"action": "fate", "fate": fate},
        )
        for fate, count in row_counts(rows).items()
    ]
    return tag("p", f"{counted(rows.total, 'row')}: ", Markup(", ".join(buttons)), class_="counts")


def _settings(
    reading: ReadingLog, chosen: Choices, kind: AnyKind, *, has_files: bool
) -> Iterator[Markup]:
    def setting(
        option: str, label: str, names: Mapping[Any, str], found: object = None, usual: str = ""
    ) -> Markup:
        is_found = found in names and option not in chosen
        usual = usual or (f"Detected: {names[found]}" if is_found else "Detect")
        return option_menu(option, label, names, chosen.get(option), usual)

    if reading.sheets:
        yield setting(
            "sheet", "Sheet or table", {name: name for name in reading.sheets}, reading.sheet
        )
    yield setting("kind", "Kind of ledger", {name: name for name in kinds.NAMES}, kind.name)
    yield setting("separator", "Separator", {name: name for name in SEPARATORS}, reading.separator)
    yield setting("header", "Header row", {True: "yes", False: "no"}, reading.header)
    yield setting(
        "scale",
        "Bare numbers are",
        {1: "fractions", 10: "out of 10", 100: "percents"},
        reading.scale,
    )
    yield setting(
        "date_order", "Dates", ORDER_NAMES, next(iter(reading.date_orders.values()), None)
    )
    yield setting(
        "updates",
        "Of updates, count",
        {"first": "the first", "all": "all", "average": "each for as long as it stood"},
        usual="the last",
    )
    yield setting(
        "right_means",
        "Below 50%, “right” means",
        {"called": "I leaned the right way"},
        usual="the claim came true",
    )
    if has_files:
        yield setting(
            "one_forecaster", "The files are", {True: "all one person’s"}, usual="a forecaster each"
        )
    for control in kind.reading_controls:
        yield control_field(control, chosen)
