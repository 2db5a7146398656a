"""Ledgers as people keep them. Each expectation is what the author plainly meant."""

from datetime import date

import pytest

import calibration_core as cc
from tests.helpers import csv_of, pairs_of, report_of, warnings_of, workbook

TWO = [(0.8, 1), (0.3, 0)]
SAME_TWO_FORECASTS = {
    "no header": "0.8,yes\n0.3,no",
    "spaces": "0.8 yes\n0.3 no",
    "decimal commas, no header": "0,8;1\n0,3;0",
    "row numbers": "1,0.8,1\n2,0.3,0",
    "R row names": '"p","y"\n"1",0.8,1\n"2",0.3,0',
    "classifier log": ",y_true,y_pred,y_prob\n0,1,1,0.8\n1,0,0,0.3",
    "sep line": "sep=;\nclaim;p;outcome\na,b;0,8;1\nc;0,3;0",
    "pipes": "claim|probability|outcome\nA|80%|yes\nB|30%|no",
    "old Mac line ends": "probability,outcome\r0.8,yes\r0.3,no\r",
    "metadata above": "Exported,2025-01-01\nRows,2\n\nprobability,outcome\n0.8,yes\n0.3,no",
    "two header rows": "Forecast,Result\nprobability,outcome\n0.8,yes\n0.3,no",
    "units row": "confidence,outcome\n(%),(yes/no)\n80,yes\n30,no",
    "header repeated": "probability,outcome\n0.8,yes\nprobability,outcome\n0.3,no",
    "average row": "claim,p,outcome,brier\nA,0.8,1,0.04\nB,0.3,0,0.09\nAverage,0.55,0.5,0.065",
    "a bet called Total": "claim,probability,outcome\nTotal,80%,yes\n#1 wins,0.3,no",
    "inches and inner quotes": 'claim,p,outcome\n"Big" win,0.8,yes\nHe is 6",0.3,no',
    "questions as headers": "What will happen?,How sure am I?,Did it happen?\nA,80%,Y\nB,30%,N",
    "out of ten": "Prediction,Probability (0-10),Outcome\nA,8,yes\nB,3,no",
    "agreeing outcomes": "probability,outcome,result\n0.8,yes,1\n0.3,no,0",
    "agreeing probabilities": "probability,percent,outcome\n0.8,80,1\n0.3,30,0",
    "resolved is not the outcome": "probability,resolved,resolution\n0.8,true,yes\n0.3,true,no",
    "a day's low and high": "probability,low,high,outcome\n0.8,3,9,yes\n0.3,1,5,no",
    "French": "Probabilité;Résultat\n80 %;oui\n30 %;non",
    "full-width": "probability,outcome\n８０％,yes\n０.３,no",
    "fenced": "```csv\nprobability,outcome\n0.8,yes\n0.3,no\n```",
    "fenced in prose": "Here:\n```\nprobability,outcome\n0.8,yes\n0.3,no\n```\nBye",
    "fenced JSON Lines": '```\n{"p": 0.8, "y": 1}\n{"p": 0.3, "y": 0}\n```',
    "JSON pairs": "[[0.8, 1], [0.3, 0]]",
    "JSON columns": '{"probability": [0.8, 0.3], "outcome": [1, 0]}',
    "JSON from pandas": '{"p": {"0": 0.8, "1": 0.3}, "outcome": {"0": 1, "1": 0}}',
    "JSON by hand": (
        '// mine\n[\n {\n  "p": 0.8,\n  "outcome": true,\n },\n {"p": 0.3, "outcome": false},\n]'
    ),
    "YAML flow": "calls:\n  - {p: 0.8, outcome: yes}\n  - {p: 0.3, outcome: no}",
    "YAML merge": "- &a\n  p: 0.8\n  outcome: yes\n- <<: *a\n  p: 0.3\n  outcome: no",
    "YAML with tabs": "- p:\u00a00.8\n\toutcome: yes\n- p: 0.3\n\toutcome: no",
    "leading percents": "80% it rains - yes\n30% it snows - no",
    "percents inside claims": "• 30% of voters stay home: 80% ✅\n• GDP grows 2-3% (30%) ❌",
    "capitals": "US:\n1. Approval above 50%: 80% TRUE\nWORLD:\n2. Oil hits $100: 30% FALSE",
    "remarks": "* One — 80% — Correct. It was close.\n* Two — 30% — Wrong (by a mile)",
    "headings as items": "### It rains (80 percent) — YES\nProse.\n### It snows (30 percent) — NO",
    "wrapped item": "- It rains on the day\n  of the fair: 80% ✅\n- It snows: 30% ❌",
    "HTML table": "<table><tr><th>p<th>outcome<tr><td>80%<td>yes<tr><td>30%<td>no</table>",
    "two tables": "## A\n|p|outcome|\n|-|-|\n|0.8|yes|\n\n## B\n|p|outcome|\n|-|-|\n|0.3|no|",
}


@pytest.mark.parametrize("text", SAME_TWO_FORECASTS.values(), ids=SAME_TWO_FORECASTS)
def test_many_ways_to_write_the_same_two_forecasts(text):
    assert pairs_of(text) == TWO


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ('claim,p,outcome\n"Big win,0.5,yes\nA,0.8,yes\nB,0.3,no', 2, "never closed"),
        ("claim,p,outcome\nRates hit 4,5,0.9,yes\nA,0.8,yes\nB,0.3,no", 2, "4 cells"),
        ('claim,p,outcome\n"Two\nlines",0.8,yes\nX,,no\nB,0.3,no', 4, "missing"),
        ("p,outcome\n0.8,yes\n#N/A,yes\n0.3,no", 3, "not a probability"),
        ("p,outcome\n0.8,yes\n8,yes\n0.3,no", 3, "outside 0 to 1"),
        ("p,outcome\n0.8,yes\n0.3,no\n0.4,✅ no", 4, "not a known outcome"),
        ("p,outcome,count\n0.8,1,1\n0.3,0,1\n0.4,0,2.5", 4, "count"),
        ('[\n {\n  "p": 0.8, "y": 1},\n 7,\n {"p": 0.3, "y": 0}\n]', 4, "not a record"),
        ("- A: 80% ✅\n- Inflation above 3% ✅\n- B: 30% ❌", 2, "missing"),
        ("- A: 80% ✅\n- C: 60% → 70% ✅\n- B: 30% ❌", 2, "60% or 70%"),
        ("- A: 80% - yes\n- C: 60% - nailed it\n- B: 30% - no", 2, "nailed it"),
        ("|claim|p|outcome|\n|-|-|-|\n|A|0.8|yes|\n|x|5|0.5|no|\n|B|0.3|no|", 4, "more cells"),
    ],
)
def test_a_bad_row_is_listed_and_costs_only_itself(text, line, reason):
    assert [pair for pair in pairs_of(text) if pair != "rejected"] == TWO
    (rejected,) = report_of(text)["source"]["left_out"]["rejected"]
    assert rejected["line"] == line
    assert reason in rejected["reason"]


@pytest.mark.parametrize(
    ("text", "option", "answer", "wanted"),
    [
        ("confidence,outcome\n8,yes\n3,no", "--scale", {"scale": 10}, TWO),
        ("confidence,outcome\n80%,yes\n1,no", "--scale", {"scale": 100}, [(0.8, 1), (0.01, 0)]),
        ("17,0.8,1\n42,0.3,0", "--column", {"columns": {"probability": "2"}}, TWO),
        (
            "P(home),P(away),Outcome\n0.8,0.2,yes\n0.3,0.7,no",
            "--column",
            {"columns": {"probability": "p(home)"}},
            TWO,
        ),
        ("- [x] A (80%)\n- [ ] B (30%)", "--mark unchecked", {"marks": {"unchecked": "no"}}, TWO),
        (
            "<ul><li>A: 80%<li><s>B: 30%</s></ul>",
            "--mark strike",
            {"marks": {"strike": "no", "plain": "yes"}},
            TWO,
        ),
        (workbook(A=[["p", "y"], [0.5, 1]], B=[["p", "y"], *TWO]), "--sheet", {"sheet": "B"}, TWO),
        (
            "qid,made,p,y\nq,1/2/25,0.8,1\nq,2/1/25,0.3,1",
            "--date-order",
            {"date_order": "dmy"},
            [(0.8, 1), "superseded"],
        ),
    ],
    ids=range(8),
)
def test_two_plausible_readings_are_a_question(text, option, answer, wanted):
    with pytest.raises(cc.LedgerError, match=option) as asked:
        cc.read_ledger(text)
    assert len(asked.value.choices) >= 2
    assert pairs_of(text, **answer) == wanted


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("p,outcome\n0.8,yes\n0.3,no\n80,yes", "could only be a percent"),
        ("p,outcome\n80,yes\n30,no\n0.8,yes", "under 1%"),
        ("prediction,confidence,label\n1,0.8,1\n0,0.9,0", "confidence in “prediction”"),
        ("probability,home\n0.8,1\n0.3,0", "cells alone"),
        ("probability\n0,8\n0,3", "No column holds outcomes"),
        ('claim,p,outcome\n"A,0.8,yes\nB,0.5,no\nHe is 6",0.3,no', "stray"),
        (workbook(A=[["p", "outcome"], [0.8, "=1+0"], [0.3, 0]]), "no saved value"),
    ],
    ids=range(7),
)
def test_a_risky_reading_comes_with_a_warning(text, warning):
    assert [
        note
        for note in report_of(text)["source"]["notes"]
        if note["warning"] and warning in note["text"]
    ]


def test_a_forecaster_is_not_dropped_for_a_word_in_their_name():
    text = "Question,Season,Season only,Last year’s rate,Outcome\nA,12,80%,40%,yes\nB,13,30%,40%,no"
    assert {person["name"] for person in report_of(text)["forecasters"]} == {
        "Season only",
        "Last year’s rate",
    }


def test_unknown_words_and_outcomes_can_be_mapped():
    text = "confidence,outcome\nPretty sure,Nailed it\ndoubt it,nope"
    with pytest.raises(cc.LedgerError, match=r"No row can be read.*--word"):
        cc.read_ledger(text)
    assert (
        pairs_of(
            text,
            words={"pretty sure": 80, "doubt it": 0.3},
            outcomes={"nailed it": "yes", "nope": "no"},
        )
        == TWO
    )


def test_right_has_two_meanings_below_half():
    text = "probability,outcome\n10%,right\n80%,right"
    report = report_of(text)
    assert report["brier"] == pytest.approx((0.81 + 0.04) / 2)
    assert report["source"]["other_reading_brier"] == pytest.approx((0.01 + 0.04) / 2)
    assert pairs_of(text, right_means="called") == [(0.1, 0), (0.8, 1)]


@pytest.mark.parametrize(
    "cell",
    [
        "2025-03-24",
        "2025-03-24T23:30:00-08:00",
        "2025-03-24 09:05:7",
        "24/3/2025",
        "3/24/25 1:05 PM",
        "24.3.25",
        "24 Mar 2025",
        "March 24th, 2025",
        "Mon, 24 March 2025",
        "24. März 2025",
        "2025/03/24",
        "20250324",
        "45740",
    ],
)
def test_dates(cell):
    assert cc.read_ledger(f"made\tp\toutcome\n{cell}\t0.8\t1").dates.made == [
        date(2025, 3, 24).toordinal()
    ]


def test_dates_that_fit_both_orders_wait_but_the_scores_do_not():
    text = "made,p,outcome\n3/4/2025,0.8,1\n5/6/2025,0.3,0"
    assert (report_of(text)["brier"], report_of(text)["period"]) == (0.065, None)
    assert report_of(text, date_order="mdy")["period"] == {
        "first": "2025-03-04",
        "last": "2025-05-06",
    }


def test_updates_and_late_forecasts():
    rows = [
        ("A", "2025-01-01", "2025-06-01", 0.3, 1),
        ("A", "2025-02-01", "2025-06-01", 0.8, 1),
        ("A", "2025-06-02", "2025-06-01", 0.99, 1),
        ("A", "2025-03-01", "2025-07-01", 0.6, 1),
    ]
    text = csv_of("claim,made,due,p,outcome", rows)
    assert pairs_of(text) == ["superseded", (0.8, 1), "unscorable", (0.6, 1)]
    assert pairs_of(text, updates="first") == [(0.3, 1), "superseded", "unscorable", (0.6, 1)]
    assert pairs_of(text, updates="all") == [(0.3, 1), (0.8, 1), "unscorable", (0.6, 1)]


def test_a_workbook_with_notes_first_and_percent_cells():
    def format_as_percents(book):
        for row in (3, 4):
            book["Calls"].cell(row, 2).number_format = "0%"

    calls = [
        ["My calls"],
        ["Made", "Confidence", "Outcome"],
        [date(2025, 3, 4), 0.01, False],
        [None, 1, True],
    ]
    data = workbook(format_as_percents, Notes=[["Read me"], ["Nothing here"]], Calls=calls)
    assert pairs_of(data) == [(0.01, 0), (1, 1)]
    assert report_of(data)["period"]["first"] == "2025-03-04"


def test_headings_become_domains():
    report = report_of("## Money\n- A: 80% ✅\n\n## Garden\n- B: 30% ❌\n  - Only 20% did.")
    assert [(domain["name"], domain["n"]) for domain in report["domains"]] == [
        ("Garden", 1),
        ("Money", 1),
    ]


def test_each_file_is_a_forecaster_and_has_its_own_layout():
    files = {
        "a.csv": "claim,p,outcome\nRain,0.8,yes",
        "b.tsv": b"Outcome\tConfidence\tClaim\nyes\t60\train",
    }
    found = [(p["name"], p["relative_brier"]) for p in report_of(files)["forecasters"]]
    assert found == [("a", pytest.approx(0.04 - 0.16)), ("b", pytest.approx(0.16 - 0.04))]


def test_left_out_rows_show_only_cells_that_have_a_role():
    report = report_of(
        "claim,p,outcome,notes,private\nOpen,0.8,,a note,no\nSecret,0.8,,,yes\nSecret,Secret,,,yes"
    )
    assert report["source"]["left_out"]["pending"][0]["cells"]["claim"] == "Open"
    assert "a note" not in str(report)
    assert "Secret" not in str(report)


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (b"PK\x03\x04 cut short", "damaged"),
        (bytes(range(256)) * 4, "binary"),
        ("probability,outcome\n", "no rows"),
        ('[{"p": 0.8, "y": 1}, {"p": 0.', "line 1"),
        ("- probability: 0.8\n  claim: a: b", "line 2"),
        ("name,age\nA,33\nB,41", "No column holds probabilities"),
        ("Question ID,Start Time,Probability Yes\n1,2025-01-01,0.5", "question_data.csv"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_named(data, named):
    with pytest.raises(cc.LedgerError, match=named):
        cc.read_ledger(data)


@pytest.mark.parametrize(
    "options",
    [
        {"scale": 5},
        {"columns": {"colour": "p"}},
        {"columns": {"outcome": "z"}},
        {"words": {"x": "lots"}},
        {"outcomes": {"x": "maybe"}},
        {"marks": {"blinking": "no"}},
        {"level": 100},
    ],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(cc.LedgerError):
        cc.read_ledger("p,y\n0.8,1", **options)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- &a\n  p: 0.8\n  outcome: *a", "nested deeper"),
        ("- p: 0.8\n  outcome: *a", "at line 2. Each alias needs one anchor"),
    ],
)
def test_a_yaml_alias_that_leads_nowhere_is_refused(text, cause):
    with pytest.raises(cc.LedgerError, match=cause):
        cc.read_ledger(text)


def test_a_number_whose_percent_sign_is_missing_follows_the_rest():
    text = "probability,outcome\n80%,yes\n30%,no\n9,no"
    assert cc.read_ledger(text).columns.probability == [0.8, 0.3, 0.09]
    assert "lack the sign: “9”" in warnings_of(text)[0]
    with pytest.raises(cc.LedgerError, match="never pass 10"):
        cc.read_ledger("probability,outcome\n80%,yes\n3,no\n9,no")
