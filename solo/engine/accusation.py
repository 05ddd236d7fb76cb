"""Naming the answer, meeting the defense's challenges, and the verdict."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from solo.case import solver
from solo.case.model import ASKED, WHO, Challenge, Question
from solo.engine.city import ELSEWHERE
from solo.engine.events import Throw
from solo.engine.offers import Menu, Offer, Option, Picks, asking
from solo.engine.passages import go, note_of, run
from solo.engine.reasoning import deduce, evidence_menu, unlawful_entries
from solo.engine.turn import AnyTurn
from solo.markup.blocks import plain

ENDS = ("accuse", "let-go")
NOTHING = Option("-", "You have nothing for that")
WRONG_ARREST_MINUTES = 30
# Unlawful evidence stands on a d6 at or below this.
STANDS = 3


def accusation_offers(turn: AnyTurn) -> Iterator[Offer]:
    questions, out_of_time = turn.episode.case.questions, turn.minutes_left == 0
    if (
        questions
        and (out_of_time or turn.state.notebook)
        and all(_choices(turn, q) for q in questions)
    ):
        label = "Make an accusation" if questions[0].id == WHO else "Name the answer"
        option = Option("accuse", label, group="case")
        yield Offer(option, partial(_judge, turn), partial(_menu, turn))
    if questions or out_of_time:
        sure = Menu("This ends the episode, with the case unsolved.", [Option("yes", "Walk away")])
        yield Offer(
            Option("let-go", "Let the case go", group="back"),
            lambda _: _close(turn, "wrong-person" if turn.state.misfires else "let-go"),
            asking(lambda _: sure),
            fold=ELSEWHERE * bool(turn.episode.places and not out_of_time),
        )


def _choices(turn: AnyTurn, question: Question) -> list[Option]:
    if question.id != WHO:
        return [Option(name, label) for name, label in question.choices.items()]
    state = turn.state
    return [
        Option(who, turn.name(who), note=turn.person(who)["role"])
        for who in question.choices
        if who in state.known and who not in state.released
    ]


def _asked(turn: AnyTurn) -> list[Question]:
    return [question for question in turn.episode.case.questions if len(question.choices) > 1]


def _split(turn: AnyTurn, picks: Picks) -> tuple[Picks, list[Challenge], Picks]:
    """The answers named, the challenges that they draw, and the evidence offered so far."""
    case, rest = turn.episode.case, iter(picks)
    answers = tuple(next(rest) if len(q.choices) > 1 else q.answer for q in case.questions)
    return answers, case.challenges_for(answers), tuple(rest)


def _menu(turn: AnyTurn, picks: Picks) -> Menu | None:
    asked = _asked(turn)
    if len(picks) < len(asked):
        return Menu(asked[len(picks)].text, _choices(turn, asked[len(picks)]))
    answers, challenges, evidence = _split(turn, picks)
    if len(evidence) < len(challenges):
        part = turn.episode.challenges[challenges[len(evidence)].id]
        count = f"Challenge {len(evidence) + 1} of {len(challenges)}"
        accused = _named(turn, answers[:1] if turn.episode.case.culprit else answers)
        words = plain(note_of(turn, part, accused=accused))
        menu = evidence_menu(turn, f"{count}: {part.name} {words}".strip())
        risky = "found unlawfully: stands 50%"
        unlawful = unlawful_entries(turn)
        options = [replace(o, risk=risky) if o.id in unlawful else o for o in menu.options]
        return Menu(menu.prompt, [*options, NOTHING])
    if len(evidence) == len(challenges):
        offered = [turn.episode.entries[e].name if e != NOTHING.id else "nothing" for e in evidence]
        proof = f", and offer: {'; '.join(offered)}" * bool(offered)
        prompt = f"You name {_named(turn, answers)}{proof}. All of it is judged together."
        return Menu(prompt, [Option("rest", "Rest your case")])
    return None


def _named(turn: AnyTurn, answers: Picks) -> str:
    pairs = zip(turn.episode.case.questions, answers, strict=False)
    return ", ".join(turn.name(a) if q.id == WHO else q.choices[a] for q, a in pairs)


def _judge(turn: AnyTurn, *picks: str) -> None:
    state, case = turn.state, turn.episode.case
    answers, challenges, evidence = _split(turn, picks)
    accused = answers[0] if case.culprit else ""
    state.accused += [accused] * bool(accused)
    if answers != case.truth:
        _misfire(turn, answers)
        return
    met = [_meet(turn, *pair) for pair in zip(challenges, evidence, strict=False)]
    unlawful = unlawful_entries(turn).intersection(met)
    sound = all(met) and not (unlawful and _thrown_out(turn))
    turn.next = None
    verdict = "plea" if any(met) or not met else "lucky-guess"
    _close(turn, "conviction" if sound and not state.misfires else verdict)
    for part in (*turn.episode.questions.values(), *[turn.person(who) for who in [accused] if who]):
        run(turn, part["cornered"])


def _meet(turn: AnyTurn, challenge: Challenge, entry: str) -> str:
    """Puts one challenge, and returns the entry that met it, if any did."""
    state, case, entries = turn.state, turn.episode.case, turn.episode.entries
    part = turn.episode.challenges[challenge.id]
    wanted = solver.answers_to(case, challenge, state.broken)
    found = entry != NOTHING.id and solver.serves(case, state.notebook, entry, wanted)
    offered = entries[entry].name if entry != NOTHING.id else "nothing"
    turn.emit("change", f"{part.name} You offer: {offered}.", tag="challenge")
    if found:
        deduce(turn, found[1], (entry,))
        state.proof[challenge.id] = found[0]
    if passage := part["met" if found else "unmet"]:
        run(turn, passage)
    else:
        turn.say(turn.flavor("challenges met" if found else "challenges unmet"))
    return found[0] if found else ""


def _thrown_out(turn: AnyTurn) -> bool:
    face = turn.attempt(lambda: turn.dice.die(6), lambda face: face <= STANDS)
    stands = face <= STANDS
    need = f"{STANDS} or less"
    turn.rolled(Throw("The judge", "unlawful evidence", (face,), 6, need, stands, STANDS / 6))
    turn.say(turn.flavor("evidence stands" if stands else "evidence thrown out"))
    turn.state.thrown_out = not stands
    return not stands


def _misfire(turn: AnyTurn, answers: Picks) -> None:
    state, pairs = turn.state, zip(turn.episode.case.questions, answers, strict=True)
    question, answer = next((q, answer) for q, answer in pairs if answer != q.answer)
    innocent = answer if question.id == WHO else ""
    state.misfires += 1
    if innocent and (passage := turn.person(innocent)["wrongly-accused"]):
        run(turn, passage)
    elif innocent:
        turn.say(turn.flavor("wrong arrests", person=turn.name(innocent)))
    elif passage := turn.episode.questions[question.id.removeprefix(ASKED)]["wrong-answer"]:
        run(turn, passage)
    else:
        turn.say(turn.flavor("wrong answers"))
    if state.misfires > 1:
        _close(turn, "wrong-person")
        return
    state.released += [innocent] * bool(innocent)
    turn.spend(WRONG_ARREST_MINUTES)
    turn.stir(2)
    turn.emit("warning", "You get one more accusation, and it will not be a clean win.")


def _close(turn: AnyTurn, verdict: str) -> None:
    turn.state.verdict = verdict
    go(turn, "", -1)
