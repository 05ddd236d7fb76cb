"""Turns a typed line into a move, something to look at, or a question back."""

import re
from collections.abc import Callable
from functools import partial

from solo.commands import case_verbs, describe
from solo.commands.matching import GUESS, TYPO, Found, Thing, find, slip, words_in
from solo.commands.scope import Parsed, Query, Scope, decide
from solo.engine.actions import Ask, Choose, Go, Note, Roll, Search, Show, Try, Worded
from solo.present.options import Option
from solo.text import slug

Verb = Callable[[Scope, str], Parsed | None]

# Past this many minutes, a lead whose cost is not on the screen is shown first.
LONG_TRIP = 60

_LOOKING = re.compile(r"(look|examine|inspect|read|study|check|peer|search|go (through|over))\b")


def parse(scope: Scope, line: str) -> Parsed:
    parsed = _parse(scope, line)
    if scope.turn.story.failed and isinstance(parsed, Query) and not parsed.meanings:
        return Query("First settle this roll: pick one of the options.")
    return parsed


def _parse(scope: Scope, line: str) -> Parsed:
    for thing in scope.listed + scope.folded:
        if line == thing.value.id or slug(line) == slug(thing.label):
            return thing.value.step
    if line.startswith("?"):
        return Ask(line[1:].strip())
    if scope.menu.prompt and (found := find(line, scope.listed)).sure:
        return found.values[0].step
    word, _, rest = line.partition(" ")
    word = word.casefold()
    verb = _VERBS.get(word) or next((v for w, v in _VERBS.items() if slip(word, w) == TYPO), None)
    # These open many an option, and are only sometimes commands.
    if word in ("put", "tell", "check", "arrest") and find(line, scope.listed).values:
        verb = None
    if verb and (parsed := verb(scope.outside_menu(), rest)):
        return parsed
    if parsed := scope.options(line):
        return parsed
    return ("+" in line and case_verbs.connect(scope, line)) or scope.suggest(line)


def _off_script(name: str, kind: type[Worded], scope: Scope, rest: str) -> Parsed | None:
    if not rest:
        return scope.options(name) or Query(f'Say what to {name}: "{name} ...".')
    # "try the door" means the option, where there is one.
    return None if find(f"{name} {rest}", scope.listed).doubt <= TYPO else kind(rest)


def _go(scope: Scope, rest: str) -> Parsed | None:
    everything = scope.listed + scope.folded
    leads = [t for t in everything if isinstance(t.value.step, Go)]
    if words_in(rest) and (found := find(f"go {rest}", scope.in_group("here", "talk"))).sure:
        return decide(found)
    if not words_in(rest) or slug(rest) == "back":
        ways = [t.value for t in leads if not rest or t.value.group == "back"]
        return Query("Go where?", ways) if ways else None
    place = re.sub(r"(?i)^(back|see|into)\s", "", rest)
    if slug(rest).startswith("back-"):
        leads = [thing for thing in leads if thing.value.group == "back"]
    found = _about_someone(scope, place, leads) or find(place, leads)
    unseen = found.sure and found.values[0] not in scope.menu.options
    if unseen and found.values[0].minutes > LONG_TRIP:
        return Query("That is a long way. Go?", found.values)
    if parsed := decide(found):
        return parsed
    for lead in find(place, (Thing(lead, lead.name) for lead in scope.view.leads)).values:
        why = {"here": "You are there now.", "closed": "That lead is closed."}
        idle = lead.status == "visited" and scope.turn.roaming and not lead.to_do
        reason = "There is nothing more to do there." if idle else "You cannot go there now."
        return Query(why.get(lead.status, reason))
    return None


def _about_someone(scope: Scope, whom: str, things: list[Thing[Option]]) -> Found[Option] | None:
    """All that concerns a person, where they can be found first, whatever its label says."""
    if not (person := find(whom, scope.people)).sure:
        return None
    theirs = [thing.value for thing in things if person.values[0].name in thing.value.about]
    theirs.sort(key=lambda meaning: meaning.group != "back")
    return Found(theirs, person.doubt) if theirs else None


def _examine(scope: Scope, rest: str) -> Parsed | None:
    subject = re.sub(r"(?i)^(in|into|under|through|over)\s", "", rest)
    looking = [thing for thing in scope.listed if _LOOKING.match(thing.label.casefold())]
    people, parsed = find(subject, scope.people), decide(find(subject, looking))
    # "x gus" is the man and not his hands, but "x waterbed" is not the Waterbed King.
    if people.sure and (not parsed or find(subject, [Thing(0, people.values[0].name)]).values):
        return describe.aside("", [describe.person_line(people.values[0])])
    if parsed:
        return parsed
    if entries := find(subject, scope.entries).values:
        return describe.aside("", (describe.entry_line(entry, scope.view) for entry in entries))
    # Looking must never force a lock, so any other option is put as a question.
    others = find(subject, scope.listed).values
    return (
        decide(Found(others, GUESS))
        or describe.mention(subject, scope.view, scope.transcript)
        or scope.suggest(rest, "Nothing there catches your eye.")
    )


def _search(scope: Scope, rest: str) -> Parsed | None:
    everywhere = Thing(None, "place room around here scene", (scope.view.scene,))
    whole = not words_in(rest) or find(rest, [everywhere]).values
    if whole and any(option.step == Search() for option in scope.menu.options):
        return Search()
    if parsed := scope.options(f"search {rest}"):
        return parsed
    return scope.suggest(rest, "A search turns up nothing new.") if whole else _examine(scope, rest)


def _talk(scope: Scope, rest: str) -> Parsed | None:
    whom = re.sub(r"(?i)^with\s", "", rest)
    if re.search(r"(?i)\babout\b", whom):
        return _ask(scope, whom)
    talk = scope.in_group("talk")
    questions = find(whom, talk) if words_in(whom) else Found([t.value for t in talk], 0)
    if parsed := decide(questions, "Ask what?") or scope.options(f"talk {whom}"):
        return parsed
    things = [
        thing
        for thing in scope.listed + scope.folded
        if isinstance(thing.value.step, Choose | Go | Show)
    ]
    others = _about_someone(scope, whom, things) or find(whom, things)
    return decide(Found(others.values, GUESS))


def _ask(scope: Scope, rest: str) -> Parsed | None:
    whom, *topic = re.split(r"(?i)\s*\babout\s+", rest, maxsplit=1)
    if not topic:
        return scope.options(f"ask {rest}") or _talk(scope, rest)
    found = find(f"{whom} {topic[0]}", scope.in_group("talk", "here"))
    asks = all(m.group == "talk" or "ask" in words_in(m.label) for m in found.values)
    if parsed := decide(found if asks else Found(found.values, GUESS)):
        return parsed
    could = case_verbs.showings(scope, topic[0], whom).values
    could += find(whom, scope.in_group("talk")).values
    if could:
        return Query("Not in those words. You could:", could)
    return scope.suggest(rest, "There is no such question here.")


_VERBS: dict[str, Verb] = {
    **dict.fromkeys(("go", "visit", "goto"), _go),
    **dict.fromkeys(("examine", "x", "look", "l", "inspect", "read", "check"), _examine),
    **dict.fromkeys(("talk", "speak", "question", "interview"), _talk),
    **dict.fromkeys(("show", "confront"), case_verbs.show),
    **dict.fromkeys(("connect", "combine", "link", "compare", "put"), case_verbs.connect),
    "try": partial(_off_script, "try", Try),
    "roll": partial(_off_script, "roll", Roll),
    "note": partial(_off_script, "note", Note),
    "search": _search,
    **dict.fromkeys(("ask", "tell"), _ask),
    **dict.fromkeys(("accuse", "arrest"), case_verbs.accuse),
    "mark": case_verbs.mark,
}
