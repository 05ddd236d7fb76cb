"""What an entry does when it is offered. The game, the hints, the bots and `check` all ask here."""

from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto

from msgspec.structs import replace

from solo.case import solver
from solo.case.model import Case, Challenge
from solo.engine.choices import is_open
from solo.engine.situation import AnySituation
from solo.script.parts import Claim
from solo.script.steps import Choice, Passage

# The entry that does the work, and the deductions that are made on the way to it.
Use = tuple[str, solver.Steps]


class Effect(Enum):
    """What comes of showing someone an entry."""

    BREAKS = auto()
    # Its author wrote a reply, with `near`, `shown` or `asked`.
    ANSWERED = auto()
    # It would break another of their statements.
    MISPLACED = auto()
    # It is a part of what would break a claim, and the player lacks the rest.
    HALF = auto()
    OLD_NEWS = auto()
    # It concerns a suspect, and so was worth a try.
    NO_COMMENT = auto()
    NOTHING = auto()


NEAR_MISSES = (Effect.ANSWERED, Effect.MISPLACED, Effect.HALF)


def effect_of(now: AnySituation, who: str, entry: str, against: str = "") -> Effect:
    broken = now.state.case.broken
    standing = [lie for lie in lies_of(now, who) if lie not in broken]
    if any(breaking(now, lie, entry) for lie in at_stake(now, who, against)):
        return Effect.BREAKS
    if any(breaking(now, lie, entry) for lie in standing):
        return Effect.MISPLACED
    if near_reply(now, who, entry, against) or reply_to(now, who, entry):
        return Effect.ANSWERED
    caught = [lie for lie in lies_of(now, who) if lie in broken]
    if any(entry == lie or contradiction(now, lie, entry) for lie in caught):
        return Effect.OLD_NEWS
    if any(bears_on(now, lie, entry) for lie in standing):
        return Effect.HALF
    if reply_to(now, who, entry, again=True):
        return Effect.ANSWERED
    concerned = now.person(who).kind == "suspect" and who in now.episode.entries[entry].about
    return Effect.NO_COMMENT if concerned or against else Effect.NOTHING


def lies_of(now: AnySituation, who: str) -> list[str]:
    """All that someone has claimed or stated, whether or not it is true."""
    claims = now.episode.case.claims
    return [name for name in now.notebook if name in claims and claims[name].liar == who]


def statements_of(now: AnySituation, who: str) -> list[str]:
    """The statements in someone's accounts that still stand."""
    claims, broken = now.episode.case.claims, now.state.case.broken
    return [name for name in lies_of(now, who) if claims[name].account and name not in broken]


def at_stake(now: AnySituation, who: str, against: str) -> list[str]:
    """A statement must be picked out, but a claim that stands alone need not be."""
    claims = now.episode.case.claims
    return [lie for lie in lies_of(now, who) if lie == against or not claims[lie].account]


def breakers(case: Case, claim: str) -> tuple[str, ...]:
    """The entries that break a claim outright. Each of their parts does too, given the rest."""
    return case.claims[claim].broken_by if claim in case.claims else ()


def contradiction(now: AnySituation, claim: str, entry: str) -> Use | None:
    """How an entry tells against a claim, even one that is broken already."""
    case = now.episode.case
    wanted = breakers(case, claim) if claim != entry else ()
    if not wanted or entry not in now.held:
        return None
    use = solver.serves(now.case, now.held, entry, wanted)
    if use and entry == now.episode.listed_as(claim) and use[0] not in case.claims:
        # An account does not contradict itself by being half of the argument against it.
        return None
    made_from, parts = now.state.case.made_from, [entry]
    for part in parts:
        parts += made_from.get(part, ())
    return use or next(((part, ()) for part in parts if part in wanted), None)


def breaking(now: AnySituation, claim: str, entry: str) -> Use | None:
    return None if claim in now.state.case.broken else contradiction(now, claim, entry)


def breakable(now: AnySituation, among: Iterable[str] | None = None) -> Iterator[tuple[str, str]]:
    """Each claim in the notebook that still stands, with an entry that breaks it outright."""
    held, case = {*now.held}, now.episode.case
    for claim in now.notebook if among is None else filter(held.__contains__, among):
        if claim in case.claims and claim not in now.state.case.broken:
            yield from [(claim, entry) for entry in breakers(case, claim) if entry in held][:1]


def reply_to(now: AnySituation, who: str, subject: str, again: bool = False) -> Choice | None:
    """What was written for an entry, a person, a place or a topic: to play now, or `again`."""
    own, alone = now.person(who).choices, len(now.present()) < 2
    subjects = {*now.episode.case.with_statements(subject)}
    choices = [
        choice
        for choice in (*now.scene.choices, *own)
        if subjects & {*choice.shown, *choice.asked}
        # A listed question must be on offer, and be put to this person.
        or (subject == choice.topic and (now.roaming if choice in own else alone))
    ]
    if not again:
        return next((choice for choice in choices if is_open(now, choice)), None)
    spent = [choice for choice in choices if choice.key in now.story.spent]
    return max(spent, key=lambda choice: now.story.spent.index(choice.key), default=None)


def near_reply(now: AnySituation, who: str, entry: str, against: str) -> Passage:
    """The author's answer to a near miss, best of all for the statement that it was put to."""
    lies = sorted(lies_of(now, who), key=lambda lie: lie != against)
    return next(filter(None, (near_to(now, lie, entry) for lie in lies)), ())


def near_to(now: AnySituation, claim: str, entry: str) -> Passage:
    part, offered = now.episode.entries[claim], {*now.episode.case.with_statements(entry)}
    if not isinstance(part, Claim) or claim in now.state.case.broken:
        return ()
    return next((reply.body for reply in part.near if offered.intersection(reply.to)), ())


def bears_on(now: AnySituation, claim: str, entry: str) -> bool:
    """Whether an entry is a part of what would break a claim that still stands."""
    case = now.episode.case
    if claim in now.state.case.broken or now.episode.listed_as(claim) == entry:
        return False
    wanted = now.game.show.grounds[claim] if claim in case.claims else set()
    return not wanted.isdisjoint(case.with_statements(entry))


def go_together(now: AnySituation, first: str, second: str) -> bool:
    """Whether two entries would break a claim, or go towards a conclusion not yet drawn."""
    if first not in now.held or second not in now.held:
        return False
    clash = breaking(now, first, second) or breaking(now, second, first)
    open_ones = (name for name in now.case.deductions if name not in now.notebook)
    related = any({first, second} <= now.game.show.grounds[name] for name in open_ones)
    return bool(clash or related or solver.pairing(now.case, now.held, first, second))


def answers_to(case: Case, challenge: Challenge, broken: Collection[str]) -> list[str]:
    """The entries that meet a challenge. A claim does once broken, and so does what breaks it."""
    named = [e for e in challenge.answered_by if e not in case.claims or e in broken]
    return named + [by for entry in named for by in breakers(case, entry)]


def meeting(now: AnySituation, challenge: Challenge, entry: str) -> Use | None:
    wanted = answers_to(now.episode.case, challenge, now.state.case.broken)
    return solver.serves(arguable(now), now.held, entry, wanted) if entry in now.held else None


def arguable(now: AnySituation) -> Case:
    """The case, less the conclusions that the player has yet to put into words."""
    case, held = now.case, now.notebook
    made = {name: d for name, d in case.deductions.items() if not d.sentence or name in held}
    return replace(case, deductions=made)


def proof_of(now: AnySituation, answers: tuple[str, ...]) -> list[str] | None:
    """An entry in hand for each challenge that these answers would draw, if there is one."""
    case, proof = now.episode.case, []
    for challenge in case.challenges_for(answers):
        meeting_it = answers_to(case, challenge, now.state.case.broken)
        if not (held := [entry for entry in meeting_it if entry in now.held]):
            return None
        proof.append(held[0])
    return proof


def unlawful(now: AnySituation) -> set[str]:
    """The entries that rest on something found unlawfully, whichever way they are argued."""
    held = now.state.case
    if not held.tainted:
        return set()
    lawful = [e for e in now.listed if e not in held.tainted and e not in held.made_from]
    case = now.episode.case
    clean = solver.closure(case, lawful).keys()
    # What a claim proves is that it is false, which is only as good as what broke it.
    laundered = {c for c in held.broken if c in case.claims and not clean & breakers(case, c)}
    return ({*now.episode.entries} - clean) | laundered
