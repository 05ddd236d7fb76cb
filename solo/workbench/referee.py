"""All that a bot is told: what is on the screen, and how the entries that it holds fit together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from solo.case import solver
from solo.case.model import Case, Route
from solo.engine import evidence, inquiries
from solo.engine.actions import Action, AskAbout, Conclude, Connect, Enter, Errand, Go, Press, Show
from solo.engine.choices import is_open
from solo.engine.favors import FAVOR, findings
from solo.engine.game import Game
from solo.engine.leads import things_to_do
from solo.engine.offers import AnyOffer, every_way
from solo.engine.showing import statements
from solo.engine.state import State
from solo.engine.turn import AnyTurn

Remark = Show | AskAbout | Press


class Sight(Struct, frozen=True):
    """The player's view less its prose, which a bot cannot read and is slow to set.

    `to_do` counts what is left where each way back leads. `closing` are places that will close.
    """

    scene: str
    contest: bool
    left: int | None
    offers: dict[Action, AnyOffer]
    entries: int
    suspects: set[str]
    to_do: dict[Action, int]
    closing: set[str]


class Reading(Struct, frozen=True):
    """What a perfect reader makes of the notebook. It never names an entry that is not held.

    `thoughts` are the deductions that can be made. `lies` are each a claim, its liar and the ways
    to break it. `remarks` are what people would speak to, and `answers` what could be typed here.
    `favors` are what a contact could find out about something that is known.
    `evidence` has the picks for each challenge, and `implicated` counts the challenges that point
    at each answer. `proven` is the answer, once the notebook settles it.
    """

    thoughts: list[Action]
    hunches: list[Action]
    lies: list[tuple[str, str, tuple[Action, ...]]]
    remarks: list[Remark]
    answers: dict[Action, Enter]
    favors: list[Errand]
    cleared: set[str]
    evidence: dict[str, tuple[str, ...]]
    implicated: Counter[str]
    proven: tuple[str, ...]
    lawful: bool


def sight_of(turn: AnyTurn, listed: list[AnyOffer]) -> Sight:
    state, episode = turn.state, turn.episode
    offers = [offer for offer in every_way(listed) if _thought_of(turn, offer)]
    if state.luck.rig == "fail":
        # Another way that cannot fail would dodge the very bad luck that is being tried.
        offers = [
            offer for offer in offers if offer.odds != 1 or not getattr(offer.action, "way", "")
        ]
    returns = (o.action for o in offers if isinstance(o.action, Go) and o.minor)
    return Sight(
        scene=state.story.at,
        contest=turn.contest is not None,
        left=turn.minutes_left,
        offers={offer.action: offer for offer in offers},
        entries=len(turn.notebook),
        suspects={who for who in state.people.known if episode.cast[who].kind == "suspect"},
        to_do={go: things_to_do(turn, episode.places[go.place]) for go in returns},
        closing={name for name, place in episode.places.items() if place.closes is not None},
    )


def _thought_of(turn: AnyTurn, offer: AnyOffer) -> bool:
    """What is never listed is open to one who holds the entries that reveal it."""
    if isinstance(offer.action, Enter):
        return offer.action in _answers(turn)
    if offer.unlisted and isinstance(offer.action, Go):
        return turn.has_all(turn.episode.places[offer.action.place].revealed_by)
    return not offer.unlisted or isinstance(offer.action, Conclude)


def _answers(turn: AnyTurn) -> dict[Action, Enter]:
    owners = [("", turn.scene), *((who, turn.person(who)) for who in turn.present())]
    return {
        Enter(choice=choice.id, who=who): Enter(choice.typed[0], choice=choice.id, who=who)
        for who, part in owners
        for choice in part.choices
        if choice.typed and is_open(turn, choice) and turn.has_all(choice.revealed_by)
    }


class Referee:
    def __init__(self, game: Game[Any]) -> None:
        self._game, self._case = game, game.episode.case
        self._shown = [(p, c) for p in game.episode.parts() for c in p.choices if not c.listed]
        self._last: tuple[object, Reading] | None = None

    def read(self, turn: AnyTurn) -> Reading:
        state, remarks = turn.state, list(self._remarks(turn))
        held = state.case
        lists = held.notebook, held.broken, held.tainted, state.people.known, state.story.seen
        sizes = (
            *map(len, lists),
            len(held.raised),
            remarks,
            _answers(turn),
            turn.minutes_left == 0,
        )
        if not self._last or self._last[0] != sizes:
            self._last = sizes, self._reading(turn, remarks)
        return self._last[1]

    def holds_proof(self, state: State) -> bool:
        return bool(self.read(AnyTurn(self._game, state)).proven)

    def _remarks(self, turn: AnyTurn) -> Iterator[Remark]:
        state, episode = turn.state, turn.episode
        for who in turn.present() if episode.case.accounts else ():
            yield from (Press(who, pick.id) for pick in statements(turn, who).values())
        for part, choice in self._shown:
            named = (*choice.shown, *choice.asked)
            held = [episode.listed_as(entry) for entry in named if entry in state.case.notebook]
            known = [name for name in choice.asked if _knows(turn, name)]
            if not (held or known) or not is_open(turn, choice):
                continue
            if part is turn.episode.cast.get(part.id):
                people = [part.id] if part.id in state.people.met else []
            elif part.id == state.story.at and turn.contest:
                people = state.people.met[::-1]
            else:
                near = part.id == state.story.at or (
                    part.kind == "place" and part.id in state.story.seen
                )
                people = turn.present(episode.scenes[part.id])[:1] if near else []
            yield from (Show(who, held[0]) if held else AskAbout(who, known[0]) for who in people)

    def _reading(self, turn: AnyTurn, remarks: list[Remark]) -> Reading:
        case, state, episode = self._case, turn.state, turn.episode
        held, cleared = set(turn.held), solver.cleared(case, turn.held)
        arguable, words = evidence.arguable(turn), inquiries.words_met(turn)
        # When time is up, a deduction not yet made can still be argued from one of its parts.
        known = solver.closure(arguable, held) if turn.minutes_left == 0 else held
        unlawful = evidence.unlawful(turn)
        meets: dict[str, str] = {}
        picks: dict[str, tuple[str, ...]] = {}
        implicated = Counter[str]()
        for challenge in case.challenges:
            found = [
                e for e in evidence.answers_to(case, challenge, state.case.broken) if e in known
            ]
            said = inquiries.sayable(challenge.sentence, words) if challenge.sentence else None
            if found and said != ():
                best = min(found, key=lambda entry: entry in unlawful)
                meets[challenge.id] = best if best in held else _part_of(arguable, best, turn.held)
                picks[challenge.id] = said or (episode.listed_as(meets[challenge.id]),)
                about = {who for entry in found for who in episode.entries[entry].about}
                implicated.update(set(challenge.against or about) - cleared)
        truth = case.truth
        needed = [challenge.id for challenge in case.challenges_for(truth)]
        alone = all({*q.choices} - cleared == {q.answer} for q in case.questions)
        settled = all(name in meets for name in needed) if needed else alone
        proven = settled and case.culprit in ("", *state.people.known)
        return Reading(
            thoughts=[
                *_conclusions(turn),
                *_pairings(turn, (r for _, r in solver.ready(arguable, held))),
            ],
            hunches=_pairings(turn, (r for h in episode.hunches.values() for r in h.routes)),
            lies=[_lie(turn, claim, entry) for claim, entry in evidence.breakable(turn)],
            remarks=remarks,
            answers=_answers(turn),
            favors=[*_favors(turn)],
            cleared=cleared,
            evidence=picks,
            implicated=implicated,
            proven=truth if proven else (),
            lawful=proven and not any(meets[name] in unlawful for name in needed),
        )


def _part_of(case: Case, wanted: str, held: list[str]) -> str:
    return next(entry for entry in reversed(held) if solver.serves(case, held, entry, (wanted,)))


def _favors(turn: AnyTurn) -> Iterator[Errand]:
    for service in sorted(turn.game.show.favors):
        for subject, _ in findings(turn, service):
            if subject in turn.notebook or _knows(turn, subject):
                yield Errand(FAVOR, service, subject)


def _knows(turn: AnyTurn, subject: str) -> bool:
    """A topic that names nothing is left to players who think of it."""
    place = turn.episode.places.get(subject)
    return subject in turn.state.people.known or bool(place and turn.knows_of(place))


def _conclusions(turn: AnyTurn) -> Iterator[Conclude]:
    """A reader takes a claim on trust, as a player does, until something better is in hand."""
    case = turn.episode.case
    for inquiry in turn.state.case.raised:
        names, earlier = inquiries.within_reach(turn, inquiry), inquiries.answer_to(turn, inquiry)
        options = [case.deductions[name] for name in names]
        best = min(options, key=lambda deduction: len(deduction.rests_on), default=None)
        if best and best.sentence and not (earlier and best.rests_on):
            yield Conclude(inquiry, inquiries.sayable(best.sentence, inquiries.words_met(turn)))


def _pairings(turn: AnyTurn, routes: Iterable[Route]) -> list[Action]:
    held = (route for route in routes if turn.has_all(route))
    listed = ([*dict.fromkeys(map(turn.episode.listed_as, route))] for route in held)
    return [Connect(*entries[:2]) for entries in listed if len(entries) > 1]


def _lie(turn: AnyTurn, claim: str, entry: str) -> tuple[str, str, tuple[Action, ...]]:
    liar, entry = turn.episode.case.claims[claim].liar, turn.episode.listed_as(entry)
    pick = statements(turn, liar).get(claim)
    show = Show(liar, entry, pick.id if pick else "")
    return claim, liar, (show, *_pairings(turn, [(claim, entry)]))
