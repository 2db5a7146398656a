"""The leaders' reliability curves overlaid, and their Brier scores side by side."""

from calibration_core.blocks import Block, Figure, Section, TableBlock, Tabs, charts, reliability
from calibration_core.blocks.charts import Dots, Series, Whiskers
from calibration_core.report.judged import AnyJudgedReport
from calibration_core.report.ranking import Standing
from calibration_core.wording import figure, percent

_MOST_PLOTTED = 20


def views(report: AnyJudgedReport) -> list[Block]:
    if not report.rows.scored:
        return []
    drawn = min(len(charts.SERIES), len(_scored(report)))
    overlay = Figure(
        reliability.overlaid([(s.name, s.curve) for s in _scored(report)]),
        "The leaders’ reliability curves. Their numbers are in a table.",
        f"{_only_first(drawn, report)}A calibrated forecaster follows the diagonal. "
        "Bands with few forecasts share a dot with their neighbours.",
        is_square=True,
    )
    sections = [
        Section("curves", "Curves", [overlay, _curve_table(report)]),
        Section("scores", "Brier scores", [_score_figure(report)]),
    ]
    return [Tabs("curve", sections, holds="all views")]


def _scored(report: AnyJudgedReport) -> list[Standing]:
    return [standing for standing in report.forecasters if standing.n]


def _only_first(drawn: int, report: AnyJudgedReport) -> str:
    return f"The first {drawn} on the scoreboard. " if drawn < len(_scored(report)) else ""


def _score_figure(report: AnyJudgedReport) -> Figure:
    shown = [
        (s, s.brier, s.brier_interval)
        for s in _scored(report)
        if s.brier is not None and s.brier_interval
    ][:_MOST_PLOTTED]
    scores, intervals = [brier for _, brier, _ in shown], [interval for _, _, interval in shown]
    tips = [(s.name, f"Brier {figure(brier)} over {s.n:,}") for s, brier, _ in shown]
    series: list[Series] = [
        Dots("Brier", scores, range(len(shown)), tips, whiskers=Whiskers("x", intervals))
    ]
    values = [bound for interval in intervals for bound in interval]
    caption = f"{_only_first(len(shown), report)}The bars are 95% intervals."
    if report.scoreboard and (crowd := report.scoreboard.crowd_brier) is not None:
        series.insert(0, charts.guide("Crowd", [crowd, crowd], [-0.5, len(shown) - 0.5]))
        values.append(crowd)
        caption += f" The dashed line is the crowd’s mean forecast, which scores {figure(crowd)}."
    scale = charts.number_axis(
        "Brier score (lower is better)",
        values,
        lambda value: figure(value, 2 if max(values) - min(values) > 0.05 else 3),
    )
    chart = charts.ladder(series, scale, [s.name for s, _, _ in shown])
    return Figure(chart, "Brier scores with intervals. The numbers are in the scoreboard.", caption)


def _curve_table(report: AnyJudgedReport) -> TableBlock:
    rows = [
        (
            standing.name,
            percent(point.mean_probability, 1),
            percent(point.observed_rate, 1),
            f"{point.n:,}",
        )
        for standing in _scored(report)[: len(charts.SERIES)]
        for point in reliability.steadied(standing.curve)
    ]
    return TableBlock(
        "curves",
        "The curves, in numbers",
        ("Forecaster", "Said", "Happened", "Count"),
        rows,
        "lrrr",
        is_aside=True,
    )
