"""A chart -> a Plotly figure, as JSON data. The page resolves the colours' CSS variables."""

from collections.abc import Sequence
from html import escape
from typing import Any

from calibration_core.blocks import charts
from calibration_core.blocks.charts import (
    Area,
    Axis,
    Bars,
    Chart,
    Dots,
    Label,
    Line,
    Series,
    rounded,
)
from calibration_core.render.pens import css_colour
from calibration_core.wording import shortened

Json = dict[str, Any]

_CLEAR = "rgba(0,0,0,0)"
_INK, _MUTED, _PAPER = map(css_colour, (charts.INK, charts.MUTED, charts.PAPER))
_FONT = "-apple-system, Segoe UI, Roboto, Arial, sans-serif"
_LONGEST_TIP = 48
_LEGENDS: dict[str, Json] = {
    "inside": {"x": 0.04, "y": 0.97, "bgcolor": _CLEAR},
    "above": {"orientation": "h", "traceorder": "normal", "x": 0, "y": 1, "yanchor": "bottom"},
}


def plotly_figure(chart: Chart) -> Json:
    traces = [_trace(series, has_legend=bool(chart.legend)) for series in chart.series]
    return {"data": traces, "layout": _layout(chart)}


def _layout(chart: Chart) -> Json:
    left, right, top, bottom = chart.margin
    layout: Json = {
        "xaxis": _axis(chart.x),
        "yaxis": _axis(chart.y),
        "margin": {"l": left, "r": right, "t": top, "b": bottom},
        "paper_bgcolor": _CLEAR,
        "plot_bgcolor": _CLEAR,
        "font": {"color": _MUTED, "size": 12, "family": _FONT},
        "hoverlabel": {
            "bgcolor": _PAPER,
            "bordercolor": _MUTED,
            "font": {"color": _INK},
            "align": "left",
        },
        "hovermode": "closest" if chart.has_tooltips else False,
        "dragmode": False,
        "showlegend": bool(chart.legend),
    }
    if any(isinstance(series, Bars) for series in chart.series):
        layout["barmode"] = "stack"
    if chart.legend:
        layout["legend"] = _LEGENDS[chart.legend] | {"font": {"color": _INK}}
    if chart.labels is not None:
        layout["annotations"] = list(map(_annotation, chart.labels))
    if chart.height:
        layout["height"] = chart.height
    return layout


def _axis(axis: Axis) -> Json:
    drawn: Json = {
        "title": {"text": _text(axis.title), "font": {"color": _INK, "size": 13}},
        "type": "linear",
        "range": axis.ends,
        "tickvals": axis.ticks,
        "ticktext": list(map(_text, axis.tick_labels)),
        "showgrid": axis.has_grid,
        "gridcolor": css_colour(charts.GRID),
        "zeroline": False,
        "fixedrange": True,
    }
    if axis.makes_room:
        drawn["automargin"] = True
    return drawn


def _annotation(label: Label) -> Json:
    return {
        "text": _text(label.text),
        "x": label.x,
        "y": label.y,
        "xanchor": label.anchor,
        "showarrow": False,
        "font": {"color": _MUTED, "size": 11},
    }


def _trace(series: Series, *, has_legend: bool) -> Json:
    match series:
        case Line():
            dash = "dash" if series.is_dashed else "solid"
            line = {"color": css_colour(series.colour), "width": series.width, "dash": dash}
            return _scatter(series.name, "lines", series.x, series.y) | {"line": line}
        case Area():
            shading = {"fill": "toself", "fillcolor": css_colour(charts.BAND), "line": {"width": 0}}
            return _scatter(series.name, "lines", *series.outline) | shading
        case Bars():
            trace = _bars(series)
        case Dots():
            trace = _dots(series)
    if has_legend:
        trace["showlegend"] = True
    return trace


def _bars(bars: Bars) -> Json:
    return {
        "type": "bar",
        "name": _text(bars.name),
        "x": rounded(bars.x),
        "y": rounded(bars.y),
        "width": bars.width,
        "marker": {"color": css_colour(bars.colour)},
        "hoverinfo": "y+name",
    }


def _dots(dots: Dots) -> Json:
    colour = (
        css_colour(dots.colour)
        if isinstance(dots.colour, str)
        else list(map(css_colour, dots.colour))
    )
    marker: Json = {
        "color": colour,
        "size": dots.size,
        "opacity": 0 if dots.size == 0 else 1,
        "line": {"color": _PAPER, "width": 1.5},
    }
    if dots.symbol is not None:
        marker["symbol"] = dots.symbol
    trace = _scatter(dots.name, "lines+markers" if dots.is_joined else "markers", dots.x, dots.y)
    trace |= {
        "marker": marker,
        "hovertext": list(map(_tooltip, dots.tips or ())),
        "hoverinfo": "skip" if dots.tips is None else "text",
        "cliponaxis": False,
    }
    if dots.is_joined:
        trace["line"] = {"color": colour, "width": dots.line_width, "dash": "solid"}
    if dots.actions is not None:
        trace["customdata"] = dots.actions
    if whiskers := dots.whiskers:
        below, above = whiskers.reaches(dots)
        trace[f"error_{whiskers.along}"] = {
            "type": "data",
            "symmetric": False,
            "array": above,
            "arrayminus": below,
            "color": css_colour(whiskers.colour),
            "thickness": whiskers.thickness,
            "width": 0,
        }
    return trace


def _scatter(name: str, mode: str, x: Sequence[float], y: Sequence[float]) -> Json:
    return {
        "type": "scatter",
        "name": _text(name, charts.LONGEST_NAME),
        "mode": mode,
        "hoverinfo": "skip",
        "showlegend": False,
        "x": rounded(x),
        "y": rounded(y),
    }


def _tooltip(lines: Sequence[str]) -> str:
    return "<br>".join(_text(line, _LONGEST_TIP) for line in lines)


def _text(text: str, longest: int = charts.LONGEST_LABEL) -> str:
    """Plotly reads tags in any text, so every string goes through here."""
    return escape(shortened(text, longest), quote=False)
