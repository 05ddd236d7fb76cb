"""The rulebook, as the engine sees it."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from solo.engine.offers import Offer
from solo.engine.picture import Gauge
from solo.engine.rulebook import Contest, Rulebook
from solo.rulebooks.scenes import rattle
from solo.rulebooks.stray_bullet import creator, growth, rolls, wounds
from solo.rulebooks.stray_bullet import sheet as sheets
from solo.rulebooks.stray_bullet.codes import code_of
from solo.rulebooks.stray_bullet.fight import HEIGHT, Fight
from solo.rulebooks.stray_bullet.firefight import Firefight
from solo.rulebooks.stray_bullet.gear import ARMOR, MELEE
from solo.rulebooks.stray_bullet.sheet import GUN, HIT_POINTS, VEST, Sheet
from solo.rulebooks.stray_bullet.tally import BulletTurn, Tally, steps
from solo.rulebooks.stray_bullet.traits import RULES, SKILLS, TRAITS
from solo.script.fields import Field, Fields
from solo.script.model import Do

_CODES = tuple(str(code_of(count)) for count in range(1, 11))


class StrayBullet(Rulebook[Sheet, Tally]):
    id = RULES
    title = "Stray Bullet"
    default_hero = "okafor"
    tally_type = Tally

    traits: ClassVar[Mapping[str, str]] = {name: name.capitalize() for name in (*SKILLS, *TRAITS)}
    facts = ("badge", "health", "strays")
    person_fields: ClassVar[Fields] = {
        **dict.fromkeys(
            ("strength", "dexterity", "stamina", "willpower"), Field("choice", "2D", choices=_CODES)
        ),
        "attack": Field("choice", "1D", choices=("none", *_CODES)),
        "dodge": Field("choice", "1D", choices=("none", *_CODES)),
        "gun": GUN,
        "armor": VEST,
        "melee": Field("choice", "fists", choices=tuple(MELEE)),
    }
    effects: ClassVar[Fields] = {"fall": HEIGHT, "carry": GUN, "wear": VEST}
    contests: ClassVar[Mapping[str, type[Contest]]] = {"firefight": Firefight, "fight": Fight}

    read_hero = staticmethod(sheets.read_hero)
    form = staticmethod(creator.form)
    random_hero = staticmethod(creator.random_hero)
    random_foe = staticmethod(creator.random_foe)
    record = staticmethod(growth.record)
    advance = staticmethod(growth.advance)
    record_lines = staticmethod(growth.record_lines)
    ways = staticmethod(rolls.ways)
    second_chances = staticmethod(rolls.second_chances)
    notice = staticmethod(rolls.notice)
    broken_lie = staticmethod(rattle)
    current_sheet = staticmethod(growth.current_sheet)
    sheet_parts = staticmethod(sheets.sheet_parts)
    figures = staticmethod(growth.figures)

    def new_tally(self, sheet: Sheet) -> Tally:
        return Tally(HIT_POINTS - sheet.wounds, sheet.gun, sheet.armor, fresh=sheet.wounds)

    def level(self, turn: BulletTurn, name: str) -> int:
        tally = turn.tally
        facts = {"badge": turn.sheet.badge, "health": tally.hit_points, "strays": tally.strays}
        return facts[name] if name in facts else steps(turn, name)

    def effect(self, turn: BulletTurn, step: Do) -> None:
        if step.verb == "fall":
            wounds.fall(turn, step.number)
        elif step.verb == "carry":
            turn.tally.gun = step.name
            turn.emit("change", f"You carry the {step.name}: {sheets.about_gun(step.name)}.")
        else:
            turn.tally.armor = step.name
            turn.emit("change", f"Your armor is {step.name}, worth {ARMOR[step.name]}.")

    def risk(self, turn: BulletTurn, step: Do) -> str:
        return f"a {step.number} m fall" if step.verb == "fall" else ""

    def setback(self, turn: BulletTurn) -> None:
        wounds.report(turn, wounds.lose(turn, 1, least=1))

    def misconduct(self, turn: BulletTurn, amount: int) -> None:
        turn.tally.misconduct += max(0, amount)

    def errands(self, turn: BulletTurn) -> Iterable[Offer]:
        return (*wounds.treatments(turn), *growth.training(turn))

    def has_badge(self, turn: BulletTurn) -> bool:
        return turn.sheet.badge

    def warrant_minutes(self, turn: BulletTurn, usual: int) -> int:
        return usual // 2 if turn.sheet.badge else usual

    def condition(self, turn: BulletTurn) -> list[Gauge]:
        tally, hurt = turn.tally, rolls.penalty(turn.tally.hit_points)
        return [
            Gauge("Hit points", tally.hit_points, HIT_POINTS, f"-{hurt} on rolls" * bool(hurt)),
            Gauge("Gear", note=tally.gun + f", {tally.armor} armor" * (tally.armor != "none")),
        ]


RULEBOOK = StrayBullet()
