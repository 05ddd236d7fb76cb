"""Plays real games, with the luck that they need, until every scene and entry has been reached."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from math import inf

from solo.script.episode import Episode
from solo.script.fields import spoken
from solo.script.parts import Claim, Part
from solo.workbench.graph import Fact, Rule
from solo.workbench.search.blame import Fault, blame, moves_to
from solo.workbench.search.budget import OutOfMoves
from solo.workbench.search.planner import UNCOUNTED, Planner
from solo.workbench.search.positions import EXACT, Board, Position
from solo.workbench.search.whole import Whole
from solo.workbench.survey import Cut, Survey

ATTEMPTS = 4
MOST_TOLD = 5

_VERBS = {"seen": "reached", "has": "had", "broke": "broken", "won": "won"}


def sights(cut: Cut) -> dict[Fact, Part]:
    """What any hero should be able to reach before the accusation, with no event's help."""

    def left_out(rule: Rule) -> bool:
        return rule.tag in (*UNCOUNTED, "hero") or rule in cut.blocked

    reached = cut.graph.reach(left_out)
    return {fact: part for fact, part in _everything(cut.episode).items() if fact in reached}


def _everything(episode: Episode) -> dict[Fact, Part]:
    found: dict[Fact, Part] = {("seen", name): part for name, part in episode.scenes.items()}
    found |= {("has", name): part for name, part in episode.entries.items()}
    found |= {("broke", name): p for name, p in episode.entries.items() if isinstance(p, Claim)}
    return found | {("won", name): part for name, part in episode.stakes.items()}


def tour(
    survey: Survey,
    wanted: dict[str, dict[Fact, Part]],
    board_for: Callable[[Cut], Board],
    proofs: list[Board],
) -> bool:
    """Says whether each cut's `wanted` sights were reached. One cut will do for a shared one."""
    found = {
        (fact, wanted[board.cut.id][fact].line)
        for board in proofs
        for fact in board.witnessed & wanted[board.cut.id].keys()
    }

    def left(cut: Cut) -> set[Fact]:
        return {fact for fact, part in wanted[cut.id].items() if (fact, part.line) not in found}

    def note(cut: Cut, before: set[Fact], after: set[Fact]) -> None:
        found.update((fact, wanted[cut.id][fact].line) for fact in before - after)

    # One game of each cut in turn, as each has to be played anyway for what is its own.
    begun, stuck = set[str](), set[str]()
    while cuts := [cut for cut in survey.cuts if cut.id not in stuck and left(cut)]:
        for cut in cuts:
            goals = dict.fromkeys(filter(left(cut).__contains__, cut.reached))
            if not goals:
                continue
            if cut.id not in begun:
                begun.add(cut.id)
                board_for(cut).begin_search()
            with suppress(OutOfMoves):
                pursue(Planner(board_for(cut), goals), goals)
            stuck |= {cut.id} if goals.keys() == left(cut) else set()
            note(cut, left(cut), {*goals})
    misses: dict[tuple[Fact, int], list[tuple[Cut, Fault, str, bool]]] = {}
    for cut in filter(left, survey.cuts):
        hard = left(cut)
        for goal, miss in _one_by_one(board_for(cut), hard).items():
            misses.setdefault((goal, wanted[cut.id][goal].line), []).append((cut, *miss))
        note(cut, left(cut), hard)
    missed = {key: each for key, each in misses.items() if key not in found}
    _report(survey, wanted, missed)
    return not missed


def pursue(planner: Planner, goals: dict[Fact, None]) -> Position:
    """Plays one game for the nearest goal each time, and takes those it reaches off the set."""
    board = planner.board
    outcomes, visited = board.starts(EXACT), set()

    def outlook(position: Position) -> float:
        plan = planner.plan(position) if len(outcomes) > 1 else None
        return plan.cost + position.state.clock.now if plan else inf

    while True:
        if reached := {goal for each in outcomes for goal in each.facts.intersection(goals)}:
            for goal in reached:
                del goals[goal]
            planner.forget()
        position = min(outcomes, key=outlook)
        # A long game's keys would fill the memory, and a clash can only end it early.
        if not goals or position.over or (key := hash(board.whole_key(position))) in visited:
            return position
        visited.add(key)
        if not (outcomes := planner.step(position, EXACT, lucky=True)):
            return position


def _one_by_one(board: Board, goals: set[Fact]) -> dict[Fact, tuple[Fault, str, bool]]:
    """Goes for each goal alone. A miss comes with its fault, its moves, and whether it is sure."""
    misses: dict[Fact, tuple[Fault, str]] = {}
    board.begin_search()
    # In the order that they can be reached, so that a miss comes before all that it costs.
    for goal in [fact for fact in board.cut.reached if fact in goals]:
        shunned = Counter[int]()
        try:
            for attempt in range(ATTEMPTS):
                planner = Planner(
                    board, wanted := dict.fromkeys([goal]), attempt, shunned.copy(), eager=False
                )
                lost = pursue(planner, wanted)
                if not wanted:
                    goals.remove(goal)
                    break
                fault = blame(planner, goal, lost)
                shunned[fault.line] += 1
                misses.setdefault(goal, (fault, moves_to(board, lost)))
        except OutOfMoves:
            line = board.episode.header.line
            misses.setdefault(goal, (Fault(line, "the search ran out of moves", ""), ""))
    sure = False
    if goals and board.is_small:
        board.begin_search()
        with suppress(OutOfMoves):
            whole = Whole(board, EXACT)
            whole.explore(board.starts(EXACT))
            goals -= {fact for position in whole.moves for fact in position.facts}
            sure = True
    return {goal: (*miss, sure) for goal, miss in misses.items() if goal in goals}


def _report(
    survey: Survey,
    wanted: dict[str, dict[Fact, Part]],
    missed: dict[tuple[Fact, int], list[tuple[Cut, Fault, str, bool]]],
) -> None:
    told: set[int] = set()
    for (goal, _), misses in missed.items():
        cut, fault, moves, _ = misses[0]
        part, sure = wanted[cut.id][goal], all(miss[3] for miss in misses)
        if fault.line in told or len(told) == MOST_TOLD:
            continue
        told.add(fault.line)
        what, verb = f'the {spoken(part.kind)} "{part.name}"', _VERBS[goal[0]]
        only = cut if len(misses) == 1 else None
        if sure and cut.is_exact(goal):
            said = f"T{what[1:]} can never be {verb}: {fault.reason}."
            survey.error(fault.line, said, fault.fix + moves, only)
        else:
            said = f"Not shown: that {what} can be {verb}. In the best plan found, {fault.reason}."
            survey.warn(fault.line, said, fault.fix + moves, only)
