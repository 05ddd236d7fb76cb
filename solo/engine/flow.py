"""Moves the story from scene to scene until the player has something to decide."""

from solo.engine import tips
from solo.engine.choices import has_choices
from solo.engine.city import warn_of_time
from solo.engine.epilogue import end, ending_for
from solo.engine.passages import give, go, meet, run
from solo.engine.rulebook import Contest
from solo.engine.surprises import surprise_for, twist
from solo.engine.turn import AnyTurn
from solo.problems import SoloError
from solo.script.model import Part

MAX_SCENES_A_MOVE = 200


def begin(turn: AnyTurn, contest: Contest) -> None:
    """Starts a contest, or lets one that is running turn into another."""
    turn.contest = contest
    contest.begin(turn)


def settle(turn: AnyTurn) -> None:
    state = turn.state
    for _ in range(MAX_SCENES_A_MOVE):
        if state.ending:
            return
        if turn.cutting_in:
            _cut_in(turn)
        elif turn.next:
            (name, _), turn.next, turn.contest = turn.next, None, None
            if name:
                _enter(turn, turn.scene_called(name))
            else:
                _go_back(turn)
        elif turn.contest or state.retry or state.picking:
            return
        elif turn.roaming:
            if _interrupted(turn):
                continue
            if not state.pending or (state.at and has_choices(turn)):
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
        turn.state.pending.append((turn.state.at, False))
    elif turn.next[0]:
        turn.state.pending.append((turn.next[0], True))
    turn.next, turn.cutting_in = (turn.cutting_in, 0), ""


def _interrupted(turn: AnyTurn) -> bool:
    """Lets a beat or a telephone call cut in."""
    for beat in turn.episode.beats:
        if beat.id not in turn.state.seen and turn.holds(beat["when"]):
            turn.cutting_in = beat.id
            return True
    calls = tips.due(turn)
    for index, name in enumerate(calls):
        _phone_in(turn, turn.episode.entries[name], first=not index)
    return bool(calls)


def _phone_in(turn: AnyTurn, entry: Part, first: bool) -> None:
    if entry["phoned"]:
        run(turn, entry["phoned"])
    elif first:
        turn.say(
            turn.flavor("dispatch calls" if turn.rulebook.has_badge(turn) else "informer calls")
        )
    give(turn, entry.id, phoned=True)
    turn.explain(
        "Late clues", "Bad dice cost time, never the case: what you miss is phoned in later."
    )


def _go_back(turn: AnyTurn) -> None:
    """A scene has played out: on to whatever was waiting, or else to the last place."""
    state = turn.state
    if state.verdict:
        _enter(turn, ending_for(turn))
        return
    name, fresh = state.pending.pop() if state.pending else (state.place, False)
    if fresh:
        go(turn, name)
        return
    state.at = name
    state.trespassing = name in state.broken_into
    if name and name != state.announced and (turn.scene.kind == "place" or has_choices(turn)):
        _announce(turn, turn.scene)


def _announce(turn: AnyTurn, scene: Part) -> None:
    turn.state.announced = scene.id
    turn.state.answers = {}
    # Once the case is judged the clock has stopped, and the finale keeps its own hours.
    time = turn.time if turn.episode.deadline and not turn.state.verdict else ""
    turn.emit("scene", scene.fields.get("at") or time, turn.title(scene), scene.kind)


def _enter(turn: AnyTurn, scene: Part) -> None:
    state = turn.state
    if scene.kind == "place" and state.verdict:
        scene = ending_for(turn)
    first = scene.id not in state.seen
    state.at = scene.id
    if scene.kind == "place":
        state.place, state.pending = scene.id, []
        state.trespassing = scene.id in state.broken_into
    if scene.kind == "act":
        state.act, state.announced = scene.name, ""
        turn.emit("act", title=scene.name)
    elif scene.kind not in ("event", "beat") or (scene.kind == "beat" and scene.choices):
        _announce(turn, scene)
    if scene.kind == "ending":
        end(turn, scene)
        return
    run(turn, scene["again"] if scene.kind == "place" and not first else scene.body)
    state.seen += [scene.id] * first
    for who in turn.present():
        _introduce(turn, who)
    if turn.next or turn.cutting_in:
        return
    if contest := turn.rulebook.contests.get(scene.kind):
        _open_contest(turn, contest)
    elif scene.kind != "event":
        _chance_event(turn, scene, first)


def _introduce(turn: AnyTurn, who: str) -> None:
    # Someone accused sight unseen is past introductions.
    if not turn.alias(who) and not (turn.state.verdict and who in turn.state.accused):
        meet(turn, who)


def _open_contest(turn: AnyTurn, contest: type[Contest]) -> None:
    for who in turn.foes:
        # The target of a stakeout has yet to show.
        if who in turn.episode.cast and contest.MOMENT != "stakeout":
            _introduce(turn, who)
    twist(turn, contest.MOMENT)
    if not turn.next:
        begin(turn, contest.open(turn))


def _chance_event(turn: AnyTurn, scene: Part, first: bool) -> None:
    if scene.kind == "place" and first:
        turn.rulebook.arrive(turn)
    # A place without a setting of its own had its chance on the way there.
    wanted = scene["setting"] or (scene["oracle"] and scene.kind != "place")
    if wanted and (name := surprise_for(turn, scene, scene["setting"] or "street")):
        turn.cutting_in = name
