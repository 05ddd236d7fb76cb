"""All that a bot is told: what is on the screen, and how the entries that it holds fit together."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from solo.case import solver
from solo.engine import evidence
from solo.engine.actions import Action, Go
from solo.engine.choices import is_open
from solo.engine.game import Game
from solo.engine.leads import things_to_do
from solo.engine.offers import AnyOffer, every_way
from solo.engine.state import State
from solo.engine.turn import AnyTurn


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

    `lies` are a claim, what breaks it, and the liar. `remarks` are a person and an entry that they
    would speak to. `evidence` is by challenge, and `implicated` counts the challenges that point
    at each answer. `proven` is the answer, once the notebook settles it.
    """

    pairs: list[tuple[str, str]]
    hunches: list[tuple[str, str]]
    lies: list[tuple[str, str, str]]
    remarks: list[tuple[str, str]]
    cleared: set[str]
    evidence: dict[str, str]
    implicated: Counter[str]
    proven: tuple[str, ...]
    lawful: bool


def sight_of(turn: AnyTurn, listed: list[AnyOffer]) -> Sight:
    state, episode = turn.state, turn.episode
    offers = [offer for offer in every_way(listed) if not offer.unlisted]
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


class Referee:
    def __init__(self, game: Game[Any]) -> None:
        self._game, self._case = game, game.episode.case
        self._shown = [(p, c) for p in game.episode.parts() for c in p.choices if c.shown]
        self._last: tuple[object, Reading] | None = None

    def read(self, turn: AnyTurn) -> Reading:
        state, remarks = turn.state, list(self._remarks(turn))
        held = state.case
        sizes = (*map(len, (held.notebook, held.broken, held.tainted, state.people.known)), remarks)
        if not self._last or self._last[0] != sizes:
            self._last = sizes, self._reading(turn, remarks)
        return self._last[1]

    def holds_proof(self, state: State) -> bool:
        return bool(self.read(AnyTurn(self._game, state)).proven)

    def _remarks(self, turn: AnyTurn) -> Iterator[tuple[str, str]]:
        state, episode = turn.state, turn.episode
        for part, choice in self._shown:
            held = [entry for entry in choice.shown if entry in state.case.notebook]
            if not held or not is_open(turn, choice):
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
            yield from ((who, held[0]) for who in people)

    def _reading(self, turn: AnyTurn, remarks: list[tuple[str, str]]) -> Reading:
        case, state, episode = self._case, turn.state, turn.episode
        held, cleared = set(state.case.notebook), solver.cleared(case, state.case.notebook)
        lies = [(lie, entry, case.claims[lie].liar) for lie, entry in evidence.breakable(turn)]
        # When time is up, a deduction not yet made can still be argued from one of its parts.
        known = solver.closure(case, held) if turn.minutes_left == 0 else held
        unlawful = evidence.unlawful(turn)
        meets: dict[str, str] = {}
        implicated = Counter[str]()
        for challenge in case.challenges:
            found = [
                e for e in evidence.answers_to(case, challenge, state.case.broken) if e in known
            ]
            if found:
                best = min(found, key=lambda entry: entry in unlawful)
                meets[challenge.id] = best if best in held else self._part_of(best, state)
                about = {who for entry in found for who in episode.entries[entry].about}
                implicated.update(set(challenge.against or about) - cleared)
        truth = case.truth
        needed = [challenge.id for challenge in case.challenges_for(truth)]
        alone = all({*q.choices} - cleared == {q.answer} for q in case.questions)
        settled = all(name in meets for name in needed) if needed else alone
        proven = settled and case.culprit in ("", *state.people.known)
        return Reading(
            pairs=[(first, second) for _, first, second in solver.ready(case, held)],
            hunches=[p for h in episode.hunches.values() for p in h.routes if held.issuperset(p)],
            lies=lies,
            remarks=remarks,
            cleared=cleared,
            evidence=meets,
            implicated=implicated,
            proven=truth if proven else (),
            lawful=proven and not any(meets[name] in unlawful for name in needed),
        )

    def _part_of(self, wanted: str, state: State) -> str:
        held = state.case.notebook
        return next(e for e in reversed(held) if solver.serves(self._case, held, e, (wanted,)))
