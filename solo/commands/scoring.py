"""Weighs a line against the options. A line need not match in every word, but its verb must fit."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solo.commands.english import (
    Clause,
    Kinds,
    Term,
    clause_of,
    english,
    is_negated,
    telling,
    terms_in,
    words_in,
)
from solo.commands.matching import EXACT, GUESS, NEAR, PART, Found, Words, find, words_of
from solo.commands.scope import Parsed, Recalled, Scope, decide
from solo.commands.targets import SPEAKING, Target
from solo.engine.actions import Conclude, Enter, Go, LetGo, Wait
from solo.engine.events import Event
from solo.present.options import Fold

# What a word is worth by how nearly it matches, and how much of that is left outside the label.
WORTH = {EXACT: 1.0, NEAR: 0.85, PART: 0.75}
ELSEWHERE, IN_GIST = 0.9, 0.6
# A word that means nothing in this scene counts for less against an option that lacks it.
STRANGE = 0.4
ENOUGH, ENOUGH_TO_ASK, MARGIN = 0.55, 0.3, 0.07
SOFT_BONUS, WHOLE_BONUS, HEAD_BONUS, ASKING_BONUS = 0.08, 0.08, 0.2, 0.15
ROLL_PENALTY = 0.15
# How well the verbs agree, and what that adds.
CLASH, NO_VERB, KIN, SAME_KIND, STOCK, SAME_VERB = range(6)
LIGHT_VERBS = ("get", "find", "fetch", "bring", "buy", "offer")
# These mean something of their own, whatever they are done to.
ROUGH = Kinds(("hit", "shoot", "force", "threaten", "harm", "burgle", "close", "catch", "refuse"))
VERB_BONUS = (0, 0, 0, 0.1, 0.2, 0.22)

# No other deed opens a question's sentence, whatever words they share.
_ANSWERING = Kinds(("conclude", "answer", "ask", "tell"))
WHERE = re.compile(r" (?:over|under|on|in|by|behind|beside|near|off|toward) ")


class Fit(NamedTuple):
    target: Target
    score: float
    sure: bool


def choose(
    scope: Scope,
    clause: Clause,
    targets: Iterable[Target],
    question: str = "Which do you mean?",
    topic: bool = False,
) -> Parsed | None:
    """The option that fits best. A `topic` is put to someone, where a looser fit does no harm."""
    fits = [fit for target in targets if (fit := _fit(scope, clause, target, topic))]
    fits = [fit for fit in fits if fit.sure] or fits
    top = max((fit.score for fit in fits), default=0)
    fits = [fit for fit in fits if fit.score > top - MARGIN]
    if topic and all(fit.sure and is_free(fit.target) for fit in fits):
        # Between two questions that cost nothing, asking back is more trouble than a wrong guess.
        fresh = [fit for fit in fits if not fit.target.answer] or fits
        fits = sorted(fresh, key=lambda fit: -fit.score)[:1] if _one_host(fits) else fits
    return pick([fit.target for fit in fits], all(fit.sure for fit in fits), question)


def pick(targets: Sequence[Target], sure: bool, question: str) -> Parsed | None:
    """Of options that fit alike, the plain one: not a variation, a fold, a crime or old news."""
    plainest = min(map(_oddness, targets), default=None)
    targets = [target for target in targets if _oddness(target) == plainest]
    if targets and targets[0].answer:
        again = Event("aside", f"You have been over this: {targets[0].option.label}.")
        return Recalled([again, *targets[0].answer]) if sure else None
    return decide(Found([t.option for t in targets], EXACT if sure else GUESS), question)


def is_free(target: Target) -> bool:
    return target.harmless and not target.option.minutes and "ask" in target.kinds


def _one_host(fits: Sequence[Fit]) -> bool:
    return len({fit.target.hosts for fit in fits}) == 1


def _oddness(target: Target) -> tuple[bool, ...]:
    step = target.option.step
    crime, way = isinstance(step, Go) and step.breaking_in, "~" in target.option.id
    hidden = target.folded and not target.trip
    return isinstance(step, Fold), bool(target.answer), way, crime, hidden


def _fit(scope: Scope, clause: Clause, target: Target, topic: bool) -> Fit | None:
    option, label = target.option, words_of(target.option.label)
    if "~" in option.id and not _names_the_way(clause, option.label):
        return None
    deed = clause.kinds or clause_of(clause.rest).kinds
    if isinstance(option.step, Conclude) and deed and not deed & _ANSWERING:
        return None
    verbs, contest = agreement(clause, target, label), bool(scope.turn.contest)
    typed = label.as_written(terms_in(clause.rest))
    needed = [term for term in typed if not term.soft]
    # "The man in the coat" is the coat, unless the option has a word for the man.
    anyone = [t for t in needed if t.word in english().anyone and not worth_of(t, target, topic)]
    needed = [term for term in needed if term not in anyone] or needed
    soft = [term.stem in label.stems for term in typed if term.soft]
    worths = [worth_of(term, target, topic) for term in needed]
    names = scope.people.words.stems
    stranger = any(t.stem in names and not w for t, w in zip(needed, worths, strict=True))
    if not clause.verb and verbs == SAME_VERB and needed[1:] and not any(worths[1:]):
        # The verb alone does not make "look at the ceiling" into "Look at Gus".
        return None
    if needed:
        cover = _cover(scope, needed, worths)
        if topic and soft[:1] == [True] and all(term.implied for term in needed):
            # "Who was here last night?" is more like "who was in" than like an alibi.
            cover = max(cover, 2 * sum(soft) / len(soft) if sum(soft) > 1 else 0)
    elif topic or (soft and verbs < STOCK):
        # One small word in common, such as "it", is chance.
        chance = not topic and verbs < SAME_KIND and len({term.stem for term in typed}) < 2
        cover = 0 if chance else sum(soft) / max(1, len(soft))
    elif "take" in clause.kinds and verbs < STOCK:
        # "Get" opens too many labels for a bare "fetch" to mean one.
        cover = 0
    else:
        cover = 1 if verbs >= SAME_KIND and (all(soft) or contest) else 0
    # "Run after the van" is the chase's plain move, whatever its label is this time.
    obvious = contest and bool(clause.kinds & target.stock) and not stranger
    obvious = obvious and not is_mere_question(clause, target)
    if obvious and option.risk and needed[1:] and not any(worths):
        # Words that the move lacks may be meant for an option that takes the player's own.
        obvious = not any(isinstance(other.option.step, Enter) for other in scope.targets)
    if cover < ENOUGH_TO_ASK and not obvious:
        return None
    if topic and target.answer and max(worths, default=1) <= IN_GIST and not all(worths):
        # One word of an old answer is no reason to give it again.
        return None
    if topic:
        sure = bool(needed) or cover >= ENOUGH or (2 * cover >= 1 and soft[0])
    else:
        odd = stranger or is_rival(scope, needed, worths, label)
        sure = obvious or (cover >= ENOUGH and not odd)
        sure = sure and is_negated(clause.text) == is_negated(option.label)
    # "Let him out" shares its verb with giving up the case, and nothing else.
    letting_go = verbs >= SAME_KIND and (clause.kinds or "go" in words_in(clause.text))
    if isinstance(option.step, LetGo) and not letting_go:
        return None
    if is_risky(scope, target):
        # It takes the option's own verb or words, or its kind of verb where there is no way round.
        spelled = len(needed) > 1 and all(worths) and "look" not in clause.kinds
        sure = sure and (verbs >= (STOCK if scope.turn.roaming else SAME_KIND) or spelled)
        # The player has not seen the warning on one that is folded away.
        sure = sure and not (target.folded and contest and verbs < SAME_VERB)
    elif verbs == CLASH:
        # Another verb is carried by a scene's few moves, or by several nouns.
        vague = (
            bool(clause.kinds & {"take", "use", "go", "give", "make"}) or clause.verb in LIGHT_VERBS
        )
        few = not scope.turn.roaming and not clause.kinds & (ROUGH | {"look", "ask"})
        few = few and (vague or not any(clause.kinds & other.kinds for other in scope.targets))
        # A contest's every move is done to the other side, so their name tells nothing.
        few = few and not (contest and all(term.stem in names for term in needed))
        several = _is_spelled(worths, target) and not clause.kinds & ROUGH
        sure = sure and (few or (several and (vague or not clause.kinds & {"look", "ask"})))
    elif verbs == KIN:
        # Looking never forces a lock.
        sure = sure and (target.harmless or "open" not in target.kinds or "force" in clause.kinds)
    elif verbs == NO_VERB:
        # An unknown word may be a verb, and what is out of view takes more than a hint of it.
        thin = len(typed) < 2 and (not target.trip or find(clause.rest, scope.entries).values)
        number = all(term.word.isdecimal() for term in typed) and 1 not in worths
        # What follows an unknown verb carries it, as it does a verb that clashes.
        after = worths[1:] if needed and typed[0] is needed[0] else ()
        carried = _is_spelled(after, target) if scope.turn.roaming else bool(after) and all(after)
        carried = carried and (len(after) > 1 or not target.kinds & SPEAKING)
        sure = sure and (all(worths) or carried) and not (number or (target.folded and thin))
    if contest and any(offer.quits for offer in scope.offers if offer.action == option.step):
        # Giving up cannot be taken back, so it takes a word for that, or the option's own words.
        said = words_of(clause.text)
        named = all(said.doubt(term) is not None for term in telling(option.label.split(",")[0]))
        sure = sure and (named or (bool(clause.kinds & target.stock) and all(worths)))
    whole = WHOLE_BONUS * _wholeness(scope, clause, target) if verbs not in (CLASH, KIN) else 0
    whole += ASKING_BONUS if topic and asks_alike(clause.rest, option.label) else 0
    head = HEAD_BONUS if not topic and _is_beside(needed, option.label) else 0
    # Of two questions that fit nearly alike, the one without a roll is the safer guess.
    whole -= ROLL_PENALTY if topic and option.odds is not None else 0
    return Fit(target, cover + SOFT_BONUS * sum(soft) + VERB_BONUS[verbs] + whole - head, sure)


def is_mere_question(clause: Clause, target: Target) -> bool:
    """To ask about something is no attempt to talk someone round."""
    asks = clause.kinds == {"ask"} or clause.verb == "press"
    about = asks and re.search(r"(?i)\b(about|on)\b|\?", clause.rest)
    return bool(about) and "persuade" in target.stock and "ask" in target.stock


def is_risky(scope: Scope, target: Target) -> bool:
    """In a contest nearly every move has a risk, so only one that makes trouble counts."""
    if not (target.option.risk and scope.turn.contest):
        return bool(target.option.risk)
    offer = next((offer for offer in scope.offers if offer.action == target.option.step), None)
    return not offer or offer.trouble or offer.spends


def _is_spelled(worths: Sequence[float], target: Target) -> bool:
    """Whether enough of an option's words are there to do without its verb."""
    return sum(map(bool, worths)) > (2 if isinstance(target.option.step, Go | Wait) else 1)


def asks_alike(question: str, label: str) -> bool:
    """Whether both ask why, or both ask when."""
    return bool({"why", "when", "where", "how", "who"} & {*words_in(question)} & {*words_in(label)})


def _is_beside(typed: Sequence[Term], label: str) -> bool:
    """Whether the line names only where a thing is: the vault, of "the clock over the vault"."""
    thing, *where = WHERE.split(clause_of(label).rest, maxsplit=1)
    named = any(words_of(thing).doubt(term) is not None for term in typed)
    return bool(typed and where) and len(terms_in(thing)) > 0 and not named


def _names_the_way(clause: Clause, label: str) -> bool:
    """Another way to make a roll may cost something, so it is never taken by accident."""
    said, way = words_of(clause.text), telling(label.rpartition(": ")[2].removesuffix(" instead"))
    return 2 * sum(said.doubt(term) in (EXACT, NEAR) for term in way) > len(way)


def _wholeness(scope: Scope, clause: Clause, target: Target) -> int:
    """Whether the label has no more to say: "about Gus" is not "who was close to Gus"."""
    hosts = [person.name for person in scope.people.known if person.id in target.hosts]
    said = words_of(clause.rest, *hosts, *target.verbs)
    rest = [term for term in terms_in(target.option.label) if said.doubt(term) is None]
    return (not rest) + all(term.soft for term in rest) if telling(clause.rest) else 0


def _cover(scope: Scope, typed: Sequence[Term], worths: Sequence[float]) -> float:
    """The share of the line that an option accounts for."""
    pairs = list(zip(typed, worths, strict=True))
    # "Otto's pockets" has nothing to do with Otto's shoes.
    things = [worth for term, worth in pairs if term.stem not in scope.people.words.stems]
    if things and not any(things):
        return 0
    return sum(worths) / sum(1 if w or t.stem in scope.nouns.stems else STRANGE for t, w in pairs)


def agreement(clause: Clause, target: Target, label: Words) -> int:
    known = english()
    if not clause.verb:
        own = {term.stem for verb in target.verbs for term in terms_in(verb)}
        return SAME_VERB if any(t.stem in own for t in terms_in(clause.rest)[:1]) else NO_VERB
    if [*map(known.stem, clause.verb.split())] in (
        [*map(known.stem, verb.split())] for verb in target.verbs
    ):
        return SAME_VERB
    if clause.kinds & target.stock:
        return STOCK
    if clause.kinds & target.kinds:
        return SAME_KIND
    # "Drink" is in "Order a drink", but "look" at a thing is never what forces it.
    verb = telling(clause.verb)
    safe = not (target.option.risk and "look" in clause.kinds) and "surrender" not in clause.kinds
    if verb and safe and verb[-1].stem in label.stems:
        return SAME_KIND
    kin = Kinds(other for kind in clause.kinds for other in known.kin.get(kind, ()))
    return KIN if kin & target.kinds else CLASH


def worth_of(term: Term, target: Target, topic: bool) -> float:
    sources = [(1.0, (target.option.label,)), (ELSEWHERE, target.names)]
    worths = [0.0]
    for share, texts in sources + ([(IN_GIST, target.gist)] if topic else []):
        doubt = words_of(*texts).doubt(term)
        worths.append(share * WORTH.get(GUESS if doubt is None else doubt, 0))
    return max(worths)


def is_rival(scope: Scope, typed: Sequence[Term], worths: Sequence[float], label: Words) -> bool:
    """Whether the line says "front door" where the label says "back door"."""
    said, contrasts = {term.stem for term in typed}, english().contrasts
    before = {b.stem: a for a, b in zip(label.terms[1:], label.terms[2:], strict=False)}
    return any(
        not worth
        and (other := before.get(noun.stem))
        and other.stem not in said
        and (
            {word.word, other.word} <= contrasts
            or (not other.soft and word.word + noun.stem in scope.nouns.joined)
        )
        for word, worth, noun in zip(typed, worths, typed[1:], strict=False)
    )
