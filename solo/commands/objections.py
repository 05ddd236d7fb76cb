"""A lie and its proof in one breath: "you said you never left, but the cab log says otherwise"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solo.commands import statements
from solo.commands.english import Term, clause_of, denies, english, telling, terms_in, words_in
from solo.commands.matching import EXACT, NEAR, Thing, find, leader, weighed, words_of
from solo.commands.scope import Parsed, Scope
from solo.commands.targets import gist_of
from solo.engine.actions import Connect, Press, Show
from solo.engine.evidence import Effect, breaking, effect_of
from solo.engine.offers import Candidate
from solo.engine.showing import NO_STATEMENT
from solo.engine.showing import statements as statements_of

# It says in so many words that they have lied.
_CHARGE = re.compile(
    r"(?i)\b(liar|a lie|don['’]?t believe|not true|contradicts?|disproves?"
    r"|says? otherwise|how come you|then (why|how|what|who)"
    r"|you(['’]?re| are) lying|you (lied?|sa(y|id)|claim(ed)?|told me|swore|never)"
    r"|you (did|were|could|ca|have|had|are)( ?n['’]?o?t))\b"
)
# A question that throws their words back at them, and is not left at that.
_THROWN_BACK = re.compile(r"\?\s+\w|(?i:\b(explain|but|with all)\b|^if .+,)")
_NO_STATEMENT = re.compile(
    r"(?i)^(none|neither|nothing|no statement|just)\b|\b(react\w*|makes? of it)\b"
)
_AIMED = re.compile(r"(?i)\s(?:against|contradicts?|disproves?)\s")
# The least weight that names a statement, and the share of the best that is a near thing.
STATEMENT, NEARLY = 1.0, 0.5
# So many words of an entry's note make an argument of it.
DETAILS = 2
SMALL_WORD, SAME_WORDS = 0.15, 0.3


def is_a_charge(line: str) -> bool:
    return bool(_CHARGE.search(line) or _THROWN_BACK.search(line))


def unbacked(scope: Scope, line: str) -> Show | None:
    """The charge is plain, and only what backs it has to be picked."""
    if not _CHARGE.search(line) or "?" in line or clause_of(line).verb:
        return None
    here = [who for who in statements.audience(scope) if statements_of(scope.turn, who)]
    named = [person.id for person in scope.people.named_in(line, typed=True) if person.id in here]
    hearers = named[:1] or [who for who in here if who == scope.last_addressed] or here
    return Show(hearers[0]) if len(hearers) == 1 else None


def aimed(scope: Scope, shown: Show, line: str) -> Parsed:
    """An entry, put against the statement that the rest of the line quotes, if it quotes one."""
    if shown.against or not shown.entry:
        return shown
    _, *aim = _AIMED.split(line, maxsplit=1)
    if aim and (other := _entry_named(scope, aim[0])) and other != shown.entry:
        return Connect(shown.entry, other)
    claim = _quoted(scope, shown, line, "".join(aim)) or _just_pressed(scope, shown.who)
    # Where no statement is touched, "which one?" would have no right answer.
    touched = effect_of(scope.turn, shown.who, shown.entry) is Effect.MISPLACED
    if not (claim or touched or aim or clause_of(line).verb in ("confront", "contradict")):
        claim = NO_STATEMENT
    way = Show(shown.who, shown.entry, claim.id) if claim else None
    return (way and statements.against(scope, [way], EXACT)) or shown


def _entry_named(scope: Scope, text: str) -> str:
    """Any but an account, which has to be put to whoever gave it."""
    found = find(text, scope.entries)
    named = (
        found.sure and found.doubt == EXACT and len(telling(text)) > 1 and scope.offer(Connect())
    )
    name = found.values[0].id if named else ""
    return "" if name in scope.turn.episode.case.accounts else name


def _quoted(scope: Scope, shown: Show, line: str, aim: str) -> Candidate | None:
    if aim:
        numbered = statements.by_place(scope, shown.who, aim)
        return numbered or _claim(scope, shown, aim, _words(scope, shown.who, aim))
    rest = _beside(scope.turn.episode.name_of(shown.entry), _words(scope, shown.who, line))
    if clause_of(line).kinds & {"show", "contradict", "ask", "give"}:
        return _claim(scope, shown, line, rest)
    # A remark is an objection only if it is worded as one, or there is something to object to.
    objects = is_a_charge(line) or denies(line)
    said = _claim(scope, shown, line, rest) if objects else None
    return _argued(scope, shown, line, rest, clear=not said) or said


def retargeted(scope: Scope, line: str) -> Parsed | None:
    """As in "no, against the alibi", when an entry has just been put against something else."""
    if re.match(r"(?i)(no\W+)?((put|try) it )?against ", line):
        for who in statements.audience(scope):
            if scope.has_just(Show(who)):
                return aimed(scope, Show(who, scope.last_move.picks[0]), f"show it {line}")
    return None


def statement_named(scope: Scope, shown: Show, line: str) -> Show | None:
    """A line typed at "which statement does it contradict?"."""
    claim = _claim(scope, shown, line, telling(line) or terms_in(line))
    claim = claim or (NO_STATEMENT if _NO_STATEMENT.search(line) else None)
    return Show(shown.who, shown.entry, claim.id) if claim else None


def _argued(
    scope: Scope, shown: Show, line: str, terms: Sequence[Term], clear: bool
) -> Candidate | None:
    """Whoever picks out the telling details of an entry has said what it contradicts.

    So has anyone who has a word of that statement. A small word does if the field is `clear`.
    """
    turn, said = scope.turn, statements_of(scope.turn, shown.who)
    claim = next((each for name, each in said.items() if breaking(turn, name, shown.entry)), None)
    note = words_of(next(entry.text for entry in scope.view.notebook if entry.id == shown.entry))
    if not claim or sum(note.doubt(term) in (EXACT, NEAR) for term in terms) >= DETAILS:
        return claim
    idle = english().objecting | english().slight
    theirs = words_of(claim.label)
    shared = [t for t in terms_in(line) if t.stem not in idle and theirs.doubt(t) in (EXACT, NEAR)]
    return claim if any(clear or not term.soft for term in shared) else None


def _just_pressed(scope: Scope, who: str) -> Candidate | None:
    said = statements_of(scope.turn, who).values()
    pressed = scope.last_move.picks if scope.has_just(Press(who)) else ()
    return next((claim for claim in said if claim.id in pressed), None)


def _words(scope: Scope, who: str, text: str) -> list[Term]:
    """Without the hearer's name, the verb, and the words that any objection has."""
    idle = words_of(scope.turn.name(who)).stems | english().objecting
    clause = clause_of(text)
    text = clause.rest if clause.kinds & {"show", "contradict", "ask", "tell"} else text
    return [term for term in telling(text) if term.stem not in idle and not term.implied]


def _beside(name: str, terms: Sequence[Term]) -> list[Term]:
    """What the line has to say, once it has named the entry."""
    rest, named = [*terms], words_of(name)
    for stem in named.stems:
        if used := next((term for term in rest if term.stem == stem), None):
            rest.remove(used)
    return rest


def _claim(scope: Scope, shown: Show, text: str, terms: Sequence[Term]) -> Candidate | None:
    """The statement that is quoted. Between two, the player has the benefit of the doubt.

    That gives nothing away, since the right entry is free against the wrong statement.
    """
    turn, said = scope.turn, statements_of(scope.turn, shown.who)
    entries, small = turn.episode.entries, {term.stem for term in terms_in(text) if term.soft}
    things = [Thing(name, each.label, entries[name].aka) for name, each in said.items()]
    details = [" ".join(gist_of(turn, entries[name].body)) for name in said]

    def quoted(label: str) -> float:
        pairs = {*pairwise(words_in(text))} & {*pairwise(words_in(label))}
        return SMALL_WORD * len(small & words_of(label).stems) + SAME_WORDS * len(pairs)

    weights = weighed(terms, things, details if is_a_charge(text) else ())
    quotes = {name: quoted(each.label) for name, each in said.items()}
    ranked = [(n, w + quotes[n]) for n, w in weights if w or quotes[n] > 2 * SAME_WORDS]
    top = max((weight for _, weight in ranked), default=0)
    near = [name for name, weight in ranked if weight >= NEARLY * top]
    name = next((n for n in near if breaking(turn, n, shown.entry)), leader(ranked, STATEMENT))
    return said[name] if name else None
