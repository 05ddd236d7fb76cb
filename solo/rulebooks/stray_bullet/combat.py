"""The four-phase round, which firefights and fights share."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Annotated, ClassVar

from solo.engine.api import (
    AnyOffer,
    Contest,
    Gauge,
    Picture,
    Tactic,
    conclude,
    folded,
    giving_up,
    pass_time,
    shortlist,
    tactic,
)
from solo.rulebooks.stray_bullet.codes import ONE_DIE, Code, beats, code_of, read_steps
from solo.rulebooks.stray_bullet.rolls import Task, named, penalty, pool, quiet_roll
from solo.rulebooks.stray_bullet.sheet import HIT_POINTS
from solo.rulebooks.stray_bullet.tally import BulletTurn, best, steps
from solo.rulebooks.stray_bullet.traits import GRADE
from solo.rulebooks.stray_bullet.volley import Volley, standing_odds
from solo.rulebooks.stray_bullet.wounds import NO_ARMOR, soaked
from solo.script.parts import ContestScene, Ids, Outcome, against
from solo.text import counted, percent

SECOND_ACTION = 12
MOST_ROUNDS = 6
ACTION_MINUTES = 1
BEATEN_MINUTES = 20
GIVES_UP_AT, RUNS_AT = 2, 5
COVER = Code(2)
DOUBT_A_TRY = 2
# The skills that do another's work in combat, when they are higher.
STAND_INS = {
    "dodge": ("martial-arts",),
    "brawl": ("martial-arts",),
    "command": ("intimidation", "subterfuge"),
}


class CombatScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("foe")] = ()
    won: Outcome = ()
    fled: Outcome = ()
    withdrew: Outcome = ()
    lost: Outcome = ()


class Combat(Contest[BulletTurn]):
    MOMENT = "fight"
    FALLS_BACK: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "fled": ("withdrew",),
        "lost": ("withdrew",),
        "withdrew": ("fled", "lost"),
    }

    foe: str
    foe_points: int = HIT_POINTS
    round: int = 0
    # Wounds are noted in the last phase, so both sides roll all round as they began it.
    noted: tuple[int, int] = (HIT_POINTS, HIT_POINTS)
    initiative: tuple[int, int] = (0, 0)
    actions: int = 0
    foe_actions: int = 0
    intent: str = ""
    caption: str = ""
    covered: bool = False
    doubt: int = 0

    # What tells one kind from the other

    def intend(self, turn: BulletTurn) -> str:
        raise NotImplementedError

    def incoming(self, turn: BulletTurn) -> Volley | None:
        """The attack that the foe is about to make, if any."""
        raise NotImplementedError

    def foe_acts(self, turn: BulletTurn) -> None:
        raise NotImplementedError

    def moves(self, turn: BulletTurn) -> Iterator[AnyOffer]:
        raise NotImplementedError

    def gauges(self, turn: BulletTurn) -> tuple[Gauge, ...]:
        return ()

    # The round

    def begin(self, turn: BulletTurn) -> None:
        turn.explain(
            "Combat rounds",
            "Dexterity decides who goes first, and 12 or more is a second action. You see what "
            "your foe intends, and then choose. An attack must beat the dodge.",
        )
        self._new_round(turn)

    def _new_round(self, turn: BulletTurn) -> None:
        self.round += 1
        self.noted = turn.tally.hit_points, self.foe_points
        theirs = self.theirs(turn, "dexterity").roll(turn.chance).total
        dice = self.mine(turn, "dexterity").plus(Code(self.covered))
        note = f"Round {self.round}: {turn.short(self.foe)} has {theirs}."
        note += f" With {SECOND_ACTION} or more, you act twice."
        mine = turn.chance.attempt(
            lambda: quiet_roll(turn, "Initiative", dice, note, theirs),
            lambda total: total >= theirs,
        )
        self.initiative, self.covered = (mine, theirs), False
        self.actions, self.foe_actions = (1 + (n >= SECOND_ACTION) for n in self.initiative)
        bolting = self.foe_points <= RUNS_AT and turn.chance.die(6) <= 2
        self.intent = "run" if bolting else self.intend(turn)
        self.caption = turn.flavor(f"foes who {self.intent}")

    def act(self, turn: BulletTurn, deed: Callable[[], object]) -> None:
        if self.initiative[1] > self.initiative[0]:
            self._foes_turn(turn)
        if turn.contest is self:
            deed()
        if turn.contest is not self:
            return
        self.actions -= 1
        if self.foe_points <= GIVES_UP_AT:
            conclude(turn, "won")
        elif self.actions:
            turn.emit("change", "You have a second action.")
        else:
            self._foes_turn(turn)
            if turn.contest is self:
                self._resolve(turn)

    def _foes_turn(self, turn: BulletTurn) -> None:
        while self.foe_actions and turn.contest is self:
            self.foe_actions -= 1
            self.foe_acts(turn)
            self.check_beaten(turn)

    def _resolve(self, turn: BulletTurn) -> None:
        # A hit stops a runner.
        away = self.intent == "run" and self.foe_points == self.noted[1]
        if away or self.round == MOST_ROUNDS:
            turn.tell("getaways" if away else "sirens")
            conclude(turn, "fled")
        else:
            self._new_round(turn)

    def check_beaten(self, turn: BulletTurn) -> None:
        if not turn.tally.hit_points:
            turn.tally.hit_points = 1
            turn.emit("change", "You are out of it. You come to with 1 hit point.")
            pass_time(turn, BEATEN_MINUTES)
            conclude(turn, "lost")

    # Dice

    def mine(self, turn: BulletTurn, trait: str, skill: str = "") -> Code:
        return pool(turn, trait, skill, self.noted[0])

    def rating(self, turn: BulletTurn, name: str) -> Code:
        return code_of(read_steps(turn.stats(self.foe).of(name)))

    def theirs(self, turn: BulletTurn, trait: str, skill: str = "") -> Code:
        code = self.rating(turn, trait).plus(self.rating(turn, skill) if skill else 0)
        return code.plus(-penalty(self.noted[1]))

    def task(self, turn: BulletTurn, trait: str, skill: str, against: Code, aid: int = 0) -> Task:
        skill = best(turn, skill, *STAND_INS.get(skill, ()))
        dice = self.mine(turn, trait, skill).plus(aid + GRADE * turn.chance.bonus)
        return Task(named(turn, trait, skill), dice, against)

    def defense(self, turn: BulletTurn, covered: bool) -> Code:
        skill = best(turn, "dodge", *STAND_INS["dodge"])
        return self.mine(turn, "dexterity", skill).plus(COVER if covered else 0)

    def acts(self, turn: BulletTurn) -> float:
        """The chance that the hero is still standing when their action comes."""
        volley = self.incoming(turn)
        if not volley or self.initiative[0] >= self.initiative[1]:
            return 1
        dodge, stamina = self.defense(turn, self.covered), code_of(steps(turn, "stamina"))
        return standing_odds(volley, self.foe_actions, dodge, stamina, turn.tally.hit_points)

    def attacked(self, turn: BulletTurn, attack: Code) -> int:
        """The margin by which the foe's attack beats the hero's dodge."""
        dodge = self.defense(turn, self.covered)

        def margin() -> int:
            total = attack.roll(turn.chance).total
            note = f"{turn.short(self.foe)} attacks with {total}."
            return total - quiet_roll(turn, "Dodge", dodge, note, total)

        return turn.chance.attempt(margin, lambda n: n <= 0)

    def wound_foe(
        self,
        turn: BulletTurn,
        damage: Code,
        blows: int = 1,
        armor: Code = NO_ARMOR,
        piercing: bool = False,
    ) -> None:
        before, stamina = self.foe_points, self.rating(turn, "stamina")
        for blow in range(1, blows + 1):
            which = f"Hit {blow} of {blows}. " if blows > 1 else ""
            note = f"{which}{turn.short(self.foe)} loses this, less a Stamina roll and any armor."
            lost = quiet_roll(turn, "Damage", damage, note) - soaked(turn, stamina, armor, piercing)
            self.foe_points = max(0, self.foe_points - max(0, lost))
        lost = before - self.foe_points
        said = f"loses {counted(lost, 'hit point')}" if lost else "shrugs it off"
        turn.emit("change", f"{turn.short(self.foe)} {said}.")

    # What the player sees

    def gamble(
        self,
        turn: BulletTurn,
        name: str | Tactic,
        label: str,
        task: Task,
        then: Callable[[int], object],
        note: str = "",
        risk: str = "",
    ) -> AnyOffer:
        act = partial(self.act, turn, lambda: then(task.roll(turn)))
        odds = self.acts(turn) * task.odds
        return tactic(turn, name, label, act, ACTION_MINUTES, odds, task.label, note, risk)

    def cover(self, turn: BulletTurn, label: str) -> Iterator[AnyOffer]:
        if self.covered:
            return
        # Cover adds nothing to a roll that is already eased.
        note = "helps your next initiative" if turn.chance.bonus > 0 else "sets up your next move"
        if self.foe_actions and (volley := self.incoming(turn)):
            bare, safe = (beats(volley.attack, self.defense(turn, c)) for c in (False, True))
            note = f"cuts the danger from {percent(bare)} to {percent(safe)}, and {note}"
        yield tactic(turn, "cover", label, partial(self._duck, turn), ACTION_MINUTES, note=note)

    def _duck(self, turn: BulletTurn) -> None:
        self.covered = True
        turn.tell(f"{turn.scene.kind} cover")
        turn.explain(
            "Cover",
            f"It adds {COVER} to your dodge, {ONE_DIE} to your next initiative and {GRADE} to "
            f"your next roll. But after {MOST_ROUNDS} rounds, a foe gets away.",
        )
        self.act(turn, partial(self.regroup, turn))

    def regroup(self, turn: BulletTurn) -> None:
        turn.chance.bonus = max(1, turn.chance.bonus)

    def talk(self, turn: BulletTurn) -> AnyOffer:
        shaken = GRADE * (turn.rattled(self.foe) + (self.intent in ("run", "reload")))
        fight_left = self.foe_points - GIVES_UP_AT - self.doubt - shaken
        nerve = self.rating(turn, "willpower").plus(fight_left)
        task, label = (
            self.task(turn, "persona", "command", nerve),
            f"Talk {turn.short(self.foe)} down",
        )
        return self.gamble(
            turn, "talk", label, task, partial(self._talked, turn), "easier each try"
        )

    def _talked(self, turn: BulletTurn, margin: int) -> None:
        turn.tell("talking down", margin > 0)
        self.doubt += DOUBT_A_TRY
        if margin > 0:
            conclude(turn, "won")

    def offers(self, turn: BulletTurn) -> Iterator[AnyOffer]:
        yield from shortlist(self.moves(turn))
        leave = partial(conclude, turn, "withdrew")
        yield folded(giving_up(tactic(turn, "withdraw", "Back off", leave, ACTION_MINUTES)))

    def picture(self, turn: BulletTurn) -> Picture:
        (mine, theirs), foe = self.initiative, turn.short(self.foe)
        order = "you go first" if mine >= theirs else f"{foe} goes first"
        twice = [
            f"two actions for {who}"
            for who, n in (("you", mine), (foe, theirs))
            if n >= SECOND_ACTION
        ]
        gauges = (
            Gauge("You", turn.tally.hit_points, HIT_POINTS),
            Gauge(foe, self.foe_points, HIT_POINTS),
            Gauge("Initiative", note=", ".join((f"{mine} to {theirs}", order, *twice))),
            *self.gauges(turn),
        )
        return Picture(f"Round {self.round} of {MOST_ROUNDS}", gauges, caption=self.caption)
