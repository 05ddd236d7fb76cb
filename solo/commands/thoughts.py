"""A remark that is made to nobody and answers no ready question. It never costs anything."""

from itertools import permutations

from solo.commands.english import denies, doubts, telling
from solo.commands.matching import leader, weighed, words_of
from solo.commands.scope import Parsed, Scope
from solo.engine.actions import Connect
from solo.engine.events import Event
from solo.engine.evidence import go_together

# The least weight that points at an entry, and that names it.
HINTED, NAMED = 1.4, 2.0
MOST_PAIRED = 4

_NOTED = (
    "That may be so, but no question on your board is ready for it. "
    "If two of your entries show it, put them together."
)


def pair_in(scope: Scope, text: str) -> Connect | None:
    """Two entries that go together, if the line has words for each that are not the other's."""
    # An account has to be put to whoever gave it.
    things = [
        each for each in scope.entries if each.value.id not in scope.turn.episode.case.accounts
    ]
    terms = [term for term in telling(text) if term.stem not in scope.people.words.stems]
    notes = [thing.value.text for thing in things]
    ranked = sorted(weighed(terms, things, notes), key=lambda each: -each[1])[:MOST_PAIRED]
    for (first, weight), (second, _) in permutations(ranked, 2) if scope.offer(Connect()) else ():
        named = words_of(first.name)
        rest = [term for term in terms if named.doubt(term) is None]
        own = next(w for entry, w in weighed(rest, things, notes) if entry is second)
        if weight >= NAMED and own >= HINTED and go_together(scope.turn, first.id, second.id):
            return Connect(first.id, second.id)
    return None


def doubted(scope: Scope, text: str) -> Connect | None:
    """Whoever doubts an entry is asked what they would put beside it, if anything would serve."""
    notes = [thing.value.text for thing in scope.entries]
    entry = leader(weighed(telling(text), scope.entries, notes), least=NAMED)
    doubtful = denies(text) or doubts(text)
    if not (entry and doubtful and scope.target(Connect())):
        return None
    others = [each.id for each in scope.view.notebook if each is not entry]
    partners = [other for other in others if go_together(scope.turn, entry.id, other)]
    # "So" draws on what has just been learned.
    if partners and partners[-1] == others[-1] and text.casefold().startswith("so "):
        return Connect(entry.id, others[-1])
    return Connect(entry.id) if partners else None


def thought(scope: Scope, text: str) -> Parsed:
    said = _NOTED if scope.offer(Connect()) else "That may be so. Bear it in mind."
    return pair_in(scope, text) or doubted(scope, text) or [Event("aside", said)]
