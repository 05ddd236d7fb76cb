"""Pressing someone on a statement, and putting an entry against one."""

import re

from solo.commands.english import Clause, telling
from solo.commands.matching import EXACT, GUESS, Found, Thing, closest, described, find
from solo.commands.scope import Parsed, Query, Scope, decide, meaning
from solo.engine.actions import Press, Show
from solo.engine.offers import Candidate
from solo.engine.showing import statements

Said = tuple[str, Candidate]

_RETORT = re.compile(
    r"(?i)(?:liar|that['’]?s (?:a lie|not true)|you(?:['’]?re| are) lying"
    r"|you (?:lied?|sa(?:y|id)|claim(?:ed)?|told me|(?:did|were)(?: ?n['’]?o?t)?|never))\b([^?]+)$"
)
_NUMBER = re.compile(r"(?i)(?:(?:statement|number|line|no\.?) |#)?(\d{1,3})\W*")
_LAST = re.compile(r"(?i)(?:\S+ )?last(?: one| statement| line)?\W*")
_PLACES = ("first", "second", "third", "fourth", "fifth")
_PLACE = re.compile(rf"(?i)(?:\S+ ){{0,2}}?({'|'.join(_PLACES)})(?: one| statement| line)?\W*")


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
    here = [who for who in _audience(scope) if not person or who == person.id]
    said = _named(scope, here, words)
    entries = scope.entry(proof[0]) if proof else Found([], EXACT)
    if proof and not entries.values:
        return Query(f'Your notebook has no "{proof[0]}".')
    if said.values:
        held = entries.values or scope.view.notebook[::-1]
        ways = [Show(who, entry.id, each.id) for who, each in said.values for entry in held]
        return against(scope, ways, max(said.doubt, entries.doubt) if proof else GUESS)
    here = [who for who in here if statements(scope.turn, who)] or here
    if not here:
        return Query("There is nobody here whom you can confront with anything.")
    entry = entries.values[0].id if entries.sure else ""
    ways = [Show(who, entry) for who in here]
    options = [meaning(way, f"Confront {scope.turn.name(way.who)}") for way in ways]
    return decide(Found(options, EXACT), "Whom?")


def retort(scope: Scope, line: str) -> Parsed | None:
    """As in "you say you were in bed, but the conductor saw you": a statement, and the proof."""
    name, _, rest = line.partition(", ")
    if not (said := _RETORT.match(rest if scope.people.find(name).sure else line)):
        return None
    claim, *proof = re.split(
        r"(?i)(?:[,;:.]|\s-)\s+(?:but\s)?|\s(?:but|because)\s", said[1], maxsplit=1
    )
    here = _audience(scope)
    entries = scope.entry("".join(proof)) if proof else None
    if len(here) != 1 or not entries:
        return None
    if not entries.sure:
        # The charge is plain, and only what backs it has to be picked.
        return Show(here[0]) if statements(scope.turn, here[0]) else None
    shown = Show(here[0], entries.values[0].id)
    meant = _named(scope, here, claim) if telling(claim) else None
    if not (meant and meant.sure):
        return shown
    return against(scope, [Show(shown.who, shown.entry, meant.values[0][1].id)], EXACT)


def by_number(scope: Scope, line: str) -> Parsed | None:
    """As in "statement 2", when the question is which statement."""
    action, number = scope.pending, _NUMBER.fullmatch(_numbered(line))
    wanted = number[1] if number else r"\d+" if _LAST.fullmatch(line) else ""
    if not (wanted and (isinstance(action, Press) or (isinstance(action, Show) and action.entry))):
        return None
    latest_first = scope.menu.options[::-1]
    return next((o.step for o in latest_first if re.search(f"-{wanted}$", o.pick)), None)


def put_to(scope: Scope, line: str) -> Show | None:
    """A bare fact, said to someone who has given an account, is evidence against it."""
    here = [who for who in _audience(scope) if statements(scope.turn, who)]
    if len(here) != 1 or len(telling(line)) < 2:
        return None
    clauses = (line, *(part for part in line.split(",")[::-1] if len(telling(part)) > 1))
    found = next((found for clause in clauses if (found := scope.entry(clause)).sure), None)
    return Show(here[0], found.values[0].id) if found else None


def doubted(scope: Scope, who: str, question: str) -> Press | None:
    """A question about something that they have said is pressing them on it."""
    said = [Thing(each, each.label) for each in statements(scope.turn, who).values()]
    found = described(question, said)
    return Press(who, found.values[0].id) if found.sure and scope.offer(Press(who)) else None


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


def _numbered(words: str) -> str:
    """From "her second statement" to "2"."""
    place = _PLACE.fullmatch(words)
    return str(_PLACES.index(place[1].lower()) + 1) if place else words


def _audience(scope: Scope) -> list[str]:
    """Whoever can be shown something just now."""
    return [offer.action.who for offer in scope.offers if isinstance(offer.action, Show)]


def _named(scope: Scope, people: list[str], words: str) -> Found[Said]:
    """Statements by their words, or by their number in the latest account that has it."""
    words = re.sub(r"(?i)^(on|about|over)\s", "", words.strip())
    said = [(who, each) for who in people for each in statements(scope.turn, who).values()]
    if number := _NUMBER.fullmatch(_numbered(words)):
        latest = {who: each for who, each in said if each.id.endswith(f"-{number[1]}")}
        return Found([*latest.items()], EXACT)
    things = [Thing(pair, pair[1].label) for pair in said]
    found = find(words, things)
    gist = re.sub(r"(?i)\b(story|statement|claim|line|bit|part)\b|\S+['’]s\b", "", words)
    return found if found.values else Found(closest(gist, things), EXACT)
