"""Fit score = forecaster + question by least squares, on whatever pairs were answered."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Answer(NamedTuple):
    forecaster: str
    score: float
    weight: int


def linked_groups(questions: Sequence[Sequence[Answer]]) -> list[list[str]]:
    """Forecasters joined by chains of shared questions: the largest group first, names sorted."""
    group_of: dict[str, set[str]] = {}
    for answers in questions:
        joined = group_of.setdefault(answers[0].forecaster, {answers[0].forecaster})
        for answer in answers[1:]:
            other = group_of.setdefault(answer.forecaster, {answer.forecaster})
            if other is not joined:
                joined, other = (joined, other) if len(joined) >= len(other) else (other, joined)
                joined |= other
                group_of.update(dict.fromkeys(other, joined))
    groups = {id(group): group for group in group_of.values()}
    return sorted(map(sorted, groups.values()), key=lambda names: (-len(names), names))


def forecaster_effects(questions: Sequence[Sequence[Answer]]) -> dict[str, float]:
    """Each forecaster's effect, up to a constant within each linked group.

    The question effects are eliminated, and the rest is solved by conjugate gradients. Every sum is
    exact, so the order of questions and answers changes nothing.

    >>> effects = forecaster_effects([[Answer("A", 0.1, 1), Answer("B", 0.3, 1)]])
    >>> round(effects["B"] - effects["A"], 9)
    0.2
    """
    residual = _net_of_questions(questions, None)
    names = list(residual)
    effects = dict.fromkeys(names, 0.0)
    direction = dict(residual)
    size = first_size = _dot(residual, residual)
    for _ in range(4 * len(names)):
        if size <= max(1e-24 * first_size, 1e-26):
            break
        image = _net_of_questions(questions, direction)
        stride = size / _dot(direction, image)
        for name in names:
            effects[name] += stride * direction[name]
            residual[name] -= stride * image[name]
        size, previous = _dot(residual, residual), size
        direction = {name: residual[name] + size / previous * direction[name] for name in names}
    return effects


def _net_of_questions(
    questions: Sequence[Sequence[Answer]], values: Mapping[str, float] | None
) -> dict[str, float]:
    """Per forecaster, the total by which their values (or scores) exceed each question's mean."""
    terms = defaultdict(list)
    for answers in questions:
        weighted = [w * (score if values is None else values[name]) for name, score, w in answers]
        mean = math.fsum(weighted) / sum(answer.weight for answer in answers)
        for (name, _, weight), value in zip(answers, weighted, strict=True):
            terms[name].append(value - weight * mean)
    return {name: math.fsum(parts) for name, parts in terms.items()}


def _dot(left: Mapping[str, float], right: Mapping[str, float]) -> float:
    return math.fsum(value * right[name] for name, value in left.items())
