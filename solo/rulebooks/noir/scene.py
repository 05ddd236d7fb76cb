"""What every noir scene does alike: a roll, the chance of a Benny, and help from a legman."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.engine.api import AnyOffer, Contest, Gauge, shortlist, tactic
from solo.rulebooks.noir.dice import TARGET, Pool, chance, helped_chance, successes
from solo.rulebooks.noir.rolls import Aim, benny_price, can_reroll, roll, spend_benny, trait_roll
from solo.rulebooks.noir.tally import NoirTurn, pay

HELPER = Pool(6)
WAGES = 2
# Nobody is asked to waste a Benny on less.
WORTH_A_BENNY = 0.1


class Failed(Struct):
    """A roll that stands unless a Benny is spent."""

    move: str
    aim: Aim
    total: int


class Scene(Contest[NoirTurn], kw_only=True):
    """A scene lists its `moves`, and hears how the roll of each came out in `settle`."""

    doing: str = ""
    failed: Failed | None = None

    def moves(self, turn: NoirTurn) -> Iterable[AnyOffer]:
        raise NotImplementedError

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        raise NotImplementedError

    def offers(self, turn: NoirTurn) -> Iterable[AnyOffer]:
        return (
            self._second_chance(turn, self.failed) if self.failed else shortlist(self.moves(turn))
        )

    def takes_choices(self) -> bool:
        return not self.failed

    def gamble(
        self,
        turn: NoirTurn,
        move: str,
        label: str,
        aim: Aim,
        minutes: int = 0,
        note: str = "",
        risk: str = "",
    ) -> AnyOffer:
        act = partial(self.attempt, turn, move, aim)
        return tactic(turn, move, label, act, minutes, aim.odds, aim.label, note, risk)

    def attempt(self, turn: NoirTurn, move: str, aim: Aim) -> None:
        aim = aim.opposed(turn)
        total = roll(turn, aim).total
        if (
            not aim.successes(total)
            and not aim.who
            and can_reroll(turn)
            and aim.odds >= WORTH_A_BENNY
        ):
            self.failed = Failed(move, aim, total)
        else:
            self.settle(turn, move, aim, total)

    def together(
        self, turn: NoirTurn, move: str, label: str, aim: Aim, minutes: int, risk: str = ""
    ) -> AnyOffer:
        """A cooperative roll: each success and raise of the helper's is +1."""
        assert aim.against
        odds, act = (
            helped_chance(aim.pool, aim.against, HELPER),
            partial(self._help, turn, move, aim),
        )
        return tactic(turn, move, label, act, minutes, odds, aim.label, wages(turn), risk)

    def helper_blunders(self, turn: NoirTurn) -> None:
        return

    def _help(self, turn: NoirTurn, move: str, aim: Aim) -> None:
        hire(turn)
        label, note = f"Help {HELPER}", "A success and each raise give you +1."
        wanted = trait_roll(helper(turn), label, HELPER, f"{TARGET} or more", chance(HELPER), note)
        rolled = HELPER.showing(turn.chance.for_hero(wanted))
        count = successes(rolled.total)
        turn.rolled_quietly(wanted.thrown(rolled.faces, count > 0, total=rolled.total))
        turn.emit("change", f"Help from {helper(turn)}: rolled {rolled.total}, for +{count}.")
        if rolled.critical:
            self.helper_blunders(turn)
        self.attempt(turn, move, replace(aim, pool=aim.pool.plus(count)))

    def _second_chance(self, turn: NoirTurn, failed: Failed) -> Iterator[AnyOffer]:
        def answer(again: bool) -> None:
            self.failed, total = None, failed.total
            if again:
                spend_benny(turn)
                total = max(total, roll(turn, aim).total)
            self.settle(turn, failed.move, aim, total)

        aim, label = failed.aim, "Grit your teeth, and have another go"
        yield tactic(
            turn, "benny", label, partial(answer, True), 0, aim.odds, aim.label, benny_price(turn)
        )
        yield tactic(turn, "accept", "Let it ride", partial(answer, False))


def helper(turn: NoirTurn) -> str:
    """Who would help the hero now, if anyone would."""
    return turn.sheet.partner or ("a legman" if turn.tally.cash >= WAGES else "")


def pocket(turn: NoirTurn) -> Gauge:
    return Gauge("In your pocket", note=f"${turn.tally.cash}")


def wages(turn: NoirTurn) -> str:
    return "" if turn.sheet.partner else f"${WAGES}"


def hire(turn: NoirTurn) -> None:
    pay(turn, 0 if turn.sheet.partner else WAGES)
