"""Questions, however they are put: "ask Ray about Gus", "talk to Ray", "Ray, where were you?"."""

import re

from solo.commands import case_verbs, travel
from solo.commands.english import Clause, Kinds, clause_of, telling, terms_in
from solo.commands.matching import GUESS, PART
from solo.commands.scope import Parsed, Query, Scope, decide, settled
from solo.commands.scoring import choose, pick
from solo.commands.targets import SPEAKING, Target
from solo.engine.events import Event
from solo.engine.view import Person

LONGEST_NAME = 6

_ASKING = Kinds(("ask",))
_QUESTION = re.compile(
    r"(?i)(wh(o|at|ere|en|y|ich|ose)|how|tell (me|us)|(did|do|are|were|have|can|will) you)\b|.*\?$"
)
_NOT_A_NAME = re.compile(r"(?i)(about|for|if|whether|wh(at|ere|en|y|o)|how|on|regarding)$")


def as_speech(scope: Scope, line: str) -> Clause | None:
    """A line that is said to someone, as the command to ask it."""
    head, *tail = re.split(r"[,:]\s*", line.strip('"“”'), maxsplit=1)
    start, _, end = line.rpartition(",")
    for name, words in ((head, "".join(tail)), (end, start)):
        if words and not clause_of(name).verb and (found := scope.people.find(name)).sure:
            return Clause("ask", _ASKING, f"{found.values[0].name}, {words}")
    person, words = _addressed(scope, line)
    if person and _QUESTION.match(words) and not re.match(r"\S+['’]s\b", line):
        return Clause("ask", _ASKING, f"{person.name}, {words}")
    return Clause("ask", _ASKING, f"about {line}") if _QUESTION.match(line) else None


def talk(scope: Scope, clause: Clause) -> Parsed | None:
    person, topic = _addressed(scope, re.sub(r"(?i)^(hello |hi )?(to|with)\s", "", clause.rest))
    spoken = [target for target in scope.targets if target.kinds & SPEAKING]
    if not person:
        return _to_anyone(scope, clause, spoken)
    theirs = [t for t in spoken if person.id in t.hosts]
    if person.here or scope.turn.contest:
        theirs = [target for target in theirs if not target.trip]
    if not [term for term in terms_in(topic) if term.word not in ("again", "more", "some")]:
        return _open(scope, clause, person, theirs)
    asked = clause._replace(rest=topic)
    showing = case_verbs.showings(scope, topic, person.name)
    if "tell" in clause.kinds and showing.sure:
        return settled(choose(scope, asked, theirs)) or decide(showing)
    if parsed := choose(scope, asked, theirs, "Ask what?", topic=True):
        return parsed
    if not person.here:
        return settled(choose(scope, clause, scope.targets)) or _away(scope, person, sure=False)
    if parsed := settled(choose(scope, clause, [t for t in scope.targets if not t.trip])):
        return parsed
    if showing.values and showing.doubt < GUESS:
        return Query("Not in those words. You could:", showing.values)
    return _shrug(scope, person, theirs)


def _addressed(scope: Scope, text: str) -> tuple[Person | None, str]:
    """The person whose name opens the text, and the rest of it."""
    words = text.split()
    ends = (n for n, word in enumerate(words) if _NOT_A_NAME.match(word))
    commas = (n + 1 for n, word in enumerate(words) if word.endswith(","))
    most = min(LONGEST_NAME, len(words), next(ends, len(words)), next(commas, len(words)))
    for count in range(most, 0, -1):
        name = " ".join(words[:count])
        found = scope.people.find(name)
        if found.sure and found.doubt < PART and (telling(words[count - 1]) or count == 1):
            return found.values[0], " ".join(words[count:])
    return None, text


def _to_anyone(scope: Scope, clause: Clause, spoken: list[Target]) -> Parsed | None:
    here = [target for target in spoken if not target.trip and target.kinds & {"ask", "tell"}]
    if not terms_in(clause.rest):
        return pick(here, True, "Ask what?")
    # With no topic word to open it, the line may be put to someone who is not here at all.
    unaddressed = bool(_NOT_A_NAME.match(clause.rest.split()[0]))
    if parsed := choose(scope, clause, here, "Ask what?", topic=unaddressed):
        return parsed
    if unaddressed and len(scope.people.here) == 1:
        return talk(scope, clause._replace(rest=f"{scope.people.here[0].name}, {clause.rest}"))
    if unaddressed and scope.people.here:
        return [Event("aside", "Nobody here has anything to say to that.")]
    return choose(scope, clause, scope.targets)


def _open(scope: Scope, clause: Clause, person: Person, theirs: list[Target]) -> Parsed | None:
    """Talking to someone, about nothing in particular."""
    fresh = [target for target in theirs if not target.answer and not target.trip]
    if fresh:
        return pick(fresh, not any(target.option.risk for target in fresh), "Ask what?")
    if scope.turn.contest:
        return choose(scope, clause, scope.targets)
    if not person.here:
        return _away(scope, person, sure=True)
    others = [t for t in scope.targets if person.id in t.hosts and t.option.group == "talk"]
    return pick(others, False, "You could:") or [
        Event("aside", f"{scope.turn.short(person.id)} has nothing to add for now.")
    ]


def _away(scope: Scope, person: Person, sure: bool) -> Parsed:
    parsed = travel.to_person(scope, person, sure)
    said = f"{person.name} is not here."
    if isinstance(parsed, Query):
        return Query(f"{said} {parsed.text}", parsed.meanings)
    return parsed or [Event("aside", said)]


def _shrug(scope: Scope, person: Person, theirs: list[Target]) -> Parsed:
    labels = [t.option.label for t in theirs if not t.answer and not t.folded]
    more = f"\nYou could still: {'; '.join(labels)}." if labels else ""
    return [Event("aside", f"{scope.turn.short(person.id)} has nothing to say about that.{more}")]
