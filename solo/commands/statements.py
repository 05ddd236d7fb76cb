"""Pressing someone on a statement, and putting an entry against one."""

import re

from solo.commands.english import Clause, telling
from solo.commands.matching import EXACT, GUESS, Found, Thing, closest, find
from solo.commands.ordinals import LAST, place_in
from solo.commands.scope import Parsed, Query, Scope, decide, meaning
from solo.engine.actions import Press, Show
from solo.engine.offers import Candidate
from solo.engine.showing import statements

Said = tuple[str, Candidate]

NOBODY = "There is nobody here whom you can confront with anything."


def press(scope: Scope, clause: Clause) -> Parsed | None:
    person, words = scope.people.addressed(clause.rest)
    here = [offer.action.who for offer in scope.offers if isinstance(offer.action, Press)]
    here = [who for who in here if not person or who == person.id]
    if not here:
        return None
    found = _named(scope, here, words)
    if not found.values and len(here) == 1 and (person or not telling(words)):
        return Press(here[0])
    meanings = [meaning(Press(who, each.id), f"Press: {each.label}") for who, each in found.values]
    return decide(Found(meanings, found.doubt), "Which statement?")


def contradict(scope: Scope, clause: Clause) -> Parsed | None:
    """As in "contradict 2 with the log". What is left unsaid is asked."""
    claim, *proof = re.split(r"(?i)(?:^|\s)(?:with|using)\s", clause.rest, maxsplit=1)
    person, words = scope.people.addressed(claim)
    here = [who for who in audience(scope) if not person or who == person.id]
    said = _named(scope, here, words)
    entries = scope.entry(proof[0]) if proof else Found([], EXACT)
    if proof and not entries.values:
        return Query(f'Your notebook has no "{proof[0]}".', refuses=True)
    if said.values:
        held = entries.values or scope.view.notebook[::-1]
        ways = [Show(who, entry.id, each.id) for who, each in said.values for entry in held]
        return against(scope, ways, max(said.doubt, entries.doubt) if proof else GUESS)
    here = [who for who in here if statements(scope.turn, who)] or here
    if not here:
        return Query(NOBODY)
    entry = entries.values[0].id if entries.sure else ""
    ways = [Show(who, entry) for who in here]
    options = [meaning(way, f"Confront {scope.turn.name(way.who)}") for way in ways]
    return decide(Found(options, EXACT), "Whom?")


def by_number(scope: Scope, line: str) -> Parsed | None:
    """As in "statement 2", when the question is which statement."""
    action = scope.pending
    if not (isinstance(action, Press) or (isinstance(action, Show) and action.entry)):
        return None
    numbered = re.search(r"(?i)\b(statement|number) \d+\W*$", line)
    said = by_place(scope, action.who, numbered[0] if numbered else line)
    return next((o.step for o in scope.menu.options if said and o.pick == said.id), None)


def by_place(scope: Scope, who: str, words: str) -> Candidate | None:
    """A statement by its number, in the latest account that has it."""
    place, latest_first = place_in(words), [*statements(scope.turn, who).values()][::-1]
    return next((s for s in latest_first if place == LAST or s.id.endswith(f"-{place}")), None)


def aimed(scope: Scope, shown: Found[Show], words: str) -> Parsed | None:
    """As in "show the log to Ray against 2"."""
    ways, doubt = list[Show](), shown.doubt
    for way in shown.values:
        said = _named(scope, [way.who], words)
        ways += [Show(way.who, way.entry, each.id) for _, each in said.values]
        doubt = max(doubt, said.doubt) if said.values else doubt
    return against(scope, ways, doubt)


def against(scope: Scope, ways: list[Show], doubt: int) -> Parsed | None:
    options = []
    for way in ways:
        offer, plain = scope.offer(Show(way.who)), Show(way.who, way.entry)
        # Someone who has a reply of their own to an entry is not asked about a statement.
        slot = offer.slot(plain) if offer else None
        label = f", against {slot.candidate(way.against).label}" if slot else ""
        name = scope.turn.episode.name_of(way.entry)
        options.append(meaning(way if slot else plain, name + label))
    return decide(Found(options, doubt), "With which entry?")


def audience(scope: Scope) -> list[str]:
    """Whoever can be shown something just now."""
    return [offer.action.who for offer in scope.offers if isinstance(offer.action, Show)]


def _named(scope: Scope, people: list[str], words: str) -> Found[Said]:
    """Statements by their words, or by their number."""
    words = re.sub(r"(?i)^((him|her|them) )?(on|about|over)\s", "", words.strip())
    if place_in(words):
        return Found([(who, s) for who in people if (s := by_place(scope, who, words))], EXACT)
    said = [(who, each) for who in people for each in statements(scope.turn, who).values()]
    things = [Thing(pair, pair[1].label) for pair in said]
    found = find(words, things)
    gist = re.sub(r"(?i)\b(story|statement|claim|line|bit|part)\b|\S+['’]s\b", "", words)
    return found if found.values else Found(closest(gist, things), EXACT)
