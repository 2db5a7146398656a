"""Holds back the answers to a contest's open questions, so that nobody can copy them."""

from dataclasses import replace
from datetime import date
from typing import Any

from calibration_core.ledger.fates import SEALED
from calibration_core.ledger.model import AnyLedger, C_co, Ledger
from calibration_core.sequences import rows_where
from calibration_core.wording import counted


def sealed_rows(ledger: AnyLedger, as_of: date | None) -> list[int]:
    """Those with no outcome and a closing date that has not passed. Without `as_of`, none has."""
    closes = ledger.dates.closes
    if closes is None or ledger.context.forecaster is None:
        return []
    today = (as_of or date.min).toordinal()
    rows = zip(closes, ledger.columns.by_name()["outcome"], strict=True)
    return [row for row, (day, won) in enumerate(rows) if day and day >= today and won is None]


def day_of_sealing(as_of: date | None, today: date | None) -> date | None:
    """Looking ahead with a later as-of date must not let out what is still open today."""
    return min(as_of, today) if as_of and today else as_of


def sealed(ledger: Ledger[C_co], as_of: date | None) -> Ledger[C_co]:
    """The ledger without those rows' probabilities. They stay pending."""
    rows = sealed_rows(ledger, as_of)
    if not rows:
        return ledger
    values, cells = list(ledger.columns.by_name()["probability"]), list(ledger.cells["probability"])
    reasons = dict(ledger.reasons)
    for row in rows:
        if ledger.fates[row] == "pending":
            reasons[row] = SEALED
        elif ledger.fates[row] == "rejected" and values[row] is None:
            reasons[row] = f"its answer is no probability, and is {SEALED}"
        values[row], cells[row] = None, ""
    changed: dict[str, Any] = {"probability": values}
    return replace(
        ledger,
        columns=replace(ledger.columns, **changed),
        cells={**ledger.cells, "probability": cells},
        reasons=reasons,
    )


def rows_held_back(ledger: AnyLedger) -> list[int]:
    """Those that have lost their probabilities by being sealed, here or in the original."""
    if ledger.dates.closes is None:
        return []
    blank = rows_where(value is None for value in ledger.columns.by_name()["probability"])
    return [row for row in blank if ledger.own_fates.get(row, ledger.fates[row]) == "pending"]


def on_open_answers(ledger: AnyLedger, as_of: date | None) -> list[str]:
    """For whoever shares a scoreboard: which answers to open questions go out, and which do not."""
    if "closes" not in ledger.schema.roles:
        return []
    waiting, closes = ledger.rows("pending"), ledger.filled(ledger.dates.closes, None)
    held = len(set(waiting).intersection(sealed_rows(ledger, as_of)))
    shown = sum(closes[row] is None for row in waiting) if ledger.ids.question else 0
    found = []
    if held:
        found.append(
            f"Sealed until their questions close: {counted(held, 'answer')}. Share it again then."
        )
    if shown:
        found.append(
            f"With no closing date, answers to open questions are not sealed: {shown:,} can be "
            "read by anyone."
        )
    return found
