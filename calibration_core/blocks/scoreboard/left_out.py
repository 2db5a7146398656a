"""The rows that a scoreboard does not count. Long lists of them belong on each person's page."""

from collections import Counter

from calibration_core.blocks import Block, Section, Text, accounting, verdicts
from calibration_core.ledger.fates import TOO_LATE, Fate
from calibration_core.ledger.typed_columns import UNNAMED
from calibration_core.report.judged import AnyJudgedReport
from calibration_core.wording import counted, listed, quoted

_MOST_LISTED = 40


def late_answers(report: AnyJudgedReport) -> list[Block]:
    """Someone who was only ever late is in no table, and would wonder why."""
    ledger = report.ledger
    names = ledger.filled(ledger.context.forecaster, "")
    late = Counter(names[row] or UNNAMED for row, why in ledger.reasons.items() if why == TOO_LATE)
    if not late:
        return []
    verbs = ("its", "does") if late.total() == 1 else ("their", "do")
    text = (
        f"{counted(late.total(), 'answer')} came after {verbs[0]} question had closed, and "
        f"{verbs[1]} not count."
    )
    if absent := sorted(late.keys() - {standing.name for standing in report.forecasters}):
        text += f" That leaves out {listed(map(quoted, absent))}."
    return [Text(text, "aside")]


def left_out(report: AnyJudgedReport) -> Section:
    rows, board = report.source.left_out, report.scoreboard
    fates: tuple[Fate, ...] = ("unscorable", "pending", "superseded")
    elsewhere = [fate for fate in fates if len(rows[fate]) > _MOST_LISTED]
    if board and board.questions and rows["pending"]:
        # These would give away the answers to open questions.
        waiting = [fate for fate in fates[1:] if rows[fate]]
        elsewhere = [fate for fate in fates if fate in (*elsewhere, *waiting)]
    lead = verdicts.overdue_note(report)
    if elsewhere:
        counts = listed(f"{getattr(report.rows, fate):,} {fate}" for fate in elsewhere)
        lead.append(Text(f"Each forecaster’s own report lists their part of these rows: {counts}."))
    return accounting.left_out_section(report, *lead, without=elsewhere)
