"""Synthetic ledgers of any size: choices in hundredths, hypotheses, and gates' decisions."""

import json
from datetime import date, timedelta
from random import Random

COLOURS = ("red", "green", "blue")
MARKS = ("HELD", "HELD", "WRONG MAGNITUDE", "BROKE", "INCONCLUSIVE", "")
GATES = ("architecture", "security", "code_review", "acceptance")
SPRINTS = 50


def races(rows: int, *, seed: int = 1) -> str:
    """Claim, the chances of three options in hundredths, and the winner."""
    draw = Random(seed)
    lines = ["claim,p_red,p_green,p_blue,winner"]
    for row in range(rows):
        red = draw.randint(5, 70)
        green = draw.randint(5, 95 - red)
        blue = 100 - red - green
        [winner] = draw.choices(COLOURS, (red, green, blue))
        lines.append(f"Race {row},{red / 100},{green / 100},{blue / 100},{winner}")
    return "\n".join(lines) + "\n"


def hypotheses(rows: int, *, seed: int = 1) -> str:
    """Twenty owners' claims over three years. One in six has no mark yet."""
    draw = Random(seed)
    days = [str(date(2023, 1, 1) + timedelta(day)) for day in range(1095)]
    lines = ["hypothesis,owner,confidence,outcome,resolved,disagree"]
    for row in range(rows):
        owner, level, mark = draw.randrange(20), draw.randint(1, 5), draw.choice(MARKS)
        resolved = draw.choice(days) if mark else ""
        disagrees = "yes" if draw.random() < 0.1 else "no"
        lines.append(f"Change {row} will pay,PM {owner},C{level},{mark},{resolved},{disagrees}")
    return "\n".join(lines) + "\n"


def gates(rows: int, *, seed: int = 1) -> str:
    """JSON Lines of four gates' scores. One decision in five has no outcome."""
    draw = Random(seed)
    lines = []
    for row in range(rows):
        score = draw.randint(50, 100)
        record = {"gate": draw.choice(GATES), "score": score, "sprint": 1 + SPRINTS * row // rows}
        if draw.random() < 0.8:
            record["outcome"] = "merged" if 100 * draw.random() < score else "reverted"
        lines.append(json.dumps(record))
    return "\n".join(lines) + "\n"
