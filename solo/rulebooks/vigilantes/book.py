"""The rulebook, as the engine sees it."""

from collections.abc import Mapping
from typing import ClassVar

from solo.engine.api import Contests, Gauge, Rulebook
from solo.rulebooks.vigilantes import career, checks, creator, printout, tally
from solo.rulebooks.vigilantes import sheet as sheets
from solo.rulebooks.vigilantes.battle import Battle
from solo.rulebooks.vigilantes.extras import Extra
from solo.rulebooks.vigilantes.patrol import Patrol
from solo.rulebooks.vigilantes.powers import CHARACTERISTICS, POWERS
from solo.rulebooks.vigilantes.sheet import Sheet
from solo.rulebooks.vigilantes.tally import HeroTurn, Tally
from solo.script.fields import Field, Fields, spoken
from solo.script.steps import Do
from solo.text import slug

SETBACK_DAMAGE = 3
BREAKING_THE_CODE = 100


class Vigilantes(Rulebook[Sheet, HeroTurn]):
    id = sheets.RULES
    title = "Vigilantes"
    default_hero = "kilowatt-hour"
    tally_type = Tally

    traits: ClassVar[Mapping[str, str]] = {trait: trait.title() for trait in CHARACTERISTICS}
    facts = ("secret-identity", "exposure", "level", "trained", "sponsored", *map(slug, POWERS))
    stats = Extra
    unsteady = ("secret-identity", "exposure", "level", "experience")
    effects: ClassVar[Fields] = {
        "exposure": Field("number", low=-tally.UNMASKED, high=tally.UNMASKED),
        "experience": Field("number", low=1, high=999),
        "train": Field("choice", choices=CHARACTERISTICS),
    }
    contests: ClassVar[Contests] = {"battle": Battle, "patrol": Patrol}

    read_hero = staticmethod(sheets.read_hero)
    form = staticmethod(creator.form)
    form_values = staticmethod(creator.form_values)
    random_hero = staticmethod(creator.random_hero)
    random_foe = staticmethod(creator.random_foe)
    record = staticmethod(career.record)
    advance = staticmethod(career.advance)
    record_lines = staticmethod(career.record_lines)
    ways = staticmethod(checks.ways)
    notice = staticmethod(checks.notice)
    arrive = staticmethod(career.report_in)
    errands = staticmethod(career.errands)
    current_sheet = staticmethod(tally.current_sheet)
    file_line = staticmethod(printout.file_line)
    sheet_parts = staticmethod(sheets.sheet_parts)
    figures = staticmethod(career.figures)

    def level(self, turn: HeroTurn, name: str) -> int:
        hero = tally.hero(turn)
        match name:
            case "secret-identity":
                return tally.has_secret(turn)
            case "exposure":
                return turn.tally.exposure
            case "level":
                return hero.level
            case "trained":
                return turn.tally.trained
            case "sponsored":
                return turn.sheet.employed
        return hero.score(name) if name in CHARACTERISTICS else spoken(name) in hero.powers

    def effect(self, turn: HeroTurn, step: Do) -> None:
        if step.verb == "exposure":
            tally.expose(turn, step.number)
        elif step.verb == "experience":
            tally.earn(turn, step.number)
        else:
            career.train(turn, step.name)

    def risk(self, turn: HeroTurn, step: Do) -> str:
        exposing = step.verb == "exposure" and step.number > 0 and tally.has_secret(turn)
        return f"Exposure +{step.number}" if exposing else ""

    def setback(self, turn: HeroTurn) -> None:
        tally.knock(turn, SETBACK_DAMAGE)

    def misconduct(self, turn: HeroTurn, amount: int) -> None:
        if amount > 0:
            tally.earn(turn, -BREAKING_THE_CODE * amount)
            turn.explain("The code", "Heroes keep the law. Breaking it costs experience.")

    def time_passes(self, turn: HeroTurn, minutes: int) -> None:
        if not turn.contest and (turn.tally.wounds or turn.tally.spent):
            tally.recover(turn, minutes)

    def has_badge(self, turn: HeroTurn) -> bool:
        return turn.sheet.connected

    def warrant_minutes(self, turn: HeroTurn, usual: int) -> int | None:
        return usual // 2 if turn.sheet.connected else usual

    def condition(self, turn: HeroTurn) -> list[Gauge]:
        hero = tally.hero(turn)
        return [
            Gauge("Hit Points", tally.hit_points(turn), hero.hit_points),
            Gauge("Power Points", tally.power_points(turn), hero.power_potential),
            *(
                [Gauge("Exposure", turn.tally.exposure, tally.UNMASKED)]
                if tally.has_secret(turn)
                else []
            ),
        ]


RULEBOOK = Vigilantes()
