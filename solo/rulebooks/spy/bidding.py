"""The bidding war that opens every round of a chase or a fight: foe, hero, foe, hero."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from solo.engine.offers import OTHER_WAYS, Offer, Option
from solo.engine.rulebook import Contest
from solo.rulebooks.scenes import action, conclude
from solo.rulebooks.spy.rolls import Aim
from solo.rulebooks.spy.tables import HALF, STUN, TOP_BID, UNHURT, ease_text
from solo.rulebooks.spy.tally import SpyTurn, change_points

POINT_EASE = 3


class Nerve(NamedTuple):
    """A foe's opening bid, and the lowest that they will go, give or take one each round."""

    opens: int
    floor: int


NERVES = {"cautious": Nerve(6, 5), "steady": Nerve(6, 4), "reckless": Nerve(5, 2)}


class Bidding(Contest):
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

    def terms(self, turn: SpyTurn, bid: int, target: Aim) -> tuple[str, str]:
        """What else comes of this bid, and what it risks."""
        raise NotImplementedError

    def extras(self, turn: SpyTurn) -> Iterable[Offer]:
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
        nerve, pressed = NERVES[turn.person(self.foe)["nerve"]], self.desperate()
        self.round, self.mine, self.edge = self.round + 1, None, 0
        self.theirs = nerve.opens - pressed
        self.floor = max(1, nerve.floor - pressed + turn.dice.die(3) - 2)
        self.tell(turn, f"{self.arena(turn)} openings")
        turn.explain(
            "Bidding",
            "The lower bid goes first, but your bid is also your Ease Factor (EF): low is fast "
            "and hard. If you undercut, your foe may go lower still, and you get the last word.",
        )

    def offers(self, turn: SpyTurn) -> Iterator[Offer]:
        under = self.theirs - 1
        if self.mine is None:
            listed = {TOP_BID: "Hang back", under: "Undercut", under - 2: "Go all out"}
        else:
            listed = {self.mine: "Stand pat", under: "Take the last word"}
        for bid, label in listed.items():
            yield self._bid(turn, f"bid:{bid}", label, bid)
        if self.mine is None:
            yield from self.extras(turn)
        for bid in range(under, HALF - 1, -1):
            if bid not in listed:
                yield self._bid(turn, f"bid:{bid}~other", "Go under", bid, OTHER_WAYS)
        if turn.tally.points and not self.edge:
            for bid in listed:
                label = "Spend a Hero Point"
                yield self._bid(turn, f"bid:{bid}~point", label, bid, OTHER_WAYS, POINT_EASE)

    def takes_choices(self) -> bool:
        return self.mine is None

    def standing(self, turn: SpyTurn) -> str:
        name, bid = turn.short(self.foe), ease_text(self.theirs)
        if self.mine is not None:
            return f"{name} goes under your {ease_text(self.mine)} with {bid}."
        return f"{name} is {turn.person(self.foe)['nerve']}, and bids {bid}."

    def _bid(
        self, turn: SpyTurn, name: str, label: str, bid: int, fold: str = "", edge: int = 0
    ) -> Offer:
        target = self.target(turn, bid, self.edge + edge)
        note, risk = self.terms(turn, bid, target)
        order = "go second" if bid > self.theirs else "go first"
        if bid < self.theirs and self.mine is None and bid > self._lowest(turn):
            order += " unless outbid"
        note = ", ".join(filter(None, (order, note)))
        # The round is paid for once the bidding is over, and not by each bid.
        label, cost = f"{label}: bid {ease_text(bid)}", turn.cost(self.MINUTES)
        option = Option(name, label, target.odds, target.label, cost, (), risk, note, "here")
        return Offer(option, partial(self._place, turn, bid, edge), fold=fold)

    def _lowest(self, turn: SpyTurn) -> int:
        """The lowest that a foe of this nerve could go, whatever the hidden die says."""
        return max(1, NERVES[turn.person(self.foe)["nerve"]].floor - self.desperate() - 1)

    def _place(self, turn: SpyTurn, bid: int, edge: int) -> None:
        if edge:
            self.edge = edge
            change_points(turn, -1)
        if self.mine is None and self.floor < bid < self.theirs:
            self.mine, self.theirs = bid, max(self.floor, bid - turn.dice.die(2))
            self.tell(turn, f"{self.arena(turn)} counters")
            return
        target = self.target(turn, bid, self.edge)
        turn.spend(self.MINUTES)
        self.play_round(turn, bid, target)

    # Words and endings

    def tell(self, turn: SpyTurn, table: str) -> None:
        turn.say(turn.flavor(table, foe=turn.short(self.foe)))

    def instead(
        self,
        turn: SpyTurn,
        name: str,
        label: str,
        act: Callable[[], object],
        target: Aim | None = None,
        note: str = "",
        risk: str = "",
        fold: str = "",
    ) -> Offer:
        odds, trait = (target.odds, target.label) if target else (None, "")
        return replace(
            action(turn, name, label, act, self.MINUTES, odds, trait, note, risk), fold=fold
        )

    def end(self, turn: SpyTurn, *outcomes: str) -> None:
        """A stun does not outlast the scene."""
        if turn.tally.wound == STUN:
            turn.tally.wound = UNHURT
        conclude(turn, self.foe, *outcomes)
