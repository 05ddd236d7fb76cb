"""Puts names in place of "him", "her", "it" and "there": the last ones mentioned that fit."""

import re
from collections.abc import Iterator, Sequence

from solo.commands.english import clause_of, reworded, telling
from solo.commands.matching import GUESS, Thing, find, words_of
from solo.commands.people import HE, PRONOUNS, SHE
from solo.commands.scope import Scope, Typed
from solo.engine.events import Event
from solo.engine.view import Person

LOOK_BACK = 60

_ENDS = r"(?=\s*[.?!]*$|\s+(?:to|about|with|and|against|for|on|in|up|as|again|the|a|my)\b)"
_PERSON = re.compile(
    rf"(?i)\b(?:him|them|her(?={_ENDS}|\s+(?:wh\w+|how|if|that|it|this)\b)|s?he"
    r"|(?:the|this|that) (?:man|guy|woman|lady|girl)(?!\w|['’]| (?:in|at|by|from|who)\b))\b"
)
_OWNER = re.compile(r"(?i)\b(?:his|her)\b")
_THING = re.compile(rf"(?i)(?:^|(?<=\s))(?:it|that(?! (?:the|a|my) )|this|them){_ENDS}")
_SAME = re.compile(
    r"(?i)(?:(?:the )?same (?:question |thing )?(?:for|to|with)"
    r"|(?:and|what about|how about) you,?) (.+?)\W*"
)
_FROM_AFAR = {"go", "look", "search", "follow", "phone", "accuse", "mark", "connect"}
_GENDERS = {**PRONOUNS, "man": HE, "guy": HE, "woman": SHE, "lady": SHE, "girl": SHE}


def readings(scope: Scope, line: str) -> list[str]:
    """What the line may come to, likeliest first."""
    lines = dict.fromkeys((_same_again(scope, line) or reworded(line), line))
    return [named for each in lines for named in _named(scope, each)]


def _same_again(scope: Scope, line: str) -> str:
    """After a question for Ray, "same for Lola" is that question for her."""
    other = (said := _SAME.fullmatch(line)) and scope.people.called(said[1])
    last = clause_of(next((e.text for e in scope.transcript[::-1] if e.kind == "move"), ""))
    asked, topic = scope.people.addressed(last.rest)
    return f"{last.verb} {other.name} {topic}" if other and asked else ""


def _named(scope: Scope, line: str) -> list[str]:
    """The line with its pronouns named. "Her room" may be anyone's, so it is also left as it is."""
    clause, people = clause_of(line), scope.people
    if not clause.verb or "conclude" in clause.kinds or scope.turn.story.failed:
        return [line]
    recent, rest = [*_recent(scope.transcript, scope.typed)], clause.rest
    verb = line[: len(line) - len(rest)]
    facing = bool(clause.kinds & {"ask", "tell", "show", "give", "press", "contradict"})

    def person(match: re.Match[str], text: str) -> Person | None:
        before = text[: match.start()]
        if match[0].casefold() == "them" and not clause.kinds & {"ask", "tell", "show", "follow"}:
            return None
        addressed = people.addressed(before)[0]
        named = [*people.named_in(before, typed=True), *([addressed] if addressed else [])]
        is_topic = bool(re.search(r"(?i)\babout\s+$", before)) and match.re is _PERSON
        # In "ask Hal where he was", the line has said already who is meant.
        if named and not re.search(rf"(?i)\b(about|to)\s+{match[0]}\W*$", text):
            return None
        # In "ask the porter for his alibi" it has too, though nobody is known by that name.
        if facing and not named and re.match(r"(?i)the \w+.* (for|about|wh\w+|how|if) $", before):
            return None
        gender = _GENDERS.get(match[0].split()[-1].casefold(), "")
        return _last_person(scope, recent, gender, facing and not is_topic, named)

    def thing(match: re.Match[str]) -> str:
        before = rest[: match.start()]
        spoken_of = re.search(r"(?i)\b(about|at|in|with|and|to|through|under)\s+$", before)
        if before and not spoken_of and "show" not in clause.kinds:
            return match[0]
        if match[0].casefold() == "them" and not spoken_of and clause.kinds & {"ask", "tell"}:
            return match[0]
        return _last_thing(scope, recent, bool(clause.kinds & {"show", "connect"})) or match[0]

    if not scope.turn.contest:
        rest = _THING.sub(thing, rest)
    done = 0
    while match := _PERSON.search(rest, done):
        who = person(match, rest)
        name = who.name if who else match[0]
        rest, done = rest[: match.start()] + name + rest[match.end() :], match.start() + len(name)
    if "go" in clause.kinds:
        rest = re.sub(r"(?i)\bthere\b", lambda m: _last_place(scope, recent) or m[0], rest)
    found = [rest]
    if (match := _OWNER.search(rest)) and (who := person(match, rest)):
        # "Show her keys" is more often said to her than of her keys.
        name = who.name if facing and not match.start() else f"{who.name}'s"
        found.insert(0, rest[: match.start()] + name + rest[match.end() :])
    # The "him" of "sneak up on him" may be somebody who has no name yet.
    absent = not any(each.here for each in people.named_in(rest, typed=True))
    if absent and not facing and not clause.kinds & _FROM_AFAR and _PERSON.search(clause.rest):
        found.insert(0, clause.rest)
    # "Open it" is the one thing here that opens, whatever was last spoken of.
    opens = (t for t in scope.targets if clause.verb in t.verbs and t.option.group == "here")
    if (
        clause.rest.casefold() == "it"
        and "look" not in clause.kinds
        and any(not t.answer for t in opens)
    ):
        found.append(clause.rest)
    # With nobody here by name, "tell them she is sane" is said to whoever the scene has.
    found += [clause.rest] if facing and not people.here else []
    return [verb + each for each in dict.fromkeys(found)]


def _recent(transcript: Sequence[Event], typed: Sequence[Typed]) -> Iterator[Event]:
    """Newest first. A typed line is a move, and comes just before the move that it made."""
    for index in range(len(transcript), max(-1, len(transcript) - LOOK_BACK), -1):
        yield from transcript[index : index + 1]
        yield from (Event("move", line, tag="typed") for at, line in typed[::-1] if at == index)


def _last_person(
    scope: Scope, recent: Sequence[Event], gender: str, facing: bool, others: Sequence[Person]
) -> Person | None:
    people, mentioned, told = scope.people, list[Person](), list[Person]()
    # Whom the player last addressed counts for more than whoever came up in the answer.
    for event in recent:
        named = people.named_in(f"{event.title} {event.text}", typed=event.tag == "typed")
        if event.kind == "move":
            mentioned, told = [*mentioned, *named, *told], []
        else:
            told += named
    foes = scope.turn.scene.foes if scope.turn.contest else ()
    if any(map(scope.turn.alias, foes)):
        return None
    opposite = [person for person in people.known if person.id in foes]
    fitting = [
        person
        for person in {p.id: p for p in (*opposite, *mentioned, *told, *people.here)}.values()
        if person not in others and (not gender or people.gender(person) in (gender, ""))
    ]
    if foes and not opposite:
        return None
    near = [person for person in fitting if person.here or person in opposite]
    # Whoever is spoken to is here, whatever their name suggests.
    alone = [person for person in people.here if person not in others] if facing else []
    return next(iter((near or alone[: len(alone) == 1] or fitting) if facing else fitting), None)


def _last_thing(scope: Scope, recent: Sequence[Event], entry: bool) -> str:
    for event in recent:
        if event.kind in ("clue", "deduction"):
            return event.title
        if event.kind != "move":
            continue
        verb, _, rest = clause_of(event.text)
        # A line with no verb may be a whole remark, which is no thing.
        if not verb and len(rest.split()) > 2:
            continue
        for phrase in re.split(r"(?i)\b(?:about|to|with|and)\b|[:+]", rest)[::-1]:
            if not telling(phrase) or scope.people.find(phrase).sure:
                continue
            found = find(phrase, scope.entries)
            if found.sure:
                return found.values[0].name
            if not entry or (found.values and found.doubt < GUESS):
                return phrase.strip()
    return ""


def _last_place(scope: Scope, recent: Sequence[Event]) -> str:
    trips = [target for target in scope.targets if target.trip]
    leads = [Thing(lead, lead.name) for lead in scope.view.leads if lead.status != "here"]
    for event in recent:
        words = words_of(event.text)
        for lead in leads:
            if any(term.stem in words.stems for term in telling(lead.label)[-1:]):
                return lead.label
    return trips[0].option.label if len(trips) == 1 else ""
