"""The typed commands that name notebook entries and suspects."""

import re

from solo.commands.matching import GUESS, Found, Thing, find, words_in
from solo.commands.scope import Parsed, Query, Scope, best, decide, meaning
from solo.engine.actions import Accuse, Connect, Mark, Show
from solo.engine.offscript import MARKS
from solo.present.options import Option
from solo.text import slug

MOST_SPLITS = 20

_JOINS = re.compile(r"\s*\+\s*|\s*,\s*|\s+(?:together with|and|with|to|against|&)\s+", re.I)


def show(scope: Scope, rest: str) -> Parsed | None:
    gaps = list(re.finditer(r"\s+(with\s+)?", rest))[:MOST_SPLITS]
    splits = [(rest[: gap.start()], rest[gap.end() :]) for gap in gaps]
    pairs = [(rest, ""), *splits, *(pair[::-1] for pair in splits)]
    found = best([showings(scope, *pair) for pair in pairs])
    # "show ray the cab" is no way to show Ray's cab to somebody else.
    named = {p.id for p in find(rest.split()[0], scope.people).values} if rest else set()
    meant = any(isinstance(each.step, Show) and each.step.who in named for each in found.values)
    if named and not meant and not re.match(r"\S+['’]s?\s", rest):
        found = Found(found.values, GUESS)
    return decide(found, "Show which?") or scope.options(f"show {rest}")


def showings(scope: Scope, what: str, whom: str) -> Found[Option]:
    """Each way to put an entry in front of someone, here or across an interrogation table."""
    entries, named, turn = find(what, scope.entries), find(whom, scope.people), scope.turn
    people = [option.step.who for option in scope.menu.playable if isinstance(option.step, Show)]
    meanings = [
        meaning(Show(who, entry.id), f"Show {turn.alias(who) or turn.name(who)}: {entry.name}")
        for who in people
        if not words_in(whom) or any(person.id == who for person in named.values)
        for entry in entries.values
    ]
    return Found(meanings, max(entries.doubt, named.doubt if words_in(whom) else 0))


def connect(scope: Scope, rest: str) -> Parsed | None:
    rest = re.sub(r"(?i)\s+together$", "", rest)
    readings = []
    for join in list(_JOINS.finditer(rest))[:MOST_SPLITS]:
        left = find(rest[: join.start()], scope.entries)
        right = find(rest[join.end() :], scope.entries)
        meanings = [
            meaning(Connect(a.id, b.id), f"{a.name} + {b.name}")
            for a in left.values
            for b in right.values
            if a is not b
        ]
        readings.append(Found(meanings, max(left.doubt, right.doubt)))
    if parsed := decide(best(readings), "Which two?"):
        return parsed
    if (first := find(rest, scope.entries)).sure:
        return Connect(first.values[0].id)
    if not rest:
        return Connect()
    unknown = [part for part in _JOINS.split(rest) if not find(part, scope.entries).values]
    said = f'Your notebook has no "{unknown[0]}".' if unknown else "Name two different entries."
    return scope.options(rest) or Query(f'{said} Type "connect" alone to pick from a list.')


def accuse(scope: Scope, rest: str) -> Parsed | None:
    if not any(option.step == Accuse() for option in scope.menu.playable):
        return scope.options(f"accuse {rest}") or scope.suggest(
            rest, "You cannot accuse anyone here."
        )
    named = {person.id for person in find(rest, scope.people).values}
    # Naming someone only opens the challenges, so a near match does no harm.
    picks = [each.step for each in scope.menus.at((Accuse(),)).options if each.pick in named]
    return picks[0] if len(picks) == 1 else Accuse()


def mark(scope: Scope, rest: str) -> Parsed | None:
    whom, *how = re.split(r"(?i)\s+as\s+", rest, maxsplit=1)
    person = find(whom, scope.people)
    marks = find("".join(how), (Thing(slug(mark), mark) for mark in MARKS))
    picks = (person.values[0].id, *marks.values[:1]) if person.sure else ()
    return Mark(*picks) if picks or (scope.people and not rest) else None
