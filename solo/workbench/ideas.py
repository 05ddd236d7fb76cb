"""What a perfect reader could do with the entries in hand. Bots and the search both ask here."""

from collections.abc import Iterable, Iterator

from solo.case import solver
from solo.case.model import Deduction, Route, Sentence
from solo.engine import evidence, inquiries
from solo.engine.actions import Action, AskAbout, Conclude, Connect, Show
from solo.engine.showing import statements
from solo.engine.turn import AnyTurn
from solo.script.steps import Choice


def within_reach(turn: AnyTurn, among: Iterable[str]) -> Iterator[tuple[str, Conclude | Connect]]:
    """Each of these deductions that could be made now, with the move that makes it.

    Of two answers to one question, the one that takes less on trust comes first.
    """
    case, held = turn.case, {*turn.held}
    routes = {name: solver.held_route(case, name, held) for name in among if name not in held}
    ready = [name for name, route in routes.items() if route]
    for name in sorted(ready, key=lambda name: case.deductions[name].on_trust):
        deduction = case.deductions[name]
        if not deduction.sentence:
            yield from ((name, pair) for pair in paired(turn, [routes[name]]))
        elif _can_answer(turn, deduction) and (words := _words_for(turn, deduction.sentence)):
            yield name, Conclude(deduction.inquiry, words)


def _can_answer(turn: AnyTurn, deduction: Deduction) -> bool:
    """An answer that was taken on trust can give way only to one that is not."""
    case, earlier = turn.state.case, inquiries.answer_to(turn, deduction.inquiry)
    gives_way = not earlier or (turn.case.deductions[earlier].on_trust and not deduction.on_trust)
    is_open = deduction.inquiry in case.raised and deduction.inquiry not in case.closed
    return is_open and bool(gives_way)


def paired(turn: AnyTurn, routes: Iterable[Route]) -> list[Connect]:
    held = (route for route in routes if turn.has_all(route))
    listed = ([*dict.fromkeys(map(turn.episode.listed_as, route))] for route in held)
    return [Connect(*entries[:2]) for entries in listed if len(entries) > 1]


def refutations(
    turn: AnyTurn, among: Iterable[str] | None = None
) -> Iterator[tuple[str, str, tuple[Action, ...]]]:
    """Each claim that could be broken, its liar, and the moves that would: to their face first."""
    for claim, breaker in evidence.breakable(turn, among):
        liar, entry = turn.episode.case.claims[claim].liar, turn.episode.listed_as(breaker)
        pick = statements(turn, liar).get(claim)
        show = Show(liar, entry, pick.id if pick else "")
        yield claim, liar, (show, *paired(turn, [(claim, entry)]))


def remark(turn: AnyTurn, who: str, choice: Choice) -> Show | AskAbout | None:
    """A way to bring up an unlisted option's subject, from what is held or known."""
    episode = turn.episode
    for name in (*choice.shown, *choice.asked):
        if name in turn.notebook:
            return Show(who, episode.listed_as(name))
    for name in choice.asked:
        place = episode.places.get(name)
        if name in turn.state.people.known or (place and turn.knows_of(place)):
            return AskAbout(who, name)
    return None


def answers_in_hand(turn: AnyTurn) -> dict[str, list[str]]:
    """For each challenge that can be met, the entries that meet it, lawful ones first."""
    case, held, found = turn.episode.case, {*turn.held}, {}
    # When time is up, a deduction not yet made can still be argued from one of its parts.
    known = solver.closure(evidence.arguable(turn), held) if turn.time_is_up else held
    for challenge in case.challenges:
        meeting = evidence.answers_to(case, challenge, turn.state.case.broken)
        entries = [entry for entry in meeting if entry in known]
        if entries and (not challenge.sentence or _words_for(turn, challenge.sentence)):
            found[challenge.id] = sorted(entries, key=evidence.unlawful(turn).__contains__)
    return found


def picks_for(turn: AnyTurn, answers: dict[str, list[str]]) -> dict[str, tuple[str, ...]]:
    """What to offer for each of those challenges."""
    picks, held, arguable = {}, turn.held, evidence.arguable(turn)
    for challenge in (each for each in turn.episode.case.challenges if each.id in answers):
        if challenge.sentence:
            picks[challenge.id] = _words_for(turn, challenge.sentence)
            continue
        best = answers[challenge.id][0]
        parts = (e for e in reversed(held) if solver.serves(arguable, held, e, (best,)))
        picks[challenge.id] = (turn.episode.listed_as(best if best in held else next(parts)),)
    return picks


def _words_for(turn: AnyTurn, sentence: Sentence) -> tuple[str, ...]:
    return inquiries.sayable(sentence, inquiries.words_met(turn, sentence.frame))
