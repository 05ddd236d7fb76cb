"""A line typed at an open list: of statements, of entries, of subjects or of times."""

import re

from solo.commands import case_verbs, objections, statements, talking
from solo.commands.blank_words import times_among
from solo.commands.english import Clause, Kinds, clause_of, telling
from solo.commands.matching import EXACT, LEAD, NEAR, Thing, find, leader, weighed, words_of
from solo.commands.ordinals import at_place
from solo.commands.scope import Parsed, Query, Scope, settled
from solo.engine.actions import Accuse, Connect, Press, Show
from solo.engine.offers import Candidate
from solo.engine.view import Entry
from solo.present.options import Option

# An argument that is put to the defense is a conclusion, sooner than a clue behind it, and is
# about the accused. Nothing that has been struck out is meant, unless it is named.
DRAWN, ABOUT_THEM, STRUCK = 1.4, 1.25, 0.4

# These begin another command, whatever list is open.
_ORDERS = Kinds(("go", "leave", "look", "search", "ask", "press", "connect", "accuse", "conclude"))
_RATHER = re.compile(r"(?i)no, (.+)")


def picked(scope: Scope, line: str) -> Parsed | None:
    if found := statements.by_number(scope, line) or _time(scope, line):
        return found
    if find(line, (Thing(lead, lead.name) for lead in scope.view.leads)).doubt == EXACT:
        return talking.subject_picked(scope, line)
    match action := scope.pending:
        case Press() | Show() if action.picks and clause_of(line).verb in ("show", "press"):
            return None
        case Show(who, entry) if entry:
            return _other_entry(scope, who, entry, line) or objections.statement_named(
                scope, action, line
            )
        case Press():
            return _likest(line, [(each, "", 1.0) for each in scope.listed if each.value.pick])
        case Connect("") if pair := _pair(scope, line):
            return pair
    return _entry(scope, line) if scope.menu.picks_entry else talking.subject_picked(scope, line)


def _time(scope: Scope, line: str) -> Parsed | None:
    """As in "one in the morning", where the list has "1:00 am"."""
    listed = [Candidate(option.id, option.label) for option in scope.menu.options if option.pick]
    found = times_among(line, listed)
    return next((o.step for o in scope.menu.options if found == [Candidate(o.id, o.label)]), None)


def _other_entry(scope: Scope, who: str, entry: str, line: str) -> Parsed | None:
    """Asked which statement, the player may answer that it is the wrong entry."""
    if (rather := _RATHER.match(line)) and (found := scope.entry(rather[1])).sure:
        return Show(who, found.values[0].id)
    said = words_of(line).stems
    named = [
        e for e in scope.view.notebook if len(own := words_of(e.name).telling) > 1 and own <= said
    ]
    others = [each for each in named if each.id not in scope.turn.episode.case.accounts]
    return Show(who, others[0].id) if others and entry not in (e.id for e in named) else None


def _pair(scope: Scope, line: str) -> Parsed | None:
    """Both entries at once, by their numbers or their names."""
    if both := re.fullmatch(r"(\d{1,3})\D{1,6}(\d{1,3})", line):
        first, second = (at_place(number, scope.menu.options[:-1]) for number in both.groups())
        return Connect(first.pick, second.pick) if first and second and first != second else None
    pairing = Clause("connect", Kinds(), line)
    return settled(case_verbs.connect(scope, pairing)) if " and " in line else None


def _entry(scope: Scope, line: str) -> Parsed | None:
    """An entry by its name, by what it says, or by the argument that it makes."""
    options = {option.pick: option for option in scope.menu.options}
    if clause_of(line).kinds & _ORDERS:
        return None
    if (found := find(line, scope.entries)).sure and found.doubt <= NEAR:
        return options[found.values[0].id].step if found.values[0].id in options else None
    asked = {question.entry: question.text for question in scope.view.questions}
    return _likest(
        line,
        [
            (
                Thing(options[entry.id], name, (*aka, asked.get(entry.id, ""))),
                " ".join(told),
                _aptness(scope, entry),
            )
            for (entry, name, aka), (*_, told) in zip(scope.entries, scope.histories, strict=True)
            if entry.id in options
        ],
    )


def _aptness(scope: Scope, entry: Entry) -> float:
    if entry.made_from and entry.broken_by:
        return STRUCK
    if not isinstance(action := scope.pending, Accuse):
        return 1
    about = {*action.answers} & {*scope.turn.episode.entries[entry.id].about}
    return (DRAWN if entry.made_from else 1) * (ABOUT_THEM if about else 1)


def _likest(line: str, picks: list[tuple[Thing[Option], str, float]]) -> Parsed | None:
    """Each pick comes with what it says, and with how apt it is whatever the line may be."""
    terms, least = telling(line), max(1, len(telling(line)) / 3)
    found = weighed(terms, [thing for thing, _, _ in picks], [text for _, text, _ in picks])
    weights = [(option, w * apt) for (option, w), (*_, apt) in zip(found, picks, strict=True)]
    if option := leader(weights, least):
        return option.step
    top = max((weight for _, weight in weights), default=0)
    tied = [option for option, weight in weights if weight >= max(least, top / LEAD)]
    return Query("Which do you mean?", tied) if tied and not clause_of(line).verb else None
