"""A report on choices, as blocks."""

from calibration_core.blocks import (
    Block,
    Bullets,
    Metric,
    Metrics,
    Section,
    TableBlock,
    Tabs,
    Text,
    VerdictBlock,
    accounting,
    checks,
    reference,
    reliability,
    scoreboard,
    verdicts,
)
from calibration_core.blocks.reasons import OwnWords
from calibration_core.kinds.choices import curves
from calibration_core.kinds.choices.report import ChoiceReport
from calibration_core.wording import counted, figure, percent, quoted, shortened

_LONGEST_CELL = 300
_WORDS = OwnWords(
    "your top pick",
    "No fault in calibration is proved, but giving each option its base rate every time would "
    "have scored at least as well.",
)
_SCALE = "A Brier score over several options runs from 0 to 2. The curves are of top picks."
_STEPS = {
    "overconfident": "Give less to your top pick, and share it among the other options.",
    "underconfident": "Give more to your top pick, and less to the long shots.",
    "uneven": "Look again at your top picks in the range that is off.",
    "not_yet_skillful": "Start from how often each option wins, and move only for a reason.",
    "well_calibrated": "Keep stating what you believe, and check each option’s own curve.",
}


def blocks(report: ChoiceReport) -> list[Block]:
    overview = accounting.overview_section(report)
    if report.expectations:
        return verdicts.before_any_outcome(report, report.expectations, "top pick", overview)
    if report.scoreboard:
        return scoreboard.front_page(report, overview, asides=[Text(_SCALE, "aside")])
    earlier = accounting.earlier_sections(report)
    left_out = accounting.left_out_section(report, *verdicts.overdue_note(report))
    top = [
        *accounting.cautions(report),
        _verdict(report),
        *accounting.against_earlier(report),
        *verdicts.cautions(report),
    ]
    if not report.rows.scored:
        return [*top, Tabs("parts", [*earlier, left_out, overview])]
    parts = [
        *earlier,
        overview,
        curves.options_section(report),
        _scores(report),
        *reference.details(report),
        checks.section(report, "Your top picks", lambda: [curves.picks_table(report)]),
        *_surprises(report),
        left_out,
    ]
    return [*top, _metrics(report), curves.views(report), Tabs("parts", parts)]


def brief(report: ChoiceReport) -> list[Block]:
    if report.scoreboard or not report.rows.scored:
        return []
    lines = [
        f"Worst miss: you gave {quoted(miss.winner)} {percent(miss.probability)}"
        + (f" in {quoted(miss.claim)}" if miss.claim else "")
        + ", and it won."
        for miss in report.worst_misses[:1]
    ]
    step = _STEPS.get(str(report.verdict), "Keep recording forecasts.")
    table = reliability.short_table(report.bins, "Your top picks")
    return [table, Bullets([*lines, f"One thing to do: {step}"])]


def _verdict(report: ChoiceReport) -> VerdictBlock:
    picks, words = report.tally, _WORDS
    if report.verdict == "well_calibrated":
        words = words._replace(headline="Well calibrated: your top picks win as often as you say.")
    elif picks.n:
        words = words._replace(
            so_far=f"{picks.happened:,} of your {counted(picks.n, 'top pick')} won."
        )
    return verdicts.verdict(report, words)


def _metrics(report: ChoiceReport) -> Metrics:
    skill = "Needs more than one option to have won."
    if report.skill is not None:
        skill = "0 is giving each option its base rate; 1 is perfect."
    if report.skill_interval:
        low, high = (figure(bound, 2, signed=True) for bound in report.skill_interval)
        skill += f" 95% interval: {low} to {high}."
    brier = f"Lower is better, from 0 to 2. The base rates score {figure(report.base_rate_brier)}."
    accuracy = "How often the top pick won."
    if ties := report.ties:
        accuracy += f" {counted(ties, 'tie')} for it went to the first by name."
    return Metrics(
        [
            Metric("Brier score", figure(report.brier, 4), brier),
            Metric("Skill", figure(report.skill, 2, signed=True), skill),
            Metric("Accuracy", percent(report.accuracy), accuracy),
        ]
    )


def _scores(report: ChoiceReport) -> Section:
    low, high = report.brier_interval or (None, None)
    log_loss = figure(report.log_loss), "Lower is better. It looks only at the winner’s chance."
    if report.certain_misses:
        log_loss = "infinite", f"{counted(report.certain_misses, 'winner')} had been given 0%."
    rows = [
        (
            "Brier score",
            figure(report.brier, 4),
            f"Squared errors, added up. 95% interval: {figure(low)} to {figure(high)}.",
        ),
        (
            "The base rates’ Brier score",
            figure(report.base_rate_brier, 4),
            "Saying how often each option won. Options that seldom recur get even chances.",
        ),
        ("Log loss", *log_loss),
    ]
    table = TableBlock("scores", "Scores", ("Figure", "Value", "What it means"), rows, "lrl")
    return Section("scores", "Scores", [table])


def _surprises(report: ChoiceReport) -> list[Section]:
    rows = [
        (
            shortened(miss.claim or "", _LONGEST_CELL),
            f"{shortened(miss.pick)} ({percent(miss.pick_probability)})",
            f"{shortened(miss.winner)} ({percent(miss.probability)})",
        )
        for miss in report.worst_misses
    ]
    start = 0 if any(row[0] for row in rows) else 1
    header = ("Question", "Your top pick", "The winner")[start:]
    shown = list(dict.fromkeys(row[start:] for row in rows))
    table = TableBlock("worst", "The least expected winners", header, shown, "l" * len(header))
    return [Section("surprises", "Surprises", [table])] if rows else []
