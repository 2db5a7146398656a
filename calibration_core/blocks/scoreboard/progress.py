"""The ranks over time: those of the leaders, and of whoever is chosen."""

from collections.abc import Sequence
from datetime import date

from calibration_core.blocks import Block, Figure, Prompt, TableBlock, charts
from calibration_core.blocks.charts import Chart, Dots, Margin
from calibration_core.report.judged import AnyJudgedReport
from calibration_core.report.places import Round
from calibration_core.wording import month_name, ordinal

ACTION = "ranks"
_LEADERS = len(charts.SERIES) - 1
_MOST_DATES, _MOST_TABULATED, _MOST_OFFERED = 40, 8, 1000
_MOST_TICKS = 6


def of_the_leaders(report: AnyJudgedReport) -> list[Block]:
    """Nothing, until there are ranks on two dates."""
    if not _rounds(report):
        return []
    others = sorted(_ranked(report)[len(_leaders(report)) : _MOST_OFFERED])
    shown = with_one_more(report, "")
    if not others:
        return shown
    return [Prompt({"action": ACTION}, "Add to the chart", "", "Nobody", menu=others, answer=shown)]


def with_one_more(report: AnyJudgedReport, chosen: str) -> list[Block]:
    rounds, names = _rounds(report), _leaders(report)
    if not rounds:
        return []
    caption = "Each one’s rank after each result."
    if len(names) < len(_ranked(report)):
        caption = "The leaders’ ranks after each result."
    if chosen in _ranked(report)[len(names) :]:
        names.append(chosen)
    description = "Ranks over time. The numbers are in a table."
    return [Figure(_chart(rounds, names, chosen), description, caption), _table(rounds, names)]


def _ranked(report: AnyJudgedReport) -> list[str]:
    return [standing.name for standing in report.forecasters if standing.rank]


def _leaders(report: AnyJudgedReport) -> list[str]:
    """One colour is kept for whoever is chosen, unless there are enough for everyone."""
    ranked = _ranked(report)
    return ranked if len(ranked) <= len(charts.SERIES) else ranked[:_LEADERS]


def _rounds(report: AnyJudgedReport) -> Sequence[Round]:
    board = report.scoreboard
    rounds = [each for each in board.history if each.ranks] if board and board.contenders else []
    return _thinned(rounds, _MOST_DATES) if len(rounds) > 1 else []


def _thinned(rounds: Sequence[Round], most: int) -> Sequence[Round]:
    """Evenly spread, and ending on the last."""
    stride = -(-len(rounds) // most)
    return rounds[::-stride][::-1]


def _chart(rounds: Sequence[Round], names: Sequence[str], chosen: str) -> Chart:
    series: list[Dots] = []
    for name, colour, symbol in zip(names, charts.SERIES, charts.SYMBOLS, strict=False):
        own = [(at, each) for at, each in enumerate(rounds) if name in each.ranks]
        series.append(
            Dots(
                name,
                [at for at, _ in own],
                [each.ranks[name] for _, each in own],
                [(name, f"{ordinal(each.ranks[name])} on {each.date}") for _, each in own],
                size=[0.0] * (len(own) - 1) + [11],
                colour=charts.INK if name == chosen and len(series) == _LEADERS else colour,
                symbol=symbol,
                is_joined=True,
                line_width=3 if name == chosen else 1.75,
            )
        )
    lowest = int(max(2, *(max(each.y) for each in series)))
    step = next(s for s in _round_numbers() if lowest <= s * _MOST_TICKS)
    ticks = {float(rank): ordinal(rank) for rank in (1, *range(step, lowest + 1, step))}
    room = max(0.3, lowest / 20)
    last = len(rounds) - 1
    days = {float(at): _day(rounds[at].date, rounds) for at in sorted({0, last // 2, last})}
    x = charts.axis("Date of the result", (-last / 30, last + last / 30), days, has_grid=False)
    y = charts.axis("", (lowest + room, 1 - room), ticks)
    return Chart(series, x, y, margin=Margin(left=44, right=24, top=34), legend="above")


def _round_numbers() -> list[int]:
    return [digit * 10**power for power in range(7) for digit in (1, 2, 5)]


def _day(day: date, rounds: Sequence[Round]) -> str:
    month = month_name(day.month)
    is_one_year = rounds[0].date.year == rounds[-1].date.year
    return f"{day.day} {month}" if is_one_year else f"{month} {day.year}"


def _table(rounds: Sequence[Round], names: Sequence[str]) -> TableBlock:
    shown = _thinned(rounds, _MOST_TABULATED)
    header = ["Forecaster", *(str(each.date) for each in shown)]
    rows = [[name, *(str(each.ranks.get(name, "")) for each in shown)] for name in names]
    alignment = "l" + "r" * len(shown)
    return TableBlock("ranks", "Ranks over time", header, rows, alignment, is_aside=True)
