"""Naming the answer, meeting the defense's challenges, and the verdict."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from solo.case.model import ASKED, WHO, Challenge, Question
from solo.engine import evidence, inquiries
from solo.engine.actions import Accuse, LetGo
from solo.engine.events import Throw
from solo.engine.offers import AnyOffer, Candidate, Offer, Slot
from solo.engine.passages import go, note_of, run
from solo.engine.showing import deduce, entries
from solo.engine.turn import AnyTurn
from solo.markup.blocks import plain
from solo.script.parts import Suspect
from solo.text import counted

NOTHING = Candidate("-", "You have nothing for that")
WRONG_ARREST_MINUTES = 30
# Unlawful evidence stands on a d6 at or below this.
STANDS = 3


def accusation_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    questions, out_of_time = turn.episode.case.questions, turn.time_is_up
    if questions and (out_of_time or turn.notebook) and all(_answers(turn, q) for q in questions):
        label = "Make an accusation" if questions[0].id == WHO else "Name the answer"
        yield Offer(Accuse(), label, _judge, note=_loose_ends(turn), ask=partial(_ask, turn))
    if questions or out_of_time:
        yield Offer(LetGo(), "Let the case go", _let_go, minor=not out_of_time)


def summing_up(turn: AnyTurn, action: Accuse) -> str:
    named = _in_words(turn, _all_answers(turn, action))
    proof = (
        f"{turn.episode.challenges[challenge.id].name} You offer: {offered}."
        for challenge, offered in offerings(turn, action)
    )
    doubt = f" Your board has {loose}." if (loose := _loose_ends(turn)) else ""
    return "\n".join((f"You name {named}. All of it is judged together.{doubt}", *proof))


def _loose_ends(turn: AnyTurn) -> str:
    """A question counts whether or not it is ready, since the defense may ask it either way."""
    waiting = [q for q in turn.state.case.raised if not inquiries.answer_to(turn, q)]
    return f"{counted(len(waiting), 'question')} unanswered" if waiting else ""


def offerings(turn: AnyTurn, action: Accuse) -> Iterator[tuple[Challenge, str]]:
    """Each challenge to a whole accusation, with what is offered for it, in words."""
    for challenge, picks in _allotted(turn, action):
        yield challenge, _offered(turn, challenge, picks)


def last_offered(turn: AnyTurn, action: Accuse) -> str:
    """The entry that has just been offered, while there are challenges still to meet."""
    if not action.evidence or not _ask(turn, action):
        return ""
    challenge, picks = [each for each in _allotted(turn, action) if each[1]][-1]
    return "" if challenge.sentence else f"You have offered: {_offered(turn, challenge, picks)}."


def _in_words(turn: AnyTurn, answers: tuple[str, ...]) -> str:
    pairs = zip(turn.episode.case.questions, answers, strict=False)
    return ", ".join(turn.name(a) if q.id == WHO else q.choices[a] for q, a in pairs)


def _answers(turn: AnyTurn, question: Question) -> list[Candidate]:
    if question.id != WHO:
        return [Candidate(name, label) for name, label in question.choices.items()]
    return [
        Candidate(who, turn.name(who), note=turn.person(who).role)
        for who in question.choices
        if who in turn.state.people.known and who not in turn.state.trial.released
    ]


def _all_answers(turn: AnyTurn, action: Accuse) -> tuple[str, ...]:
    """A question with one possible answer is never asked."""
    given, questions = iter(action.answers), turn.episode.case.questions
    return tuple(next(given) if len(q.choices) > 1 else q.answer for q in questions)


def _ask(turn: AnyTurn, action: Accuse) -> Slot | None:
    case = turn.episode.case
    for question in [q for q in case.questions if len(q.choices) > 1][len(action.answers) :]:
        return Slot("answers", question.text, _answers(turn, question), question.id)
    answers = _all_answers(turn, action)
    challenges = list(_allotted(turn, action))
    unmet = (n for n, (each, picks) in enumerate(challenges) if len(picks) < _picks_for(each))
    if (index := next(unmet, None)) is None:
        return None
    challenge, picks = challenges[index]
    part = turn.episode.challenges[challenge.id]
    accused = _in_words(turn, answers[:1] if case.culprit else answers)
    words = plain(note_of(turn, part, accused=accused))
    prompt = f"Challenge {index + 1} of {len(challenges)}: {part.name}\n{words}".strip()
    if challenge.sentence:
        frame = challenge.sentence.frame
        met = inquiries.words_met(turn, frame)
        slot = inquiries.blank_slot("evidence", part.id, prompt, frame, picks, met)
        return replace(slot, candidates=[*slot.candidates, NOTHING])
    risk, unlawful = "found unlawfully: stands 50%", evidence.unlawful(turn)
    held = [replace(each, risk=risk) if each.id in unlawful else each for each in entries(turn)]
    who = answers[0] if case.culprit else ""
    return Slot("evidence", prompt, [*held, NOTHING], part.id, who=who)


def _picks_for(challenge: Challenge) -> int:
    return len(challenge.sentence.frame.kinds) if challenge.sentence else 1


def _allotted(turn: AnyTurn, action: Accuse) -> Iterator[tuple[Challenge, tuple[str, ...]]]:
    """Each challenge with its entry or its words, as far as they have been picked."""
    challenges = turn.episode.case.challenges_for(_all_answers(turn, action))
    rest = iter(action.evidence)
    return ((each, tuple(islice(rest, _picks_for(each)))) for each in challenges)


def _offered(turn: AnyTurn, challenge: Challenge, picks: tuple[str, ...]) -> str:
    if challenge.sentence and {*picks} != {NOTHING.id}:
        frame = challenge.sentence.frame
        said = frame.reading(inquiries.labels_of(frame, picks, inquiries.words_met(turn, frame)))
        return f"“{said.rstrip('.')}”"
    return "nothing" if NOTHING.id in picks else turn.episode.name_of(picks[0]).rstrip(".")


def _judge(turn: AnyTurn, action: Accuse) -> None:
    trial, case, answers = turn.state.trial, turn.episode.case, _all_answers(turn, action)
    if case.culprit:
        trial.accused.append(answers[0])
    if answers != case.truth:
        _misfire(turn, answers)
        return
    met = [_meet(turn, *each) for each in _allotted(turn, action)]
    sound = all(met) and not (evidence.unlawful(turn).intersection(met) and _thrown_out(turn))
    turn.next = None
    verdict = "plea" if any(met) or not met else "lucky-guess"
    _close(turn, "conviction" if sound and not trial.misfires else verdict)
    for question in turn.episode.questions.values():
        run(turn, question.cornered)
    if isinstance(culprit := turn.episode.cast.get(case.culprit), Suspect):
        run(turn, culprit.cornered)


def _meet(turn: AnyTurn, challenge: Challenge, picks: tuple[str, ...]) -> str:
    """Puts one challenge, and returns the entry that met it, if any did."""
    part, offered = turn.episode.challenges[challenge.id], _offered(turn, challenge, picks)
    backing, right = picks, not challenge.sentence or picks in challenge.sentence.answers
    if challenge.sentence:
        # The sentence is the argument, so the notebook need only hold what backs it.
        backing = tuple(sorted(turn.held, key=evidence.unlawful(turn).__contains__))
    uses = (evidence.meeting(turn, challenge, entry) for entry in backing)
    use = next(filter(None, uses), None)
    turn.emit("change", f"{part.name} You offer: {offered}.", tag="challenge")
    if right and not use and challenge.sentence:
        turn.emit("change", "It is a good guess, but nothing in your notebook backs it.")
    if use := use if right else None:
        deduce(turn, use[1], picks)
        turn.state.trial.proof[challenge.id] = use[0]
        if challenge.sentence:
            turn.state.case.said[challenge.id] = offered.strip("“”")
    if passage := part.met if use else part.unmet:
        run(turn, passage)
    else:
        turn.tell("challenges met" if use else "challenges unmet")
    turn.emit("change", "The challenge is met." if use else "The challenge is not met.")
    return use[0] if use else ""


def _thrown_out(turn: AnyTurn) -> bool:
    face = turn.chance.attempt(lambda: turn.chance.die(6), lambda face: face <= STANDS)
    stands, need = face <= STANDS, f"{STANDS} or less"
    turn.rolled(Throw("The judge", "unlawful evidence", (face,), 6, need, stands, STANDS / 6))
    turn.tell("evidence stands" if stands else "evidence thrown out")
    turn.state.trial.thrown_out = not stands
    return not stands


def _misfire(turn: AnyTurn, answers: tuple[str, ...]) -> None:
    trial, pairs = turn.state.trial, zip(turn.episode.case.questions, answers, strict=True)
    question, answer = next((q, answer) for q, answer in pairs if answer != q.answer)
    trial.misfires += 1
    innocent = turn.person(answer) if question.id == WHO else None
    if isinstance(innocent, Suspect) and innocent.wrongly_accused:
        run(turn, innocent.wrongly_accused)
    elif innocent:
        turn.tell("wrong arrests", person=turn.name(answer))
    elif passage := turn.episode.questions[question.id.removeprefix(ASKED)].wrong_answer:
        run(turn, passage)
    else:
        turn.tell("wrong answers")
    if trial.misfires > 1:
        _close(turn, "wrong-person")
        return
    if innocent:
        trial.released.append(answer)
    turn.spend(WRONG_ARREST_MINUTES)
    turn.chance.stir(2)
    turn.emit("warning", "You get one more accusation, and it will not be a clean win.")


def _let_go(turn: AnyTurn, _: LetGo) -> None:
    _close(turn, "wrong-person" if turn.state.trial.misfires else "let-go")


def _close(turn: AnyTurn, verdict: str) -> None:
    turn.state.trial.verdict = verdict
    go(turn, "", -1)
