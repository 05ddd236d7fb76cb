"""All that a bot is told: what is on the screen, and how the entries that it holds fit together."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from solo.case import solver
from solo.engine.choices import is_open
from solo.engine.city import things_to_do
from solo.engine.game import Game
from solo.engine.loop import menu_of, offers
from solo.engine.offers import Option
from solo.engine.reasoning import unlawful_entries
from solo.engine.state import State
from solo.engine.turn import AnyTurn, Turn


class Sight(Struct, frozen=True):
    """The player's view less its prose, which a bot cannot read and is slow to set.

    `options` include the folded ones. `to_do` counts what is left where each way back leads.
    """

    scene: str
    contest: bool
    left: int | None
    prompt: str
    options: dict[str, Option]
    entries: int
    people: dict[str, str]
    suspects: set[str]
    to_do: dict[str, int]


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


def sight_of(game: Game[Any], state: State) -> Sight:
    turn: AnyTurn = Turn(game, state)
    episode, prompt = game.episode, ""
    if state.picking:
        menu = menu_of(turn)
        prompt, options = menu.prompt, menu.options
    else:
        options = [offer.option for offer in offers(turn) if not offer.typed]
    if state.rig == "fail":
        # Another way that cannot fail would dodge the very bad luck that is being tried.
        options = [o for o in options if o.odds != 1 or not ("~" in o.id or "retry:" in o.id)]
    returns = (o.id for o in options if o.group == "back" and o.id.startswith("go:"))
    return Sight(
        scene=state.at,
        contest=turn.contest is not None,
        left=turn.minutes_left,
        prompt=prompt,
        options={option.id: option for option in options},
        entries=len(state.notebook),
        people={turn.name(who): who for who in state.known},
        suspects={who for who in state.known if episode.cast[who].kind == "suspect"},
        to_do={go: things_to_do(turn, episode.scenes[go.removeprefix("go:")]) for go in returns},
    )


class Referee:
    def __init__(self, game: Game[Any]) -> None:
        self._game, self._case = game, game.episode.case
        self._shown = [(p, c) for p in game.episode.parts() for c in p.choices if c.shown]
        self._last: tuple[object, Reading] | None = None

    def read(self, state: State) -> Reading:
        turn: AnyTurn = Turn(self._game, state)
        remarks = list(self._remarks(turn))
        sizes = (*map(len, (state.notebook, state.broken, state.tainted, state.known)), remarks)
        if not self._last or self._last[0] != sizes:
            self._last = sizes, self._reading(turn, remarks)
        return self._last[1]

    def holds_proof(self, state: State) -> bool:
        return bool(self.read(state).proven)

    def _remarks(self, turn: AnyTurn) -> Iterator[tuple[str, str]]:
        state = turn.state
        for part, choice in self._shown:
            held = [entry for entry in choice.shown if entry in state.notebook]
            if not held or not is_open(turn, choice):
                continue
            if part is turn.episode.cast.get(part.id):
                people = [part.id] * (part.id in state.met)
            elif part.id == state.at and turn.contest:
                people = state.met[::-1]
            else:
                near = part.id == state.at or (part.kind == "place" and part.id in state.seen)
                people = turn.present(part)[:1] * near
            yield from ((who, held[0]) for who in people)

    def _reading(self, turn: AnyTurn, remarks: list[tuple[str, str]]) -> Reading:
        case, state, episode = self._case, turn.state, turn.episode
        held, cleared = set(state.notebook), solver.cleared(case, state.notebook)
        lies = [
            (name, entry, claim.liar)
            for name, claim in case.claims.items()
            if name in held and name not in state.broken
            for entry in [entry for entry in claim.broken_by if entry in held][:1]
        ]
        # When time is up, a deduction not yet made can still be argued from one of its parts.
        known = solver.closure(case, held) if turn.minutes_left == 0 else held
        unlawful = unlawful_entries(turn)
        evidence: dict[str, str] = {}
        implicated = Counter[str]()
        for challenge in case.challenges:
            found = [e for e in solver.answers_to(case, challenge, state.broken) if e in known]
            if found:
                best = min(found, key=lambda entry: entry in unlawful)
                evidence[challenge.id] = best if best in held else self._part_of(best, state)
                about = {who for entry in found for who in episode.entries[entry]["about"]}
                implicated.update(set(challenge.against or about) - cleared)
        truth = case.truth
        needed = [challenge.id for challenge in case.challenges_for(truth)]
        alone = all({*q.choices} - cleared == {q.answer} for q in case.questions)
        settled = all(name in evidence for name in needed) if needed else alone
        proven = settled and case.culprit in ("", *state.known)
        return Reading(
            pairs=[(first, second) for _, first, second in solver.ready(case, held)],
            hunches=[p for h in episode.hunches.values() for p in h["from"] if held.issuperset(p)],
            lies=lies,
            remarks=remarks,
            cleared=cleared,
            evidence={episode.challenges[name].name: entry for name, entry in evidence.items()},
            implicated=implicated,
            proven=truth if proven else (),
            lawful=proven and not any(evidence[name] in unlawful for name in needed),
        )

    def _part_of(self, wanted: str, state: State) -> str:
        held = state.notebook
        return next(e for e in reversed(held) if solver.serves(self._case, held, e, (wanted,)))
