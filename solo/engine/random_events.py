"""Random events: when one comes, which one, and whom it names."""

from solo.engine.game import EventCard
from solo.engine.passages import run
from solo.engine.state import TENSE
from solo.engine.turn import AnyTurn
from solo.script.parts import AnyScene, Place
from solo.text import slug

TENSION_DIE = 10
# Events may take this share of the clock in all, and none of its last stretch.
MOST_LOST = 1 / 16
LAST_STRETCH = 120
# The extra copies in the deck of an event in the right mood, and of the episode's own.
MOOD_COPIES, OWN_COPIES = 1, 4


def event_for(turn: AnyTurn, scene: AnyScene, moment: str, quiet: bool = False) -> str:
    """The event that strikes this scene, if any. A quiet one asks for no decision."""
    setting, state, cards = slug(scene.oracle), turn.state, turn.game.deck
    if setting in cards:
        return (
            ""
            if setting in turn.story.seen
            else _cast(turn, cards[setting], _subjects(turn, scene))
        )
    if setting == "off" or state.trial.verdict or not (setting or turn.episode.header.oracle):
        return ""
    dice = turn.chance.stream("events")
    if dice.die(TENSION_DIE) > state.luck.tension:
        return ""
    subjects = _subjects(turn, scene)
    able = {need for need, names in subjects.items() if names}
    deck = [
        card
        for card in cards.values()
        if moment in card.event.moment
        and card.event.id not in turn.story.seen
        and card.needs <= able
        and not (quiet and card.interrupts)
        and _affordable(turn, card.minutes)
        and turn.holds(card.event.when)
        for _ in range(_copies(turn, card))
    ]
    if not deck:
        return ""
    chosen = dice.pick(deck)
    state.clock.lost_to_events += chosen.minutes
    turn.chance.stir(-2)
    return _cast(turn, chosen, subjects)


def twist(turn: AnyTurn, moment: str) -> None:
    """Gives a contest in progress its chance of an event, which plays on the spot."""
    if name := event_for(turn, turn.scene, moment, quiet=True):
        turn.story.seen.append(name)
        run(turn, turn.game.deck[name].event.body)


def _copies(turn: AnyTurn, card: EventCard) -> int:
    # A night that is going badly is owed a break.
    mood = "good" if turn.state.luck.tension > TENSE else "bad"
    copies = 1 + (MOOD_COPIES if card.event.mood == mood else 0)
    return copies + (OWN_COPIES if card.event.id in turn.episode.scenes else 0)


def _affordable(turn: AnyTurn, minutes: int) -> bool:
    left = turn.minutes_left
    if left is None or not minutes:
        return True
    allowed = turn.episode.deadline * MOST_LOST - turn.state.clock.lost_to_events
    return minutes <= allowed and left - minutes >= LAST_STRETCH


def _subjects(turn: AnyTurn, scene: AnyScene) -> dict[str, list[str]]:
    episode, seen = turn.episode, turn.story.seen
    about = scene.about if isinstance(scene, Place) else ()
    busy = {*scene.people, *scene.foes, *about, *turn.present()}
    people = (who for who in turn.state.people.met if who in episode.cast and who not in busy)
    return {
        "person": [
            turn.name(who)
            for who in people
            if episode.cast[who].kind != "cast" and turn.at_large(who)
        ],
        "place": [
            turn.title(p) for p in episode.places.values() if p.id in seen and p is not scene
        ],
        "partner": [name for name in [turn.rulebook.partner(turn)] if name],
    }


def _cast(turn: AnyTurn, card: EventCard, subjects: dict[str, list[str]]) -> str:
    dice = turn.chance.stream("events")
    turn.story.subjects = {
        need: dice.pick(subjects[need] or [nobody])
        for need, nobody in (("person", "somebody"), ("place", "somewhere across town"))
        if need in card.needs
    }
    return card.event.id
