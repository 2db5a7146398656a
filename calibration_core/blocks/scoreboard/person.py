"""One person's place on a scoreboard: their rank, its history, and their answers by the crowd's."""

from collections import defaultdict

from calibration_core.blocks import Block, TableBlock, Text
from calibration_core.blocks.scoreboard import progress
from calibration_core.blocks.scoreboard.questions import name_of, outcome_of
from calibration_core.blocks.scoreboard.standings import points_of
from calibration_core.report.judged import AnyJudgedReport
from calibration_core.wording import listed, ordinal, percent

KEY, TITLE = "place", "On the scoreboard"
_MOST_LISTED = 200


def rank_of(everyone: AnyJudgedReport, name: str) -> list[Block]:
    """Nothing, unless they are ranked by points among all the others."""
    board, ranked = everyone.scoreboard, [each for each in everyone.forecasters if each.rank]
    standing = next((each for each in ranked if each.name == name), None)
    if not (standing and standing.rank and board and board.contenders):
        return []
    points = points_of(standing).text
    return [
        Text(f"{ordinal(standing.rank)} of {len(ranked):,}, with {points} points. 0 is average.")
    ]


def record_of(everyone: AnyJudgedReport, own: AnyJudgedReport, name: str) -> list[Block]:
    """`own` is the report on that person alone."""
    chart = progress.with_one_more(everyone, name) if rank_of(everyone, name) else []
    return [*chart, *_answers(everyone, own)]


def _answers(everyone: AnyJudgedReport, own: AnyJudgedReport) -> list[Block]:
    ledger, rows_of = own.ledger, defaultdict(list)
    questions = ledger.filled(ledger.ids.question, None)
    for row in ledger.rows("scored"):
        rows_of[questions[row]].append(row)
    asked = everyone.scoreboard.questions if everyone.scoreboard else ()
    answered = [each for each in reversed(asked) if each.label and each.number in rows_of]
    rows = [
        (
            name_of(each),
            outcome_of(each),
            listed(sorted(own.task.wording.stated(ledger, row) for row in rows_of[each.number])),
            percent(each.crowd),
        )
        for each in answered[:_MOST_LISTED]
    ]
    caption = "Points come from being nearer to the outcome than the others were"
    if len(answered) > _MOST_LISTED:
        caption += f". These are the latest {_MOST_LISTED}"
    header = ("Question", "Outcome", "Said", "Crowd")
    return [TableBlock("own-questions", caption, header, rows, "llrr")] if rows else []
