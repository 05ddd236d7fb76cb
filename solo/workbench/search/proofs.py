"""Whether a case can be proved in time, however the dice fall."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from solo.workbench.conditions import shuts_at
from solo.workbench.reachability import PROOF
from solo.workbench.search.blame import Fault, blame, moves_to
from solo.workbench.search.budget import OutOfMoves
from solo.workbench.search.planner import Planner
from solo.workbench.search.positions import EXACT, Board, Position
from solo.workbench.search.probe import Terms
from solo.workbench.search.sweep import sweep
from solo.workbench.search.whole import Whole
from solo.workbench.survey import Survey

# It gives up after so many plans, or once so many have failed at one line.
ATTEMPTS, SAME_FAULT = 12, 5


class Tried(NamedTuple):
    """`latest` is the time by which every game is won, if one plan managed that. If none did,
    `fault` is why the first did not, unless the search ran out of moves before it could tell."""

    latest: int | None
    fault: Fault | None = None
    lost: Position | None = None


def prove(survey: Survey, board: Board, fuller: Callable[[], Board]) -> int | None:
    """The time by which the case is sure to be proved. If there is none, it reports why."""
    drifting = best_plan(board, board.drifting)
    if drifting.latest is not None:
        return drifting.latest
    if _search_all(board, board.drifting):
        return board.episode.deadline
    exact, cut = best_plan(board, EXACT), board.cut
    # Where a door is open only for a while, anything that passes the time may matter.
    timed = any(shuts_at(rule.guard) is not None for rule in board.graph.rules)
    wins = exact.latest is not None or _search_all(fuller() if timed else board, EXACT)
    _, fault, lost = exact if exact.fault and not wins else drifting
    if not (fault and lost):
        said = "Not shown: that the case can always be proved. The search ran out of moves."
        fix = "Fewer lasting differences between one roll's results and another's would help it."
        survey.warn(board.episode.header.line, said, fix, cut)
        return None
    fix = fault.fix + moves_to(board, lost)
    if (wins is False or (fault.sure and not wins)) and cut.is_exact(PROOF):
        luck = " if the dice go the wrong way" if any(p.luck for p in lost.trail()) else ""
        survey.error(fault.line, f"The case cannot be proved{luck}: {fault.reason}.", fix, cut)
    else:
        when = " when events and contests take their own time" if wins else ""
        said = f"Not shown: that the case can always be proved{when}. In the best plan found, "
        survey.warn(fault.line, f"{said}{fault.reason}.", fix, cut)
    return None


def best_plan(board: Board, terms: Terms, starts: list[Position] | None = None) -> Tried:
    """Each attempt keeps away from the lines at which those before it failed."""
    first, shunned = Tried(None), Counter[int]()
    board.begin_search()
    with suppress(OutOfMoves):
        for attempt in range(ATTEMPTS):
            planner = Planner(board, {PROOF}, attempt // 2, shunned.copy() if attempt % 2 else None)
            lost, latest, held = sweep(planner, starts or board.starts(terms), terms)
            if not lost:
                board.witnessed |= held if not starts else set()
                return Tried(latest)
            fault = blame(planner, PROOF, lost)
            shunned[fault.line] += 1
            if shunned[fault.line] == SAME_FAULT:
                break
            first = first if first.fault else Tried(None, fault, lost)
    return first


def _search_all(board: Board, terms: Terms) -> bool | None:
    """Whether there is any sure way, or None if the episode is too large to say."""
    if board.is_small:
        board.begin_search()
        with suppress(OutOfMoves):
            return Whole(board, terms, hasty=True).wins(board.starts(terms))
    return None
