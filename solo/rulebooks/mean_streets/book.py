"""The rulebook, as the engine sees it."""

from collections.abc import Mapping
from typing import ClassVar

from solo.engine.api import Contests, Gauge, Rulebook
from solo.rulebooks.mean_streets import checks, company, creator, justice, tally
from solo.rulebooks.mean_streets import sheet as sheets
from solo.rulebooks.mean_streets.chase import Chase
from solo.rulebooks.mean_streets.extras import Extra
from solo.rulebooks.mean_streets.fight import Fight
from solo.rulebooks.mean_streets.getaway import Getaway
from solo.rulebooks.mean_streets.interrogation import Interrogation
from solo.rulebooks.mean_streets.sheet import Sheet
from solo.rulebooks.mean_streets.shootout import Shootout
from solo.rulebooks.mean_streets.stakeout import Stakeout
from solo.rulebooks.mean_streets.tally import StreetTurn, Tally
from solo.rulebooks.mean_streets.traits import (
    ADVANTAGES,
    DISADVANTAGES,
    NAMES,
    ROLLED,
)
from solo.script.fields import Field, Fields
from solo.script.steps import Do

_JOBS = {
    "cop": ("cop", "undercover cop"),
    "undercover": ("undercover cop",),
    "private-eye": ("private eye",),
    "agent": ("agent",),
    "informer": ("informer",),
}
_UNROLLED = tuple(trait for trait in (*ADVANTAGES, *DISADVANTAGES) if trait not in ROLLED)


class MeanStreets(Rulebook[Sheet, StreetTurn]):
    id = sheets.RULES
    title = "Mean Streets and Mean Villains"
    default_hero = "dace"
    tally_type = Tally

    traits: ClassVar[Mapping[str, str]] = {trait: NAMES[trait] for trait in ROLLED}
    facts = (*_JOBS, "badge", "partner", "suspended", "rogue", "justice", "armed", *_UNROLLED)
    newer_words = ("armed",)
    unsteady = ("armed", "weapon", *tally.MINUTES_A_POINT)
    stats = Extra
    favors = tuple(service.id for service in company.SERVICES)
    effects: ClassVar[Fields] = {
        "justice": Field("number", low=-8, high=8),
        "off-duty": Field("yesno"),
        "weapon": Field("text"),
    }
    contests: ClassVar[Contests] = {
        "chase": Chase,
        "getaway": Getaway,
        "fight": Fight,
        "shootout": Shootout,
        "interrogation": Interrogation,
        "stakeout": Stakeout,
    }

    read_hero = staticmethod(sheets.read_hero)
    form = staticmethod(creator.form)
    form_values = staticmethod(creator.form_values)
    random_hero = staticmethod(creator.random_hero)
    random_foe = staticmethod(creator.random_foe)
    ways = staticmethod(checks.ways)
    second_chances = staticmethod(checks.second_chances)
    notice = staticmethod(checks.notice)
    setback = staticmethod(tally.wind)
    errands = staticmethod(company.contact_offers)
    has_badge = staticmethod(tally.has_badge)
    warrant_minutes = staticmethod(justice.warrant_minutes)
    file_line = staticmethod(sheets.file_line)
    sheet_parts = staticmethod(sheets.sheet_parts)

    def level(self, turn: StreetTurn, name: str) -> int:
        match name:
            case "badge":
                return tally.has_badge(turn)
            case "partner":
                return len(tally.partners(turn))
            case "suspended":
                return tally.suspended(turn)
            case "rogue":
                return turn.tally.justice == tally.ROGUE
            case "armed":
                return bool(sheets.weapon_name(tally.carried(turn)))
            case "justice":
                return turn.tally.justice
        return turn.sheet.occupation in _JOBS[name] if name in _JOBS else tally.current(turn, name)

    def effect(self, turn: StreetTurn, step: Do) -> None:
        if step.verb == "justice":
            justice.tip_scale(turn, step.number)
        elif step.verb == "weapon":
            turn.tally.weapon, name = step.name, sheets.weapon_name(step.name)
            turn.emit("change", f"You have the {name}." if name else "Your hands are empty.")
            if isinstance(turn.contest, Fight):
                turn.contest.weapon = name
        else:
            turn.tally.off_duty = bool(step.number)

    def risk(self, turn: StreetTurn, step: Do) -> str:
        return "against the rules" if self.is_misconduct(step) else ""

    def is_misconduct(self, step: Do) -> bool:
        return step.verb == "justice" and step.number > 0

    def misconduct(self, turn: StreetTurn, amount: int) -> None:
        justice.tip_scale(turn, amount)

    def time_passes(self, turn: StreetTurn, minutes: int) -> None:
        # Nobody gets their breath back in the thick of it, though a stakeout is a rest.
        if turn.tally.lost and (not turn.contest or isinstance(turn.contest, Stakeout)):
            tally.recover(turn, minutes)

    def arrive(self, turn: StreetTurn) -> None:
        if turn.tally.justice == tally.ROGUE:
            justice.dodge_patrols(turn)
        else:
            company.color(turn)

    def partner(self, turn: StreetTurn) -> str:
        return next((partner.name for partner in tally.partners(turn)), "")

    def condition(self, turn: StreetTurn) -> list[Gauge]:
        gauges = [
            Gauge(NAMES[trait], tally.current(turn, trait), turn.sheet.levels[trait])
            for trait in tally.MINUTES_A_POINT
            if trait != "interrogation" or turn.tally.lost.get(trait)
        ]
        gauges.append(Gauge("Trait combos", turn.tally.combinations, tally.COMBINATIONS))
        if weapon := sheets.weapon_name(tally.carried(turn)):
            gauges.append(Gauge("Weapon", note=weapon))
        if tally.suspended(turn):
            gauges.append(Gauge("Standing", note=justice.standing(turn.tally.justice)))
        return gauges

    def carry_standing(self, turn: StreetTurn, standing: int) -> None:
        turn.tally.justice = tally.START + standing

    def standing(self, turn: StreetTurn, carried: int) -> int:
        return turn.tally.justice - tally.START

    def figures(self, turn: StreetTurn) -> list[tuple[str, str]]:
        level = turn.tally.justice
        return [
            (
                "The Scale of Justice",
                f"{level} of {tally.ROGUE}, {justice.standing(level)} (low is by the book)",
            )
        ]


RULEBOOK = MeanStreets()
