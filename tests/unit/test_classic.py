import math

import pytest

import calibration_core as cc
from tests.helpers import load_json, others_file


def test_the_published_vectors_are_met_exactly():
    cases = load_json(others_file("reference/calibration_vectors.json"))["core_cases"]
    assert len(cases) > 10
    for case in cases:
        if case["id"] == "malformed_dropped":
            with pytest.raises(ValueError, match="pair 2"):
                cc.score_pairs(case["pairs"])
        else:
            assert cc.score_pairs(case["pairs"], case["n_bins"]) == case["expected"], case["id"]


@pytest.mark.parametrize(
    "pair", [(1.5, 1), (-0.1, 0), (0.4, 2), ("0.4", 1), (math.nan, 1), (0.4,), None]
)
def test_an_unreadable_pair_is_refused(pair):
    with pytest.raises(ValueError, match="pair 2"):
        cc.score_pairs([(0.5, 1), pair])


def test_a_gap_of_exactly_15_points_is_not_above_15():
    assert cc.score_pairs([(0.75, 1)] * 3 + [(0.75, 0)] * 2)["calibration"] == "not_yet_skillful"
    assert cc.score_pairs([(0.751, 1)] * 3 + [(0.751, 0)] * 2)["calibration"] == "over-confident"


@pytest.mark.parametrize(
    ("n", "label"), [(2, "nascent"), (3, "reliable"), (11, "reliable"), (12, "authoritative")]
)
def test_labels_by_size(n, label):
    assert cc.score_pairs([(0.1, 0)] + [(0.9, 1)] * (n - 1))["label"] == label
