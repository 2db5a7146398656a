"""Who leads a scoreboard, and who could still be the best."""

from dataclasses import replace

from calibration_core.blocks import VerdictBlock, reference
from calibration_core.ledger.fates import TOO_LATE
from calibration_core.report.judged import AnyJudgedReport
from calibration_core.report.leads import Lead
from calibration_core.report.places import FEWEST_TO_RANK
from calibration_core.report.ranking import Scoreboard
from calibration_core.wording import counted, listed, ordinal, quoted

_MOST_NAMED = 5


def headline(report: AnyJudgedReport) -> VerdictBlock:
    block = _who_leads(report)
    return replace(block, evidence=[*block.evidence, *reference.on_a_scoreboard(report)])


def _who_leads(report: AnyJudgedReport) -> VerdictBlock:
    board, size = report.scoreboard, _size(report)
    leaders = [standing for standing in report.forecasters if standing.rank == 1]
    if board and board.questions and not report.rows.scored:
        if TOO_LATE in report.ledger.reasons.values():
            return VerdictBlock("No answer that came in time has resolved yet.", [size])
        return VerdictBlock("Nothing has resolved yet, so nobody is ranked.", [size])
    if board is None or not leaders:
        need = f"A rank needs {FEWEST_TO_RANK} scored forecasts that can be compared."
        return VerdictBlock("Too early to rank anyone.", [size, need])
    if not board.same_outcomes:
        from calibration_core.blocks.answers import who_is_right

        return who_is_right(report, size)
    names = listed(quoted(standing.name) for standing in leaders)
    if not board.like_for_like:
        caveat = "Nobody shares a question, so the ranks go by skill and are not like for like."
        return VerdictBlock(f"Highest skill: {names}.", [size, caveat])
    if len({leader.group for leader in leaders}) > 1:
        caveat = "They form groups that share no question, so each group is ranked by itself."
        return VerdictBlock(f"Leading their groups: {names}.", [size, caveat])
    sentences, lead = [size], leaders[0].lead
    is_a_pair = sum(standing.rank is not None for standing in report.forecasters) == 2
    is_odd = lead is not None and (lead.result == "worse" or not lead.shared)
    is_told = lead is not None and _is_told_by_the_reference(leaders[0].name, lead, report)
    if lead and len(leaders) == 1 and (is_a_pair or is_odd) and not is_told:
        sentences.append(_lead_in_full(names, lead))
    if lead and not is_a_pair:
        sentences.append(_who_could_be_best(report, board))
    verb = "leads the scoreboard" if len(leaders) == 1 else "share the lead"
    return VerdictBlock(f"{names} {verb}.", sentences)


def _is_told_by_the_reference(leader: str, lead: Lead, report: AnyJudgedReport) -> bool:
    """Its test is the stricter, so two sentences about one pair could disagree."""
    rival = report.rival
    is_the_pair = rival is not None and rival.is_forecaster and rival.name in (leader, lead.over)
    return is_the_pair and (lead.brier_lead or 0) > 0


def _lead_in_full(leader: str, lead: Lead) -> str:
    """A rank rests on every question, so the first may have lost to the second where they met."""
    other, shared = quoted(lead.over), counted(lead.shared, "shared question")
    if lead.events < lead.shared:
        shared += f" about {counted(lead.events, 'event')}"
    elsewhere = "The ranks come from how each did against the others."
    if lead.brier_lead is None:
        return f"{leader} shares no question with {other}, who is next. {elsewhere}"
    if lead.brier_lead == 0:
        return f"On {shared}, {leader} and {other} scored the same. {elsewhere}"
    judged = "could be chance" if lead.result == "could_be_chance" else "is beyond chance"
    if lead.brier_lead < 0:
        return f"But on {shared}, {other} did better, by a gap that {judged}. {elsewhere}"
    return f"On {shared}, the lead over {other} {judged}."


def _size(report: AnyJudgedReport) -> str:
    people = counted(len(report.forecasters), "forecaster")
    questions = report.scoreboard.questions if report.scoreboard else ()
    waiting = sum(question.state != "resolved" for question in questions)
    if not report.rows.scored and waiting:
        return f"{people} have answered {counted(waiting, 'question')}."
    size = f"{people} made {counted(report.rows.scored, 'scored forecast')}."
    if waiting:
        size += f" {counted(waiting, 'question has', 'questions have')} yet to resolve."
    return size


def _who_could_be_best(report: AnyJudgedReport, board: Scoreboard) -> str:
    ranks = {standing.name: standing.rank for standing in report.forecasters if standing.rank}
    names, others = board.contenders, len(ranks) - len(board.contenders)
    if not others:
        everyone = f"the {len(ranks):,}" + (
            " ranked" if len(ranks) < len(report.forecasters) else ""
        )
        return f"Any of {everyone} could still be the best: no gap from the top is beyond chance."
    if len(names) == 1:
        return f"{quoted(names[0])} is ahead of every other ranked forecaster beyond chance."
    who = listed(map(quoted, names))
    if len(names) > _MOST_NAMED:
        who = f"{len(names):,} forecasters, as far down as {ordinal(ranks[names[-1]])} place,"
    rest = "the other one trails" if others == 1 else f"the other {others:,} trail"
    return f"{who} could still be the best, while {rest} beyond chance."
