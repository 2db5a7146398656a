"""Averaging the versions of a forecast over time, against a count of every hour."""

from collections import defaultdict
from datetime import datetime, timedelta
from random import Random
from statistics import fmean

import pytest

from calibration_core import LedgerError, grade, read_ledger
from calibration_core.publish.shared import share, share_tally

HEADER = "forecaster,question_id,made,resolved,probability,outcome"
ZERO = datetime(2026, 1, 1)


def time_of(hours):
    return (ZERO + timedelta(hours=hours)).isoformat(timespec="minutes")


def ledger_of(rows, **options):
    lines = [
        f"{name},q{question},{time_of(made)},{time_of(end)},{p},{'yes' if y else 'no'}"
        for name, question, made, end, p, y in rows
    ]
    return read_ledger("\n".join([HEADER, *lines]), updates="average", **options)


def random_rows(random):
    for question in range(random.randint(5, 9)):
        end, outcome = random.randint(30, 200), random.random() < 0.5
        for name in "ABCD":
            for minute in random.sample(range(60 * (end - 1)), random.randint(name in "AB", 4)):
                yield name, question, minute / 60, end, random.randint(1, 99) / 100, outcome


def hour_by_hour(rows):
    """By question, a dict for each hour of the error of whoever stood in the middle of it."""
    hours = defaultdict(list)
    for question in {row[1] for row in rows}:
        own = sorted((row for row in rows if row[1] == question), key=lambda row: row[2])
        for hour in range(own[0][3]):
            standing = {name: (p - y) ** 2 for name, _, made, _, p, y in own if made < hour + 0.5}
            if standing:
                hours[question].append(standing)
    return hours.values()


@pytest.mark.parametrize("seed", range(12))
def test_scores_coverage_and_margins_agree_with_a_count_of_every_hour(seed):
    rows = list(random_rows(Random(seed)))
    questions, report = hour_by_hour(rows), grade(ledger_of(rows))
    for standing in report.forecasters:
        name = standing.name
        own = [hours for hours in questions if name in hours[-1]]
        brier = fmean(fmean(hour[name] for hour in hours if name in hour) for hours in own)
        coverage = fmean(fmean(name in hour for hour in hours) for hours in questions)
        margin = fmean(
            fmean(hour[name] - fmean(hour.values()) if name in hour else 0 for hour in hours)
            * len(hours[-1])
            / (len(hours[-1]) - 1)
            for hours in own
        )
        assert standing.n == len(own)
        assert (standing.brier, standing.coverage) == pytest.approx((brier, coverage))
        assert standing.relative_brier == pytest.approx(margin, abs=1e-9)
        assert grade(ledger_of(rows), forecaster=name).brier == pytest.approx(brier)
        assert standing.brier_interval[0] <= standing.brier <= standing.brier_interval[1]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [{}, {"until": "2026-01-02"}, {"reference": "A"}])
def test_neither_sharing_nor_the_order_of_rows_changes_a_number(seed, options):
    rows = list(random_rows(Random(seed)))
    report = grade(ledger_of(rows), **options)
    others = share(report, "").report, grade(ledger_of(rows[::-1]), **options)
    for other in others:
        assert other.to_dict() | {"source": None} == report.to_dict() | {"source": None}


def simulated_rank(seed, days_of_the_last):
    """Nine equal forecasters see each question grow clearer. Eight of them update every week."""
    random, rows = Random(seed), []
    for question in range(10):
        outcome = random.random() < 0.5
        # Everyone's views are drawn for every day, so that each strategy meets the same luck.
        for name in "ABCDEFGHZ":
            views = {
                day: 0.5
                + (outcome - 0.5) * (day / 28) ** 2
                + random.gauss(0, 0.15 * (1 - day / 28))
                for day in (0, 7, 14, 21, 27, 27.99)
            }
            for day in days_of_the_last if name == "Z" else (0, 7, 14, 21):
                said = round(min(0.99, max(0.01, views[day])), 2)
                rows.append((name, question, 24 * day, 24 * 28, said, outcome))
    return next(s.rank for s in grade(ledger_of(rows)).forecasters if s.name == "Z")


def test_joining_late_or_updating_at_the_last_minute_does_not_raise_a_rank():
    """Scored by the last version, each of these would come first every time."""
    usual = [simulated_rank(seed, (0, 7, 14, 21)) for seed in range(20)]
    assert [simulated_rank(seed, (0, 7, 14, 21, 27.99)) for seed in range(20)] == usual
    # Nine equals have a mean rank of 5.
    for days in ((21,), (27,)):
        assert fmean(simulated_rank(seed, days) for seed in range(20)) > 4.5


def test_whoever_never_stood_for_an_hour_has_no_rank():
    rows = [
        (name, question, made, 100, p, True)
        for question in range(6)
        for name, made, p in (("A", 0, 0.6), ("B", 0, 0.5), ("Z", 99.9, 1))
    ]
    standings = grade(ledger_of(rows)).forecasters
    assert [(s.name, s.rank, s.coverage) for s in standings] == [
        ("A", 1, 1),
        ("B", 2, 1),
        ("Z", None, 0),
    ]


def test_a_question_that_closes_stops_the_clock_at_the_end_of_that_day():
    rows = [("A", 1, 0, 240, 0.6, True), ("A", 1, 24, 240, 0.9, True)]
    report = grade(ledger_of(rows, closes="2026-01-04"))
    assert report.brier == pytest.approx((0.16 + 3 * 0.01) / 4)
    assert share_tally(report, "") is None


def test_metaculus_end_times_are_honoured():
    files = {
        "question_data.csv": "Question ID,Post ID,Question Title,Question Type,Resolution,"
        "Scheduled Close Time,Actual Close Time\n"
        "1,1,Ferry?,binary,yes,2031-01-11 00:00:00+00:00,2031-01-09 00:00:00+00:00",
        "forecast_data.csv": "Question ID,Forecaster ID,Start Time,End Time,Probability Yes\n"
        "1,7,2031-01-03 00:00:00+00:00,2031-01-04 00:00:00+00:00,0.6\n"
        "1,7,2031-01-05 00:00:00+00:00,2031-02-01 00:00:00+00:00,0.9",
    }
    assert grade(read_ledger(files, updates="average")).brier == pytest.approx((0.16 + 0.04) / 5)


def test_choices_are_averaged_too():
    text = (
        "question_id,made,resolved,p_home,p_draw,p_away,result\n"
        "m1,2026-01-01,2026-01-05,0.5,0.3,0.2,home\n"
        "m1,2026-01-02,2026-01-05,0.8,0.1,0.1,home\n"
    )
    report = grade(read_ledger(text, updates="average"))
    assert (report.kind, report.brier) == ("choices", pytest.approx((0.38 + 3 * 0.06) / 4))
    assert share(report, "").report.brier == report.brier


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("probability,outcome\n0.5,yes", "when each forecast was made"),
        ("question_id,made,probability,outcome\na,2026-01-01,0.5,yes", "closed or resolved"),
    ],
)
def test_an_average_without_its_dates_is_refused(text, cause):
    with pytest.raises(LedgerError, match=cause):
        read_ledger(text, updates="average")
