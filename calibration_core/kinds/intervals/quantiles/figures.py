"""Coverage against each level: in all, for each forecaster, and for each horizon."""

from collections.abc import Mapping, Sequence

from calibration_core.blocks import Figure, Section, Tabs, charts
from calibration_core.blocks.charts import Chart, Dots
from calibration_core.kinds.intervals.figures import coverage
from calibration_core.kinds.intervals.levels import Level
from calibration_core.kinds.intervals.quantiles.horizons import Coverage
from calibration_core.kinds.intervals.report import IntervalReport
from calibration_core.wording import percent, shortened, stated_percent


def views(report: IntervalReport) -> Figure | Tabs:
    if report.forecasters:
        curves = {each.name: each.levels for each in report.forecasters if each.n}
        overall = _curves(curves, "forecaster")
    else:
        overall = coverage(report)
    if len(report.horizons) < 2:
        return overall
    by_horizon = {f"Horizon {each.horizon}": each.levels for each in report.horizons}
    sections = [
        Section("coverage", "Coverage", [overall]),
        Section("by-horizon", "By horizon", [_curves(by_horizon, "horizon")]),
    ]
    return Tabs("chart", sections, holds="all views")


def _curves(curves: Mapping[str, Sequence[Level | Coverage]], noun: str) -> Figure:
    series = []
    styles = zip(charts.SERIES, charts.SYMBOLS, strict=True)
    for (name, levels), (colour, symbol) in zip(curves.items(), styles, strict=False):
        known = [level for level in levels if level.n]
        tips = [
            (
                shortened(name),
                f"{stated_percent(x.nominal)} ranges held {x.inside:,} in {x.n:,} "
                f"({percent(x.hit_rate)})",
            )
            for x in known
        ]
        series.append(
            Dots(
                shortened(name, charts.LONGEST_NAME),
                [level.nominal for level in known],
                charts.rounded(level.inside / level.n for level in known),
                tips,
                size=8,
                colour=colour,
                symbol=symbol,
                is_joined=True,
            )
        )
    chart = Chart(
        [charts.diagonal(), *series],
        charts.percent_axis("Level of the central range"),
        charts.percent_axis("How often the range held"),
        legend="inside",
    )
    caption = "Below the dashed line the ranges are too narrow, and above it too wide."
    if len(curves) > len(series):
        caption += f" The first {len(series)} of {len(curves):,} {noun}s are drawn."
    description = f"Coverage against each level, by {noun}. The tables have the numbers."
    return Figure(chart, description, caption, is_square=True)
