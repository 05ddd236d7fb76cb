"""The seven actions, A to G, and the ways out of a battle that are not a knockout."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from solo.engine.api import MOST_LISTED, AnyOffer, folded, giving_up, tactic
from solo.rulebooks.vigilantes import checks, tally
from solo.rulebooks.vigilantes.fighter import FLANK, FRONT, REAR
from solo.rulebooks.vigilantes.melee import FARTHEST, SIDES, USUAL_DISTANCE, Blow, Melee
from solo.rulebooks.vigilantes.origins import CHARISMATIC
from solo.rulebooks.vigilantes.powers import ATTACKS, FISTS, STRIKES, titled
from solo.rulebooks.vigilantes.tally import HeroTurn
from solo.text import slug

OTHER_ACTIONS = "Take another action"
FACING_COST = 2
CHARGE_DAMAGE = 2
BREATHER = 4
# Inches of movement to spare that get the hero all the way behind a foe.
ROUND_THE_BACK = 6
CHANGE_MINUTES, AID_MINUTES = 5, 10
BARE_FACED = 2
TALK, TALK_AT_THE_END, TALK_A_LIE, TALK_AGAIN = -10, 12, 2, -3

_BY_POWER = {power: f"power-{slug(power)}" for power in ATTACKS}
_ATTACKS = {*_BY_POWER.values(), "charge", "punch"}


class Battle(Melee):
    def offers(self, turn: HeroTurn) -> Iterable[AnyOffer]:
        if not self.dressed:
            return self._wardrobe(turn)
        every = {offer.action.name: offer for offer in self._actions(turn)}
        attacks = [name for name in every if name in _ATTACKS]
        hurt = 2 * sum(f.hit_points for f in self.foes) <= self._most(turn)
        # What answers the other side's move stands first, and the rest is folded away.
        wanted = [
            "face",
            *attacks[:1],
            *(
                ["aid", "talk"]
                if hurt or tally.hit_points(turn) <= tally.hero(turn).hit_points // 3
                else []
            ),
            *(["evade"] if self.intent == "windup" else []),
            *(["move"] if self.intent == "guard" else []),
            "two-evade" if self.intent in ("windup", "pincer") else "two-move",
            *attacks[1:],
            *every,
        ]
        listed = [name for name in dict.fromkeys(wanted) if name in every][:MOST_LISTED]
        rest = (offer for name, offer in every.items() if name not in listed)
        return [
            *map(every.__getitem__, listed),
            *(folded(offer, OTHER_ACTIONS) for offer in rest),
        ]

    def _wardrobe(self, turn: HeroTurn) -> Iterator[AnyOffer]:
        label, note = "Duck out and change", "keeps your secret"
        yield tactic(
            turn, "change", label, partial(self._dress, turn, True), CHANGE_MINUTES, note=note
        )
        label, act = "Wade in as you are", partial(self._dress, turn, False)
        yield tactic(
            turn,
            "as-you-are",
            label,
            act,
            note="you start behind them: +40%",
            risk=f"Exposure +{BARE_FACED}",
        )

    def _dress(self, turn: HeroTurn, changed: bool) -> None:
        self.dressed = True
        turn.tell("quick changes" if changed else "plain clothes")
        if changed:
            self.gap = max(self.gap, USUAL_DISTANCE)
        else:
            self.gap, self.angle = 0, REAR
            tally.expose(turn, BARE_FACED)
        self.next_turn(turn)

    def _actions(self, turn: HeroTurn) -> Iterator[AnyOffer]:
        hero, name = tally.hero(turn), turn.short(self.target.who)
        points, reach = tally.power_points(turn), self.gap <= hero.movement
        if self.threat and points >= FACING_COST:
            note = f"{FACING_COST} PP, and you still act: their chance drops"
            yield tactic(
                turn,
                "face",
                f"Spin to face {turn.short(self.attacker.who)}",
                partial(self._face, turn),
                note=note,
            )
        usable = [
            a for a in hero.attacks if ATTACKS[a].cost <= points and (reach or ATTACKS[a].ranged)
        ]
        for power in usable:
            label = STRIKES[power].format(name)
            yield self._attack(turn, _BY_POWER[power], label, self.blow(turn, power, self.angle))
        if not self.gap:
            yield self._attack(turn, "punch", f"Punch {name}", self.blow(turn, FISTS, self.angle))
        elif reach:
            yield self._attack(
                turn, "charge", f"Charge {name}", self.blow(turn, FISTS, self.angle, CHARGE_DAMAGE)
            )
        angle = REAR if hero.movement - self.gap >= ROUND_THE_BACK else FLANK
        if not reach:
            yield self._turn(turn, "move", f"Close in on {name}", partial(self._move, turn, FRONT))
        elif angle > self.angle:
            label, note = (
                f"Get around to the {SIDES[angle]} of {name}",
                f"+{angle}% next attack; harder to hit",
            )
            yield self._turn(turn, "move", label, partial(self._move, turn, angle), note)
        if self.intent != "guard":
            note = (
                f"their chance falls to {self.foe_blow(turn, True).chance}%; a miss opens them up"
            )
            yield tactic(
                turn,
                "evade",
                "Duck and weave",
                partial(self._evade, turn),
                note=f"{note}; +{BREATHER} PP",
            )
        if not self.gap:
            yield self._disengage(turn)
        best = usable[0] if usable else FISTS
        if reach and not self.angle:
            label = f"Dart around {name}, and attack"
            yield self._two(
                turn, "two-move", label, self.blow(turn, best, FLANK, luck=False), FLANK
            )
        if self.intent != "guard" and (not self.gap or ATTACKS[best].ranged):
            blow = self.blow(turn, best, self.angle, luck=False)
            yield self._two(turn, "two-evade", "Attack, and dive clear", blow, FRONT)
        yield from self._ways_out(turn, name)

    def _ways_out(self, turn: HeroTurn, name: str) -> Iterator[AnyOffer]:
        lost = 1 - sum(foe.hit_points for foe in self.foes) / self._most(turn)
        lies = sum(turn.rattled(foe.who) for foe in self.foes)
        points = TALK + int(TALK_AT_THE_END * lost) + TALK_A_LIE * lies + TALK_AGAIN * self.appeals
        way = checks.plain_way(turn, "charisma", points)
        act = partial(self.play, turn, partial(self._talk, turn, way.roll))
        odds = self.acts(turn) * way.odds
        yield tactic(turn, "talk", f"Talk {name} down", act, 0, odds, way.trait, "ends the battle")
        if turn.sheet.origin == CHARISMATIC and not turn.tally.rescued:
            act = partial(self._aid, turn)
            yield tactic(
                turn, "aid", "Yell for a hero", act, AID_MINUTES, note="once: ends the battle"
            )
        if self.gap:
            act = partial(self.end, turn, "withdrew")
            yield giving_up(tactic(turn, "withdraw", "Leave while you can", act))
        yield tactic(turn, "give-up", "Give up", partial(self.end, turn, "lost"))

    def _most(self, turn: HeroTurn) -> int:
        return sum(turn.stats(foe.who).hit_points for foe in self.foes)

    def _turn(
        self, turn: HeroTurn, name: str, label: str, act: Callable[[], None], note: str = ""
    ) -> AnyOffer:
        return tactic(turn, name, label, partial(self.play, turn, act), note=note)

    def _price(self, turn: HeroTurn, blow: Blow) -> str:
        cost = ATTACKS[blow.attack].cost
        damage = tally.hero(turn).damage(blow.attack, blow.dice, blow.extra)
        spoils = "; a hit spoils theirs" if self.first and self.intent == "windup" else ""
        return f"{damage} damage{f', {cost} PP' if cost else ''}{spoils}"

    def _attack(self, turn: HeroTurn, name: str, label: str, blow: Blow) -> AnyOffer:
        act = partial(self.play, turn, partial(self._land, turn, blow))
        return tactic(
            turn,
            name,
            label,
            act,
            0,
            self.acts(turn) * blow.chance / 100,
            titled(blow.attack),
            self._price(turn, blow),
        )

    def _land(self, turn: HeroTurn, blow: Blow) -> None:
        if not ATTACKS[blow.attack].ranged:
            self.gap = 0
        self.strike(turn, blow)

    def _two(self, turn: HeroTurn, name: str, label: str, blow: Blow, angle: int) -> AnyOffer:
        way = checks.plain_way(turn, "dexterity")

        def both() -> None:
            managed = way.roll()
            turn.explain(
                "Two actions",
                "They take a Dexterity roll. Fail, and you do neither and bare your flank.",
            )
            if managed:
                self.evading = not angle
                self.play(turn, partial(self._land, turn, blow))
            else:
                turn.tell("tangles")
                self.threat = max(self.threat, FLANK)
                self.play(turn, lambda: None)

        odds = way.odds * self.acts(turn, evading=not angle) * blow.chance / 100
        trait = f"Dexterity, then {titled(blow.attack)}"
        return tactic(turn, name, label, both, 0, odds, trait, self._price(turn, blow))

    def _face(self, turn: HeroTurn) -> None:
        turn.tally.spent += FACING_COST
        self.threat = FRONT
        self.telegraph = turn.flavor("spins", foe=turn.short(self.attacker.who))

    def _move(self, turn: HeroTurn, angle: int) -> None:
        self.gap, self.angle = max(0, self.gap - tally.hero(turn).movement), angle
        turn.tell("outflanking" if angle else "closing in", foe=turn.short(self.target.who))

    def _evade(self, turn: HeroTurn) -> None:
        self.evading = self.poised = True
        turn.tally.spent = max(0, turn.tally.spent - BREATHER)
        self.play(turn, lambda: None)

    def _disengage(self, turn: HeroTurn) -> AnyOffer:
        hero, label = tally.hero(turn), "Break away"
        way, note = checks.plain_way(turn, "dexterity"), f"to {min(FARTHEST, hero.movement)} inches"
        sure = hero.fleet and not tally.villain(turn, self.target.who).fleet

        def away() -> None:
            clear = sure or way.roll()
            turn.tell("breaking away" if clear else "held fast", foe=turn.short(self.target.who))
            if clear:
                self.gap, self.angle = min(FARTHEST, hero.movement), FRONT

        if sure:
            return self._turn(turn, "disengage", label, away, note)
        act, odds = partial(self.play, turn, away), self.acts(turn) * way.odds
        return tactic(turn, "disengage", label, act, 0, odds, way.trait, note)

    def _talk(self, turn: HeroTurn, roll: Callable[[], bool]) -> None:
        heard = roll()
        self.appeals += 1
        turn.tell("appeals", heard, foe=turn.short(self.target.who))
        if heard:
            self.end(turn, "won")

    def _aid(self, turn: HeroTurn) -> None:
        turn.tally.rescued = True
        turn.tell("rescuers", foe=turn.short(self.target.who))
        self.end(turn, "won")
