"""A report on forecasts, as blocks."""

from calibration_core.blocks import (
    Block,
    Bullets,
    Tabs,
    accounting,
    checks,
    reference,
    scoreboard,
    verdicts,
)
from calibration_core.kinds.forecasts.present import (
    coaching,
    curves,
    details,
    history,
    notable,
    summary,
)
from calibration_core.kinds.forecasts.report import ForecastReport


def blocks(report: ForecastReport) -> list[Block]:
    if report.expectations:
        overview = details.overview(report)
        return verdicts.before_any_outcome(report, report.expectations, "prediction", overview)
    if report.scoreboard:
        return scoreboard.front_page(
            report, details.overview(report), summary.other_reading(report)
        )
    earlier = accounting.earlier_sections(report)
    left_out = accounting.left_out_section(report, *verdicts.overdue_note(report))
    top = [
        *accounting.cautions(report),
        summary.verdict(report),
        *accounting.against_earlier(report),
        *summary.other_reading(report),
        *verdicts.cautions(report),
    ]
    if not report.rows.scored:
        return [*top, Tabs("parts", [*earlier, left_out, details.overview(report)])]
    parts = [
        *earlier,
        details.overview(report),
        details.calibration(report),
        details.brier_scores(report),
        *reference.details(report),
        checks.section(
            report, "The sides that you favoured", lambda: history.over_time(report.over_time)
        ),
        coaching.patterns(report),
        left_out,
        coaching.recommendations(report),
    ]
    return [*top, summary.metrics(report), curves.views(report), Tabs("parts", parts)]


def brief(report: ForecastReport) -> list[Block]:
    """What follows the top of the report in its short form."""
    if report.scoreboard or not report.rows.scored:
        return []
    lines = [*notable.lines(report), f"One thing to do: {coaching.next_step(report)}"]
    return [*curves.short_table(report), Bullets(lines)]
