"""Runs the searches on an episode with no errors, and words exactly what they showed."""

from functools import partial
from typing import Any, NamedTuple

from solo.engine.heroes import Hero
from solo.script.fields import spoken
from solo.script.parts import ContestScene, of_kind
from solo.text import counted, listed, span
from solo.workbench.reachability import PROOF
from solo.workbench.sampling import wander
from solo.workbench.search.positions import Board
from solo.workbench.search.proofs import prove
from solo.workbench.search.tours import sights, tour
from solo.workbench.search.traps import Traps, find_traps
from solo.workbench.survey import Cut, Survey

MOST_NAMED = 5


class Claims(NamedTuple):
    proved: list[str]
    assumed: list[str]
    sampled: list[str]
    not_shown: list[str]


def search(survey: Survey, hero: Hero[Any]) -> Claims:
    claims, fuller = Claims([], [], [], []), dict[str, Board]()
    wanted = {cut.id: sights(cut) for cut in survey.cuts}

    def board_for(cut: Cut) -> Board:
        if cut.id not in fuller:
            fuller[cut.id] = Board(survey, cut, hero, wanted[cut.id])
        return fuller[cut.id]

    cases = [cut for cut in survey.cuts if cut.episode.case.questions]
    if boards := [Board(survey, cut, hero) for cut in cases]:
        times = [prove(survey, board, partial(board_for, board.cut)) for board in boards]
        if None in times:
            claims.not_shown.append("that the case can always be proved, and so nothing more")
        else:
            _provable(claims, hero, boards, [time or 0 for time in times])
            traps = {
                find_traps(survey, board, partial(board_for, board.cut), time or 0)
                for board, time in zip(boards, times, strict=True)
            }
            _untrapped(claims, traps)
    else:
        games = counted(wander(survey, hero), "game")
        claims.sampled.append(f"none of {games} of random play stopped dead")
    if not survey.is_sound or not (claims.proved or claims.sampled):
        return claims
    trailed = [{fact for fact in cut.reached if fact[0] in ("seen", "has")} for cut in survey.cuts]
    left_out = set.union(*trailed).difference(*wanted.values())
    aside = len(left_out)
    every = "every scene, entry, lie and stake" if cases else "every scene and entry"
    said = f"{every} can be reached in play" + (f", but for the {aside} below" if aside else "")
    if tour(survey, wanted, board_for, boards):
        claims.proved.append(said)
    else:
        claims.not_shown.append(f"that {every} can be reached in play")
    if aside:
        what = counted(aside, "scene or entry", "scenes and entries")
        parts = {part.id: part.name for cut in survey.cuts for part in cut.episode.parts()}
        names = sorted({f'"{parts[fact[1]]}"' for fact in left_out})
        named = listed([*names[:MOST_NAMED], "others"] if names[MOST_NAMED:] else names)
        behind = "behind the accusation, an event, a favor or another hero"
        claims.not_shown.append(f"{what} {behind}: {named}")
    return claims


def _provable(claims: Claims, hero: Hero[Any], boards: list[Board], times: list[int]) -> None:
    episode = boards[0].episode
    spare = episode.deadline - max(times)
    by = f", with {span(spare)} to spare" if spare > 0 else " in time" if episode.deadline else ""
    cuts = " in each cut" if len(boards) > 1 else ""
    claims.proved.append(f"the evidence singles out the answer{cuts}")
    claims.proved.append(
        f"however each roll and contest goes, {hero.name} can meet every challenge{by}"
    )
    if not boards[0].horizon:
        return
    if allowance := boards[0].drifting.allowance:
        claims.assumed.append(f"random events cost or save at most {span(allowance)} in all")
    longest: dict[str, int] = {}
    for board in boards:
        for scene in of_kind(ContestScene, board.episode.scenes.values()).values():
            if ("scene", scene.id) in board.towards(frozenset([PROOF])).sources:
                minutes = [course.minutes for each in board.approaches(scene) for course in each]
                longest[scene.kind] = max(longest.get(scene.kind, 0), *minutes)
    if longest:
        each = [f"{span(minutes)} for each {spoken(kind)}" for kind, minutes in longest.items()]
        claims.assumed.append(f"contests take at most {listed(each)}")


def _untrapped(claims: Claims, traps: set[Traps]) -> None:
    said = "no move without a warning shuts off every way to the proof"
    if traps == {Traps.NONE}:
        claims.proved.append(said)
    elif Traps.SOME not in traps:
        claims.sampled.append(f"{said}, when each is made at its first chance")
        claims.not_shown.append("the same for every order of moves")
