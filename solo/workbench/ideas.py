"""What a perfect reader could do with the entries in hand. Bots and the search both ask here."""

from collections.abc import Iterable, Iterator

from solo.case import solver
from solo.case.model import Route, Sentence
from solo.engine import evidence, inquiries
from solo.engine.actions import Action, AskAbout, Conclude, Connect, Show
from solo.engine.showing import statements
from solo.engine.turn import AnyTurn
from solo.script.steps import Choice


def conclusions(turn: AnyTurn) -> Iterator[tuple[str, Conclude]]:
    """Each answer that could be given now, the soundest to each question first."""
    deductions, asked, held = (
        turn.episode.case.deductions,
        turn.episode.case.inquiries,
        {*turn.held},
    )
    for inquiry in turn.state.case.raised:
        if not any(
            n not in held and solver.held_route(turn.case, n, held)
            for n in asked[inquiry].deductions
        ):
            continue
        names = inquiries.within_reach(turn, inquiry)
        earlier = inquiries.answer_to(turn, inquiry) if names else ""
        if earlier and not deductions[earlier].rests_on:
            continue
        for name in sorted(names, key=lambda name: len(deductions[name].rests_on)):
            sentence = deductions[name].sentence
            if sentence and not (earlier and deductions[name].rests_on):
                yield name, Conclude(inquiry, _words_for(turn, sentence))


def pairings(turn: AnyTurn) -> Iterator[tuple[str, Connect]]:
    """Each deduction that two entries would make now."""
    for name, route in solver.ready(evidence.arguable(turn), {*turn.held}):
        yield from ((name, pair) for pair in paired(turn, [route]))


def paired(turn: AnyTurn, routes: Iterable[Route]) -> list[Connect]:
    held = (route for route in routes if turn.has_all(route))
    listed = ([*dict.fromkeys(map(turn.episode.listed_as, route))] for route in held)
    return [Connect(*entries[:2]) for entries in listed if len(entries) > 1]


def refutations(turn: AnyTurn) -> Iterator[tuple[str, str, tuple[Action, ...]]]:
    """Each claim that could be broken, its liar, and the moves that would: to their face first."""
    for claim, breaker in evidence.breakable(turn):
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
    return inquiries.sayable(sentence, inquiries.words_met(turn))
