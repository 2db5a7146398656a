"""Solves for the potentials of a network: a linear system whose matrix is a graph's Laplacian.

At each node, the sum over its links of weight × (own potential − the neighbour's) is its supply.
"""

import heapq
import math
from collections.abc import Sequence
from itertools import repeat
from operator import add, mul, sub, truediv

# By node, the weight of its link to each neighbour.
Links = list[dict[int, float]]
# Taking out a node costs the square of its number of links.
_MOST_LINKS = 32


def potentials(links: Links, supplies: list[float], *, may_be_long: bool) -> list[float]:
    """Up to a constant within each connected part. Both arguments are used up.

    Conjugate gradients take about as many steps as the network is long. So in one that
    `may_be_long`, the nodes with few links are first taken out exactly, which unzips any chain.

    >>> low, high = potentials([{1: 2}, {0: 2}], [-1, 1], may_be_long=True)
    >>> high - low
    0.5
    """
    taken_out = _take_out_sparse_nodes(links, supplies) if may_be_long else {}
    core = [node for node, own in enumerate(links) if own and node not in taken_out]
    place = {node: at for at, node in enumerate(core)}
    rows = [([place[other] for other in links[node]], [*links[node].values()]) for node in core]
    found = [0.0] * len(links)
    solved = _by_conjugate_gradients(rows, [supplies[node] for node in core])
    for node, value in zip(core, solved, strict=True):
        found[node] = value
    for node, total in reversed(taken_out.items()):
        pulls = [weight * found[other] for other, weight in links[node].items()]
        found[node] = math.fsum([supplies[node], *pulls]) / total
    return found


def _take_out_sparse_nodes(links: Links, supplies: list[float]) -> dict[int, float]:
    """Link each one's neighbours to one another. Returns them in order, with their total weight."""
    waiting = [(len(own), node) for node, own in enumerate(links)]
    heapq.heapify(waiting)
    taken_out: dict[int, float] = {}
    while waiting and waiting[0][0] <= _MOST_LINKS:
        count, node = heapq.heappop(waiting)
        own = links[node]
        if not own or count != len(own) or node in taken_out:
            continue
        total = taken_out[node] = math.fsum(own.values())
        for neighbour, weight in own.items():
            theirs = links[neighbour]
            del theirs[node]
            supplies[neighbour] += supplies[node] * weight / total
            for other, other_weight in own.items():
                if other != neighbour:
                    theirs[other] = theirs.get(other, 0) + weight * other_weight / total
            heapq.heappush(waiting, (len(theirs), neighbour))
    return taken_out


def _by_conjugate_gradients(
    rows: Sequence[tuple[list[int], list[float]]], supplies: list[float]
) -> list[float]:
    """`rows` has each node's neighbours and weights. Each step is scaled by the nodes' totals."""
    totals = [math.fsum(weights) for _, weights in rows]
    found, residual = [0.0] * len(rows), supplies
    direction = list(map(truediv, residual, totals))
    size = first_size = _dot(residual, direction)
    for _ in range(4 * len(rows)):
        if size <= max(1e-24 * first_size, 1e-28):
            break
        of_node = direction.__getitem__
        pulls = [math.fsum(map(mul, weights, map(of_node, others))) for others, weights in rows]
        image = list(map(sub, map(mul, totals, direction), pulls))
        curvature = _dot(direction, image)
        if curvature <= 0:  # Only rounding is left.
            break
        found = _moved(found, direction, size / curvature)
        residual = _moved(residual, image, -size / curvature)
        scaled = list(map(truediv, residual, totals))
        size, previous = _dot(residual, scaled), size
        direction = _moved(scaled, direction, size / previous)
    return found


def _moved(start: Sequence[float], direction: Sequence[float], stride: float) -> list[float]:
    return list(map(add, start, map(mul, direction, repeat(stride))))


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return math.fsum(map(mul, left, right))
