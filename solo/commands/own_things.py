"""The typed commands for the player's own people, places, threads and notes."""

import re

from solo.commands import describe, drafts
from solo.commands.drafts import Draft
from solo.commands.matching import NEAR, Thing, find
from solo.commands.scope import Parsed, Query, Scope, meaning
from solo.engine.actions import Add, Amend, BringIn, Choose, Close, Go, Mark, Remove, Reopen
from solo.engine.events import Event
from solo.engine.offscript import MARKS
from solo.engine.own import changeable, key_of, note_key, wording
from solo.engine.state import Own, OwnKind
from solo.engine.view import Person
from solo.script.effects import CHOOSE
from solo.script.steps import Choice, Do
from solo.text import listed, slug

_KINDS: dict[str, OwnKind] = {
    **dict.fromkeys(("person", "npc", "character"), "person"),
    **dict.fromkeys(("place", "location"), "place"),
    "thread": "thread",
}
_KIND = "|".join(_KINDS)
_VERBS = {
    "edit": "edit",
    **dict.fromkeys(("close", "resolve"), "close"),
    **dict.fromkeys(("remove", "delete", "drop", "forget"), "remove"),
    "rename": "rename",
    "reopen": "reopen",
}
_ADD = re.compile(rf"(?i)(?P<new>(?:new|add|create) (?:an? )?(?:new )?)?({_KIND})(?:(:) *| |$)(.*)")
_CHANGE = re.compile(rf"(?i)({'|'.join(_VERBS)})(?: (?:the )?({_KIND})\b:?)?(?: (.+))?")
_NOTE = re.compile(
    r"(?i)(\w+) (?:(?:the |my )?(last) note|note(?: #?(\d{1,6}))?)(?:(?::| ) *(.*))?"
)
# It parts a name from its text, unless it is inside brackets.
_GAP = re.compile(r"(?:: | [-–—]+ )(?![^(\[{]*[}\]])")
_LOOK = re.compile(r"(?i)(?:x|examine|look at|describe|who is|what is) (.+)")
_MARK = re.compile(r"(?i)mark (.+?)(?: as (.+))?")
_BRING = re.compile(r"(?i)(?:bring in|arrest) (.+)|bring (.+) in")
_TALK = re.compile(r"(?i)(?:talk (?:to|with)|speak (?:to|with)|question|ask) (.+?)(?: about .+)?")
_TAKE_ON = re.compile(r"(?i)(?:fight|chase|shoot|interrogate|tail|follow|stake out) (.+)")
_LISTS = {"threads", "my-threads", "cast", "my-people", "my-places", "my-story"}


def own_things(scope: Scope, line: str) -> Parsed | Draft | None:
    if slug(line) in _LISTS or (scope.view.free and slug(line) in ("people", "places", "npcs")):
        return describe.own(scope.view, slug(line).removeprefix("my-"))
    if slug(line) in ("new-note", "add-note", "add-a-note"):
        return drafts.NEW_NOTE
    if (found := _NOTE.fullmatch(line)) and (parsed := _note(scope, found)):
        return parsed
    if found := _ADD.fullmatch(line):
        return _add(scope, found)
    if found := _CHANGE.fullmatch(line):
        return _change(scope, _VERBS[found[1].lower()], (found[2] or "").lower(), found[3] or "")
    return _about_one(scope, line)


def _split(words: str) -> tuple[str, str]:
    name, *text = _GAP.split(words, maxsplit=1)
    return name, "".join(text)


def _add(scope: Scope, found: re.Match[str]) -> Parsed | Draft | None:
    word, rest = found[2].lower(), found[4]
    plainly = found["new"] or found[3] or _GAP.search(rest)
    # "Place the key on the desk" and "thread the projector" are things to do.
    if not plainly and not scope.view.free and (word in ("place", "thread") or not rest):
        return None
    if not plainly and word == "place" and rest[:1].islower():
        return None
    kind = _KINDS[word]
    return Add(wording(*_split(rest)), kind=kind) if rest else drafts.new(kind)


def _note(scope: Scope, found: re.Match[str]) -> Parsed | Draft | None:
    verb, notes, words = _VERBS.get(found[1].lower()), scope.view.notes, found[4]
    # "Drop the note" may be about a piece of paper.
    plainly = found[2] or found[3] or found[1].lower() in ("edit", "delete")
    if verb not in ("edit", "remove") or not plainly:
        return None
    number = int(found[3]) if found[3] else len(notes) if found[2] or len(notes) == 1 else 0
    if not notes:
        return Query('You have no notes. Type "note" and your words to make one.')
    if not 0 < number <= len(notes) or (verb == "remove" and words):
        return Query(f'Give its number in "notes", as in "{found[1].lower()} note {len(notes)}".')
    if verb == "remove":
        return Remove(note_key(number))
    return Amend(words, note_key(number)) if words else drafts.of_note(number, notes[number - 1])


def _change(scope: Scope, verb: str, kind: str, rest: str) -> Parsed | Draft | None:
    things = [
        own for own in changeable(scope.turn).values() if own.kind == _KINDS.get(kind, own.kind)
    ]
    name, words = _split(rest)
    if verb == "rename":
        gaps = [*re.finditer(r"(?i) (?:to|as) ", rest)]
        pairs = [(rest[: gap.start()], rest[gap.end() :]) for gap in gaps]
        whole = [pair for pair in pairs if any(_same(pair[0], own.name) for own in things)]
        name, words = (*whole, *pairs, (name, words))[0]
    # "Close the door" is no way to close a thread that speaks of a door.
    plainly = bool(kind) or verb in ("edit", "rename", "reopen")
    found = _named(scope, name, things, loosely=plainly or scope.view.free)
    if kind and name.isdecimal() and len(name) < 4:
        found = things[int(name) - 1 : int(name)] if int(name) else []
    elif kind and not name:
        found = things
    if verb in ("close", "reopen"):
        found = [own for own in found if own.closed == (verb == "reopen")] or found
    if len(found) == 1:
        return _changed(verb, found[0], words)
    if found and verb in ("close", "reopen", "remove"):
        steps = ((_changed(verb, own, words), own.name) for own in found[:9])
        meant = [meaning(s, name) for s, name in steps if isinstance(s, Close | Reopen | Remove)]
        return Query(f"{verb.capitalize()} which?", meant)
    if found:
        return Query(f"Say which: {listed([own.name for own in found[:9]], 'or')}.")
    if kind or (plainly and things and scope.view.free):
        what = _KINDS.get(kind, "person, place or thread")
        return Query(f'You have no {what} of your own by that name. "my story" lists them.')
    return None


def _changed(verb: str, own: Own, words: str) -> Parsed | Draft:
    key = key_of(own)
    if verb == "remove":
        return Remove(key)
    if verb == "close":
        return Query("That is closed already.") if own.closed else Close(words, key)
    if verb == "reopen":
        return Reopen(key) if own.closed else Query("That is open already.")
    if not words:
        return drafts.of_own(own)
    return Amend(wording(words, own.text) if verb == "rename" else wording(own.name, words), key)


def _same(typed: str, name: str) -> bool:
    return slug(typed).removeprefix("the-") == slug(name).removeprefix("the-")


def _named(scope: Scope, name: str, things: list[Own], loosely: bool) -> list[Own]:
    if whole := [own for own in things if _same(name, own.name)]:
        return whole
    found = find(name, (Thing(n, own.name) for n, own in enumerate(things)))
    near = [things[n] for n in found.values] if name and found.doubt <= NEAR else []
    # Part of a person's name is a name too.
    return [own for own in near if loosely or (own.kind == "person" and not _scripted(scope, name))]


def _scripted(scope: Scope, name: str) -> bool:
    """Whether the words could be the script's, which always come first."""
    trips = [*map(Go, scope.turn.own_places)]
    options = [target.thing for target in scope.targets if target.option.step not in trips]
    found = find(name, scope.entries), find(name, scope.people.things), find(name, options)
    return any(each.doubt <= NEAR for each in found)


def _extra(scope: Scope, name: str, marking: bool = False) -> Person | None:
    people = [person for person in scope.view.people if person.origin]
    found = find(name, (Thing(p, p.name, (p.role,) if p.role else ()) for p in people))
    # In a contest, a foe's name is in every option.
    free = scope.view.free and not scope.turn.contest
    whole = (free or marking) and found.sure and _same(name, found.values[0].name)
    taken = scope.people.find(name).doubt <= NEAR if marking else _scripted(scope, name)
    sure = found.sure and found.doubt <= NEAR and (whole or not taken)
    return found.values[0] if sure else None


def _calls(choice: Choice) -> bool:
    return any(isinstance(s, Do) and (s.verb, s.name) == ("call", CHOOSE) for s in choice.body)


def _about_one(scope: Scope, line: str) -> Parsed | None:
    if found := _LOOK.fullmatch(line):
        if person := _extra(scope, found[1]):
            return [describe.aside("", [describe.person_line(person)])]
        others = [own for own in scope.view.own if own.kind != "person"]
        if not scope.view.free or line.lower().startswith("describe"):
            others = [own for own in others if _same(found[1], own.name) and own.text]
        named = _named(scope, found[1], others, loosely=True)
        if named and not _scripted(scope, found[1]):
            return [describe.aside("", map(describe.own_line, named))]
    elif (found := _MARK.fullmatch(line)) and (person := _extra(scope, found[1], marking=True)):
        marks = find(found[2] or "", (Thing(slug(mark), mark) for mark in MARKS))
        return Mark(person.id, *marks.values[:1])
    elif (found := _BRING.fullmatch(line)) and (person := _extra(scope, found[1] or found[2])):
        if not scope.view.free:
            return Query(f"{person.name} is no part of this case.")
        if person.arrested or person.closed or person.origin == "partner":
            return Query(f"{person.name} is not at large.")
        return BringIn(person.id)
    elif (found := _TAKE_ON.fullmatch(line)) and _extra(scope, found[1]) and not scope.turn.contest:
        calls = [Choose(choice.id) for choice in scope.turn.scene.choices if _calls(choice)]
        ways = [o for o in scope.menu.playable if o.step in calls]
        return Query("That takes a scene of its own. Do you mean this?", ways[:1]) if ways else None
    elif (found := _TALK.fullmatch(line)) and (person := _extra(scope, found[1])):
        how = f'You write the lines for this one. Type "{person.name} says:" and the words.'
        return [Event("aside", how)] if person.origin == "own" or scope.view.free else None
    return None
