"""Asking someone about anything that is known, and pressing them on what they have said."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from solo.engine.actions import AskAbout, Press, Show
from solo.engine.offers import AnyOffer, Candidate, Offer, Slot
from solo.engine.passages import retell, run
from solo.engine.showing import answer, entries, show, statement_picked, statements
from solo.engine.turn import AnyTurn
from solo.script.fields import spoken


def talk_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    people, episode = turn.present(), turn.episode
    for who in people:
        name, several = turn.name(who), len(people) > 1
        # With no replies written, it would only be a list of shrugs.
        yield Offer(
            AskAbout(who),
            f"Ask {name} about…",
            _ask,
            about=(who,),
            ask=partial(_what_to_ask, turn),
            minor=several,
            unlisted=not episode.talks,
        )
        yield from press_offers(turn, who, minor=several)


def press_offers(turn: AnyTurn, who: str, minor: bool) -> Iterator[Offer[Press]]:
    if turn.episode.case.accounts and statements(turn, who):
        label, ask = f"Press {turn.name(who)} on a statement", partial(_what_to_press, turn)
        yield Offer(Press(who), label, _press, about=(who,), ask=ask, minor=minor)


def _what_to_ask(turn: AnyTurn, action: AskAbout) -> Slot | None:
    if action.subject:
        return None
    who, named = action.who, turn.episode.named
    people = [*(other for other in turn.state.people.known if other != who), who]
    choices = (*turn.scene.choices, *turn.person(who).choices)
    topics = [topic for choice in choices if turn.holds(choice.condition) for topic in choice.asked]
    # The story may have spoken of someone whom the notebook does not have yet.
    strangers = [topic for topic in topics if topic in turn.episode.cast and topic not in people]
    subjects = [
        *(Candidate(topic, spoken(topic), unlisted=True) for topic in topics if topic not in named),
        *(Candidate(other, turn.name(other), unlisted=True) for other in strangers),
        *(Candidate(other, turn.name(other)) for other in people),
        *(Candidate(place.id, turn.title(place)) for place in turn.known_places),
        # An entry is listed under "Show", and asking about one comes to the same.
        *(replace(entry, unlisted=True) for entry in entries(turn)),
    ]
    asked = turn.state.people.asked
    noted = {s.id: replace(s, note="asked") if f"{who}/{s.id}" in asked else s for s in subjects}
    return Slot("subject", f"What do you ask {turn.name(who)} about?", [*noted.values()])


def _ask(turn: AnyTurn, action: AskAbout) -> None:
    who, subject, asked = action.who, action.subject, turn.state.people.asked
    key, episode = f"{who}/{subject}", turn.episode
    place = episode.places.get(subject)
    about = turn.name(subject) if subject in episode.cast else episode.name_of(subject)
    about = turn.title(place) if place else about
    entry = subject in turn.notebook and not place and subject not in episode.cast
    about = f"“{about}”" if entry else re.sub("^The ", "the ", about)
    turn.emit("move", f"Ask {turn.name(who)} about {about}")
    if entry:
        show(turn, Show(who, subject))
    elif answer(turn, who, subject):
        asked[key] = ""
    else:
        table = "themselves" if subject == who else "a place" if place else "a person"
        slots = {"person": turn.short(who), "place" if place else "other": about}
        asked[key] = asked.get(key) or turn.flavor(f"nothing on {table}", **slots)
        turn.say(asked[key])


def _what_to_press(turn: AnyTurn, action: Press) -> Slot | None:
    if action.statement:
        return None
    who, asked = action.who, turn.state.people.asked
    picks = [
        replace(pick, note="pressed") if f"{who}/{pick.id}" in asked else pick
        for pick in statements(turn, who).values()
    ]
    return Slot("statement", f"Which statement do you press {turn.name(who)} on?", picks)


def _press(turn: AnyTurn, action: Press) -> None:
    who, asked = action.who, turn.state.people.asked
    key = f"{who}/{action.statement}"
    statement = turn.episode.entries[statement_picked(turn, who, action.statement)]
    turn.emit("move", f"Press {turn.name(who)}: “{statement.name}”")
    if statement.body:
        (retell if key in asked else run)(turn, statement.body)
        asked[key] = ""
    else:
        asked[key] = asked.get(key) or turn.flavor("nothing to add", person=turn.short(who))
        turn.say(asked[key])
