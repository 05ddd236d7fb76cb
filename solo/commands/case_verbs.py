"""The typed commands that name notebook entries and suspects."""

import re

from solo.commands import statements
from solo.commands.english import Clause, clause_of, telling
from solo.commands.matching import EXACT, GUESS, Found, Thing, find
from solo.commands.scope import Parsed, Query, Scope, best, decide, meaning
from solo.commands.scoring import choose
from solo.engine.actions import Accuse, Connect, Mark, Show
from solo.engine.offscript import MARKS
from solo.present.options import Option
from solo.text import slug

MOST_SPLITS = 20

_AGAINST = re.compile(r"(?i)\s(?:against|to contradict|on(?= statement\b))\s")
_ABOUT = re.compile(r"(?i)(.+)\s(?:about|over|regarding|to disprove|to refute)\s(.+)")
_PROVES = re.compile(
    r"(?i)(.+?) (?:proves?|disproves?|contradicts?|rules? out) (?:that )?(?!it\W*$)(.+?)"
    r"(?: (?:is|was) (?:a lie|a fake|fake|false|wrong))?\W*"
)
_JOINS = re.compile(
    r"\s*\+\s*|\s*,\s*|\s+(?:together with|plus|next to|beside|and|with|to|against|&)\s+", re.I
)


def show(scope: Scope, clause: Clause) -> Parsed | None:
    rest, *statement = _AGAINST.split(clause.rest, maxsplit=1)
    gaps = list(re.finditer(r"\s+(with\s+)?", rest))[:MOST_SPLITS]
    splits = [(rest[: gap.start()], rest[gap.end() :]) for gap in gaps]
    pairs = [(rest, ""), *splits, *(pair[::-1] for pair in splits)]
    found = best([showings(scope, *pair) for pair in pairs])
    if not found.values and not statement and (about := _ABOUT.fullmatch(rest)):
        aimed = show(scope, clause._replace(rest=f"{about[1]} against {about[2]}"))
        if isinstance(aimed, Show) and aimed.entry:
            return aimed
    if not found.values:
        person, what = scope.people.addressed(rest)
        what, _, whom = (what, "", person.name) if person else rest.partition(" to ")
        found = showings(scope, what, whom, loosely=True)
    # "show ray the cab" is no way to show Ray's cab to somebody else.
    named = {p.id for p in scope.people.find(rest.split()[0]).values} if rest else set()
    meant = any(isinstance(each.step, Show) and each.step.who in named for each in found.values)
    if named and not meant and not re.match(r"\S+['’]s?\s", rest):
        found = Found(found.values, GUESS)
    whom = scope.people.find(rest)
    if whom.sure and any(t.option.step == Show(whom.values[0].id) for t in scope.targets):
        return Show(whom.values[0].id)
    what, _, to = rest.partition(" to ")
    unknown = telling(what) and not find(what, scope.entries).values
    person, _ = scope.people.addressed(rest)
    if not found.values and person and scope.offer(Show(person.id)):
        return Show(person.id)
    if unknown and clause.verb == "show" and scope.people.find(to).sure:
        return Query(f'Your notebook has no "{what}".')
    shown = Found([each.step for each in found.values if isinstance(each.step, Show)], found.doubt)
    return (statement and statements.aimed(scope, shown, statement[0])) or decide(
        found, "Show which?"
    )


def showings(scope: Scope, what: str, whom: str, loosely: bool = False) -> Found[Option]:
    """Each way to put an entry in front of someone, here or across an interrogation table."""
    entries = scope.entry(what) if loosely else find(what, scope.entries)
    # A name may be all small words and a person's, as "What is said of Ray" is.
    if whole := [entry.value for entry in scope.entries if slug(entry.label) == slug(what)]:
        entries = Found(whole, EXACT)
    named, turn = scope.people.find(whom), scope.turn
    people = [t.option.step.who for t in scope.targets if isinstance(t.option.step, Show)]
    if not telling(whom) and scope.last_addressed in people:
        people = [scope.last_addressed]
    meanings = [
        meaning(Show(who, entry.id), f"Show {turn.alias(who) or turn.name(who)}: {entry.name}")
        for who in people
        if not telling(whom) or any(person.id == who for person in named.values)
        for entry in entries.values
    ]
    return Found(meanings, max(entries.doubt, named.doubt if telling(whom) else 0))


def connect(scope: Scope, clause: Clause) -> Parsed | None:
    rest = re.sub(r"(?i)\s+together$", "", clause.rest)
    readings = []
    for join in list(_JOINS.finditer(rest))[:MOST_SPLITS]:
        left, right = scope.entry(rest[: join.start()]), scope.entry(rest[join.end() :])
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
    if clause.verb in ("put", "join", "match"):
        return None
    unknown = [part for part in _JOINS.split(rest) if not find(part, scope.entries).values]
    said = f'Your notebook has no "{unknown[0]}".' if unknown else "Name two different entries."
    return Query(f'{said} Type "connect" alone to pick from a list.', refuses=True)


def proof(scope: Scope, line: str) -> Connect | None:
    """As in "the mudslide proves that the call was a lie", where both are entries."""
    spoken = re.search(r"(?i)\byour?\b|\?", line)
    if (
        spoken
        or clause_of(line).kinds & {"tell", "show"}
        or not (said := _PROVES.fullmatch(line))
        or not scope.target(Connect())
    ):
        return None
    first, second = (scope.entry(said[part]) for part in (1, 2))
    if not (first.sure and second.sure) or first.values == second.values:
        return None
    # An account has to be put to whoever gave it.
    theirs = second.values[0].id in scope.turn.episode.case.accounts
    return None if theirs else Connect(first.values[0].id, second.values[0].id)


def accuse(scope: Scope, clause: Clause) -> Parsed | None:
    rest = re.split(r"(?i)\s(?:of|for|with)\s", clause.rest)[0]
    if not any(target.option.step == Accuse() for target in scope.targets):
        other = choose(scope, clause, scope.targets)
        return other or scope.suggest(rest, "You cannot accuse anyone here.")
    named = {person.id for person in scope.people.find(rest).values}
    if not named and clause.verb in ("book", "charge"):
        return None
    # Naming someone only opens the challenges, so a near match does no harm.
    picks = [each.step for each in scope.menus.at((Accuse(),)).options if each.pick in named]
    return picks[0] if len(picks) == 1 else Accuse()


def mark(scope: Scope, clause: Clause) -> Parsed | None:
    rest = clause.rest
    whom, *how = re.split(r"(?i)\s+as\s+", rest, maxsplit=1)
    person = scope.people.find(whom)
    marks = find("".join(how), (Thing(slug(mark), mark) for mark in MARKS))
    picks = (person.values[0].id, *marks.values[:1]) if person.sure else ()
    return Mark(*picks) if picks or (scope.people.known and not rest) else None
