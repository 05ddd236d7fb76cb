"""When to take the one option that a line comes near, and when to ask first."""

from collections.abc import Sequence

from solo.commands import scenery
from solo.commands.english import (
    Clause,
    Kinds,
    clause_of,
    english,
    is_negated,
    is_opinion,
    is_order,
    is_question,
    is_statement,
    telling,
    terms_in,
)
from solo.commands.matching import words_of
from solo.commands.scope import Parsed, Query, Scope
from solo.commands.scoring import (
    CLASH,
    IN_GIST,
    KIN,
    NO_VERB,
    ROUGH,
    SAME_KIND,
    WHERE,
    agreement,
    is_free,
    is_risky,
    is_rival,
    pick,
    worth_of,
)
from solo.commands.targets import SPEAKING, Target
from solo.engine.actions import Accuse, AskAbout, Choose, Errand, Go, LetGo, Press, Show, Tactic
from solo.engine.ids import id_of
from solo.present.options import Option, Step

# These say next to nothing without their object.
_BROAD = Kinds(
    ("look", "search", "open", "listen", "take", "use", "go", "ask", "tell", "give", "show")
)
# These are never another way to say what an option does.
_WHOLE = ROUGH | {"look", "sense", "consume", "rest", "thank", "ask", "show", "accuse", "connect"}
_ITS_OWN_DEED = ROUGH | {"show", "sense", "rest", "thank"}
# A word of the label, or a verb that says much, is two points. Any lesser sign is one.
STRONG, WEAK = 2, 1
_LEAVES_THE_ACCUSATION = (Go, Choose, Show, AskAbout, Press)


def settle(scope: Scope, line: str, parsed: Parsed) -> Parsed:
    """A safe guess is made at once. A costly move takes an order, and a remark is not one."""
    if isinstance(parsed, Query) and not parsed.refuses:
        parsed = near_enough(scope, line, parsed) or parsed
    target = scope.target(parsed)
    if isinstance(scope.pending, Accuse) and isinstance(parsed, _LEAVES_THE_ACCUSATION):
        option = target.option if target else Option(parsed, id_of(parsed), f"Yes: {line}")
        return Query("That would put the accusation aside. Do you mean it?", [option])
    if not target or not _is_remark(scope, line, target):
        return parsed
    # Across a table, a statement is how a move is made. In the street it is only a thought.
    cheap = target.costless if scope.turn.roaming and is_statement(line) else target.harmless
    free = cheap or isinstance(parsed, Show)
    return parsed if free else Query("Do you mean this?", [target.option])


def _is_remark(scope: Scope, line: str, target: Target) -> bool:
    """An argument to the defense, a theory, or talk that has no word of a move with a warning."""
    if isinstance(scope.pending, Accuse) or is_opinion(line):
        return True
    if scope.turn.roaming and is_statement(line) and not target.kinds & SPEAKING:
        return True
    clause, names = clause_of(line), scope.people.words.stems
    topic = [term for term in telling(clause.rest) if term.stem not in names]
    talk = is_question(line) or clause.kinds == {"ask"} or not clause.verb
    named = any(worth_of(term, target, topic=False) for term in topic) or _by_rule(line, target)
    return bool(target.option.risk and talk and topic and not named)


def _by_rule(line: str, target: Target) -> bool:
    return any(term.stem in words_of(target.trait, *target.rules).stems for term in telling(line))


def described(scope: Scope, clause: Clause, sentences: Sequence[str]) -> Step | None:
    """The scene may say that the guard is Pruitt, so "talk to the guard" is "Talk to Pruitt"."""
    said = words_of(*sentences[:1])

    def has(text: str) -> bool:
        return bool(telling(text)) and all(term.stem in said.stems for term in telling(text))

    def is_meant(target: Target) -> bool:
        rest = clause_of(target.option.label).rest
        thing, *where = WHERE.split(rest, maxsplit=1)
        # "The boat in the rafters" is whatever the scene says is in the rafters.
        renamed = any(map(has, where)) and not scenery.mentions(thing, scope.prose)
        return (clause.verb in target.verbs and has(rest)) or (
            renamed and bool(clause.kinds & target.kinds)
        )

    fits = [t.option.step for t in _at_hand(scope) if t.harmless and is_meant(t)]
    return fits[0] if len(fits) == 1 else None


def beside(scope: Scope, clause: Clause, sentences: Sequence[str]) -> Parsed | None:
    """The options for such a deed that the scene speaks of in the same breath, as a question."""
    said, names = words_of(*sentences), scope.people.words.stems
    near = [
        target
        for target in _at_hand(scope)
        if agreement(clause, target, words_of(target.option.label)) >= KIN
        for things in [telling(clause_of(target.option.label).rest)]
        if any(term.stem in said.stems and term.stem not in names for term in things)
    ]
    return pick(near, False, "Which do you mean?")


def _at_hand(scope: Scope) -> list[Target]:
    choices = [t for t in scope.targets if isinstance(t.option.step, Choose)]
    return [target for target in choices if not (target.answer or "~" in target.option.id)]


def likeliest(scope: Scope, clause: Clause) -> Step | None:
    if is_negated(clause.text) or not (clause.verb or len(terms_in(clause.rest)) > 1):
        return None
    options = scope.menu.playable
    onward = clause.kinds & {"go", "leave", "begin", "agree"} and not scope.turn.roaming
    if onward and len(options) == 1 and not options[0].risk:
        return options[0].step
    quits = [offer.action for offer in scope.offers if offer.quits]
    ranked = sorted(
        (
            (_points(scope, clause, target), target)
            for target in scope.targets
            if isinstance(step := target.option.step, Choose | Tactic | Errand)
            if step not in quits and "~" not in target.option.id
            if not ((target.folded and isinstance(step, Errand)) or is_negated(target.option.label))
        ),
        key=lambda pair: -pair[0],
    )
    if not ranked or (ranked[1:] and ranked[0][0] == ranked[1][0]):
        return None
    points, target = ranked[0]
    rivals = [t for _, t in ranked[1:] if (clause.kinds - _BROAD) & t.kinds and not t.answer]
    if rivals and not clause.kinds & target.kinds:
        return None
    seen = scope.turn.contest and not target.folded
    safe = not is_risky(scope, target) or (seen and clause.kinds & target.kinds)
    return target.option.step if points >= STRONG and safe and not target.answer else None


def near_enough(scope: Scope, line: str, query: Query) -> Step | None:
    """The one thing that a line could mean, unless a wrong guess would be hard to live with."""
    if len(query.meanings) != 1 or is_negated(line) != is_negated(query.meanings[0].label):
        return None
    option, clause = query.meanings[0], clause_of(line)
    if not (target := scope.target(option.step)):
        talk = isinstance(option.step, AskAbout | Press | Show)
        return option.step if query.loose and talk else None
    quits = any(offer.quits for offer in scope.offers if offer.action == option.step)
    if quits or is_risky(scope, target) or "~" in option.id or option.step == LetGo():
        return None
    if target.folded and (not target.trip or "go" not in clause.kinds):
        return None
    label, terms = words_of(option.label), telling(clause.rest)
    worths = [worth_of(term, target, topic=False) for term in terms]
    clashes = agreement(clause, target, label) == CLASH and clause.kinds & _ITS_OWN_DEED
    if clashes or is_rival(scope, terms, worths, label) or not terms_in(line)[1:]:
        return None
    first = terms_in(line)[0]
    said_to = target.costless and target.kinds & SPEAKING and not is_order(line)
    if not (clause.verb or said_to or english().knows(first) or first.stem in label.stems):
        return None
    # Looking never spends a roll on anything but a look.
    if "look" in clause.kinds and option.odds is not None and not target.kinds & {"look", "search"}:
        return None
    # It takes a word of the option's own, unless it only sends for someone or asks them something.
    names = scope.people.words.stems
    own = any(worth and term.stem not in names for term, worth in zip(terms, worths, strict=True))
    summons = bool(clause.kinds & {"take", "go", "phone", "signal", "connect"}) and any(worths)
    summons = summons and not target.kinds & SPEAKING and (target.harmless or all(worths))
    asks = is_free(target) and not clause.rest.casefold().startswith("the ")
    return option.step if own or summons or (query.loose and asks) else None


def _points(scope: Scope, clause: Clause, target: Target) -> int:
    label = words_of(target.option.label)
    verbs, terms = agreement(clause, target, label), telling(clause.rest)
    if verbs == CLASH and clause.kinds & _WHOLE:
        return 0
    if "look" in clause.kinds and "look" not in target.kinds and not target.harmless:
        return 0
    worths = [worth_of(term, target, topic=True) for term in terms]
    if is_rival(scope, terms, worths, label):
        return 0
    if verbs == NO_VERB and target.kinds & SPEAKING and sum(map(bool, worths)) < 2:
        # What is done to someone is not a question for them.
        return 0
    costly = target.option.odds is not None or target.option.minutes
    points, alike = 0, clause.kinds & target.kinds
    for term, worth in zip(terms, worths, strict=True):
        if term.stem not in scope.people.words.stems:
            # A synonym alone is too little to spend time or a roll on.
            plain = worth > IN_GIST and (worth == 1 or not costly or not scope.turn.roaming)
            points += STRONG if plain else WEAK if worth else 0
        elif not worth:
            return 0
        elif alike - _BROAD or not target.kinds & SPEAKING:
            points += WEAK
    named = any(worth > IN_GIST for worth in worths)
    # "Climb the fence" is not the option to climb the stairs.
    other = not any(worths) and any(term.stem in scope.nouns.stems for term in terms)
    # "Walk over and knock" does not say on what.
    own = words_of(*target.verbs).stems
    bare = not terms or all(term.stem in own for term in telling(target.option.label))
    if alike - _BROAD and (points or bare or not (other or scope.turn.roaming)):
        return points + STRONG + WEAK
    # "Get Ray a coffee" has nothing to do with watching Ray.
    things = [
        w for t, w in zip(terms, worths, strict=True) if t.stem not in scope.people.words.stems
    ]
    if things and not any(things):
        return 0
    if not named and ((scope.turn.roaming and points < STRONG) or "look" in clause.kinds):
        return 0
    return points + (WEAK if verbs == KIN or verbs >= SAME_KIND else 0)
