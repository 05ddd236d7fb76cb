"""Random events: when one comes, which one, and whom it names."""

from solo.engine.game import Surprise
from solo.engine.passages import run
from solo.engine.state import TENSE
from solo.engine.turn import AnyTurn
from solo.script.model import Part
from solo.text import slug

TENSION_DIE = 10
# Events may take this share of the clock in all, and none of its last stretch.
MOST_LOST = 1 / 16
LAST_STRETCH = 120


def surprise_for(turn: AnyTurn, scene: Part, moment: str, quiet: bool = False) -> str:
    """The event that strikes this scene, if any. A quiet one asks for no decision."""
    setting, state = slug(scene.fields.get("oracle") or ""), turn.state
    if setting in turn.game.surprises:
        if setting in state.seen:
            return ""
        return _cast(turn, turn.game.surprises[setting], _subjects(turn, scene))
    if setting == "off" or state.verdict or not (setting or turn.game.show.script.header["oracle"]):
        return ""
    dice = turn.stream("events")
    if dice.die(TENSION_DIE) > state.tension:
        return ""
    subjects = _subjects(turn, scene)
    able = {need for need, names in subjects.items() if names}
    fitting = [
        surprise
        for surprise in turn.game.surprises.values()
        if moment in surprise.part["moment"]
        and surprise.part.id not in state.seen
        and surprise.needs <= able
        and not (quiet and surprise.interrupts)
        and _affordable(turn, surprise.minutes)
        and turn.holds(surprise.part["when"])
    ]
    if not fitting:
        return ""
    # A night that is going badly is owed a break, and the episode's own events come first.
    mood = "good" if state.tension > TENSE else "bad"
    own = turn.episode.scenes
    deck = [
        s for s in fitting for _ in range(1 + (s.part["mood"] == mood) + 4 * (s.part.id in own))
    ]
    chosen = dice.pick(deck)
    state.lost_to_events += chosen.minutes
    turn.stir(-2)
    return _cast(turn, chosen, subjects)


def twist(turn: AnyTurn, moment: str) -> None:
    """Gives a contest in progress its chance of an event, which plays on the spot."""
    name = surprise_for(turn, turn.scene, moment, quiet=True)
    if name:
        turn.state.seen.append(name)
        run(turn, turn.game.surprises[name].part.body)


def _affordable(turn: AnyTurn, minutes: int) -> bool:
    left = turn.minutes_left
    if left is None or not minutes:
        return True
    allowed = turn.episode.deadline * MOST_LOST - turn.state.lost_to_events
    return minutes <= allowed and left - minutes >= LAST_STRETCH


def _subjects(turn: AnyTurn, scene: Part) -> dict[str, list[str]]:
    state, episode = turn.state, turn.episode
    busy = {name for value in scene.fields.values() for name in _ids(value)} | {*turn.present()}
    people = (who for who in state.met if who in episode.cast and who not in busy)
    return {
        "person": [
            turn.name(who)
            for who in people
            if episode.cast[who].kind != "cast" and turn.at_large(who)
        ],
        "place": [turn.title(p) for p in episode.places if p.id in state.seen and p is not scene],
        "partner": [name for name in [turn.rulebook.partner(turn)] if name],
    }


def _ids(value: object) -> list[str]:
    return [v for v in (value if isinstance(value, tuple) else (value,)) if isinstance(v, str)]


def _cast(turn: AnyTurn, surprise: Surprise, subjects: dict[str, list[str]]) -> str:
    dice = turn.stream("events")
    turn.state.subjects = {
        need: dice.pick(subjects[need] or [nobody])
        for need, nobody in (("person", "somebody"), ("place", "somewhere across town"))
        if need in surprise.needs
    }
    return surprise.part.id
