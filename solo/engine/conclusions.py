"""Drawing a conclusion: by completing a sentence, or by putting two entries together."""

from collections.abc import Iterator
from functools import partial

from solo.case import solver
from solo.case.model import Sentence
from solo.engine import evidence, inquiries
from solo.engine.actions import Conclude, Connect
from solo.engine.choices import WRONG_MINUTES
from solo.engine.leads import can_be_found
from solo.engine.offers import AnyOffer, Filling, Offer, Slot
from solo.engine.passages import give, pass_time, run
from solo.engine.showing import break_claim, deduce, entries, has_case
from solo.engine.situation import AnySituation
from solo.engine.turn import AnyTurn
from solo.script.parts import Deduction
from solo.script.steps import Passage

WRONG_ANSWER_MINUTES = 15


def conclusion_offers(turn: AnyTurn) -> Iterator[Offer[Conclude]]:
    """Any answered question can be tried again, or the offer would mark the mistaken ones."""
    case = turn.state.case
    for name in case.raised:
        sentence, answered = inquiries.sentence_of(turn, name), inquiries.answer_to(turn, name)
        if (
            sentence
            and name not in case.closed
            and (answered or inquiries.within_reach(turn, name))
        ):
            yield Offer(
                Conclude(name),
                f"Answer: {turn.episode.case.inquiries[name].text}",
                _conclude,
                ask=partial(_next_blank, turn, sentence),
                unlisted=bool(answered) or name not in case.announced or not turn.roaming,
            )


def connect_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    if has_case(turn) and len(turn.listed) > 1:
        label, ask = "Put two and two together", partial(_what_to_connect, turn)
        yield Offer(Connect(), label, _connect, ask=ask, unlisted=not turn.roaming)


def filled(turn: AnyTurn, action: Conclude) -> Filling:
    sentence = inquiries.sentence_of(turn, action.question)
    assert sentence
    words = inquiries.labels_of(
        sentence.frame, action.words, inquiries.words_met(turn, sentence.frame)
    )
    return Filling(turn.episode.case.inquiries[action.question].text, sentence.frame, words)


def wrong_answers(now: AnySituation) -> list[tuple[str, str]]:
    """Each question with a sentence that failed it. One that was free is left out."""
    tried = ((inquiry, said) for inquiry, each in now.state.case.tried.items() for said in each)
    proved = now.state.case.said.values()
    return [a for a in tried if a not in now.state.case.near and a[1] not in proved]


def _next_blank(turn: AnyTurn, sentence: Sentence, action: Conclude) -> Slot | None:
    frame = sentence.frame
    if len(action.words) == len(frame.kinds):
        return None
    asked = turn.episode.case.inquiries[action.question].text
    words = inquiries.words_met(turn, frame)
    return inquiries.blank_slot("words", action.question, asked, frame, action.words, words)


def _conclude(turn: AnyTurn, action: Conclude) -> None:
    case, inquiry, filling = turn.episode.case, action.question, filled(turn, action)
    said = filling.frame.reading(filling.words)
    turn.emit("move", str(filling))
    for name in case.inquiries[inquiry].deductions:
        own, deduction = case.deductions[name].sentence, turn.case.deductions[name]
        # An answer that nothing yet shows fares like any other, or the reply would confirm it.
        guessed = deduction.routes and not solver.held_route(turn.case, name, turn.held)
        if own and action.words in own.answers and (name in turn.held or not guessed):
            return _draw(turn, name, said)
    tried = turn.state.case.tried.setdefault(inquiry, [])
    near, awaited = _near_reply(turn, action), inquiries.awaited(turn, inquiry)
    if near or awaited:
        if near:
            run(turn, near)
        else:
            _keep_in_mind(turn, awaited)
        if said not in tried:
            turn.state.case.near.append((inquiry, said))
    elif said in tried:
        turn.emit("aside", "You have tried that already, and your notebook still does not show it.")
    else:
        turn.tell("wrong conclusions")
        if turn.time_is_up:
            turn.state.case.closed.append(inquiry)
            turn.emit("change", "There is no time to try that question again.")
        else:
            pass_time(turn, WRONG_ANSWER_MINUTES)
    if said not in tried:
        tried.append(said)
    return None


def _keep_in_mind(turn: AnyTurn, awaited: list[str]) -> None:
    """The notebook can only mislead as yet, so a player who doubts it is never fined."""
    turn.tell("early conclusions")
    case, known = turn.case, solver.closure(turn.case, turn.held)
    steps = next((known[name] for name in awaited if name in known), ())
    if steps[1:] and (first := case.deductions[steps[0]].inquiry):
        turn.emit("aside", f"Another question may come first. {case.inquiries[first].text}")
        inquiries.announce(turn, first)
    elif steps[1:]:
        turn.emit("aside", "It may help to put two of your entries together first.")


def _draw(turn: AnyTurn, name: str, said: str) -> None:
    """The player has given this deduction's answer, which may not be theirs to have."""
    case = turn.case
    deduction = case.deductions[name]
    earlier = inquiries.answer_to(turn, deduction.inquiry)
    trusting = bool(earlier and case.deductions[earlier].on_trust)
    if earlier == name:
        turn.emit("aside", "That is what you have already concluded.")
    elif not deduction.routes or (earlier and not trusting):
        turn.emit("aside", "That would follow from something that you have since seen through.")
    else:
        turn.state.case.said[name] = said
        give(turn, name, solver.held_route(case, name, turn.held))
        turn.chance.stir(-1)
        if said in turn.state.case.tried.get(deduction.inquiry, ()):
            turn.emit("aside", "You had it right before you could show it.")
        if earlier:
            inquiries.strike(turn, earlier, name)
            inquiries.strike_unsound(turn)


def _near_reply(turn: AnyTurn, action: Conclude) -> Passage:
    """A reply may tell of its own deduction's entries, so the player must hold those."""
    case, reachable = turn.episode.case, inquiries.within_reach(turn, action.question)
    for name in (*reachable, *filter(None, [inquiries.answer_to(turn, action.question)])):
        part = turn.episode.entries[name]
        assert isinstance(part, Deduction)
        for reply, words in zip(part.near, case.deductions[name].near, strict=True):
            if all(want in ("", got) for want, got in zip(words, action.words, strict=True)):
                return reply.body
    return ()


def _what_to_connect(turn: AnyTurn, action: Connect) -> Slot | None:
    if not action.first:
        return Slot("first", "Which entry is on your mind?", entries(turn))
    if action.second:
        return None
    others = [entry for entry in entries(turn) if entry.id != action.first]
    return Slot("second", f"{turn.episode.name_of(action.first)}, and what else?", others)


def _connect(turn: AnyTurn, action: Connect) -> None:
    case, first, second, told = turn.episode.case, action.first, action.second, len(turn.events)
    if first not in turn.held or second not in turn.held:
        turn.emit("aside", "One of those is struck out, and nothing follows from it.")
        return
    deduce(turn, solver.pairing(turn.case, turn.held, first, second), (first, second))
    pairs = [
        (claim, entry)
        for one, entry in ((first, second), (second, first))
        for claim in case.accounts.get(one, (one,))
    ]
    for claim, entry in [pair for pair in pairs if evidence.breaking(turn, *pair)]:
        liar = case.claims[claim].liar
        # Which statement it is, the player must say to the liar's face.
        in_person = liar not in turn.present() or case.claims[claim].account
        if liar and in_person and (liar in turn.present() or can_be_found(turn, liar)):
            turn.tell("contradictions", person=turn.name(liar))
            break
        if liar and liar not in turn.present():
            turn.tell("word from afar", person=turn.name(liar))
        break_claim(turn, claim, entry)
    for claim, entry in pairs if len(turn.events) == told else ():
        # A liar's reply to a near miss is for when they are shown it.
        if claim in case.claims and not case.claims[claim].liar:
            run(turn, evidence.near_to(turn, claim, entry))
    if len(turn.events) == told:
        run(turn, _hunch(turn, action))
        _open_questions(turn, first, second, quietly=len(turn.events) > told)
    if len(turn.events) == told:
        _nothing_new(turn, action, any(evidence.contradiction(turn, *pair) for pair in pairs))


def _open_questions(turn: AnyTurn, first: str, second: str, quietly: bool) -> None:
    case = turn.case
    one, other = ({*case.with_statements(name)} for name in (first, second))

    def bears_on(name: str) -> bool:
        parts = turn.game.show.grounds[name]
        return name not in turn.notebook and bool(one & parts and other & parts)

    cuts = turn.game.show.script.cuts.values()
    asked = (each for cut in cuts for each in cut.case.inquiries.items())
    related = {name: each.text for name, each in asked if any(map(bears_on, each.deductions))}
    if related:
        raised = [name for name in related if name in turn.state.case.raised]
        ready = [name for name in raised if inquiries.within_reach(turn, name)]
        inquiry = [*ready, *raised, *related][0]
        text = related[inquiry]
        if quietly:
            inquiries.announce(turn, inquiry)
        elif inquiry not in turn.state.case.raised:
            # Its author has held the question back, and even its words could give something away.
            turn.emit("aside", "Those two may come to matter together, but not yet.")
        elif inquiries.answer_to(turn, inquiry):
            again = f'To think again, type "answer {turn.state.case.raised.index(inquiry) + 1}".'
            turn.emit(
                "aside", f"Those two bear on a question that you have answered. {text} {again}"
            )
        elif inquiry not in inquiries.unanswered(turn):
            turn.emit("aside", f"Those two bear on a question, and are not yet enough. {text}")
        elif inquiry in turn.state.case.announced:
            turn.emit("aside", f"Those two bear on a question that you can answer now. {text}")
        else:
            inquiries.announce(turn, inquiry)


def _hunch(turn: AnyTurn, action: Connect) -> Passage:
    this, that = ({*turn.episode.case.with_statements(name)} for name in action.picks)
    hunches = turn.episode.hunches.values()
    return next((h.body for h in hunches if any(this & {*r} and that & {*r} for r in h.routes)), ())


def _nothing_new(turn: AnyTurn, action: Connect, old_clash: bool) -> None:
    case, both = turn.episode.case, (action.first, action.second)
    one, other = (solver.stands_for(case, turn.notebook, name).keys() for name in both)
    this, that = ({*case.with_statements(name)} for name in both)
    if old_clash or one & other & turn.state.case.made_from.keys():
        turn.emit("aside", "You already have all that those two can give.")
    elif any(evidence.bears_on(turn, claim, entry) for claim in this | that for entry in both):
        turn.emit("aside", "One of those casts doubt on the other, but by itself is not enough.")
    else:
        subjects = [{*turn.episode.entries[name].about} for name in both]
        turn.tell("near pairings" if set.intersection(*subjects) else "wrong pairings")
        pass_time(turn, WRONG_MINUTES)
