"""A roll of the hero's: its odds, its throw and its report. Also the ways to make a check."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.engine.api import PLAIN, HeroRoll, Throw, Way
from solo.rulebooks.noir.dice import TARGET, Pool, Rolled, chance, opposed_chance, successes, throw
from solo.rulebooks.noir.tally import NoirTurn, pay, pool
from solo.script.steps import Check
from solo.text import counted

BRIBE, BRIBE_BONUS = 3, 2
SEARCH_BONUS = 2
BRIBABLE = ("persuasion", "streetwise", "investigation")


class Aim(Struct, frozen=True):
    """A roll yet to be made. `opposing` is the other side's total, once they have rolled it."""

    trait: str
    pool: Pool
    need: int = TARGET
    against: Pool | None = None
    opposing: int | None = None
    who: str = ""

    @property
    def label(self) -> str:
        return f"{self.trait.capitalize()} {self.pool}"

    @property
    def least(self) -> int:
        return self.need if self.opposing is None else max(self.need, self.opposing + 1)

    @property
    def odds(self) -> float:
        if self.against and self.opposing is None:
            return opposed_chance(self.pool, self.against, self.need)
        return chance(self.pool, self.least)

    def successes(self, total: int) -> int:
        return successes(total, self.need, self.opposing)

    def opposed(self, turn: NoirTurn) -> "Aim":
        """The same roll, after the other side has made theirs."""
        if not self.against or self.opposing is not None:
            return self
        return replace(self, opposing=throw(turn.chance, self.against).total)


def aim(turn: NoirTurn, trait: str, modifier: int = 0, against: Pool | None = None) -> Aim:
    return Aim(trait, pool(turn, trait, modifier), against=against)


def trait_roll(
    who: str, label: str, dice: Pool, need: str, odds: float, note: str = ""
) -> HeroRoll:
    wild = "The second die is the wild d6, and the higher counts." if dice.wild else ""
    return HeroRoll(who, label, dice.dice, need, odds, f"{note} {wild}".strip(), aces=True)


def roll(turn: NoirTurn, target: Aim, secret: bool = False) -> Rolled:
    """Throws and reports a roll of the hero's side. An open one uses up any bonus."""
    who, need = target.who or turn.hero.name, str(target.least)
    note = "" if target.opposing is None else f"The other side rolled {target.opposing}."
    wanted = trait_roll(who, target.label, target.pool, f"{need} or more", target.odds, note)
    rolled = turn.chance.attempt(
        lambda: target.pool.showing(turn.chance.for_hero(wanted, secret)),
        lambda r: r.total >= target.least,
    )
    count = target.successes(rolled.total)
    detail = f"Total {rolled.total}" + (
        "" if target.opposing is None else f" against {target.opposing}"
    )
    detail += f": {counted(count - 1, 'raise')}." if count > 1 else "."
    turn.rolled(
        Throw(
            who,
            target.label,
            rolled.faces,
            target.pool.dice,
            need,
            count > 0,
            target.odds,
            detail,
            total=rolled.total,
        ),
        secret,
    )
    if not secret:
        turn.chance.use_bonus()
        turn.tally.stuck = rolled.critical
        turn.explain(
            "Trait dice",
            "Roll your trait's die and a wild d6, and keep the higher. A top face rolls again "
            "and adds. 4 succeeds, and each 4 over is a raise.",
        )
        if target.opposing is not None:
            turn.explain(
                "Opposed rolls",
                "They roll first, and you must beat their total as well as reach 4. The odds on "
                "an option allow for whatever they may roll.",
            )
        if rolled.critical and not count:
            turn.emit("change", "Snake eyes: a critical failure. No Benny can buy it back.")
    return rolled


def passes(turn: NoirTurn, target: Aim, secret: bool = False) -> bool:
    return roll(turn, target, secret).total >= target.least


def can_reroll(turn: NoirTurn) -> bool:
    return turn.tally.bennies > 0 and not turn.tally.stuck


def bennies_left(turn: NoirTurn) -> str:
    return f"{counted(turn.tally.bennies, 'Benny', 'Bennies')} left"


def benny_price(turn: NoirTurn) -> str:
    return f"spends a Benny, of {turn.tally.bennies} left"


def spend_benny(turn: NoirTurn) -> None:
    turn.tally.bennies -= 1
    turn.explain(
        "Bennies",
        "A Benny rerolls a trait or damage, soaks wounds or clears your head. The few that "
        "you have must last the episode.",
    )


def ways(turn: NoirTurn, check: Check) -> Iterator[Way]:
    luck = 0 if check.secret else turn.chance.bonus
    if check.reversed:
        # The trait is in the hero's way, so whatever helps the hero comes off it.
        plain = Aim(check.trait, pool(turn, check.trait, -check.modifier - luck, luck=False))
        label, act = f"{plain.label}, reversed", partial(_fall_short, turn, plain, check.secret)
        yield Way(PLAIN, "", label, 1 - plain.odds, act)
        return
    plain = Aim(check.trait, pool(turn, check.trait, check.modifier + luck, luck=False))
    yield Way(PLAIN, "", plain.label, plain.odds, partial(passes, turn, plain, check.secret))
    if check.trait in BRIBABLE and not check.secret and turn.tally.cash >= BRIBE and plain.odds < 1:
        eased = replace(plain, pool=plain.pool.plus(BRIBE_BONUS))
        act, note = partial(_bribe, turn, eased), f"${BRIBE} of your ${turn.tally.cash}"
        yield Way("bribe", "grease a palm", eased.label, eased.odds, act, note=note, spends=True)


def second_chances(turn: NoirTurn, check: Check, failed: str) -> Iterator[Way]:
    if can_reroll(turn) and not check.reversed:
        again = aim(turn, check.trait, check.modifier + (BRIBE_BONUS if failed != PLAIN else 0))
        label, act = "Grit your teeth, and have another go", partial(_reroll, turn, again)
        yield Way("benny", label, again.label, again.odds, act, note=benny_price(turn))


def notice(turn: NoirTurn, searching: bool) -> Way:
    target = Aim("notice", pool(turn, "notice", SEARCH_BONUS if searching else 0, luck=searching))
    return Way(PLAIN, "", target.label, target.odds, partial(passes, turn, target, not searching))


def _bribe(turn: NoirTurn, target: Aim) -> bool:
    pay(turn, BRIBE)
    return passes(turn, target)


def _reroll(turn: NoirTurn, target: Aim) -> bool:
    spend_benny(turn)
    return passes(turn, target)


def _fall_short(turn: NoirTurn, target: Aim, secret: bool) -> bool:
    who, need = turn.hero.name, f"under {TARGET}"
    wanted = trait_roll(who, target.label, target.pool, need, 1 - target.odds)
    rolled = turn.chance.attempt(
        lambda: target.pool.showing(turn.chance.for_hero(wanted, secret)),
        lambda r: r.total < TARGET,
    )
    under, detail = rolled.total < TARGET, f"Total {rolled.total}."
    turn.rolled(
        Throw(
            who,
            target.label,
            rolled.faces,
            target.pool.dice,
            need,
            under,
            1 - target.odds,
            detail,
            total=rolled.total,
        ),
        secret,
    )
    if not secret:
        turn.chance.use_bonus()
    return under
