"""A lie and its proof in one breath: "you said you never left, but the cab log says otherwise"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solo.commands import statements
from solo.commands.english import Term, clause_of, english, is_question, telling, terms_in, words_in
from solo.commands.matching import EXACT, Thing, leader, weighed, words_of
from solo.commands.scope import Parsed, Scope
from solo.engine.actions import Show
from solo.engine.offers import Candidate
from solo.engine.showing import statements as statements_of
from solo.engine.view import Entry

# It says in so many words that they have lied.
_CHARGE = re.compile(
    r"(?i)\b(liar|a lie|don['’]?t believe|not true|contradicts?|disproves?"
    r"|says? otherwise|how come you|then (why|how|what|who)"
    r"|you(['’]?re| are) lying|you (lied?|sa(y|id)|claim(ed)?|told me|swore|never)"
    r"|you (did|were|could|ca|have|had|are)( ?n['’]?o?t))\b"
)
# A question that throws their words back at them, and is not left at that.
_THROWN_BACK = re.compile(r"\?\s+\w|(?i:\b(explain|but|with all)\b)")
_CONFRONTING = {"show", "contradict", "tell"}
_AIMED = re.compile(r"(?i)\s(?:against|contradicts?|disproves?)\s")
# The least weight that names an entry, and that names a statement.
ENTRY, NAMED_ENTRY, STATEMENT = 1.0, 2.0, 1.3
SMALL_WORD, SAME_WORDS = 0.15, 0.3


def objection(scope: Scope, line: str) -> Parsed | None:
    """The entry against the statement, by their words alone and never by which would break."""
    clause = clause_of(line)
    ordered = bool(clause.kinds & _CONFRONTING or _AIMED.search(line))
    charged = is_a_charge(line)
    # Across an interrogation table, a question about an entry puts it on the table.
    asked = is_question(line.split(", ")[-1]) and not scope.turn.contest
    if not ordered and ((asked and not charged) or (clause.verb and not _is_spoken(line))):
        return None
    found = [each for who in _hearers(scope, line) if (each := _against(scope, who, line))]
    if not found:
        return _unbacked(scope, line)
    _, named, shown = max(found, key=lambda each: each[0])
    if shown.against:
        return statements.against(scope, [shown], EXACT)
    # The plain command asks better questions of its own, and a remark may be a theory.
    meant = _CHARGE.search(line) or (named and (charged or scope.turn.contest))
    return shown if meant and not clause.kinds & {"show", "contradict", "connect"} else None


def is_a_charge(line: str) -> bool:
    return bool(_CHARGE.search(line) or _THROWN_BACK.search(line))


def aimed(scope: Scope, shown: Show, line: str) -> Parsed:
    """An entry, put against the statement that the rest of the line quotes, if it quotes one."""
    entry = next(thing.value for thing in scope.entries if thing.value.id == shown.entry)
    claim = _claim(line, _beside(entry, _words(scope, shown.who, line)), _claims(scope, shown.who))
    way = Show(shown.who, shown.entry, claim.id) if claim else None
    return (way and statements.against(scope, [way], EXACT)) or shown


def after_pressing(scope: Scope, parsed: Parsed) -> Parsed:
    """Evidence that comes straight after a statement was pressed is put against that one."""
    last = next((event.text for event in scope.transcript[::-1] if event.kind == "move"), "")
    if isinstance(parsed, Show) and parsed.entry and not parsed.against:
        for claim in statements_of(scope.turn, parsed.who).values():
            if last.endswith(claim.label):
                way = Show(parsed.who, parsed.entry, claim.id)
                return statements.against(scope, [way], EXACT) or parsed
    return parsed


def _claims(scope: Scope, who: str) -> list[Thing[Candidate]]:
    entries, said = scope.turn.episode.entries, statements_of(scope.turn, who)
    return [Thing(each, each.label, entries[name].aka) for name, each in said.items()]


def _is_spoken(line: str) -> bool:
    """Whether a line that opens with a verb is said to someone, as "look, you lied" is."""
    echo = re.match(r"[^.;]+\?\s+\w", line) and clause_of(line).verb != "ask"
    return bool(echo or ("you" in words_in(line) and _CHARGE.search(line)))


def _hearers(scope: Scope, line: str) -> list[str]:
    """Those with an account whom the line may be put to."""
    here, people = statements.audience(scope), scope.people
    clause = clause_of(line)
    ends = (line.split(",")[0], line.split(",")[-1], line.rpartition(" to ")[2].split(",")[0])
    named = [found.values[0] for end in ends if (found := people.find(end)).sure]
    named += filter(None, people.addressed(clause.rest)[:1] if clause.verb else ())
    here = [person.id for person in named if person.id in here][:1] or here
    return [who for who in here if statements_of(scope.turn, who)]


def _unbacked(scope: Scope, line: str) -> Show | None:
    """The charge is plain, and only what backs it has to be picked."""
    hearers = _hearers(scope, line)
    plain = _CHARGE.search(line) and "?" not in line and not clause_of(line).verb
    return Show(hearers[0]) if plain and len(hearers) == 1 else None


def _against(scope: Scope, who: str, line: str) -> tuple[float, bool, Show] | None:
    """How well the line fits, whether it has the entry's own name, and the move."""
    turn, claims = scope.turn, statements_of(scope.turn, who)
    proof, *aim = _AIMED.split(line if _is_spoken(line) else clause_of(line).rest, maxsplit=1)
    # Their own account is what is being doubted.
    own = {turn.episode.listed_as(name) for name in claims} | {*claims}
    entries = [thing for thing in scope.entries if thing.value.id not in own]
    texts = [thing.value.text for thing in entries]
    said, doubted = _words(scope, who, proof), _words(scope, who, aim[0] if aim else proof)
    numbered = statements.by_place(scope, who, aim[0]) if aim else None
    things = _claims(scope, who)
    # A word that they used themselves is a weaker sign of the entry.
    theirs = words_of(*(thing.label for thing in things))
    fresh = [term for term in said if aim or term.stem not in theirs.stems]
    weights = zip(weighed(said, entries, texts), weighed(fresh, entries, texts), strict=True)
    ranked = [(entry, (a + b) / 2) for (entry, a), (_, b) in weights]
    if not (entry := leader(ranked, ENTRY)):
        return None
    weight = next(weight for each, weight in ranked if each is entry)
    rest = doubted if aim else _beside(entry, doubted)
    claim = numbered or _claim(aim[0] if aim else proof, rest, things)
    fit = max((w for _, w in weighed(rest, things)), default=0) if claim else 0
    named = weight >= NAMED_ENTRY
    if not named and turn.contest:
        return None
    return weight + fit, named, Show(who, entry.id, claim.id if claim else "")


def _words(scope: Scope, who: str, text: str) -> list[Term]:
    """Without the hearer's name, and the words that any objection has."""
    idle = words_of(scope.turn.name(who)).stems | english().objecting
    return [term for term in telling(text) if term.stem not in idle and not term.implied]


def _beside(entry: Entry, terms: Sequence[Term]) -> list[Term]:
    """What the line has to say, once it has named the entry."""
    rest = [*terms]
    for stem in words_of(entry.name).stems:
        if used := next((term for term in rest if term.stem == stem), None):
            rest.remove(used)
    return rest


def _claim(text: str, terms: Sequence[Term], things: list[Thing[Candidate]]) -> Candidate | None:
    """Small words count too, since a statement is often quoted."""
    small = {term.stem for term in terms_in(text) if term.soft}

    def quoted(label: str) -> float:
        pairs = _pairs(text) & _pairs(label)
        return SMALL_WORD * len(small & words_of(label).stems) + SAME_WORDS * len(pairs)

    ranked = [(c, w + quoted(c.label)) for c, w in weighed(terms, things) if w >= STATEMENT]
    return leader(ranked, STATEMENT)


def _pairs(text: str) -> set[tuple[str, str]]:
    words = words_in(text)
    return {*pairwise(words)}
