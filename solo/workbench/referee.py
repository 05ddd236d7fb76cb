"""All that a bot is told: what is on the screen, and how the entries that it holds fit together."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from solo.case import solver
from solo.engine import evidence
from solo.engine.actions import Action, AskAbout, Conclude, Connect, Enter, Go, Press, Show
from solo.engine.choices import is_open
from solo.engine.game import Game
from solo.engine.leads import things_to_do
from solo.engine.offers import AnyOffer, every_way
from solo.engine.showing import statements
from solo.engine.turn import AnyTurn
from solo.workbench import ideas
from solo.workbench.suspicion import Suspicion, likeliest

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
    `evidence` has the picks for each challenge, and `implicated` counts the challenges that point
    at each answer. It is `proven` when one answer is `likeliest` and its challenges can be met,
    which need not make it true.
    """

    thoughts: list[Action]
    hunches: list[Connect]
    lies: list[tuple[str, str, tuple[Action, ...]]]
    remarks: list[Remark]
    answers: dict[Action, Enter]
    cleared: set[str]
    evidence: dict[str, tuple[str, ...]]
    implicated: Counter[str]
    likeliest: set[str]
    proven: bool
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
        self._suspicions = [Suspicion(game.episode, each) for each in self._case.questions]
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

    def _remarks(self, turn: AnyTurn) -> Iterator[Remark]:
        state, episode = turn.state, turn.episode
        for who in turn.present() if episode.case.accounts else ():
            yield from (Press(who, pick.id) for pick in statements(turn, who).values())
        for part, choice in self._shown:
            if not ideas.remark(turn, "", choice) or not is_open(turn, choice):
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
            yield from filter(None, (ideas.remark(turn, who, choice) for who in people))

    def _reading(self, turn: AnyTurn, remarks: list[Remark]) -> Reading:
        case, episode, held = self._case, turn.episode, turn.held
        meeting, unlawful = ideas.answers_in_hand(turn), evidence.unlawful(turn)
        weighed = [each.weights(held, meeting) for each in self._suspicions]
        leading = [*map(likeliest, weighed)]
        theory = tuple(names[0] for names in leading if len(names) == 1)
        needed = [challenge.id for challenge in case.challenges_for(theory)]
        known = turn.state.people.known
        whole = len(theory) == len(leading) > 0 and (not case.culprit or theory[0] in known)
        alone = all(len(each) == 1 for each in weighed)
        proven = whole and (all(name in meeting for name in needed) if needed else alone)
        soundest: dict[object, Action] = {}
        for _, idea in ideas.within_reach(turn, case.deductions):
            soundest.setdefault(idea.question if isinstance(idea, Conclude) else idea, idea)
        return Reading(
            thoughts=sorted(soundest.values(), key=lambda idea: isinstance(idea, Connect)),
            hunches=ideas.paired(turn, (r for h in episode.hunches.values() for r in h.routes)),
            lies=[*ideas.refutations(turn)],
            remarks=remarks,
            answers=_answers(turn),
            cleared=solver.cleared(case, held),
            evidence=ideas.picks_for(turn, meeting),
            implicated=Counter(
                {name: w[0] for each in weighed for name, w in each.items() if w[0]}
            ),
            likeliest={name for names in leading for name in names},
            proven=proven,
            lawful=proven and not any(meeting[name][0] in unlawful for name in needed),
        )
