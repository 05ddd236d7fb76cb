"""Questions, however they are put: "ask Ray about Gus", "talk to Ray", "Ray, where were you?"."""

import re
from itertools import takewhile

from solo.commands import case_verbs, replies, travel
from solo.commands.english import (
    Clause,
    Kinds,
    clause_of,
    english,
    is_question,
    telling,
    terms_in,
)
from solo.commands.matching import EXACT, GUESS, NEAR, Found, Thing, find, words_of
from solo.commands.scenery import mentions
from solo.commands.scope import Parsed, Query, Scope, decide, is_move, meaning, settled
from solo.commands.scoring import choose, is_free, is_mere_question, pick
from solo.commands.targets import SPEAKING, Target, names_of
from solo.engine.actions import AskAbout, Conclude, Errand, Press, Show, Tactic
from solo.engine.events import Event
from solo.engine.evidence import Effect, effect_of, reply_to
from solo.engine.offers import Candidate
from solo.engine.view import Person
from solo.text import slug

ASKING = Kinds(("ask",))

_LYING = re.compile(
    r"(?i)(you(['’]?re| are) (lying|a liar)|you lied?|liar|(that['’]?s|that is) (a lie|not true)"
    r"|i don['’]?t believe (you|it|that)|objection)\W*$"
)
_GREETING = re.compile(r"(?i)^(hello |hi )?(to|with)\s")
_TO_ANYONE = re.compile(r"(?i)(about|for|if|whether|wh(at|ere|en|y|o)|how|on|regarding)\b")


def as_speech(scope: Scope, line: str) -> Clause | None:
    """A line that is said to someone, as the command to say it."""
    line = line.strip('"“”')
    head, *tail = re.split(r"[,:]\s*", line, maxsplit=1)
    start, _, end = line.rpartition(",")
    person, words = scope.people.addressed(line)
    if not (is_question(words) or _LYING.match(words)) or re.match(r"\S+['’]s\b", line):
        person, words = None, line
    # "Was Ray here?" is about Ray, and is put to whoever is in the room.
    if person and not person.here and (scope.people.here or is_question(line.split()[0])):
        person, words = None, line
    for name, said in ((end, start), (head, "".join(tail))):
        if said and (called := scope.people.called(name)):
            person, words = called, said
    if _LYING.match(words):
        return Clause("contradict", Kinds(("contradict",)), person.name if person else "")
    if person:
        return Clause("ask", ASKING, f"{person.name}, {words}")
    if not is_question(line):
        return None
    # "What does Ray make of the key?" is put to Ray.
    if third := re.match(r"(?i)what (?:does|did|can) (.+)", line):
        person, words = scope.people.addressed(third[1])
        person = person if person and (person.here or not scope.people.here) else None
    return Clause("ask", ASKING, f"{person.name}, {words}" if person else f"about {line}")


def talk(scope: Scope, clause: Clause) -> Parsed | None:
    person, topic = scope.people.addressed(_GREETING.sub("", clause.rest))
    spoken = [t for t in scope.targets if t.kinds & SPEAKING and not _is_stock(t)]
    if scope.people.here and re.search(r"(?i)\byour?\b", clause.rest):
        # It is put to somebody's face, and not to a contact.
        spoken = [target for target in spoken if not isinstance(target.option.step, Errand)]
    if person and not person.here and clause.rest.startswith("about "):
        person = None
    if not person:
        return _to_anyone(scope, clause, spoken)
    theirs = [t for t in spoken if person.id in t.hosts]
    if not scope.turn.roaming and not theirs:
        # A scene's options seldom say whom they are said to.
        theirs = [t for t in spoken if not t.hosts and _is_at_hand(scope, person)]
    if person.here or scope.turn.contest:
        theirs = [target for target in theirs if not target.trip]
    if not [term for term in terms_in(topic) if term.word not in ("again", "more")]:
        return _open(scope, clause, person, theirs)
    asked, showing = clause._replace(rest=topic), case_verbs.showings(scope, topic, person.name)
    news = [t for t in theirs if "tell" in t.kinds and t.costless and not t.answer]
    if "tell" in clause.kinds and showing.sure:
        return settled(choose(scope, asked, theirs)) or decide(showing)
    if "tell" in clause.kinds and (broken := settled(choose(scope, asked, news, topic=True))):
        return broken
    if "tell" in clause.kinds and len(telling(topic)) > 1:
        told = case_verbs.showings(scope, topic, person.name, loosely=True)
        if told.sure:
            return settled(choose(scope, asked, theirs)) or decide(told)
    subjects = _subjects(scope, person, topic)
    if _is_pointed(scope, person, subjects, theirs):
        return settled(choose(scope, asked, theirs)) or _ask_about(scope, person, subjects)
    if parsed := choose(scope, asked, theirs, "Ask what?", topic=True):
        return parsed
    others = [t for t in scope.targets if not (_is_stock(t) or t.trip)]
    others = [target for target in others if not isinstance(target.option.step, Conclude)]
    parsed = (
        settled(choose(scope, clause, others))
        or replies.whereabouts(scope, person, topic, theirs)
        or _ask_about(scope, person, subjects)
    )
    if parsed:
        return parsed
    if (noted := scope.entry(topic)).sure and reply_to(scope.turn, person.id, noted.values[0].id):
        return _asking(scope, person, noted.values[0].id)
    general = english().general
    if all(term.stem in general for term in telling(topic)) and any(not t.answer for t in theirs):
        first = next((t.option.step for t in theirs if is_free(t) and not t.answer), None)
        return first or _open(scope, clause, person, theirs)
    if scope.turn.contest and (person.id in scope.turn.scene.foes or theirs):
        # Whatever is said to the other side is the contest's way of talking to them.
        tactics = [t for t in scope.targets if isinstance(t.option.step, Tactic) and not t.folded]
        if said := settled(choose(scope, Clause("", Kinds(), topic), tactics, topic=True)):
            return said
        for kind in ("persuade", "ask") if "tell" in clause.kinds else ("ask", "persuade"):
            if ways := [t for t in scope.targets if kind in t.stock and not t.folded]:
                unsure = any(t.option.risk or is_mere_question(asked, t) for t in ways)
                return pick(ways, not unsure, "How?")
    # Where the story waits for one thing to be told, any telling is that.
    if len(scope.menu.playable) == 1 and "tell" in clause.kinds and news:
        return news[0].option.step
    if not person.here and not any(not target.trip for target in theirs):
        return away(scope, person, sure=False)
    return replies.no_answer(scope, person, topic, theirs)


def _asking(scope: Scope, person: Person, subject: str) -> AskAbout | Show:
    """An entry that they would only want put against a statement opens the list of those."""
    turn, held = scope.turn, any(entry.id == subject for entry in scope.view.notebook)
    misplaced = held and effect_of(turn, person.id, subject) is Effect.MISPLACED
    return Show(person.id, subject) if misplaced else AskAbout(person.id, subject)


def about_by_name(scope: Scope, text: str) -> Parsed | None:
    """As in "Ray about the garage", where that is the whole name of a person or a place."""
    name, _, subject = text.partition(" about ")
    person, episode = scope.people.find(name), scope.turn.episode
    for each in scope.subjects(person.values[0].id) if person.sure else ():
        known = each.id in episode.cast or each.id in episode.places
        if known and slug(each.label) == slug(subject):
            asking, who = AskAbout(person.values[0].id, each.id), person.values[0].id
            # A question on the menu may be about just this.
            listed = (t.thing for t in scope.targets if who in t.hosts and t.kinds & SPEAKING)
            return None if each.id != who and find(subject, listed).doubt == EXACT else asking
    return None


def subject_picked(scope: Scope, line: str) -> Parsed | None:
    """A line typed at "What do you ask about?", where not every subject is listed."""
    action = scope.pending
    if not isinstance(action, AskAbout) or (clause_of(line).verb and clause_of(line).rest):
        return None
    return talk(scope, Clause("ask", ASKING, f"{scope.turn.name(action.who)}, {line}"))


def _is_at_hand(scope: Scope, person: Person) -> bool:
    """Someone may speak in a scene without being one of its people."""
    lately = takewhile(lambda event: event.kind != "scene", reversed(scope.transcript))
    return person.here or any(e.kind == "speech" and e.title == person.name for e in lately)


def _is_stock(target: Target) -> bool:
    return isinstance(target.option.step, AskAbout | Press) or target.option.group == "more"


def _subjects(scope: Scope, person: Person, topic: str) -> Found[Candidate]:
    """The people, places, entries and topics that this person can be asked about, by name."""
    episode = scope.turn.episode
    names = {p.id: scope.people.names(p) for p in scope.people.known}
    things = []
    for each in scope.subjects(person.id):
        part = episode.entries.get(each.id) or episode.places.get(each.id)
        reply = reply_to(scope.turn, person.id, each.id)
        aka = (*(part.aka if part else ()), *names_of(reply))
        things.append(Thing(each, each.label, names.get(each.id) or aka))
    if re.search(r"(?i)\b(him|her|your)self\W*$", topic):
        return Found([t.value for t in things if t.value.id == person.id], EXACT)
    # "Did Ana tell you about the key?" is about the key.
    topic = re.sub(
        r"(?i).*\b(?:tell|told|say|said|ask|asked)\b.* about (?=\w+ \w|[A-Z])", "", topic
    )
    if not telling(topic):
        return Found([], GUESS)
    # "Ana" is the woman before she is "Ana's evening".
    people, found = find(topic, [t for t in things if t.value.id in names]), find(topic, things)
    # A synonym of one of its other names is too far from an entry: "shoot" is not a photograph.
    if found.doubt > EXACT and not people.values:
        found = find(topic, [t._replace(other_names=()) for t in things])
    # "The tubes" are not "The tube recorder", which could cost time to bring out.
    said = words_of(topic)
    meant = [
        e
        for e in found.values
        if not _is_idle(scope, person, e) or said.doubt(terms_in(e.label)[-1]) is not None
    ]
    found = Found(meant, found.doubt if meant else GUESS)
    if found.doubt < GUESS:
        return people if people.values and people.doubt <= found.doubt else found
    # In a longer question, a subject is any whose whole name is in it.
    named = {p.id for p in scope.people.named_in(topic, typed=True)}
    strangers = episode.cast.keys() - names.keys()
    inside = [
        t.value
        for t in things
        if t.value.id != person.id
        if t.value.id in named
        or (t.value.id in strangers and any(w.stem in said.stems for w in telling(t.label)))
        or (telling(t.label) and all(said.doubt(w) in (EXACT, NEAR) for w in telling(t.label)))
    ]
    noun = telling(topic)[-1]
    specific = noun.stem not in english().general
    if not inside and specific and (last := find(noun.word, things)).doubt == EXACT:
        inside = [each for each in last.values if last.sure and each.id != person.id]
        # One word is too little to put an entry in front of someone, which can cost time.
        unwritten = [e for e in inside if not reply_to(scope.turn, person.id, e.id)]
        inside = [e for e in inside if e not in unwritten or e.id not in episode.entries]
    return Found([each for each in inside if each.id not in names] or inside, NEAR)


def _is_idle(scope: Scope, person: Person, subject: Candidate) -> bool:
    return subject.entry and effect_of(scope.turn, person.id, subject.id) is Effect.NOTHING


def _is_pointed(
    scope: Scope, person: Person, subjects: Found[Candidate], theirs: list[Target]
) -> bool:
    """Whether the subject has more to it than a question that only comes near it."""
    turn = scope.turn
    # "Ask Ray about his alibi" is the question that gave the entry, and not the entry.
    given = {name for target in theirs for name in target.gist}
    return any(
        each.id == person.id
        or reply_to(turn, person.id, each.id)
        or reply_to(turn, person.id, each.id, again=True)
        or (subjects.doubt == EXACT and each.id in turn.notebook and each.label not in given)
        for each in subjects.values
    )


def _ask_about(scope: Scope, person: Person, subjects: Found[Candidate]) -> Parsed | None:
    written = [each for each in subjects.values if reply_to(scope.turn, person.id, each.id)]
    # Two subjects that get the same reply are one meaning.
    written = [*{id(reply_to(scope.turn, person.id, e.id)): e for e in written[::-1]}.values()][
        ::-1
    ]
    meanings = [
        meaning(_asking(scope, person, each.id), f"Ask {person.name} about {each.label}")
        for each in written or subjects.values
    ]
    return decide(Found(meanings, subjects.doubt), "Ask about which?")


def _to_anyone(scope: Scope, clause: Clause, spoken: list[Target]) -> Parsed | None:
    here = [target for target in spoken if not target.trip and target.kinds & {"ask", "tell"}]
    people, rest, turn = scope.people.here, clause.rest, scope.turn
    if len(people) == 1 and not terms_in(rest):
        return talk(scope, clause._replace(rest=people[0].name))
    if not terms_in(rest):
        return pick(here, True, "Ask what?")
    if not _TO_ANYONE.match(rest):
        # It is put to someone whom the player has yet to meet, or to nobody at all.
        whom, topic, *_ = *re.split(r"(?i) (?=(?:about|wh\w+|how|if|for) )", rest, maxsplit=1), ""
        theirs = [t for t in here if find(whom, [t.thing]).doubt <= NEAR]
        trips = [t for t in scope.targets if t.trip and find(whom, [t.thing]).doubt <= NEAR]
        named = scope.people.find(whom).values
        alone = topic and len(people) == 1 and not (named or trips)
        unknown = not (theirs or trips or mentions(whom, scope.prose) or named)
        if len(people) == 1 and whom.casefold().startswith("the ") and unknown:
            # "The salesman" is the only one here, whatever the script calls him.
            return talk(scope, clause._replace(rest=f"{people[0].name}, {topic}"))
        return (
            (topic and choose(scope, clause._replace(rest=topic), theirs, topic=True))
            or (alone and settled(choose(scope, clause._replace(rest=topic), here, topic=True)))
            or choose(scope, clause, here, "Ask what?")
            or pick(trips, not any(t.option.risk for t in trips), travel.WHERE)
            or choose(scope, clause, scope.targets)
        )
    parsed = choose(scope, clause, here, "Ask what?", topic=True)
    if len(people) == 1 and not settled(choose(scope, clause, here)):
        alone = talk(scope, clause._replace(rest=f"{people[0].name}, {rest}"))
        return parsed or alone if isinstance(alone, list) else alone
    if is_move(parsed) or not people:
        return parsed
    # It goes to whoever has something written for it and, of several, to whoever spoke last.
    spoke = [event.title for event in scope.transcript if event.kind == "speech"][::-1]
    order = sorted(people, key=lambda p: spoke.index(p.name) if p.name in spoke else len(spoke))
    said = [settled(talk(scope, clause._replace(rest=f"{p.name}, {rest}"))) for p in order]
    moves = [reply for reply in said if is_move(reply)]
    stock = [m for m in moves if isinstance(m, AskAbout) and not reply_to(turn, m.who, m.subject)]
    written = (move for move in moves if move not in stock)
    return next(filter(None, (*written, parsed, *moves, *said)), None)


def _open(scope: Scope, clause: Clause, person: Person, theirs: list[Target]) -> Parsed | None:
    """Talking to someone, about nothing in particular."""
    fresh = [target for target in theirs if not target.answer and not target.trip]
    fresh = [target for target in fresh if clause.kinds & target.kinds & {"tell"}] or fresh
    if fresh:
        return pick(fresh, not any(target.option.risk for target in fresh), "Ask what?")
    if scope.turn.contest:
        return choose(scope, clause, scope.targets)
    if not person.here:
        return away(scope, person, sure=True)
    if any(target.option.step == AskAbout(person.id) for target in scope.targets):
        return AskAbout(person.id)
    others = [t for t in scope.targets if person.id in t.hosts and t.option.group == "talk"]
    return pick(others, False, "You could:") or [
        Event("aside", f"{scope.turn.short(person.id)} has nothing to add for now.")
    ]


def away(scope: Scope, person: Person, sure: bool) -> Parsed:
    parsed = travel.to_person(scope, person, sure)
    said = f"{person.name} is not here."
    if isinstance(parsed, Query):
        return Query(f"{said} {parsed.text}", parsed.meanings, refuses=True)
    if _is_at_hand(scope, person):
        said = f"{scope.turn.short(person.id)} has nothing to add for now."
    return parsed or [Event("aside", said)]
