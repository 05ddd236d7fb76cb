"""The typed commands that name notebook entries and suspects."""

import re

from solo.desk.matching import GUESS, Found, Thing, find, words_in
from solo.desk.reach import Meaning, Parsed, Query, Reach, best, decide
from solo.engine.loop import offers
from solo.engine.offers import Move, Option
from solo.engine.offscript import MARKS
from solo.engine.turn import AnyTurn
from solo.text import listed, slug

MOST_SPLITS = 20

_JOINS = re.compile(r"\s*\+\s*|\s*,\s*|\s+(?:together with|and|with|to|against|&)\s+", re.I)


def show(reach: Reach, rest: str) -> Parsed | None:
    gaps = list(re.finditer(r"\s+(with\s+)?", rest))[:MOST_SPLITS]
    splits = [(rest[: gap.start()], rest[gap.end() :]) for gap in gaps]
    pairs = [(rest, ""), *splits, *(pair[::-1] for pair in splits)]
    found = best([showings(reach, *pair) for pair in pairs])
    # "show ray the cab" is no way to show Ray's cab to somebody else.
    named = [p.name for p in find(rest.split()[0], reach.people).values] if rest else []
    meant = any(name in m.option.label.partition(":")[0] for name in named for m in found.values)
    if named and not meant and not re.match(r"\S+['’]s?\s", rest):
        found = Found(found.values, GUESS)
    return decide(found, "Show which?") or reach.options(f"show {rest}")


def showings(reach: Reach, what: str, whom: str) -> Found[Meaning]:
    """Each way to put an entry in front of someone, here or across an interrogation table."""
    entries, named, meanings = find(what, reach.entries), find(whom, reach.people), []
    for offer in offers(reach.turn, folded=False) if entries.values else ():
        menu = offer.menu(()) if offer.menu and offer.option.id not in _NO_SHOW else None
        people = {*offer.option.about} or _facing(reach.turn)
        if not menu or (words_in(whom) and not people & {p.name for p in named.values}):
            continue
        for entry in entries.values:
            if any(pick.id == entry.id and pick.label == entry.name for pick in menu.options):
                label = f"Show {listed(sorted(people)) or 'them'}: {entry.name}"
                move = Move(offer.option.id, picks=(entry.id,))
                meanings.append(Meaning(Option(f"{move.option} {entry.id}", label), move))
    return Found(meanings, max(entries.doubt, named.doubt if words_in(whom) else 0))


_NO_SHOW = ("connect", "accuse")


def connect(reach: Reach, rest: str) -> Parsed | None:
    rest = re.sub(r"(?i)\s+together$", "", rest)
    readings = []
    for join in list(_JOINS.finditer(rest))[:MOST_SPLITS]:
        left = find(rest[: join.start()], reach.entries)
        right = find(rest[join.end() :], reach.entries)
        meanings = [
            Meaning(
                Option(f"connect {a.id} {b.id}", f"{a.name} + {b.name}"),
                Move("connect", picks=(a.id, b.id)),
            )
            for a in left.values
            for b in right.values
            if a is not b
        ]
        readings.append(Found(meanings, max(left.doubt, right.doubt)))
    if parsed := decide(best(readings), "Which two?"):
        return parsed
    if (first := find(rest, reach.entries)).sure:
        return Move("connect", picks=(first.values[0].id,))
    if not rest:
        return Move("connect")
    unknown = [part for part in _JOINS.split(rest) if not find(part, reach.entries).values]
    said = f'Your notebook has no "{unknown[0]}".' if unknown else "Name two different entries."
    return reach.options(rest) or Query(f'{said} Type "connect" alone to pick from a list.')


def accuse(reach: Reach, rest: str) -> Parsed | None:
    offer = next((o for o in offers(reach.turn, False) if o.option.id == "accuse"), None)
    menu = offer.menu(()) if offer and offer.menu else None
    if not menu:
        return reach.options(f"accuse {rest}") or reach.suggest(
            rest, "You cannot accuse anyone here."
        )
    named = {person.id for person in find(rest, reach.people).values}
    # Naming someone only opens the challenges, so a near match does no harm.
    picks = [pick.id for pick in menu.options if pick.id in named]
    return Move("accuse", picks=tuple(picks) if len(picks) == 1 else ())


def mark(reach: Reach, rest: str) -> Parsed | None:
    whom, *how = re.split(r"(?i)\s+as\s+", rest, maxsplit=1)
    person = find(whom, reach.people)
    marks = find("".join(how), (Thing(slug(mark), mark) for mark in MARKS))
    picks = (person.values[0].id, *marks.values[:1]) if person.sure else ()
    return Move("mark", picks=picks) if picks or (reach.people and not rest) else None


def _facing(turn: AnyTurn) -> set[str]:
    return {turn.alias(who) or turn.name(who) for who in turn.foes}
