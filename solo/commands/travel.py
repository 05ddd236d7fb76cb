"""Going somewhere, going to see someone, and leaving."""

import re

from msgspec.structs import replace

from solo.commands import case_verbs
from solo.commands.english import Clause, Kinds, english, telling
from solo.commands.matching import EXACT, GUESS, NEAR, Thing, closest, find, words_of
from solo.commands.people import jobs_in
from solo.commands.scenery import mentions, sentences_in
from solo.commands.scope import Parsed, Query, Scope, meaning, settled
from solo.commands.scoring import choose, pick
from solo.commands.targets import Target, targets
from solo.engine.actions import Choose, Go
from solo.engine.choices import is_open
from solo.engine.events import Event
from solo.engine.prose import label_of
from solo.engine.view import Person
from solo.present.options import Fold, Menu, Option

WHERE = "Go where?"

_BACK = re.compile(r"(?i)\b((?<!the )back|again|return\w*)\b")


def go(scope: Scope, clause: Clause) -> Parsed | None:
    trips = [target for target in scope.targets if target.trip]
    others = [t for t in scope.targets if not t.trip and not isinstance(t.option.step, Fold)]
    if _BACK.search(clause.text):
        returns = [target for target in trips if target.option.group == "back"]
        if not telling(clause.rest) and trips:
            return _back(scope, returns or trips)
        # People go "back" to a place that they have only been near.
        trips = returns if choose(scope, clause, returns) else trips
    if not telling(clause.rest):
        parsed = settled(choose(scope, clause, others)) if clause.rest else None
        # Leaving a contest gives it up, which takes a plainer word than "go".
        return parsed or (None if scope.turn.contest else leave(scope, clause))
    if hidden := unlisted(scope, clause):
        return hidden
    person = scope.people.find(clause.rest)
    if person.sure and person.values[0].here:
        return None
    if person.sure and (parsed := to_person(scope, person.values[0], True, trips)):
        return parsed
    leads = find(clause.rest, (Thing(lead, lead.name) for lead in scope.view.leads))
    if leads.sure and not any(t.option.id.endswith(f":{leads.values[0].id}") for t in trips):
        lead = leads.values[0]
        named = [t for t in others if find(clause.rest, [Thing(t, t.option.label)]).doubt == EXACT]
        if parsed := settled(choose(scope, clause, named)):
            return parsed
        if lead.status == "here":
            return [Event("aside", "You are there now.")]
        idle = lead.status == "visited" and scope.turn.roaming and not lead.to_do
        reason = "There is nothing more to do there." if idle else "You cannot go there now."
        far = lead.status == "new" and scope.turn.roaming and scope.turn.minutes_left is not None
        reason = "There is not time enough left to get there." if far else reason
        return Query("That lead is closed." if lead.status == "closed" else reason)
    return choose(scope, clause, trips + others, WHERE) or _by_kind(scope, clause, trips)


def bring(scope: Scope, clause: Clause) -> Parsed | None:
    """Taking a thing to someone is showing it to them, or going to where they are."""
    what, to, where = re.sub(r"(?i) (back|over)(?= to )", "", clause.rest).partition(" to ")
    if not (to and clause.kinds & {"take", "carry"}) or scope.people.find(what).values:
        return None
    person = scope.people.find(where)
    if person.sure and person.values[0].here:
        return case_verbs.show(scope, Clause("show", Kinds(("show",)), f"{what} to {where}"))
    return go(scope, Clause("go", Kinds(("go",)), where)) or no_way(scope, where)


def elsewhere(scope: Scope, clause: Clause) -> tuple[Option, Option] | None:
    """The way back to a place, and the option there that the line means, if none here fits."""
    turn, trips = scope.turn, dict[Option, Option]()
    for trip in scope.targets:
        if isinstance(step := trip.option.step, Go) and step.place in turn.story.seen:
            place = turn.place(step.place)
            for choice in place.choices:
                if choice.listed and not choice.typed and is_open(turn, choice):
                    action, label = Choose(choice.id), label_of(turn, choice.label)
                    trips[Option(action, choice.key, label, risk=choice.risk)] = trip.option
    fresh = [target for target in scope.targets if not target.answer]
    if not trips or not telling(clause.rest) or settled(choose(scope, clause, fresh)):
        return None
    there = targets(turn, Menu("", [*trips], []), scope.people, scope.transcript)
    meant = choose(scope, clause, [target for target in there if not target.answer])
    found = [(trip, option) for option, trip in trips.items() if option.step == meant]
    return found[0] if len(found) == 1 else None


def no_way(scope: Scope, name: str) -> Query:
    """The reason depends only on what the player has read, and never on what places there are."""
    story = words_of(*(event.text for event in scope.transcript if event.kind != "move"))
    read = all(term.stem in story.stems for term in telling(name))
    said = "Nothing you have found so far is a lead" if read else "You have no lead"
    if near := closest(name, [target.thing for target in scope.targets if target.trip]):
        return Query(f"{said} by that name. {WHERE}", near)
    if told := _told_of(scope, name):
        return Query(f"{told} You cannot go there as things stand.", refuses=True)
    return Query(f'{said} that goes there. Type "map" to see where you can go.')


def _told_of(scope: Scope, name: str) -> str:
    """What the story has said of a place by its name, which may be why it has to wait."""
    proper = " ".join(term.word.capitalize() for term in telling(name))
    for event in scope.transcript[::-1] if " " in proper else ():
        sentences = sentences_in(event.text) if "\n" not in event.text else []
        for n, sentence in enumerate(sentences):
            if proper in sentence and event.kind in ("narration", "deduction", "clue"):
                return " ".join(sentences[n : n + 2])
    return ""


def is_far(scope: Scope, name: str) -> bool:
    """Whether it is somewhere across town, though the scene may speak of it."""
    told = {sentence: quote for sentence, quote in scope.prose.items() if sentence == quote}
    kinds = words_of(*english().places)
    far = any(kinds.doubt(term) in (EXACT, NEAR) for term in telling(name)[-1:])
    return scope.turn.roaming and bool(telling(name)) and (far or not mentions(name, told))


def _by_kind(scope: Scope, clause: Clause, trips: list[Target]) -> Parsed | None:
    """As in "go to the diner", when the lead gives only its name."""
    kind, kinds = telling(clause.rest)[-1], words_of(*english().places)
    if kinds.doubt(kind) not in (EXACT, NEAR):
        return _by_a_name(scope, kind.word, trips)
    alike = [target for target in trips if words_of(*target.gist).doubt(kind) in (EXACT, NEAR)]
    return pick(alike, not all(target.option.risk for target in alike), WHERE)


def _by_a_name(scope: Scope, name: str, trips: list[Target]) -> Parsed | None:
    """The player has read of this person or place, and the lead that goes there does not say it."""
    told = " ".join(event.text for event in scope.transcript if event.kind != "move")
    capitalized, turn, theirs = re.compile(rf"\b{re.escape(name.capitalize())}\b"), scope.turn, []
    proper, common = capitalized.search(told), re.search(rf"\b{re.escape(name)}\b", told)
    for target in trips:
        step = target.option.step
        assert isinstance(step, Go)
        people = turn.present(turn.place(step.place))
        named = proper and any(map(capitalized.search, (*map(turn.name, people), *target.gist)))
        if named or (common and any(name in jobs_in(turn.person(who).role) for who in people)):
            theirs.append(target)
    return pick(theirs, len(theirs) == 1 and not theirs[0].option.risk, WHERE)


def unlisted(scope: Scope, clause: Clause) -> Parsed | None:
    """A place that the player has only read of. It takes its name, and no synonym or slip."""
    turn, said = scope.turn, {term.stem for term in telling(clause.rest)}
    offers = [o for o in scope.offers if o.unlisted and isinstance(o.action, Go)]
    if not (offers and said):
        return None
    names = {
        place.id: [{t.stem for t in telling(name)} for name in (turn.title(place), *place.aka)]
        for place in turn.episode.places.values()
    }
    listed = words_of(*(name for t in scope.targets for name in (t.option.label, *t.names))).stems

    def is_named(place: str) -> bool:
        others = listed.union(*(name for key in names if key != place for name in names[key]))
        own = set[str]().union(*names[place])
        whole = any(name and name <= said and not (said - own) & others for name in names[place])
        return whole or (said <= own and bool(said - others))

    ways = [offer for offer in offers if is_named(offer.action.place)]
    breaking = "burgle" in clause.kinds
    for offer in sorted(ways, key=lambda offer: offer.action.breaking_in != breaking):
        if offer.risk and not breaking:
            way = replace(meaning(offer.action, offer.label), risk=offer.risk)
            return Query("Do you mean this?", [way])
        step: Go = offer.action
        return step
    return None


def to_person(
    scope: Scope, person: Person, sure: bool, trips: list[Target] | None = None
) -> Parsed | None:
    """Where someone can be found or, failing that, a lead that concerns them."""
    trips = [target for target in scope.targets if target.trip] if trips is None else trips
    theirs = [target for target in trips if person.id in target.hosts]
    about = [target for target in trips if person.name in target.names]
    # Of several leads about someone, the one that is meant is where they are.
    at_home = [
        target
        for target in theirs or about
        if isinstance(step := target.option.step, Go)
        if person.id in scope.turn.present(scope.turn.place(step.place))
    ]
    theirs = at_home or theirs
    safe = not all(target.option.risk for target in theirs or about)
    return pick(theirs or about, sure and safe, WHERE)


def leave(scope: Scope, clause: Clause) -> Parsed | None:
    scene = Thing(None, "place room building house", (scope.view.scene,))
    if telling(clause.rest) and find(clause.rest, [scene]).doubt == GUESS:
        return None
    leaving = Clause("leave", frozenset(("leave",)), "")
    ways_out = [t for t in scope.targets if not t.answer and t.option.group == "here"]
    if parsed := choose(scope, leaving, ways_out):
        return parsed
    trips = [target for target in scope.targets if target.trip]
    folds = [t.option.step for t in scope.targets if re.match("more:go-", t.option.id)]
    if folds and all(target.folded for target in trips):
        return folds[0]
    ways = [target.option for target in trips if not target.option.risk]
    return Query(WHERE, ways) if ways else None


def _back(scope: Scope, trips: list[Target]) -> Parsed | None:
    """To the last place that the hero was in."""
    for event in reversed(scope.transcript):
        if event.kind == "scene" and (last := [t for t in trips if event.title in t.names]):
            return pick(last, True, WHERE)
    return pick(trips, False, WHERE)
