"""Putting an entry in front of someone."""

from collections.abc import Collection, Iterator
from functools import partial

from solo.case import solver
from solo.engine import evidence
from solo.engine.actions import Show
from solo.engine.choices import WRONG_MINUTES, take
from solo.engine.evidence import Effect
from solo.engine.inquiries import strike_unsound
from solo.engine.offers import Candidate, Offer, Slot
from solo.engine.passages import give, names_of, pass_time, retell, run, unlawfully
from solo.engine.turn import AnyTurn
from solo.script.parts import Claim

NO_STATEMENT = Candidate("-", "Just see what they make of it")


def show_offers(turn: AnyTurn) -> Iterator[Offer[Show]]:
    people = turn.present() if has_case(turn) else []
    for who in people:
        name, several = turn.name(who), len(people) > 1
        ask = partial(what_to_show, turn, name)
        yield Offer(Show(who), f"Show {name} something", show, about=(who,), ask=ask, minor=several)


def has_case(turn: AnyTurn) -> bool:
    case = turn.episode.case
    return bool(case.questions or case.deductions or case.claims)


def entries(turn: AnyTurn) -> list[Candidate]:
    """The notebook, newest first."""
    episode, broken = turn.episode, turn.state.case.broken

    def note(name: str) -> str:
        false = "struck out" if name in episode.case.deductions else "broken"
        return false if name in broken else ""

    return [
        Candidate(name, episode.name_of(name), note=note(name), entry=True)
        for name in turn.listed[::-1]
    ]


def statements(turn: AnyTurn, who: str) -> dict[str, Candidate]:
    """Each of someone's standing statements, as a pick. An author's name for one would mark it."""
    case, picks = turn.episode.case, {}
    for name in evidence.statements_of(turn, who):
        account = case.claims[name].account
        number = case.accounts[account].index(name) + 1
        picks[name] = Candidate(f"{account}-{number}", f"“{turn.episode.name_of(name)}”")
    return picks


def statement_picked(turn: AnyTurn, who: str, pick: str) -> str:
    return next((name for name, each in statements(turn, who).items() if each.id == pick), "")


def what_to_show(turn: AnyTurn, name: str, action: Show) -> Slot | None:
    who, entry = action.who, action.entry
    if not entry:
        return Slot("entry", f"What do you put in front of {name}?", entries(turn), who=who)
    if action.against or not (picks := statements(turn, who)):
        return None
    effect = evidence.effect_of(turn, who, entry)
    if effect is Effect.ANSWERED and evidence.reply_to(turn, who, entry):
        return None
    # A claim that stands alone is not on the list, so the question would have no right answer.
    if effect is Effect.BREAKS and not any(evidence.breaking(turn, lie, entry) for lie in picks):
        return None
    prompt = f"{turn.episode.name_of(entry)}: which of {name}'s statements does it contradict?"
    return Slot("against", prompt, [*picks.values(), NO_STATEMENT])


def deduce(turn: AnyTurn, steps: solver.Steps, using: Collection[str]) -> None:
    """Makes these deductions, but none that the player has a sentence to complete for."""
    for name in steps:
        deduction = turn.case.deductions[name]
        usable = [route for route in deduction.routes if all(p in turn.held for p in route)]
        if usable and not deduction.sentence:
            give(turn, name, max(usable, key=lambda route: len({*route} & {*using})))
            turn.chance.stir(-1)


def confront(turn: AnyTurn, action: Show) -> Effect:
    """Shows someone an entry. What follows when it does nothing is left to the caller."""
    who, entry, name = action.who, action.entry, turn.short(action.who)
    if against := statement_picked(turn, who, action.against):
        turn.emit("change", f"Against: “{turn.episode.name_of(against)}”")
    effect = evidence.effect_of(turn, who, entry, against)
    if effect is Effect.BREAKS:
        for lie in evidence.at_stake(turn, who, against):
            break_claim(turn, lie, entry)
    elif effect is Effect.OLD_NEWS:
        turn.emit("aside", f"{name} has already been caught out on that.")
    elif effect is Effect.MISPLACED:
        turn.say_aside(turn.flavor("wrong statements" if against else "no statement", person=name))
    elif effect is Effect.HALF:
        turn.say_aside(turn.flavor("half a case", person=name))
    elif effect is Effect.ANSWERED:
        near = evidence.near_reply(turn, who, entry, against)
        if near and (against or not evidence.reply_to(turn, who, entry)):
            run(turn, near)
        else:
            answer(turn, who, entry)
    return effect


def answer(turn: AnyTurn, who: str, subject: str) -> bool:
    """Plays what was written for a subject, or repeats it, and says whether there was any."""
    if reply := evidence.reply_to(turn, who, subject):
        take(turn, reply)
    elif reply := evidence.reply_to(turn, who, subject, again=True):
        turn.emit("aside", "You have been over this.")
        retell(turn, reply.body)
    return bool(reply)


def show(turn: AnyTurn, action: Show) -> None:
    effect, name = confront(turn, action), turn.short(action.who)
    if effect is Effect.NO_COMMENT and action.against not in ("", NO_STATEMENT.id):
        turn.tell("no contradiction", person=name)
        if action.who not in turn.episode.entries[action.entry].about:
            pass_time(turn, WRONG_MINUTES)
    elif effect is Effect.NO_COMMENT:
        turn.tell("no comment", person=name)
    elif effect is Effect.NOTHING:
        if shrug := turn.person(action.who).shrug:
            run(turn, shrug)
        else:
            turn.tell("shrugs", person=name)
        # Where talk is the game, only fishing for a suspect's lie has a price.
        if not turn.episode.talks or turn.person(action.who).kind == "suspect":
            pass_time(turn, WRONG_MINUTES)


def rattle(turn: AnyTurn, who: str) -> None:
    turn.state.people.rattled[who] = turn.rattled(who) + 1


def break_claim(turn: AnyTurn, name: str, entry: str) -> None:
    claim, use = turn.episode.entries[name], evidence.breaking(turn, name, entry)
    if not use or not isinstance(claim, Claim):
        return
    deduce(turn, use[1], (entry,))
    # The name of a conclusion is its answer, so one not yet drawn must not be named.
    breaker = use[0] if use[0] in turn.notebook else entry
    turn.state.case.broken[name] = breaker
    turn.emit("broken", names_of(turn, [breaker])[0], claim.name)
    turn.chance.stir(-1)
    if claim.by:
        rattle(turn, claim.by)
        turn.rulebook.broken_lie(turn)
    with unlawfully(turn, use[0] in evidence.unlawful(turn)):
        run(turn, claim.broken)
    strike_unsound(turn)
