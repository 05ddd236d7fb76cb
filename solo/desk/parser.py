"""Turns a typed line into a move, something to look at, or a question back."""

import re
from collections.abc import Callable
from functools import partial

from solo.desk import evidence, looks
from solo.desk.matching import GUESS, TYPO, Found, Thing, find, slip, words_in
from solo.desk.reach import Meaning, Parsed, Query, Reach, decide
from solo.engine.offers import Move
from solo.text import slug

Verb = Callable[[Reach, str], Parsed | None]

# Past this many minutes, a lead whose cost is not on the screen is shown first.
LONG_TRIP = 60

_LOOKING = re.compile(r"(look|examine|inspect|read|study|check|peer|search|go (through|over))\b")


def parse(reach: Reach, line: str) -> Parsed:
    parsed = _parse(reach, line)
    if reach.turn.state.retry and isinstance(parsed, Query) and not parsed.meanings:
        return Query("First settle this roll: pick one of the options.")
    return parsed


def _parse(reach: Reach, line: str) -> Parsed:
    for thing in reach.listed + reach.folded:
        if line == thing.value.option.id or slug(line) == slug(thing.label):
            return thing.value.move
    if line.startswith("?"):
        return Move("ask", line[1:].strip())
    if reach.view.prompt and (found := find(line, reach.listed)).sure:
        return found.values[0].move
    word, _, rest = line.partition(" ")
    word = word.casefold()
    verb = _VERBS.get(word) or next((v for w, v in _VERBS.items() if slip(word, w) == TYPO), None)
    # These open many an option, and are only sometimes commands.
    if word in ("put", "tell", "check", "arrest") and find(line, reach.listed).values:
        verb = None
    if verb and (parsed := verb(reach.outside_menu(), rest)):
        return parsed
    if parsed := reach.options(line):
        return parsed
    return ("+" in line and evidence.connect(reach, line)) or reach.suggest(line)


def _off_script(name: str, reach: Reach, rest: str) -> Parsed | None:
    if not rest:
        return reach.options(name) or Query(f'Say what to {name}: "{name} ...".')
    # "try the door" means the option, where there is one.
    return None if find(f"{name} {rest}", reach.listed).doubt <= TYPO else Move(name, rest)


def _go(reach: Reach, rest: str) -> Parsed | None:
    everything = reach.listed + reach.folded
    leads = [t for t in everything if t.value.option.id.startswith(("go:", "break-in:"))]
    if words_in(rest) and (found := find(f"go {rest}", reach.in_group("here", "talk"))).sure:
        return decide(found)
    if not words_in(rest) or slug(rest) == "back":
        ways = [t.value for t in leads if not rest or t.value.option.group == "back"]
        return Query("Go where?", ways) if ways else None
    place = re.sub(r"(?i)^(back|see|into)\s", "", rest)
    if slug(rest).startswith("back-"):
        leads = [thing for thing in leads if thing.value.option.group == "back"]
    found = _about_someone(reach, place, leads) or find(place, leads)
    unseen = found.sure and found.values[0].option not in reach.view.options
    if unseen and found.values[0].option.minutes > LONG_TRIP:
        return Query("That is a long way. Go?", found.values)
    if parsed := decide(found):
        return parsed
    for lead in find(place, (Thing(lead, lead.name) for lead in reach.view.leads)).values:
        why = {"here": "You are there now.", "closed": "That lead is closed."}
        idle = lead.status == "visited" and reach.turn.roaming and not lead.to_do
        reason = "There is nothing more to do there." if idle else "You cannot go there now."
        return Query(why.get(lead.status, reason))
    return None


def _about_someone(reach: Reach, whom: str, things: list[Thing[Meaning]]) -> Found[Meaning] | None:
    """All that concerns a person, where they can be found first, whatever its label says."""
    if not (person := find(whom, reach.people)).sure:
        return None
    theirs = [thing.value for thing in things if person.values[0].name in thing.value.option.about]
    theirs.sort(key=lambda meaning: meaning.option.group != "back")
    return Found(theirs, person.doubt) if theirs else None


def _examine(reach: Reach, rest: str) -> Parsed | None:
    subject = re.sub(r"(?i)^(in|into|under|through|over)\s", "", rest)
    looking = [thing for thing in reach.listed if _LOOKING.match(thing.label.casefold())]
    people, parsed = find(subject, reach.people), decide(find(subject, looking))
    # "x gus" is the man and not his hands, but "x waterbed" is not the Waterbed King.
    if people.sure and (not parsed or find(subject, [Thing(0, people.values[0].name)]).values):
        return looks.aside("", [looks.person_line(people.values[0])])
    if parsed:
        return parsed
    if entries := find(subject, reach.entries).values:
        return looks.aside("", (looks.entry_line(entry, reach.view) for entry in entries))
    # Looking must never force a lock, so any other option is put as a question.
    others = find(subject, reach.listed).values
    return (
        decide(Found(others, GUESS))
        or looks.mention(subject, reach.view, reach.transcript)
        or reach.suggest(rest, "Nothing there catches your eye.")
    )


def _search(reach: Reach, rest: str) -> Parsed | None:
    everywhere = Thing(None, "place room around here scene", (reach.view.scene,))
    whole = not words_in(rest) or find(rest, [everywhere]).values
    if whole and any(option.id == "search" for option in reach.view.options):
        return Move("search")
    if parsed := reach.options(f"search {rest}"):
        return parsed
    return reach.suggest(rest, "A search turns up nothing new.") if whole else _examine(reach, rest)


def _talk(reach: Reach, rest: str) -> Parsed | None:
    whom = re.sub(r"(?i)^with\s", "", rest)
    if re.search(r"(?i)\babout\b", whom):
        return _ask(reach, whom)
    talk = reach.in_group("talk")
    questions = find(whom, talk) if words_in(whom) else Found([t.value for t in talk], 0)
    if parsed := decide(questions, "Ask what?") or reach.options(f"talk {whom}"):
        return parsed
    things = [thing for thing in reach.listed + reach.folded if ":" in thing.value.option.id]
    others = _about_someone(reach, whom, things) or find(whom, things)
    return decide(Found(others.values, GUESS))


def _ask(reach: Reach, rest: str) -> Parsed | None:
    whom, *topic = re.split(r"(?i)\s*\babout\s+", rest, maxsplit=1)
    if not topic:
        return reach.options(f"ask {rest}") or _talk(reach, rest)
    found = find(f"{whom} {topic[0]}", reach.in_group("talk", "here"))
    asks = all(m.option.group == "talk" or "ask" in words_in(m.option.label) for m in found.values)
    if parsed := decide(found if asks else Found(found.values, GUESS)):
        return parsed
    could = evidence.showings(reach, topic[0], whom).values
    could += find(whom, reach.in_group("talk")).values
    if could:
        return Query("Not in those words. You could:", could)
    return reach.suggest(rest, "There is no such question here.")


_VERBS: dict[str, Verb] = {
    **dict.fromkeys(("go", "visit", "goto"), _go),
    **dict.fromkeys(("examine", "x", "look", "l", "inspect", "read", "check"), _examine),
    **dict.fromkeys(("talk", "speak", "question", "interview"), _talk),
    **dict.fromkeys(("show", "confront"), evidence.show),
    **dict.fromkeys(("connect", "combine", "link", "compare", "put"), evidence.connect),
    **{name: partial(_off_script, name) for name in ("try", "roll", "note")},
    "search": _search,
    **dict.fromkeys(("ask", "tell"), _ask),
    **dict.fromkeys(("accuse", "arrest"), evidence.accuse),
    "mark": evidence.mark,
}
