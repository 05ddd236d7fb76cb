"""The questions on the board: when each is raised, is ready, and has to be opened again."""

from collections.abc import Iterator
from functools import lru_cache

from solo.case import solver
from solo.case.model import Frame, Sentence, Word, WordKind
from solo.engine.offers import Candidate, Filling, Slot
from solo.engine.passages import run
from solo.engine.situation import AnySituation
from solo.engine.turn import AnyTurn
from solo.script.parts import Deduction
from solo.script.times import in_order

Words = dict[WordKind, dict[str, str]]


def words_met(now: AnySituation, frame: Frame) -> Words:
    """Each kind's words by id, in an order that tells nothing of when they were found."""
    return _in_order((*_words(now), *frame.choices))


@lru_cache(maxsize=64)
def _in_order(words: tuple[Word, ...]) -> Words:
    found: Words = {"person": {}, "place": {}, "time": {}, "thing": {}, "choice": {}}
    for word in words:
        found[word.kind].setdefault(word.id, word.label)
    order = in_order(found["time"].values())

    def rank(kind: WordKind, label: str) -> tuple[int, str]:
        return order.index(label) if kind == "time" else 0, label.casefold().removeprefix("the ")

    return {
        kind: dict(sorted(labels.items(), key=lambda word: rank(kind, word[1])))
        for kind, labels in found.items()
    }


def sayable(sentence: Sentence, words: Words) -> tuple[str, ...]:
    """A right answer that is made of these words, if there is one."""
    lists = [words[kind] for kind in sentence.frame.kinds]
    whole = (
        a for a in sentence.answers if all(w in each for w, each in zip(a, lists, strict=True))
    )
    return next(whole, ())


def labels_of(frame: Frame, picks: tuple[str, ...], words: Words) -> tuple[str, ...]:
    return tuple(words[kind].get(pick, "…") for kind, pick in zip(frame.kinds, picks, strict=False))


def blank_slot(
    field: str, about: str, question: str, frame: Frame, picks: tuple[str, ...], words: Words
) -> Slot:
    kind = frame.kinds[len(picks)]
    filling = Filling(question, frame, labels_of(frame, picks, words))
    candidates = [Candidate(name, label) for name, label in words[kind].items()]
    which = "Which is it?" if kind == "choice" else f"Which {kind}?"
    return Slot(field, f"{filling} {which}", candidates, about, filling)


def sentence_of(now: AnySituation, inquiry: str) -> Sentence | None:
    case = now.episode.case
    return case.deductions[case.inquiries[inquiry].deductions[0]].sentence


def answer_to(now: AnySituation, inquiry: str) -> str:
    """The conclusion that the player holds for a question, if any."""
    held = now.held
    return next((n for n in now.episode.case.inquiries[inquiry].deductions if n in held), "")


def within_reach(now: AnySituation, inquiry: str) -> list[str]:
    """The deductions that the player could now give as the answer to a question."""
    case, held = now.case, now.held
    if inquiry in now.state.case.closed:
        return []
    return [
        name
        for name in case.inquiries[inquiry].deductions
        if name not in held and solver.held_route(case, name, held)
        if not (sentence := case.deductions[name].sentence)
        or sayable(sentence, words_met(now, sentence.frame))
    ]


def awaited(now: AnySituation, inquiry: str) -> list[str]:
    """The true answers to a question, for as long as the player can give none of them."""
    case = now.episode.case
    true = [n for n in case.inquiries[inquiry].deductions if not case.deductions[n].on_trust]
    return [] if {*true} & {*now.held, *within_reach(now, inquiry)} else true


def unanswered(now: AnySituation) -> Iterator[str]:
    """The questions that are ready, and wait for the player."""
    return (inquiry for inquiry in now.state.case.raised if _is_ready(now, inquiry))


def _is_ready(now: AnySituation, inquiry: str) -> bool:
    return not answer_to(now, inquiry) and bool(within_reach(now, inquiry))


def _raise(turn: AnyTurn, inquiry: str) -> None:
    turn.state.case.raised.append(inquiry)
    turn.emit("inquiry", title=turn.episode.case.inquiries[inquiry].text, tag="raised")
    turn.explain(
        "Questions",
        "Questions go on your case board. When your notebook holds enough to answer one, "
        "you are told as you move on.",
    )


def raise_inquiries(turn: AnyTurn) -> None:
    case = turn.episode.case
    for name, inquiry in case.inquiries.items():
        if name not in turn.state.case.raised and any(
            _premise_known(turn, deduction) for deduction in inquiry.deductions
        ):
            _raise(turn, name)
            # Its coming up has already pointed at the last clue, so there is nothing to hide.
            announce(turn, name)


def announce(turn: AnyTurn, only: str = "", tag: str = "ready") -> None:
    """Tells the player which questions are ready."""
    for inquiry in turn.state.case.raised:
        told = inquiry in turn.state.case.announced or only not in ("", inquiry)
        if told or not _is_ready(turn, inquiry):
            continue
        turn.state.case.announced.append(inquiry)
        text, sentence = turn.episode.case.inquiries[inquiry].text, sentence_of(turn, inquiry)
        how = sentence.frame.reading() if sentence else "Put two entries together."
        turn.emit("inquiry", how, text, tag)
        if sentence:
            turn.explain(
                "Answers",
                "Fill each blank with a word that you have met. A wrong answer costs time, and "
                "never says which blank. One that is only ahead of your notebook is free.",
            )


def strike(turn: AnyTurn, name: str, because: str) -> None:
    """Strikes out a conclusion, and reopens its question unless a better answer is in."""
    case, part = turn.state.case, turn.episode.entries[name]
    assert isinstance(part, Deduction)
    case.broken[name] = because
    turn.emit("struck", turn.episode.name_of(because), part.name)
    run(turn, part.struck)
    inquiry = turn.episode.case.deductions[name].inquiry
    if inquiry and not answer_to(turn, inquiry):
        case.announced = [each for each in case.announced if each != inquiry]
        announce(turn, inquiry, "reopened")
        if inquiry not in case.announced:
            turn.emit("inquiry", title=turn.episode.case.inquiries[inquiry].text, tag="reopened")


def strike_unsound(turn: AnyTurn) -> None:
    """Each conclusion that rested on something false falls, unless another route holds it up."""
    case = turn.state.case
    for name, parts in list(case.made_from.items()) if turn.episode.case.inquiries else ():
        if name in case.broken or parts in turn.case.deductions[name].routes:
            continue
        if route := solver.held_route(turn.case, name, turn.held):
            case.made_from[name] = route
        else:
            strike(turn, name, next(part for part in parts if part in case.broken))


def _premise_known(now: AnySituation, name: str) -> bool:
    part = now.episode.entries[name]
    assert isinstance(part, Deduction)
    if part.raised is None:
        return any(entry in now.notebook for route in part.routes for entry in route)
    return now.holds(part.raised) or bool(solver.held_route(now.case, name, now.held))


def _words(now: AnySituation) -> Iterator[Word]:
    episode, people = now.episode, now.state.people
    yield from (Word("person", who, now.name(who)) for who in people.known)
    yield from (Word("place", place.id, now.title(place)) for place in now.known_places)
    for sort, names in (("has", now.notebook), ("scene", now.story.seen), ("met", people.met)):
        for name in names:
            yield from episode.words.get((sort, name), ())
