"""Moves that look harmless and lose the case."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto

from solo.script.steps import Branch, Do, Passage, steps_in
from solo.text import capital
from solo.workbench.graph import Fact
from solo.workbench.reachability import PROOF
from solo.workbench.search.blame import blame, move_name, moves_to
from solo.workbench.search.budget import OutOfMoves
from solo.workbench.search.doors import stays_open
from solo.workbench.search.moves import Move, every_move
from solo.workbench.search.planner import Planner
from solo.workbench.search.positions import EXACT, Board, Position
from solo.workbench.search.proofs import best_plan
from solo.workbench.search.skeleton import SPEND
from solo.workbench.search.whole import Whole
from solo.workbench.survey import Survey

_FIX = 'Give it a "risk:" line that warns the player, or leave another way to the proof.'
_TIME_FIX = 'Show the cost with "takes:", or warn of it with "risk:".'


class Traps(Enum):
    NONE = auto()
    # Each move that can shut a door was tried at its first chance, but not in every order.
    NONE_FOUND = auto()
    SOME = auto()


def find_traps(survey: Survey, proof: Board, fuller: Callable[[], Board], latest: int) -> Traps:
    """For a case that is sure to be proved by the time `latest`."""
    deadline, safe = proof.episode.deadline, stays_open(proof)
    spare = deadline - latest if deadline else None
    costly = spare is not None and any(
        step.verb == "time" and step.number > spare
        for part in proof.cut.episode.parts()
        for step in part.steps()
        if isinstance(step, Do)
    )
    if safe and not costly:
        return Traps.NONE
    board, found = fuller(), set[int]()
    judge = Planner(board, {PROOF})

    def report(lost: Position, why: Position, fix: str) -> None:
        assert lost.move
        if lost.move.line not in found:
            found.add(lost.move.line)
            fault, name = blame(judge, PROOF, why), move_name(board, lost)
            luck = f" when {lost.luck[-1]}" if lost.luck else ""
            said = f"{capital(name)} looks harmless, but loses the case{luck}"
            said += f": {fault.what} (line {fault.line})."
            # A case that has plainly ended, or whose clock has run down, may be what was meant.
            sure = not why.over and not judge.is_open(lost) and board.cut.is_exact(PROOF)
            tell = survey.error if sure else survey.warn
            tell(lost.move.line, said, fix + moves_to(board, lost), board.cut, "single clue")

    board.begin_search()
    with suppress(OutOfMoves):
        for before, move in _first_chances(
            board, lambda passage: not safe or _hidden(passage, spare)
        ):
            for after in board.after(before, move, EXACT):
                if _is_shut_out(judge, before, after):
                    report(after, after, _FIX)
                elif _hidden(move.passage, spare) and (lost := _too_dear(board, before, after)):
                    report(after, lost, _TIME_FIX)
    if safe or found:
        return Traps.SOME if found else Traps.NONE
    if not board.is_small:
        return Traps.NONE_FOUND
    board.begin_search()
    try:
        doubtful = [*_turning_points(board)]
    except OutOfMoves:
        return Traps.NONE_FOUND
    for before, after in doubtful:
        assert after.move
        # A trip can lose a case just by being one, and its cost is shown.
        if after.move.gives[0] not in ("scene", "back") or _is_shut_out(judge, before, after):
            report(after, best_plan(board, EXACT, [after]).lost or after, _FIX)
    return Traps.SOME if found else Traps.NONE_FOUND if doubtful else Traps.NONE


def _hidden(passage: Passage, spare: int | None) -> bool:
    """Whether it takes more time, without saying so, than the proof is sure to leave."""
    costs = (s.number for s in steps_in(passage) if isinstance(s, Do) and s.verb == SPEND)
    return spare is not None and sum(costs) > spare


def _first_chances(
    board: Board, suspect: Callable[[Passage], bool]
) -> Iterator[tuple[Position, Move]]:
    """Each unwarned move that could do harm, where a player who made straight for it would be."""
    passages: dict[Fact, Passage] = {
        ("option", choice.key): choice.body
        for part in board.episode.parts()
        for choice in part.choices
        if not choice.risk
    }
    passages |= {("scene", name): place.body for name, place in board.episode.places.items()}
    passages |= {fact: () for fact in board.harm.facts if fact[0] in ("has", "broke", "pressed")}
    for goal, passage in passages.items():
        if not (_could_harm(board, goal, passage) and suspect(passage)):
            continue
        planner, visited = Planner(board, {goal}, eager=False), set()
        outcomes = board.starts(EXACT)
        while hopeful := [each for each in outcomes if planner.plan(each)]:
            position = hopeful[-1]
            offered = (
                m
                for m in every_move(board.turn(position), {goal})
                if m.gives == goal and not m.risky
            )
            if move := next(offered, None):
                yield position, move
            if move or (key := board.whole_key(position)) in visited:
                break
            visited.add(key)
            outcomes = planner.step(position, EXACT, lucky=True)


def _could_harm(board: Board, gives: Fact, passage: Passage) -> bool:
    harm, place = board.harm, board.episode.places.get(gives[1]) if gives[0] == "scene" else None
    brings = [("seen", place.id), *(("met", who) for who in place.people)] if place else []
    # One with a condition in it can be wasted by being taken too soon.
    branches = any(isinstance(step, Branch) for step in steps_in(passage))
    return branches or harm.in_passage(passage) or not harm.facts.isdisjoint((gives, *brings))


def _is_shut_out(judge: Planner, before: Position, after: Position) -> bool:
    """Whether a move has closed every way, for some other reason than the time that it took."""
    if not after.move or not judge.is_open(before):
        return False
    return after.over or not judge.is_open(after.at(before.state.clock.now))


def _too_dear(board: Board, before: Position, after: Position) -> Position | None:
    """Where the game is lost after a move, if it would be won had that cost only what it shows."""
    assert after.move
    as_shown = after.at(before.state.clock.now + after.move.minutes)
    lost = best_plan(board, EXACT, [after]).lost
    wins = lost and best_plan(board, EXACT, [as_shown]).latest is not None
    return lost if wins else None


def _turning_points(board: Board) -> Iterator[tuple[Position, Position]]:
    """Each unwarned move that turns a sure win into less, where as long a wait would not."""
    whole = Whole(board, EXACT)
    whole.explore(board.starts(EXACT))
    for before, moves in [*whole.moves.items()]:
        for move, outcomes in moves if whole.is_won(before) else ():
            if move.risky or all(map(whole.is_won, outcomes)) or move.gives[0] == "waited":
                continue
            travels = move.gives[0] in ("scene", "back")
            if travels and not _could_harm(board, move.gives, move.passage):
                continue
            if move.minutes and not whole.wins([before.at(before.state.clock.now + move.minutes)]):
                continue
            afters = board.after(before, move, EXACT)
            yield before, next(after for after in afters if not whole.wins([after]))
