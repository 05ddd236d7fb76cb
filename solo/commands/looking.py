"""Looking at things and searching them: an option if there is one, or else what is known."""

import re

from solo.commands import describe, scenery
from solo.commands.english import Clause, telling
from solo.commands.matching import EXACT, GUESS, NEAR, PART, Thing, find, leader, weighed, words_of
from solo.commands.scope import Parsed, Scope, meanings_of, settled
from solo.commands.scoring import choose
from solo.commands.targets import VICTIM, Target
from solo.engine.actions import Search
from solo.engine.events import Event
from solo.present.options import Option

_EVERYWHERE = (
    "place room area scene crime surroundings whole entire cabin clues evidence everywhere"
)


def look(scope: Scope, clause: Clause) -> Parsed | None:
    subject, searching = clause.rest, "search" in clause.kinds or clause.verb == "investigate"
    local = [target for target in scope.targets if not target.trip]
    whole = find(subject, [Thing(None, _EVERYWHERE, (scope.view.scene,))]).doubt <= (
        PART if searching else NEAR
    )
    if not telling(subject):
        return _everywhere(scope, clause, searching)
    person = scope.people.find(subject)
    # "x gus" is the man and not his hands, but "x body" is whatever can be done with it.
    likeness = find(subject, [Thing(None, person.values[0].name)]).doubt if person.sure else GUESS
    entries = find(subject, scope.entries)
    # Checking an alibi is more than reading it again.
    checking = clause.verb.startswith(("check", "investigate", "search"))
    fresh = [target for target in local if not target.answer]
    parsed = choose(scope, clause, fresh)
    # A name that is only like the word gives way to an option that has it.
    by_name = likeness == EXACT or (likeness == NEAR and not settled(parsed))
    if by_name and not searching and not _is_all_of(scope, subject, parsed):
        return read(scope, subject)
    if whole and not _is_all_of(scope, subject, parsed):
        return _everywhere(scope, clause, searching)
    if settled(parsed) or (parsed and not entries.values and _any_looks(scope, parsed)):
        return parsed
    trips = [target for target in scope.targets if target.trip]
    trip = choose(scope, clause, trips)
    # A lead may itself be "Get a look at the car".
    own = [t for t in trips if t.option.step == trip and not t.option.risk]
    if len(telling(subject)) > 1 and any(_says_look(clause, t.thing) for t in own):
        return trip
    # To measure a thing is more than to read what the notebook says of it.
    if any(clause.kinds & t.kinds & {"test"} for t in own):
        return trip
    if settled(trip) and (person.values or find(subject, [Thing(None, VICTIM)]).values):
        # To look at someone is not plainly to cross town for them.
        trip = [Event("aside", "Not from here.")]
    if checking and not by_name:
        if find(subject, (Thing(lead, lead.name) for lead in scope.view.leads)).doubt == EXACT:
            there = choose(scope, Clause("go", frozenset(("go",)), subject), trips)
            trip = trip if entries.doubt == EXACT else settled(there) or trip
        questions = [target for target in fresh if "ask" in target.kinds]
        asking = Clause("ask", frozenset(("ask",)), subject)
        alibi = any(term.stem == "alibi" for term in telling(subject))
        going = Clause("go", frozenset(("go",)), subject)
        if found := settled(trip) or (alibi and _check(scope, asking, going, questions)):
            return found
    if entries.doubt <= NEAR:
        return read(scope, subject)
    if done := choose(scope, clause, [target for target in local if target.answer]):
        return done
    if (lead := scope.target(trip)) and clause.kinds & lead.kinds:
        return trip
    if said := scenery.mentions(subject, scope.prose):
        if searching and _can_search(scope):
            return Search()
        return scenery.reply(clause, said)
    # What is part of something bigger is found by looking at that.
    free = [t for t in fresh if t.harmless and not t.option.minutes and "look" in t.kinds]
    inside = settled(choose(scope, clause, free, topic=True))
    return read(scope, subject) or inside or trip or parsed


def recall(scope: Scope, question: str) -> list[Event] | None:
    """With nobody to ask, the entry that has most of a question's words."""
    terms, texts = telling(question), [thing.value.text for thing in scope.entries]
    entry = leader(weighed(terms, scope.entries, texts), least=max(1, len(terms) / 2))
    return [describe.aside("", [describe.entry_line(entry, scope.view)])] if entry else None


def read(scope: Scope, subject: str) -> list[Event] | None:
    """What is known of an entry or a person."""
    entries, people = find(subject, scope.entries), scope.people.find(subject)
    if people.sure and (people.doubt <= entries.doubt or not entries.values):
        return [describe.aside("", [describe.person_line(people.values[0])])]
    if entries.values and entries.doubt < GUESS:
        return [describe.aside("", (describe.entry_line(e, scope.view) for e in entries.values))]
    return None


def _says_look(clause: Clause, lead: Thing[Option]) -> bool:
    return find(clause.text, [Thing(None, lead.label)]).doubt == EXACT


def _check(scope: Scope, asking: Clause, going: Clause, questions: list[Target]) -> Parsed | None:
    """An alibi is asked for if it has not been heard, and otherwise followed up."""
    named = {person.id for person in scope.people.named_in(asking.rest, typed=True)}
    theirs = [target for target in questions if not named or named & {*target.hosts}]
    if parsed := settled(choose(scope, asking._replace(rest="alibi"), theirs, topic=True)):
        return parsed
    leads = [t for t in scope.targets if t.trip and t.kinds & {"look", "search"}]
    whose = re.sub(r"(?i)\b(alibi|whereabouts)\b", "", going.rest)
    return settled(choose(scope, going._replace(rest=whose), leads)) if named else None


def _everywhere(scope: Scope, clause: Clause, searching: bool) -> Parsed:
    if searching and _can_search(scope):
        return Search()
    local = [t for t in scope.targets if not t.trip and not t.answer and not t.folded]
    if clause.rest and find(clause.text, (t.thing for t in local)).doubt == EXACT:
        return choose(scope, clause, local) or [describe.around(scope.view, scope.transcript)]
    if not searching:
        return [describe.around(scope.view, scope.transcript)]
    places = [target for target in local if target.kinds & {"look", "search", "open"}]
    # With nothing else to search, the first thing that there is to look at will do.
    free = (t.option.step for t in places if t.harmless and not t.option.minutes)
    parsed = choose(scope, Clause("search", frozenset(("look", "search")), ""), places)
    return (
        settled(parsed)
        or next(free, None)
        or parsed
        or [Event("aside", "A search turns up nothing new.")]
    )


def _can_search(scope: Scope) -> bool:
    return any(target.option.step == Search() for target in scope.targets)


def _is_all_of(scope: Scope, subject: str, parsed: Parsed | None) -> bool:
    """Whether an option was found that is about just this, as "Look at Gus" is."""
    nouns = telling(target.option.label)[-1:] if (target := scope.target(parsed)) else []
    return any(words_of(subject).doubt(noun) in (EXACT, NEAR) for noun in nouns)


def _any_looks(scope: Scope, parsed: Parsed) -> bool:
    """Whether a question back is between ways of looking, and so is really open."""
    meanings = meanings_of(parsed)
    looks = [t for t in scope.targets if t.option in meanings and t.kinds & {"look", "search"}]
    return len(looks) > 1
