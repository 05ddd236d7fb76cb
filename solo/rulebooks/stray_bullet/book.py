"""The rulebook, as the engine sees it."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from solo.engine.api import AnyOffer, Contests, Gauge, Rulebook
from solo.rulebooks.stray_bullet import creator, growth, rolls, wounds
from solo.rulebooks.stray_bullet import sheet as sheets
from solo.rulebooks.stray_bullet.extras import Extra
from solo.rulebooks.stray_bullet.fight import HEIGHT, Fight
from solo.rulebooks.stray_bullet.firefight import Firefight
from solo.rulebooks.stray_bullet.gear import ARMOR
from solo.rulebooks.stray_bullet.sheet import GUN, HIT_POINTS, VEST, Sheet
from solo.rulebooks.stray_bullet.tally import BulletTurn, Tally, steps
from solo.rulebooks.stray_bullet.traits import NAMES, NEWER_SKILLS, RULES
from solo.script.fields import Fields
from solo.script.steps import Do


class StrayBullet(Rulebook[Sheet, BulletTurn]):
    id = RULES
    title = "Stray Bullet"
    default_hero = "okafor"
    tally_type = Tally

    traits: ClassVar[Mapping[str, str]] = NAMES
    facts = ("badge", "health", "strays")
    newer_words = NEWER_SKILLS
    stats = Extra
    unsteady = ("health", "strays", "fall", "carry", "wear")
    effects: ClassVar[Fields] = {"fall": HEIGHT, "carry": GUN, "wear": VEST}
    contests: ClassVar[Contests] = {"firefight": Firefight, "fight": Fight}

    read_hero = staticmethod(sheets.read_hero)
    form = staticmethod(creator.form)
    form_values = staticmethod(creator.form_values)
    random_hero = staticmethod(creator.random_hero)
    random_foe = staticmethod(creator.random_foe)
    record = staticmethod(growth.record)
    advance = staticmethod(growth.advance)
    record_lines = staticmethod(growth.record_lines)
    ways = staticmethod(rolls.ways)
    second_chances = staticmethod(rolls.second_chances)
    notice = staticmethod(rolls.notice)
    current_sheet = staticmethod(growth.current_sheet)
    file_line = staticmethod(sheets.file_line)
    sheet_parts = staticmethod(sheets.sheet_parts)
    figures = staticmethod(growth.figures)

    def new_tally(self, sheet: Sheet) -> Tally:
        return Tally(HIT_POINTS - sheet.wounds, sheet.gun, sheet.armor, fresh=sheet.wounds)

    def traits_of(self, sheet: Sheet) -> Mapping[str, str]:
        return {name: skill.name for name, skill in sheet.own.items()} | NAMES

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

    def errands(self, turn: BulletTurn) -> Iterable[AnyOffer]:
        return (*wounds.treatments(turn), *growth.training(turn), *rolls.showing_off(turn))

    def has_badge(self, turn: BulletTurn) -> bool:
        return turn.sheet.badge

    def warrant_minutes(self, turn: BulletTurn, usual: int) -> int:
        return usual // 2 if turn.sheet.badge else usual

    def condition(self, turn: BulletTurn) -> list[Gauge]:
        tally, hurt = turn.tally, rolls.penalty(turn.tally.hit_points)
        return [
            Gauge("Hit points", tally.hit_points, HIT_POINTS, f"-{hurt} on rolls" if hurt else ""),
            Gauge(
                "Gear", note=tally.gun + (f", {tally.armor} armor" if tally.armor != "none" else "")
            ),
        ]


RULEBOOK = StrayBullet()
