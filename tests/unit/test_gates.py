"""Both sides of every threshold, with values worked by hand. The gate's threshold is 80."""

import json
import statistics

import pytest

import calibration_core as cc
from calibration_core.cli import main
from tests.helpers import report_of


def log(*groups, gate="security", **fields):
    """From (count, score, outcome) groups."""
    records = [
        {"gate": gate, "score": s, "outcome": o, **fields} for n, s, o in groups for _ in range(n)
    ]
    return "".join(json.dumps(record) + "\n" for record in records)


def gate_of(text, **grading):
    return report_of(text, grading=grading)["gates"][0]


def passing(passed, n, outcome=None):
    return log((passed, 85, outcome), (n - passed, 60, None))


@pytest.mark.parametrize(
    ("passed", "n", "advice", "said"),
    [
        (4, 4, "insufficient_data", "needs 5"),
        (5, 5, "raise", "above 90%"),
        (91, 100, "raise", "above 90%"),
        (90, 100, "no_change", "within"),
        (70, 100, "no_change", "within"),
        (69, 100, "lower", "below 70%"),
        (30, 100, "lower", "below 70%"),
        (29, 100, "lower", "badly misaligned"),
    ],
)
def test_pass_rates(passed, n, advice, said):
    gate = gate_of(passing(passed, n))
    assert gate["recommendation"] == advice
    assert said in gate["reason"]


@pytest.mark.parametrize(("n", "is_tentative"), [(9, True), (10, False)])
def test_advice_is_tentative_under_ten(n, is_tentative):
    assert gate_of(passing(n, n))["tentative"] is is_tentative


@pytest.mark.parametrize(
    ("mode", "passed", "n", "blocker"),
    [
        ("shadow", 15, 19, "needs 20"),
        ("shadow", 16, 20, None),
        ("shadow", 69, 100, "pass rate"),
        ("shadow", 70, 100, None),
        ("shadow", 90, 100, None),
        ("shadow", 91, 100, "pass rate"),
        ("advisory", 40, 49, "needs 50"),
        ("advisory", 40, 50, None),
        ("advisory", 85, 100, None),
        ("advisory", 86, 100, "pass rate"),
        ("autonomous", 80, 100, "already"),
    ],
)
def test_readiness(mode, passed, n, blocker):
    gate = gate_of(passing(passed, n, "merged"), modes={"security": mode})
    assert gate["ready"] is (blocker is None)
    assert [blocker in text for text in gate["blockers"]] == [True] * bool(blocker)


@pytest.mark.parametrize(("wrong", "is_ready"), [(5, False), (4, True)])
def test_accuracy_must_be_above_95(wrong, is_ready):
    text = log(
        (80, 85, "merged"), (wrong, 60, "merged"), (20 - wrong, 60, "reverted"), mode="advisory"
    )
    assert gate_of(text)["ready"] is is_ready


def test_every_blocker_is_named():
    assert len(gate_of(log((10, 85, "incident")))["blockers"]) == 3


@pytest.mark.parametrize(("bad", "advice", "threshold"), [(2, "no_change", None), (3, "raise", 82)])
def test_ten_percent_of_passes_bad(bad, advice, threshold):
    gate = gate_of(log((bad, 81, "reverted"), (20 - bad, 90, "merged"), (5, 60, None)))
    assert (gate["recommendation"], gate["recommended_threshold"]) == (advice, threshold)


@pytest.mark.parametrize(
    ("failed", "advice", "threshold"), [(2, "no_change", None), (3, "lower", 78)]
)
def test_ten_percent_of_good_failed(failed, advice, threshold):
    gate = gate_of(log((failed, 78, "ok"), (20 - failed, 90, "ok"), (4, 50, None)))
    assert (gate["recommendation"], gate["recommended_threshold"]) == (advice, threshold)


@pytest.mark.parametrize(
    ("bad_score", "advice", "threshold"),
    [(60, "lower", 70), (72, "lower", 73), (77, "no_change", None)],
)
def test_a_lower_threshold_never_lets_a_known_bad_decision_pass(bad_score, advice, threshold):
    gate = gate_of(
        log((4, 90, None), (1, 75, None), (2, 70, None), (1, bad_score, "failed"), (2, 50, None))
    )
    assert (gate["recommendation"], gate["recommended_threshold"]) == (advice, threshold)


def test_ties_are_said():
    assert "Tied scores" in gate_of(log((10, 90, None)))["reason"]


def test_a_judged_outcome_is_read_against_its_own_threshold():
    gate = gate_of(
        log((1, 75, "correct"), (1, 65, "correct"), threshold=70), thresholds={"security": 80}
    )
    assert (gate["correct"], gate["false_negatives"]) == (1, 1)


def test_where_a_threshold_comes_from():
    text, file = (
        log((1, 70, None), threshold=60) + log((1, 90, None), threshold=65),
        "gates:\n  security: {threshold: 85}",
    )
    assert gate_of(log((1, 70, None)))["threshold"] == 80
    assert gate_of(text)["threshold"] == 65
    assert gate_of(text, gates=file)["threshold"] == 85
    assert gate_of(text, gates=file, thresholds={"Security": 90})["threshold"] == 90
    assert gate_of(text)["stdev"] == pytest.approx(statistics.stdev([70, 90]))
    assert gate_of(log((9, 70, None), gate="docs"))["recommendation"] == "needs_threshold"


@pytest.mark.parametrize(
    ("grading", "named"),
    [
        ({"sprint": 9}, "no sprint “9”"),
        ({"thresholds": {"security": 101}}, "0 to 100"),
        ({"modes": {"security": "auto"}}, "shadow"),
        ({"gates": "security: {treshold: 80}"}, "Did you mean"),
        ({"gates": "- 1"}, "name each gate"),
        ({"gates": "a: ["}, "YAML"),
    ],
)
def test_bad_settings(grading, named):
    with pytest.raises(cc.LedgerError, match=named):
        gate_of(log((2, 70, None), sprint=1), **grading)


def test_a_broken_line_and_a_bad_score_are_listed_and_the_rest_is_graded():
    report = report_of(log((2, 70, None), (1, 140, None)) + '{"gate": "sec')
    assert report["rows"]["scored"] == 2
    assert [
        (r["line"], "0 to 100" in r["reason"]) for r in report["source"]["left_out"]["rejected"]
    ] == [(3, True), (4, False)]


def test_the_log_keeps_its_text_and_gains_no_duplicate(tmp_path):
    history, kept = tmp_path / "history.jsonl", tmp_path / "log.md"
    history.write_text(passing(8, 10))
    kept.write_bytes(b"# Mine\r\n\r\nNotes")
    for day in ("2026-01-01", "2026-01-01", "2026-01-02"):
        assert main(["score", str(history), "--as-of", day, "--append-log", str(kept)]) == 0
    assert kept.read_bytes().startswith(b"# Mine\r\n\r\nNotes\r\n\r\n| Date |")
    assert [line[:12] for line in kept.read_text().splitlines()[6:]] == [
        "| 2026-01-01",
        "| 2026-01-02",
    ]
