"""The rulebook, as the engine sees it."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from solo.dice.roller import Roller
from solo.engine.heroes import Form, Hero
from solo.engine.offers import Offer
from solo.engine.picture import Gauge, SheetPart
from solo.engine.rulebook import Contest, Rulebook, Way
from solo.problems import Report
from solo.rulebooks.vigilantes import career, checks, creator, tally
from solo.rulebooks.vigilantes import sheet as sheets
from solo.rulebooks.vigilantes.battle import Battle
from solo.rulebooks.vigilantes.patrol import Patrol
from solo.rulebooks.vigilantes.powers import CHARACTERISTICS, POWERS
from solo.rulebooks.vigilantes.sheet import Sheet
from solo.rulebooks.vigilantes.tally import HeroTurn, Tally
from solo.script.fields import Field, Fields, spoken
from solo.script.model import Check, Do
from solo.script.outline import Section
from solo.text import slug

SETBACK_DAMAGE = 3
BREAKING_THE_CODE = 100


class Vigilantes(Rulebook[Sheet, Tally]):
    id = sheets.RULES
    title = "Vigilantes"
    default_hero = "kilowatt-hour"
    tally_type = Tally

    traits: ClassVar[Mapping[str, str]] = {trait: trait.title() for trait in CHARACTERISTICS}
    facts = ("secret-identity", "exposure", "level", "trained", "sponsored", *map(slug, POWERS))
    person_fields: ClassVar[Fields] = {
        **{trait: Field("number", 10, low=3, high=40) for trait in CHARACTERISTICS},
        "level": Field("number", 1, low=1, high=sheets.TOP_LEVEL),
        "hit-points": Field("number", 8, low=1, high=99),
        "powers": Field("choices", choices=tuple(POWERS)),
    }
    effects: ClassVar[Fields] = {
        "exposure": Field("number", low=-tally.UNMASKED, high=tally.UNMASKED),
        "experience": Field("number", low=1, high=999),
        "train": Field("choice", choices=CHARACTERISTICS),
    }
    contests: ClassVar[Mapping[str, type[Contest]]] = {"battle": Battle, "patrol": Patrol}

    def read_hero(self, own: Section, others: list[Section], report: Report) -> Hero[Sheet]:
        return sheets.read_hero(own, others, report)

    def form(self, values: Mapping[str, str], seed: int) -> Form:
        return creator.form(values, seed)

    def random_hero(self, dice: Roller) -> dict[str, str]:
        return creator.random_hero(dice)

    def random_foe(self, dice: Roller) -> dict[str, Any]:
        return creator.random_foe(dice)

    def advance(self, turn: HeroTurn) -> str | None:
        return career.advance(turn)

    def new_tally(self, sheet: Sheet) -> Tally:
        return Tally()

    def ways(self, turn: HeroTurn, check: Check) -> Iterable[Way]:
        return checks.ways(turn, check)

    def notice(self, turn: HeroTurn, searching: bool) -> Way:
        return checks.notice(turn, searching)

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

    def risk(self, step: Do) -> str:
        return f"Exposure +{step.number}" if step.verb == "exposure" and step.number > 0 else ""

    def setback(self, turn: HeroTurn) -> None:
        tally.knock(turn, SETBACK_DAMAGE)

    def misconduct(self, turn: HeroTurn, amount: int) -> None:
        if amount > 0:
            tally.earn(turn, -BREAKING_THE_CODE * amount)
            turn.explain("The code", "Heroes keep the law. Breaking it costs experience.")

    def broken_lie(self, turn: HeroTurn, liar: str) -> None:
        turn.tally.rattled[liar] = turn.tally.rattled.get(liar, 0) + 1

    def time_passes(self, turn: HeroTurn, minutes: int) -> None:
        if not turn.contest and (turn.tally.wounds or turn.tally.spent):
            tally.recover(turn, minutes)

    def arrive(self, turn: HeroTurn) -> None:
        career.report_in(turn)

    def errands(self, turn: HeroTurn) -> Iterable[Offer]:
        return career.errands(turn)

    def has_badge(self, turn: HeroTurn) -> bool:
        return turn.sheet.connected

    def warrant_minutes(self, turn: HeroTurn, usual: int) -> int | None:
        return usual // 2 if turn.sheet.connected else usual

    def sheet_parts(self, sheet: Sheet) -> list[SheetPart]:
        return sheets.sheet_parts(sheet)

    def condition(self, turn: HeroTurn) -> list[Gauge]:
        hero = tally.hero(turn)
        return [
            Gauge("Hit Points", tally.hit_points(turn), hero.hit_points),
            Gauge("Power Points", tally.power_points(turn), hero.power_potential),
            *[Gauge("Exposure", turn.tally.exposure, tally.UNMASKED)] * tally.has_secret(turn),
            *(Gauge("Trained", note=f"{t.title()} to {hero.score(t)}") for t in turn.tally.raised),
        ]

    def figures(self, turn: HeroTurn) -> list[tuple[str, str]]:
        return career.figures(turn)


RULEBOOK = Vigilantes()
