"""Write the Seattle demos: next-day forecasts made only from the days before.

The weather is NOAA's daily series for 2012 to 2015, which is in the public domain, as the
`vega_datasets` package ships it. The first two years are history; the last two are forecast.
"""

import csv
import math
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from vega_datasets import data

FIRST_FORECAST = date(2014, 1, 1)
SEASON_DAYS = 30


class Day(NamedTuple):
    date: date
    rained: bool
    high: float


def load_days() -> list[Day]:
    with Path(data.seattle_weather.filepath).open(newline="", encoding="utf-8") as file:
        return [
            Day(
                date.fromisoformat(row["date"].replace("/", "-")),
                float(row["precipitation"]) > 0,
                float(row["temp_max"]),
            )
            for row in csv.DictReader(file)
        ]


def rain_rate(days: Sequence[Day]) -> float:
    """Laplace's rule, so that no forecast is 0% or 100%."""
    return (sum(day.rained for day in days) + 1) / (len(days) + 2)


def in_season(day: Day, today: Day) -> bool:
    apart = (today.date - day.date).days % 365
    return min(apart, 365 - apart) <= SEASON_DAYS


def last_whole_year(past: Sequence[Day]) -> list[Day]:
    tomorrow = past[-1].date + timedelta(1)
    return [day for day in past if day.date.year == tomorrow.year - 1]


def after_days_like_today(past: Sequence[Day]) -> list[Day]:
    return [after for day, after in pairwise(past) if day.rained == past[-1].rained]


# Each is handed the days up to today, and never the day that it forecasts.
FORECASTERS: dict[str, Callable[[Sequence[Day]], float]] = {
    "Today and season": lambda past: rain_rate(
        [d for d in after_days_like_today(past) if in_season(d, past[-1])]
    ),
    "Today only": lambda past: rain_rate(after_days_like_today(past)),
    "Season only": lambda past: rain_rate([day for day in past if in_season(day, past[-1])]),
    "Last year’s rate": lambda past: rain_rate(last_whole_year(past)),
}


def temperature_range(past: Sequence[Day], level: float) -> tuple[float, float]:
    """Today's high, plus the middle `level` of the past year's day-to-day changes."""
    year = past[-366:]
    changes = sorted(after.high - day.high for day, after in pairwise(year))
    outside = math.floor(len(changes) * (1 - level) / 2)
    return round(past[-1].high + changes[outside], 1), round(
        past[-1].high + changes[-1 - outside], 1
    )


def occasions(days: Sequence[Day]) -> Iterator[tuple[Sequence[Day], Day]]:
    return ((days[:index], day) for index, day in enumerate(days) if day.date >= FIRST_FORECAST)


def ledgers(days: Sequence[Day]) -> dict[str, str]:
    def rain(header: str, *names: str) -> str:
        rows = [
            ",".join(
                [
                    str(past[-1].date),
                    f"Rain on {day.date}",
                    *(f"{FORECASTERS[name](past):.0%}" for name in names),
                    "yes" if day.rained else "no",
                ]
            )
            for past, day in occasions(days)
        ]
        return "\n".join([f"made,claim,{header},outcome", *rows, ""])

    ranges = [
        ",".join(
            map(
                str,
                [
                    f"High on {day.date} (°C)",
                    *temperature_range(past, 0.5),
                    *temperature_range(past, 0.9),
                    day.high,
                ],
            )
        )
        for past, day in occasions(days)
        if day.date.weekday() == 0
    ]
    return {
        "seattle-skilful.csv": rain("probability", "Today and season"),
        "seattle-base-rate.csv": rain("probability", "Last year’s rate"),
        "seattle-scoreboard.csv": rain(",".join(FORECASTERS), *FORECASTERS),
        "seattle-temperature.csv": "\n".join(
            ["claim,ci_50_low,ci_50_high,ci_90_low,ci_90_high,actual", *ranges, ""]
        ),
    }


if __name__ == "__main__":
    for name, text in ledgers(load_days()).items():
        Path(__file__).with_name(name).write_bytes(text.encode())
