"""Random events: when one comes, which one, and whom it names."""

from solo.case import solver
from solo.engine import company
from solo.engine.game import EventCard
from solo.engine.inquiries import answer_to
from solo.engine.passages import run
from solo.engine.state import TENSE
from solo.engine.turn import AnyTurn
from solo.script.parts import AnyScene, Place
from solo.script.slots import SUBJECTS
from solo.text import slug

TENSION_DIE = 10
# Events may take this share of the clock in all, and none of its last stretch.
MOST_LOST = 1 / 16
LAST_STRETCH = 120
# The extra copies in the deck of an event in the right mood, and of one that is the
# episode's own or speaks of the case.
MOOD_COPIES, OWN_COPIES = 1, 4
# An event that is pinned to a scene plays even if there is nothing for it to name.
_UNNAMED = {"place": "somewhere across town", "entry": "your notes"}
_UNNAMED |= dict.fromkeys(("question", "thread"), "Who did it?")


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
    particular = card.event.id in turn.episode.scenes or card.needs - {"person", "place", "partner"}
    return copies + (OWN_COPIES if particular else 0)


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
    case, claims = turn.state.case, episode.case.claims
    people = (who for who in turn.state.people.met if who in episode.cast and who not in busy)
    free = [who for who in people if episode.cast[who].kind != "cast" and turn.at_large(who)]
    free = [who for who in free if episode.cast[who].about_town]
    liars = {claims[name].liar for name in case.broken if name in claims}
    cleared = solver.cleared(episode.case, turn.held) | {*turn.state.trial.released}
    used = {*case.made_from, *case.broken, *case.broken.values(), *claims}
    used.update(*case.made_from.values())
    loose = [name for name in turn.notebook if name not in used]
    unanswered = [name for name in case.raised if not answer_to(turn, name)]
    found = {
        # Once the player knows where someone stands, a bit of gossip about them would jar.
        "person": [turn.name(who) for who in free if who not in liars and who not in cleared],
        "place": [
            turn.title(p) for p in episode.places.values() if p.id in seen and p is not scene
        ],
        "liar": [turn.name(who) for who in free if who in liars],
        "cleared": [turn.name(who) for who in free if who in cleared],
        "entry": [episode.name_of(name) for name in loose],
        "question": [episode.case.inquiries[name].text for name in unanswered],
        "partner": [name for name in [turn.rulebook.partner(turn)] if name],
        "thread": [],
    }
    # In a case, which event comes must not depend on what the player has made up.
    if turn.is_free and (turn.state.margin.own or turn.state.people.strangers):
        for need, names in company.subjects(turn, strangers=True).items():
            found[need] += names
    return found


def _cast(turn: AnyTurn, card: EventCard, subjects: dict[str, list[str]]) -> str:
    dice = turn.chance.stream("events")
    turn.story.subjects = {
        need: dice.pick(subjects[need] or [_UNNAMED.get(need, "somebody")])
        for need in SUBJECTS
        if need in card.needs
    }
    if not turn.is_free and turn.state.margin.own and card.event.id not in turn.episode.scenes:
        _recast(turn, subjects)
    return card.event.id


def _recast(turn: AnyTurn, subjects: dict[str, list[str]]) -> None:
    """The player's own get their share of a stock event, by dice that nothing else uses."""
    for need, names in company.subjects(turn, strangers=False).items():
        if names and need in turn.story.subjects:
            scripted = [turn.story.subjects[need]] * len(subjects[need])
            turn.story.subjects[need] = turn.chance.stream("own").pick([*scripted, *names])
