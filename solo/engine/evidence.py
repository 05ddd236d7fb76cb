"""What an entry does when it is offered. The game, the hints, the bots and `check` all ask here."""

from collections.abc import Collection, Iterator
from enum import Enum, auto

from solo.case import solver
from solo.case.model import Case, Challenge
from solo.engine.choices import is_open
from solo.engine.situation import AnySituation
from solo.script.steps import Choice

# The entry that does the work, and the deductions that are made on the way to it.
Use = tuple[str, solver.Steps]


class Effect(Enum):
    """What comes of showing someone an entry."""

    BREAKS = auto()
    # Its author wrote a reply, with `shown:`.
    ANSWERED = auto()
    OLD_NEWS = auto()
    # It concerns a suspect, and so was worth a try.
    NO_COMMENT = auto()
    NOTHING = auto()


def effect_of(now: AnySituation, who: str, entry: str) -> Effect:
    broken = now.state.case.broken
    caught = [lie for lie in lies_of(now, who) if lie in broken]
    if any(breaking(now, lie, entry) for lie in lies_of(now, who)):
        return Effect.BREAKS
    if reply_to(now, who, entry):
        return Effect.ANSWERED
    if any(entry == lie or contradiction(now, lie, entry) for lie in caught):
        return Effect.OLD_NEWS
    concerned = now.person(who).kind == "suspect" and who in now.episode.entries[entry].about
    return Effect.NO_COMMENT if concerned else Effect.NOTHING


def lies_of(now: AnySituation, who: str) -> list[str]:
    claims = now.episode.case.claims
    return [name for name in now.notebook if name in claims and claims[name].liar == who]


def breakers(case: Case, claim: str) -> tuple[str, ...]:
    """The entries that break a claim outright. Each of their parts does too, given the rest."""
    return case.claims[claim].broken_by if claim in case.claims else ()


def contradiction(now: AnySituation, claim: str, entry: str) -> Use | None:
    """How an entry tells against a claim, even one that is broken already."""
    case = now.episode.case
    wanted = breakers(case, claim) if claim != entry else ()
    return solver.serves(case, now.notebook, entry, wanted) if wanted else None


def breaking(now: AnySituation, claim: str, entry: str) -> Use | None:
    return None if claim in now.state.case.broken else contradiction(now, claim, entry)


def breakable(now: AnySituation) -> Iterator[tuple[str, str]]:
    """Each claim in the notebook that still stands, with an entry that breaks it outright."""
    for claim in now.notebook:
        held = [entry for entry in breakers(now.episode.case, claim) if entry in now.notebook]
        if held and claim not in now.state.case.broken:
            yield claim, held[0]


def reply_to(now: AnySituation, who: str, entry: str) -> Choice | None:
    choices = (*now.scene.choices, *now.person(who).choices)
    return next((c for c in choices if entry in c.shown and is_open(now, c)), None)


def answers_to(case: Case, challenge: Challenge, broken: Collection[str]) -> list[str]:
    """The entries that meet a challenge. A claim does once broken, and so does what breaks it."""
    named = [e for e in challenge.answered_by if e not in case.claims or e in broken]
    return named + [by for entry in named for by in breakers(case, entry)]


def meeting(now: AnySituation, challenge: Challenge, entry: str) -> Use | None:
    case = now.episode.case
    wanted = answers_to(case, challenge, now.state.case.broken)
    return solver.serves(case, now.notebook, entry, wanted)


def proof_of(now: AnySituation, answers: tuple[str, ...]) -> list[str] | None:
    """An entry in hand for each challenge that these answers would draw, if there is one."""
    case, proof = now.episode.case, []
    for challenge in case.challenges_for(answers):
        meeting_it = answers_to(case, challenge, now.state.case.broken)
        if not (held := [entry for entry in meeting_it if entry in now.notebook]):
            return None
        proof.append(held[0])
    return proof


def unlawful(now: AnySituation) -> set[str]:
    """The entries that rest on something found unlawfully, whichever way they are argued."""
    held = now.state.case
    if not held.tainted:
        return set()
    lawful = [e for e in held.notebook if e not in held.tainted and e not in held.made_from]
    return {*now.episode.entries} - solver.closure(now.episode.case, lawful).keys()
