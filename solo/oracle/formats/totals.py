"""The rows in which a spreadsheet adds up the others."""

import re
from collections.abc import Sequence
from math import isclose

from solo.oracle.formats.rolls import read_roll

_TOTAL = re.compile(
    r"[*_]*(?:(?:grand|sub)[- ]?)?(?:totals?|sum|summe|gesamt|totale)(?: weights?| of .*)?[:*_ ]*",
    re.IGNORECASE,
)
_AMOUNT = re.compile(r"[*_$€£x×]*([0-9][0-9,.' ]{0,20})[*_%$€£ ]*")
_GROUPS = re.compile(r"[1-9][0-9]{0,2}(?:[,.' ][0-9]{3})+")
# Percentages that were rounded row by row miss their total by a little.
_ROUNDING = 0.005


def ungrouped(number: str) -> str:
    """The number without the marks between its thousands."""
    return re.sub(r"\D", "", number) if _GROUPS.fullmatch(number) else number


def totals_in(rows: Sequence[Sequence[str]], rolls: Sequence[int]) -> dict[int, bool]:
    """The index of each row that is a total, and whether that is beyond doubt."""
    found: dict[int, bool] = {}
    columns = [i for i in range(len(rows[0])) if i not in rolls]
    # For each column: the sum of every row so far, of those since the last total, and the largest.
    whole, part, most = ([0.0] * len(rows[0]) for _ in range(3))
    for at, cells in enumerate(rows):
        amounts = [_amount(cell) for cell in cells]
        words = [c for c, n in zip(cells, amounts, strict=True) if c and n is None and c[0] != "="]
        named = any(_TOTAL.fullmatch(word) for word in words)
        last = at == len(rows) - 1
        if (
            (named or (last and not words))
            and at > 1
            and not any(read_roll(cells[i]) for i in rolls)
        ):
            sums = [(n, whole[i], part[i], most[i]) for i in columns if (n := amounts[i])]
            adds_up = any(isclose(n, s, rel_tol=_ROUNDING) for n, *both, _ in sums for s in both)
            formula = any(cell[:1] == "=" for cell in cells)
            stands_out = all(n > largest for n, _, _, largest in sums)
            if (named and (adds_up or rolls or formula)) or (adds_up and not all(cells)):
                found[at] = True
            elif named and len(words) == 1 and (last or sums) and any(most) and stands_out:
                found[at] = False
        if at in found:
            part = [0.0] * len(cells)
            continue
        for i, amount in enumerate(amounts):
            whole[i], part[i] = whole[i] + (amount or 0), part[i] + (amount or 0)
            most[i] = max(most[i], amount or 0)
    return found


def _amount(cell: str) -> float | None:
    match = _AMOUNT.fullmatch(cell)
    digits = ungrouped(match[1].strip()).replace(",", ".") if match else ""
    return float(digits) if re.fullmatch(r"[0-9]+\.?[0-9]*", digits) else None
