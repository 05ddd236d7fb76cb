"""The rows in which a spreadsheet adds up the others."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isclose

from solo.oracle.formats.rolls import read_roll

_TOTAL = re.compile(
    r"[*_]*(?:(?:grand|sub)[- ]?)?(?:totals?|sum|summe|gesamt|totale)"
    r"(?: weights?| of .*| \(.*\))?[:*_ ]*",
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
    last = len(rows) - 1
    suspects = {at for at, cells in enumerate(rows) if any(map(_TOTAL.fullmatch, cells))}
    if not all(rows[last]) and not _words(rows[last]):
        suspects.add(last)
    suspects = {at for at in suspects if not any(read_roll(rows[at][i]) for i in rolls)}
    # With one other row, "Total" is as likely a result that has the same weight.
    if not suspects or len(rows) - len(suspects) < 2:
        return {}
    amounts = [
        [0.0 if i in rolls else _amount(c) or 0 for i, c in enumerate(cells)] for cells in rows
    ]
    columns = list(zip(*(row for at, row in enumerate(amounts) if at not in suspects), strict=True))
    whole, most = [*map(sum, columns)], [*map(max, columns)]
    found = {}
    for above, at in pairwise([-1, *sorted(suspects)]):
        own = {i: amount for i, amount in enumerate(amounts[at]) if amount}
        section = amounts[above + 1 : at] if at > 1 else []
        adds_up = any(
            isclose(amount, total, rel_tol=_ROUNDING)
            for i, amount in own.items()
            for total in (whole[i], sum(row[i] for row in section))
        )
        words, formula = _words(rows[at]), any(cell[:1] == "=" for cell in rows[at])
        stands_out = all(amount > most[i] for i, amount in own.items()) if own else at == last
        if adds_up or (words and (rolls or formula)):
            found[at] = True
        elif len(words) == 1 and stands_out and any(most):
            found[at] = False
    return found


def _words(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell and cell[0] != "=" and _amount(cell) is None]


def _amount(cell: str) -> float | None:
    match = _AMOUNT.fullmatch(cell)
    digits = ungrouped(match[1].strip()).replace(",", ".") if match else ""
    return float(digits) if re.fullmatch(r"[0-9]+\.?[0-9]*", digits) else None
