"""What a hero can try in a fist fight or a shootout."""

from collections.abc import Callable, Iterator
from functools import partial

from solo.engine.api import AnyOffer, Tactic, folded, giving_up, shortlist, tactic
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.combat import Combat, Foe
from solo.rulebooks.mean_streets.rolls import aim
from solo.rulebooks.mean_streets.scenes import allowed, combined, gamble
from solo.rulebooks.mean_streets.sheet import Sheet
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner, current, rating, suspended
from solo.rulebooks.mean_streets.traits import NAMES
from solo.text import percent

MINUTES = 2
# Longer than any fight lasts, so that giving up never saves time.
SURRENDER_MINUTES = 30
MOST_LEVERAGE = 2
# A foe with this much skill is harder to make a fool of.
SKILLED = 4

_LABELS = {
    "fight": {
        "attack": "Hit {foe}",
        "armed": "Swing the {weapon} at {foe}",
        "partner": "Let {partner} have a swing",
        "trick": "Use whatever is lying around",
        "dirty": "Fight dirty",
    },
    "shootout": {
        "attack": "Shoot at {foe}",
        "partner": "Draw their fire for {partner}",
        "trick": "Rig up a diversion",
        "dirty": "Blaze away, whoever is about",
    },
}
# These never change with the intention, which is for the player to read.
_NOTES = {
    "fight": {
        "attack": "best on a dropped guard",
        "duck": "best against a big swing",
        "trick": "best if they go for a weapon",
        "talk": "best on second thoughts",
    },
    "shootout": {
        "attack": "best if they break cover",
        "cool": "best on an empty gun",
        "trick": "best against careful aim",
        "talk": "best on second thoughts",
    },
}


def menu(turn: StreetTurn, combat: Combat, replies: list[AnyOffer]) -> Iterator[AnyOffer]:
    """The replies, then the one other thing that is most worth seeing, and the rest folded."""
    yield from shortlist(replies)
    cornered, out = current(turn, combat.DEFENSE) == 1, [*withdrawal(turn, combat)]
    others = [_attack(turn, combat, foe) for foe in combat.standing[1:]]
    pressing = [*(out if cornered else ()), *_partner(turn, combat), *others]
    yield from pressing[:1]
    rest = (*pressing[1:], *dirty(turn, combat), *(() if cornered else out))
    yield from map(folded, (*rest, surrender(turn, combat)))


def attack(turn: StreetTurn, combat: Combat) -> AnyOffer:
    """The book's own attack."""
    return _attack(turn, combat, combat.lead)


def duck(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    if combat.plan != "steady":
        tell = partial(_tell, turn, combat, "sidesteps")
        yield from reply(turn, combat, "duck", "Wait for it, and step aside", "coolness", tell)


def trick(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    if combat.loose and (combat.plan == "reaching" or not combat.weapon):
        label, grab = f"Grab the {combat.loose}", partial(_grab, turn, combat)
        return reply(turn, combat, "trick", label, "resourcefulness", grab, arms=True)
    tell = partial(_tell, turn, combat, f"{combat.KIND} tricks")
    return reply(turn, combat, "trick", _LABELS[combat.KIND]["trick"], "resourcefulness", tell)


def talk(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    """The more of a foe's lies are broken, the easier it is."""
    who = combat.lead.who
    leverage = min(MOST_LEVERAGE, turn.rattled(who)) + turn.stats(who).coward
    trait = max(("fast-talking", "interrogation"), key=partial(rating, turn))
    label, tell = f"Talk {turn.short(who)} down", partial(_tell, turn, combat, "talking down")
    return reply(turn, combat, "talk", label, trait, tell, leverage)


def reply(
    turn: StreetTurn,
    combat: Combat,
    name: str,
    label: str,
    trait: str,
    tell: Callable[[bool], object],
    modifier: int = 0,
    arms: bool = False,
) -> Iterator[AnyOffer]:
    """One roll of a trait other than the fighting one. What it is worth hangs on the intention."""
    lead, points = combat.lead, combat.intent.takes.get(name, 0)
    skilled = turn.stats(lead.who).of(combat.SKILL) >= SKILLED
    target = aim(turn, trait, modifier - skilled - (len(combat.attackers(turn)) > 1))
    # The right reply is never caught by the full weight of a blow.
    right = points == max(combat.intent.takes.values())
    cost = 1 if right else combat.threat(turn, lead).damage
    risk = f"the {combat.weapon}" if combat.weapon else f"{cost} {NAMES[combat.DEFENSE]}"
    if combat.plan == "reaching":
        cost, risk = 0, "they get it"

    def then(success: bool) -> None:
        if not (points or arms) and (success or not cost):
            _tell(turn, combat, f"wasted {name} in a {combat.KIND}", None)
        else:
            tell(success)
        _settle(turn, combat, points if success else 0, 0 if success else cost)

    plain = gamble(turn, name, label, target, then, MINUTES, _NOTES[combat.KIND][name], risk)
    yield plain
    yield from combined(turn, plain, target, then, MINUTES)


def dirty(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    if "dirty" not in combat.used:
        label, act = _LABELS[combat.KIND]["dirty"], partial(_play_dirty, turn, combat)
        risk = justice.BRUTALITY if combat.KIND == "fight" else justice.RECKLESS
        yield tactic(
            turn, "dirty", label, act, MINUTES, note="once: a sure point", risk=risk, trouble=True
        )


def withdrawal(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    if allowed(turn, "withdrew"):
        act = partial(combat.end, turn, "getaway")
        yield giving_up(tactic(turn, "withdraw", "Run for it", act, note=_footrace(turn, combat)))


def surrender(turn: StreetTurn, combat: Combat) -> AnyOffer:
    act, note = partial(combat.end, turn, "lost"), "you lose, and are held up"
    return giving_up(
        tactic(turn, "surrender", "Put your hands up", act, SURRENDER_MINUTES, note=note)
    )


def after_bolting(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    name = turn.short(combat.standing[0].who)
    act = partial(combat.end, turn, "chase")
    yield tactic(turn, "pursue", f"Go after {name}", act, note=_footrace(turn, combat))
    yield giving_up(tactic(turn, "let-go", f"Let {name} go", partial(combat.end, turn, "fled")))


def _settle(turn: StreetTurn, combat: Combat, taken: int, lost: int) -> None:
    """Ends a round in which so many points were taken off the first foe, or off the hero."""
    combat.opening, combat.ducked = "", False
    combat.rounds += 1
    if taken:
        combat.wound(turn, combat.lead, taken)
    elif lost and combat.suffer(turn, lost):
        combat.end(turn, "lost")
        return
    else:
        combat.unchecked(turn)
    combat.carry_on(turn)


def _footrace(turn: StreetTurn, combat: Combat) -> str:
    theirs = turn.stats(combat.standing[0].who).running
    return f"a short chase, Running {current(turn, 'running')} against {theirs}"


def _partner(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    partner = best_partner(turn, combat.SKILL)
    willing = partner and not (combat.KIND == "shootout" and partner.levels["coward"])
    better = rating(turn, combat.SKILL, partner) > rating(turn, combat.SKILL)
    if willing and better and "partner" not in combat.used:
        yield _attack(turn, combat, combat.lead, partner)


def _attack(turn: StreetTurn, combat: Combat, foe: Foe, partner: Sheet | None = None) -> AnyOffer:
    name, first = "partner" if partner else "attack", foe is combat.lead
    label = _LABELS[combat.KIND]["armed" if combat.weapon and not partner else name].format(
        foe=turn.short(foe.who), partner=partner and partner.name, weapon=combat.weapon
    )
    scores, hurt = combat.odds(turn, foe, partner)
    public = combat.KIND == "shootout" and suspended(turn) and not partner
    risks = ([f"hurt {percent(hurt)}"] if hurt else []) + (["a public offense"] if public else [])
    return tactic(
        turn,
        Tactic(name, "" if first else foe.who),
        label,
        partial(_exchange, turn, combat, foe, partner, public),
        MINUTES,
        scores,
        "Disarm" if foe.weapon else "Score a point",
        "once" if partner else _NOTES[combat.KIND][name] if first else "",
        ", ".join(risks),
        trouble=public,
    )


def _exchange(
    turn: StreetTurn, combat: Combat, foe: Foe, partner: Sheet | None, public: bool
) -> None:
    if partner:
        combat.used.append("partner")
    if public:
        justice.tip_scale(turn, 1)
    combat.exchange(turn, foe, partner)


def _tell(turn: StreetTurn, combat: Combat, table: str, success: bool | None) -> None:
    turn.tell(table, success, foe=turn.short(combat.lead.who), weapon=combat.loose)


def _grab(turn: StreetTurn, combat: Combat, success: bool) -> None:
    _tell(turn, combat, "grabs", success)
    if success:
        combat.weapon, combat.loose = combat.loose, ""
        turn.emit("change", f"You have the {combat.weapon}.")
        turn.explain(
            "Weapons", "A weapon is +1 to hit and takes 2 points. A hit on its owner only disarms."
        )


def _play_dirty(turn: StreetTurn, combat: Combat) -> None:
    combat.used.append("dirty")
    _tell(turn, combat, f"{combat.KIND} dirty work", None)
    justice.tip_scale(turn, 1)
    _settle(turn, combat, 1, 0)
