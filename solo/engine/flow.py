"""Moves the story from scene to scene until the player has something to decide."""

from typing import Any

from solo.engine import late_clues
from solo.engine.choices import has_choices
from solo.engine.epilogue import end, ending_for
from solo.engine.leads import warn_of_time
from solo.engine.passages import give, go, meet, run
from solo.engine.people import greet
from solo.engine.random_events import event_for, twist
from solo.engine.rulebook import Contest
from solo.engine.stakes import is_due, review_stakes
from solo.engine.turn import AnyTurn
from solo.problems import SoloError
from solo.script.parts import AnyScene, Clue, EndingScene, Place

MAX_SCENES_A_MOVE = 200


def begin(turn: AnyTurn, contest: Contest[Any]) -> None:
    """Starts a contest, or lets one that is running turn into another."""
    turn.contest = contest
    contest.begin(turn)


def settle(turn: AnyTurn) -> None:
    story, stakes = turn.story, turn.episode.stakes
    for _ in range(MAX_SCENES_A_MOVE):
        if story.ending:
            return
        if stakes and story.seen:
            review_stakes(turn)
        if turn.cutting_in:
            _cut_in(turn)
        elif turn.next:
            (name, _), turn.next, turn.contest = turn.next, None, None
            if name:
                _enter(turn, turn.scene_called(name))
            else:
                _go_back(turn)
        elif turn.contest or story.failed or story.calling:
            return
        elif turn.roaming:
            if _interrupted(turn):
                continue
            if not story.pending or (story.at and has_choices(turn)):
                warn_of_time(turn)
                return
            _go_back(turn)
        elif turn.scene.kind in ("scene", "beat", "act", "event") and has_choices(turn):
            return
        else:
            _go_back(turn)
    scene = turn.scene
    raise SoloError(
        f'The story goes round in a circle at "{scene.name}" (line {scene.line}), '
        "with no move for the player."
    )


def _cut_in(turn: AnyTurn) -> None:
    if turn.next is None:
        turn.story.pending.append((turn.story.at, False))
    elif turn.next[0]:
        turn.story.pending.append((turn.next[0], True))
    turn.next, turn.cutting_in = (turn.cutting_in, 0), ""


def _interrupted(turn: AnyTurn) -> bool:
    """Lets a beat or a telephone call cut in."""
    for beat in turn.episode.beats:
        if beat.id not in turn.story.seen and is_due(turn, beat):
            turn.cutting_in = beat.id
            return True
    if not turn.state.case.late:
        return False
    calls = late_clues.due(turn)
    for index, name in enumerate(calls):
        _phone_in(turn, name, first=not index)
    return bool(calls)


def _phone_in(turn: AnyTurn, name: str, first: bool) -> None:
    clue = turn.episode.entries[name]
    if isinstance(clue, Clue) and clue.phoned:
        run(turn, clue.phoned)
    elif first:
        turn.tell("dispatch calls" if turn.rulebook.has_badge(turn) else "informer calls")
    give(turn, name, phoned=True)
    if not (isinstance(clue, Clue) and clue.favors):
        turn.explain(
            "Late clues", "Bad dice cost time, never the case: what you miss is phoned in later."
        )


def _go_back(turn: AnyTurn) -> None:
    """A scene has played out: on to whatever was waiting, or else to the last place."""
    story, case = turn.story, turn.state.case
    if turn.state.trial.verdict:
        _enter(turn, ending_for(turn))
        return
    name, fresh = story.pending.pop() if story.pending else (story.place, False)
    if fresh:
        go(turn, name)
        return
    story.at, case.trespassing = name, name in case.broken_into
    if name and name != story.announced and (turn.scene.kind == "place" or has_choices(turn)):
        _announce(turn, turn.scene)


def _announce(turn: AnyTurn, scene: AnyScene) -> None:
    turn.story.announced = scene.id
    turn.state.margin.answers = {}
    # Once the case is judged the clock has stopped, and the finale keeps its own hours.
    time = turn.time if turn.episode.deadline and not turn.state.trial.verdict else ""
    _drop_empty_heading(turn)
    turn.emit("scene", scene.at or time, turn.title(scene), scene.kind)


def _drop_empty_heading(turn: AnyTurn) -> None:
    """A place that the hero only passed back through has nothing under its name."""
    if turn.events and turn.events[-1].kind == "scene" and turn.events[-1].tag == "place":
        turn.events.pop()


def _enter(turn: AnyTurn, scene: AnyScene) -> None:
    story, case = turn.story, turn.state.case
    if scene.kind == "place" and turn.state.trial.verdict:
        scene = ending_for(turn)
    first, travelled = scene.id not in story.seen, scene.kind == "place" and not story.place
    story.at = scene.id
    if scene.kind == "place":
        story.place, story.pending, case.trespassing = scene.id, [], scene.id in case.broken_into
    if scene.kind == "act":
        story.act, story.announced = scene.name, ""
        _drop_empty_heading(turn)
        turn.emit("act", title=scene.name)
    elif scene.kind not in ("event", "beat") or (scene.kind == "beat" and scene.choices):
        _announce(turn, scene)
    if isinstance(scene, EndingScene):
        end(turn, scene)
        return
    familiar = [*turn.state.people.met] if travelled else []
    run(turn, scene.again if isinstance(scene, Place) and not first else scene.body)
    if first:
        story.seen.append(scene.id)
    for who in turn.present(scene) if turn.episode.cast else ():
        _introduce(turn, who)
    if familiar and isinstance(scene, Place):
        greet(turn, scene, familiar)
    if turn.next or turn.cutting_in:
        return
    if contest := turn.rulebook.contests.get(scene.kind):
        _open_contest(turn, contest)
    elif scene.kind != "event":
        _chance_event(turn, scene, first)


def _introduce(turn: AnyTurn, who: str) -> None:
    # Someone accused sight unseen is past introductions.
    trial = turn.state.trial
    if not turn.alias(who) and not (trial.verdict and who in trial.accused):
        meet(turn, who)


def _open_contest(turn: AnyTurn, contest: type[Contest[Any]]) -> None:
    for who in turn.scene.foes:
        # The target of a stakeout has yet to show.
        if who in turn.episode.cast and contest.MOMENT != "stakeout":
            _introduce(turn, who)
    twist(turn, contest.MOMENT)
    if not turn.next:
        begin(turn, contest.open(turn))


def _chance_event(turn: AnyTurn, scene: AnyScene, first: bool) -> None:
    if scene.kind == "place" and first:
        turn.rulebook.arrive(turn)
    # A place without a setting of its own had its chance on the way there.
    wanted = scene.setting or (scene.oracle and scene.kind != "place")
    if wanted and (name := event_for(turn, scene, scene.setting or "street")):
        turn.cutting_in = name
