"""The order of a fight: the cards, the other side's blows, and what they do to the hero."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct, field

from solo.engine.api import AnyOffer, conclude, tactic
from solo.rulebooks.noir import cards
from solo.rulebooks.noir.dice import TARGET, Damage, successes, throw, throw_damage
from solo.rulebooks.noir.harm import DROP, Foe, punch, wounds_from
from solo.rulebooks.noir.rolls import Aim, aim, benny_price, passes, roll, spend_benny
from solo.rulebooks.noir.scene import Scene
from solo.rulebooks.noir.tally import NoirTurn, pool, toughness
from solo.rulebooks.noir.traits import MOST_WOUNDS, PISTOL, injury_text, roll_injury

MOST_ROUNDS = 5
WILD_SWING = 2
HERO = -1


class Blow(Struct):
    """Damage that the hero may yet soak."""

    damage: int
    wounds: int
    dropped: bool


class Rounds(Scene, kw_only=True):
    foes: list[Foe]
    rounds: int = 0
    dealt: list[int] = field(default_factory=list)
    # The hero's card and the foes', and who has yet to act on them.
    hand: tuple[int, int] = (cards.NO_CARD, cards.NO_CARD)
    queue: list[int] = field(default_factory=list)
    # Who has the Drop for their next blow, and the band that patter reached beforehand.
    drop: str = "nobody"
    cowed: int = 0
    shaken: bool = False
    exposed: bool = False
    blow: Blow | None = None

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if not foe.down]

    @property
    def joker(self) -> int:
        return cards.JOKER_BONUS if cards.is_joker(self.hand[0]) else 0

    def end(self, turn: NoirTurn, outcome: str) -> None:
        conclude(turn, outcome, foe=(self.standing or self.foes)[0].who)

    def carry_on(self, turn: NoirTurn) -> None:
        """Plays until the hero has something to decide."""
        while turn.contest is self and not self.blow:
            if not self.standing:
                self.end(turn, "won")
            elif not self.queue and self.rounds == MOST_ROUNDS:
                turn.tell("sirens")
                self.end(turn, "broken-up")
            elif not self.queue:
                self._deal(turn)
            elif (actor := self.queue.pop(0)) != HERO:
                self._foe_acts(turn, self.foes[actor])
            elif self._hero_can_choose(turn):
                foe = self.standing[0]
                table = "reeling foes" if foe.shaken else "foes squaring up"
                self.doing = turn.flavor(table, foe=turn.short(foe.who))
                return

    def soak_offers(self, turn: NoirTurn, blow: Blow) -> Iterator[AnyOffer]:
        vigor, label = aim(turn, "vigor"), "Roll with the blow"
        act = partial(self._soak, turn, blow, vigor)
        note = (
            f"soaks 1 of {blow.wounds} wounds a success or raise" if blow.wounds > 1 else "soaks it"
        )
        note += f", {benny_price(turn)}"
        yield tactic(turn, "soak", label, act, 0, vigor.odds, vigor.label, note)
        yield tactic(turn, "accept", "Take it", partial(self._soak, turn, blow, None))

    def shaken_offers(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        def clear() -> None:
            spend_benny(turn)
            self.shaken = False

        label = "Shake it off, and clear your head"
        yield tactic(turn, "benny", label, clear, 0, 1.0, "Act now", benny_price(turn))
        yield tactic(
            turn, "accept", "Cover up", partial(self.carry_on, turn), note="loses the round"
        )

    def _deal(self, turn: NoirTurn) -> None:
        if any(map(cards.is_joker, self.hand)):
            self.dealt = []
        opening = 0 if self.rounds else self.cowed
        quick = "quick" in turn.sheet.edges
        mine = cards.JOKER if opening == 1 else cards.deal(turn.chance, self.dealt, quick)
        theirs = cards.NO_CARD if opening == 2 else cards.deal(turn.chance, self.dealt)
        self.hand, self.rounds = (mine, theirs), self.rounds + 1
        others = list(range(len(self.foes))) if theirs != cards.NO_CARD else []
        first = self.drop == "hero" or (mine <= theirs and self.drop != "foes")
        self.queue = [HERO, *others] if first else [*others, HERO]
        turn.spend(1)
        drawn = f"you draw {cards.name(mine)}, against {cards.name(theirs)}"
        turn.emit("change", f"Round {self.rounds}: {drawn}.")
        if any(map(cards.is_joker, self.hand)):
            turn.explain("Jokers", "A Joker acts first, at +2, and with a second wind: not Shaken.")
        if cards.is_joker(mine) and self.shaken:
            self.shaken = False
            turn.tell("second winds")
        for foe in self.foes if cards.is_joker(theirs) else ():
            foe.shaken = False

    def _hero_can_choose(self, turn: NoirTurn) -> bool:
        self.exposed = False
        if self.shaken:
            self.shaken = not passes(turn, aim(turn, "spirit", self.joker))
        return not self.shaken or turn.tally.bennies > 0

    def _foe_acts(self, turn: NoirTurn, foe: Foe) -> None:
        if foe.down:
            return
        name, weapon = turn.short(foe.who), turn.stats(foe.who).weapon
        bonus = cards.JOKER_BONUS if cards.is_joker(self.hand[1]) else 0
        if foe.shaken and throw(turn.chance, foe.pool(turn, "spirit").plus(bonus)).total < TARGET:
            turn.emit("change", f"{name} is still Shaken, and does nothing.")
            return
        recovers, foe.shaken = "recovers, and " if foe.shaken else "", False
        if dropped := self.drop == "foes":
            self.drop, bonus = "nobody", bonus + DROP
        if weapon == "pistol":
            skill, need, damage = "shooting", TARGET, Damage(PISTOL.dice, bonus)
        else:
            skill, need = "fighting", turn.sheet.parry - (WILD_SWING if self.exposed else 0)
            damage = punch(foe.pool(turn, "strength"), weapon, bonus)
        hits = successes(throw(turn.chance, foe.pool(turn, skill).plus(bonus)).total, need)
        if not hits:
            turn.emit("change", f"{name} {recovers}misses.")
            return
        total = throw_damage(turn.chance, damage.raised() if hits > 1 else damage).total
        wounds = wounds_from(total, toughness(turn), self.shaken)
        if wounds is not None:
            turn.tell(f"hit by {skill}", foe=name)
        against = f"{total} against your Toughness {toughness(turn)}"
        against += ", and you shrug it off" if wounds is None else ""
        turn.emit("change", f"{name} {recovers}hits: {against}.")
        if wounds and turn.tally.bennies:
            self.blow, self.doing = Blow(total, wounds, dropped), ""
        elif wounds is not None:
            self._suffer(turn, Blow(total, wounds, dropped))

    def _soak(self, turn: NoirTurn, blow: Blow, vigor: Aim | None) -> None:
        self.blow = None
        if vigor:
            spend_benny(turn)
            blow.wounds = max(0, blow.wounds - vigor.successes(roll(turn, vigor).total))
        if blow.wounds:
            self._suffer(turn, blow)
        else:
            self.shaken = False
            turn.tell("soaks")
        self.carry_on(turn)

    def _suffer(self, turn: NoirTurn, blow: Blow) -> None:
        injuries, self.shaken = turn.tally.injuries, True
        out = len(injuries) + blow.wounds > MOST_WOUNDS
        new = [
            roll_injury(turn.chance) for _ in range(min(blow.wounds, MOST_WOUNDS - len(injuries)))
        ]
        injuries += new
        hurt = f", and wounded: {', '.join(map(injury_text, new))}" if new else ""
        turn.emit("change", f"You are Shaken{hurt}.")
        if new:
            turn.explain(
                "Wounds", "Each is -1 on every roll, with an injury, until a doctor sees it."
            )
        if blow.dropped and not out:
            turn.explain(
                "Knock-outs", "A blow with the Drop takes a Vigor roll against its damage."
            )
            out = not passes(turn, Aim("vigor", pool(turn, "vigor"), blow.damage))
        if out:
            turn.tell("blackouts")
            self.end(turn, "lost")
