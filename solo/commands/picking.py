"""A line typed at an open list: of statements, of entries, of subjects or of times."""

import re

from solo.commands import case_verbs, objections, statements, talking
from solo.commands.blank_words import times_among
from solo.commands.english import Clause, Kinds, clause_of, telling
from solo.commands.matching import EXACT, LEAD, NEAR, Thing, find, leader, weighed, words_of
from solo.commands.ordinals import LAST, at_place, place_in
from solo.commands.scope import Parsed, Query, Scope, meanings_of, settled
from solo.engine.actions import Accuse, Connect, Press, Show
from solo.engine.loop import offer_of
from solo.engine.offers import Candidate
from solo.engine.view import Entry
from solo.present.options import Option

# An argument that is put to the defense is a conclusion, sooner than a clue behind it, and is
# about the accused. Nothing that has been struck out is meant, unless it is named.
DRAWN, ABOUT_THEM, STRUCK = 1.4, 1.25, 0.1

# These begin another command, whatever list is open.
_ORDERS = Kinds(("go", "leave", "look", "search", "ask", "press", "connect", "accuse", "conclude"))
_CHANGE = re.compile(r"(?i)(?:change|swap|redo|edit) (?:my |the )?(.+?)(?: (?:to|for) (.+))?")
_RATHER = re.compile(r"(?i)no, (.+)")


def picked(scope: Scope, line: str) -> Parsed | None:
    if found := statements.by_number(scope, line) or _time(scope, line):
        return found
    lead = find(line, (Thing(lead, lead.name) for lead in scope.view.leads)).doubt == EXACT
    if lead and not isinstance(scope.pending, Accuse):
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
        case Accuse() if change := _CHANGE.fullmatch(line):
            return _changed(scope, action, change[1], change[2] or "")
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


def pair(scope: Scope, line: str) -> Parsed | None:
    """Both entries at once, by their numbers or their names."""
    if scope.pending != Connect():
        return None
    if both := re.fullmatch(r"(\d{1,3})\D{1,6}(\d{1,3})", line):
        first, second = (at_place(number, scope.menu.options[:-1]) for number in both.groups())
        return Connect(first.pick, second.pick) if first and second and first != second else None
    pairing = Clause("connect", Kinds(), line)
    return settled(case_verbs.connect(scope, pairing)) if " and " in line else None


def _entry(scope: Scope, line: str) -> Parsed | None:
    if clause_of(line).kinds & _ORDERS:
        return None
    return _entry_among(scope, line, scope.menu.options)


def _entry_among(scope: Scope, line: str, listed: list[Option]) -> Parsed | None:
    """An entry by its name, by what it says, or by the argument that it makes."""
    options = {option.pick: option for option in listed}
    found = find(line, scope.entries)
    if found.sure and found.doubt <= NEAR and _aptness(scope, found.values[0]) > STRUCK:
        return options[found.values[0].id].step if found.values[0].id in options else None
    asked = {question.entry: question.text for question in scope.view.questions}
    picks = []
    for (entry, name, aka), (*_, told) in zip(scope.entries, scope.histories, strict=True):
        if option := options.get(entry.id):
            thing = Thing(option, name, (*aka, asked.get(entry.id, "")))
            picks.append((thing, " ".join(told), _aptness(scope, entry)))
    likest = _likest(line, picks)
    # What is offered to the defense is echoed and can be changed, so a tie is not asked about.
    return (
        tied[0].step
        if isinstance(scope.pending, Accuse) and (tied := meanings_of(likest))
        else likest
    )


def _changed(scope: Scope, action: Accuse, which: str, line: str) -> Parsed:
    """As in "change my second answer to the log". The other challenges keep what they have."""
    offer, picks = offer_of(scope.turn, action), action.picks
    stages = [offer.fill(offer.action, picks[:n])[0] for n in range(len(picks))]
    starts: dict[str, int] = {}
    for n, stage in enumerate(stages):
        if (slot := offer.slot(stage)) and slot.field == "evidence":
            starts.setdefault(slot.about, n)
    place = place_in(re.sub(r"(?i)\b(answer|challenge|one)\b", "", which).strip())
    if not starts or not place or place > len(starts):
        return Query('Say which, as in "change answer 2 to the key", or type "back".', refuses=True)
    n = [*starts.values()][-1 if place == LAST else place - 1]
    menu = scope.menus.at((stages[n],))
    new = _entry_among(scope, line, menu.options) if line and menu.picks_entry else None
    changed: Accuse = offer.fill(new, picks[n + 1 :])[0] if isinstance(new, Accuse) else stages[n]
    return changed


def _aptness(scope: Scope, entry: Entry) -> float:
    if entry.made_from and entry.broken_by:
        return STRUCK
    if not isinstance(action := scope.pending, Accuse):
        return 1
    named = (person.id for person in scope.people.named_in(entry.name))
    about = {*action.answers} & {*scope.turn.episode.entries[entry.id].about, *named}
    return (DRAWN if entry.made_from else 1) * (ABOUT_THEM if about else 1)


def _likest(line: str, picks: list[tuple[Thing[Option], str, float]]) -> Parsed | None:
    """Each pick comes with what it says, and with how apt it is whatever the line may be."""
    terms = telling(line)
    least = max(1, len(terms) / 5)
    found = weighed(terms, [thing for thing, _, _ in picks], [text for _, text, _ in picks])
    weights = [(option, w * apt) for (option, w), (*_, apt) in zip(found, picks, strict=True)]
    if option := leader(weights, least):
        return option.step
    top = max((weight for _, weight in weights), default=0)
    ranked = sorted(weights, key=lambda each: -each[1])
    tied = [option for option, weight in ranked if weight >= max(least, top / LEAD)]
    return Query("Which do you mean?", tied) if tied and not clause_of(line).verb else None
