"""The bidding war that opens every round of a chase or a fight: foe, hero, foe, hero."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from solo.engine.api import AnyOffer, Contest, Tactic, conclude, folded, tactic
from solo.rulebooks.spy.extras import NERVES
from solo.rulebooks.spy.rolls import Aim
from solo.rulebooks.spy.tables import HALF, STUN, TOP_BID, UNHURT, ease_text
from solo.rulebooks.spy.tally import SpyTurn, change_points

POINT_EASE = 3
# The dice for how low a foe will go this round, and for how far they go under the hero.
FLOOR_DIE, UNDER_DIE = 3, 2
# What each bid looks like in the story, from 7 down to 1/2.
DEEDS = {
    "road": ("Hang back", "Pick up the pace", "Put your foot down", "Brake late", "Cut the corner",
             "Go flat out", "Take the wrong side of the road", "Forget the brakes"),
    "foot": ("Hang back", "Pick up the pace", "Break into a run", "Shove through", "Sprint",
             "Vault the railings", "Take the stairs in one jump", "Leap without looking"),
    "gun": ("Hang back, and aim", "Move up, and aim", "Fire on the move", "Snap off a shot",
            "Rush in, firing", "Dive in, firing", "Fire from the hip", "Charge the muzzle"),
    "fist": ("Hang back, and pick your blow", "Circle, and jab", "Step in", "Swing first",
             "Duck under, and hit", "Rush in", "Lunge", "Hurl yourself"),
}  # fmt: skip


class Outlook(NamedTuple):
    """The chances that the hero gets to roll, wins with no need to, and comes to harm."""

    acts: float
    walkover: float
    harm: float


class Bidding(Contest[SpyTurn]):
    """`mine` is the hero's standing bid once the foe has gone under it. `edge` is the EF that a
    Hero Point has bought for this round."""

    MINUTES: ClassVar[int]

    foe: str
    round: int = 0
    theirs: int = TOP_BID
    floor: int = TOP_BID
    mine: int | None = None
    edge: int = 0

    # What each kind of scene supplies

    def target(self, turn: SpyTurn, bid: int, edge: int) -> Aim:
        """The hero's roll at this bid."""
        raise NotImplementedError

    def outlook(self, turn: SpyTurn, bid: int, target: Aim) -> Outlook:
        """How the round may go if the bidding stops here."""
        raise NotImplementedError

    def terms(self, turn: SpyTurn, bid: int, harm: float) -> tuple[str, str]:
        """What else comes of this bid, and what it risks."""
        raise NotImplementedError

    def extras(self, turn: SpyTurn) -> Iterable[AnyOffer]:
        """What the hero may do instead of bidding."""
        raise NotImplementedError

    def play_round(self, turn: SpyTurn, bid: int, target: Aim) -> None:
        raise NotImplementedError

    def desperate(self) -> bool:
        """Whether the foe has so much at stake as to bid one lower."""
        return False

    def arena(self, turn: SpyTurn) -> str:
        """The word that names this scene's tables."""
        raise NotImplementedError

    # The war

    def open_round(self, turn: SpyTurn) -> None:
        self.round, self.mine, self.edge = self.round + 1, None, 0
        self.theirs = NERVES[turn.stats(self.foe).nerve].opens - self.desperate()
        self.floor = self._floor(turn, turn.chance.die(FLOOR_DIE))
        turn.tell(f"{self.arena(turn)} openings")
        turn.explain(
            "Bidding",
            "The lower bid goes first, but your bid is also your Ease Factor (EF): low is fast "
            "and hard. If you undercut, your foe may go lower still, and you get the last word.",
        )

    def offers(self, turn: SpyTurn) -> Iterator[AnyOffer]:
        under = self.theirs - 1
        deeds = dict(zip(range(TOP_BID, HALF - 1, -1), DEEDS[self.arena(turn)], strict=True))
        if self.mine is None:
            listed = {bid: deeds[bid] for bid in (TOP_BID, under, under - 2)}
        else:
            listed = {self.mine: "Hold your nerve", under: deeds[under]}
        for bid, label in listed.items():
            yield self._bid(turn, label, bid)
        if self.mine is None:
            yield from self.extras(turn)
        for bid in range(under, HALF - 1, -1):
            if bid not in listed:
                yield folded(self._bid(turn, deeds[bid], bid, "other"))
        if turn.tally.points and not self.edge:
            for bid, label in listed.items():
                yield folded(self._bid(turn, f"{label}, in style", bid, "point", POINT_EASE))

    def takes_choices(self) -> bool:
        return self.mine is None

    def standing(self, turn: SpyTurn) -> str:
        name, bid = turn.short(self.foe), ease_text(self.theirs)
        if self.mine is not None:
            return f"{name} goes under your {ease_text(self.mine)} with {bid}."
        return f"{name} is {turn.stats(self.foe).nerve}, and bids {bid}."

    def _bid(self, turn: SpyTurn, label: str, bid: int, way: str = "", edge: int = 0) -> AnyOffer:
        target = self.target(turn, bid, self.edge + edge)
        replies = self._replies(turn, bid)
        acts = walkover = harm = 0.0
        for theirs, chance in replies.items():
            seen = replace(self, theirs=theirs).outlook(turn, bid, target)
            acts += chance * seen.acts
            walkover += chance * seen.walkover
            harm += chance * seen.harm
        note, risk = self.terms(turn, bid, harm)
        if bid > self.theirs:
            order = "go second" if acts == 1 else "go second, if at all"
        else:
            order = "go first unless outbid" if min(replies) < bid else "go first"
        price = "spends a Hero Point" if edge else ""
        under = "just undercuts" if bid == self.theirs - 1 else ""
        note = ", ".join(filter(None, (f"bid {ease_text(bid)}", under, price, order, note)))
        action, act = Tactic("bid", str(bid), way), partial(self._place, turn, bid, edge)
        odds = walkover + acts * target.odds
        terms = self.MINUTES, odds, target.label, note, risk
        # The round is paid for once the bidding is over, and not by each bid.
        return tactic(turn, action, label, act, *terms, spends=edge > 0, paid_later=True)

    def _floor(self, turn: SpyTurn, face: int) -> int:
        return max(1, NERVES[turn.stats(self.foe).nerve].floor - self.desperate() + face - 2)

    def _outbid(self, bid: int, floor: int) -> bool:
        return self.mine is None and floor < bid < self.theirs

    def _replies(self, turn: SpyTurn, bid: int) -> dict[int, float]:
        """The chance of each bid that the foe may end on, for one who cannot see their floor."""
        ends = Counter(
            max(floor, bid - under) if self._outbid(bid, floor) else self.theirs
            for floor in (self._floor(turn, face) for face in range(1, FLOOR_DIE + 1))
            for under in range(1, UNDER_DIE + 1)
        )
        return {theirs: count / ends.total() for theirs, count in ends.items()}

    def _place(self, turn: SpyTurn, bid: int, edge: int) -> None:
        if edge:
            self.edge = edge
            change_points(turn, -1)
        if self._outbid(bid, self.floor):
            self.mine, self.theirs = bid, max(self.floor, bid - turn.chance.die(UNDER_DIE))
            turn.tell(f"{self.arena(turn)} counters")
            return
        target = self.target(turn, bid, self.edge)
        turn.spend(self.MINUTES)
        self.play_round(turn, bid, target)

    # Words and endings

    def instead(
        self,
        turn: SpyTurn,
        name: str,
        label: str,
        act: Callable[[], object],
        target: Aim | None = None,
        note: str = "",
        risk: str = "",
    ) -> AnyOffer:
        odds, trait = (target.odds, target.label) if target else (None, "")
        return tactic(turn, name, label, act, self.MINUTES, odds, trait, note, risk)

    def end(self, turn: SpyTurn, outcome: str) -> None:
        """A stun does not outlast the scene."""
        if turn.tally.wound == STUN:
            turn.tally.wound = UNHURT
        conclude(turn, outcome)
