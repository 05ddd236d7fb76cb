"""What a hero can try in a fist fight or a shootout."""

from collections.abc import Iterator
from functools import partial

from solo.engine.api import AnyOffer, Tactic, tactic
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.combat import Combat, Foe, Stance
from solo.rulebooks.mean_streets.exchange import MOST_DEFENSE
from solo.rulebooks.mean_streets.rolls import aim
from solo.rulebooks.mean_streets.scenes import allowed, combined, gamble
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner, current, rating, suspended
from solo.rulebooks.mean_streets.traits import NAMES
from solo.text import percent

MINUTES = 2
TALK_MINUTES = CAREFUL_MINUTES = 4
TRICK_POINTS = 2
MOST_LEVERAGE = 2
HURRY_ROUNDS = 3

STANCES = {"bold": Stance(stakes=1), "careful": Stance(-1, 2)}
_LABELS = {
    "fight": {
        "attack": "Trade punches with {foe}",
        "bold": "Swing for the fences",
        "careful": "Keep your guard up and jab",
        "partner": "Let {partner} have a swing",
        "trick": "Use whatever is lying around",
        "dirty": "Fight dirty",
    },
    "shootout": {
        "attack": "Trade shots with {foe}",
        "bold": "Step out and take aim",
        "careful": "Fire from behind cover",
        "partner": "Draw their fire for {partner}",
        "trick": "Make the scenery work for you",
        "dirty": "Blaze away, whoever is about",
    },
}
_NOTES = {"bold": "an extra point, given or taken", "careful": "safer, but lets rounds go by"}


def attacks(turn: StreetTurn, combat: Combat) -> list[AnyOffer]:
    """The book's own attack, on each foe who is in reach."""
    return [_attack(turn, combat, "attack", foe, Stance()) for foe in combat.standing]


def variations(turn: StreetTurn, combat: Combat) -> list[AnyOffer]:
    """Other ways to attack, with the one that suits the moment first."""
    foe, found = combat.weakest, []
    partner = best_partner(turn, combat.SKILL)
    willing = partner and not (combat.KIND == "shootout" and partner.levels["coward"])
    if willing and "partner" not in combat.used:
        better = rating(turn, combat.SKILL, partner) > rating(turn, combat.SKILL)
        if better:
            found.append(_attack(turn, combat, "partner", foe, Stance(partner=partner)))
    if not combat.opening:
        useful = {
            "bold": foe.points > 1 or foe.weapon,
            "careful": rating(turn, combat.SKILL) > 1
            and rating(turn, combat.DEFENSE) < MOST_DEFENSE
            and combat.attackers(turn),
        }
        hurry = combat.rounds_left <= HURRY_ROUNDS or combat.mood == "wary"
        for name in ("bold", "careful") if hurry else ("careful", "bold"):
            if useful[name]:
                found.append(_attack(turn, combat, name, foe, STANCES[name]))
    return found


def trick(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    if "trick" not in combat.used:
        target, then = aim(turn, "resourcefulness", -1), partial(_tricked, turn, combat)
        label, note = _LABELS[combat.KIND]["trick"], f"once: takes {TRICK_POINTS} points"
        plain = gamble(turn, "trick", label, target, then, MINUTES, note, backfire(combat))
        yield plain
        yield from combined(turn, plain, target, then, MINUTES)


def talk(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    """The less fight a foe has left, and the more of their lies are broken, the easier it is."""
    if "talk" in combat.used:
        return
    who = combat.standing[0].who
    leverage = min(MOST_LEVERAGE, turn.rattled(who)) + turn.stats(who).coward
    trait = max(("fast-talking", "interrogation"), key=partial(rating, turn))
    target = aim(turn, trait, leverage - sum(foe.points for foe in combat.standing))
    label, then = f"Talk {turn.short(who)} down", partial(_talked, turn, combat)
    note = "once: ends it; easier as they weaken"
    plain = gamble(turn, "talk", label, target, then, TALK_MINUTES, note, backfire(combat))
    yield plain
    yield from combined(turn, plain, target, then, TALK_MINUTES)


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
        yield tactic(turn, "withdraw", "Run for it", act, note=_footrace(turn, combat))


def surrender(turn: StreetTurn, combat: Combat) -> AnyOffer:
    return tactic(turn, "surrender", "Put your hands up", partial(combat.end, turn, "lost"))


def after_bolting(turn: StreetTurn, combat: Combat) -> Iterator[AnyOffer]:
    name = turn.short(combat.standing[0].who)
    act = partial(combat.end, turn, "chase")
    yield tactic(turn, "pursue", f"Go after {name}", act, note=_footrace(turn, combat))
    yield tactic(turn, "let-go", f"Let {name} go", partial(combat.end, turn, "fled"))


def backfire(combat: Combat) -> str:
    return f"1 {NAMES[combat.DEFENSE]}"


def settle(turn: StreetTurn, combat: Combat, success: bool, points: int) -> None:
    """A gambit takes its points off a foe, or else one off the hero."""
    combat.opening, combat.ducked = "", False
    combat.rounds += 1
    if success:
        combat.wound(turn, combat.weakest, points)
    elif combat.suffer(turn, 1):
        combat.end(turn, "lost")
        return
    combat.carry_on(turn)


def _footrace(turn: StreetTurn, combat: Combat) -> str:
    theirs = turn.stats(combat.standing[0].who).running
    return f"a short chase, Running {current(turn, 'running')} against {theirs}"


def _attack(turn: StreetTurn, combat: Combat, name: str, foe: Foe, stance: Stance) -> AnyOffer:
    partner = stance.partner.name if stance.partner else ""
    label = _LABELS[combat.KIND][name].format(foe=turn.short(foe.who), partner=partner)
    scores, hurt = combat.odds(turn, foe, stance)
    public = combat.KIND == "shootout" and suspended(turn) and not partner
    risks = ([f"hurt {percent(hurt)}"] if hurt else []) + (["a public offense"] if public else [])
    second = name == "attack" and foe is not combat.standing[0]
    return tactic(
        turn,
        Tactic(name, foe.who if second else ""),
        label,
        partial(_exchange, turn, combat, name, foe, stance, public),
        CAREFUL_MINUTES if name == "careful" else MINUTES,
        scores,
        "Disarm" if foe.weapon else "Score a point",
        _NOTES.get(name, "once" if partner else ""),
        ", ".join(risks),
        trouble=public,
    )


def _exchange(
    turn: StreetTurn, combat: Combat, name: str, foe: Foe, stance: Stance, public: bool
) -> None:
    if stance.partner:
        combat.used.append(name)
    if public:
        justice.tip_scale(turn, 1)
    combat.exchange(turn, foe, stance)


def _tricked(turn: StreetTurn, combat: Combat, success: bool) -> None:
    combat.used.append("trick")
    turn.tell(f"{combat.KIND} tricks", success, foe=turn.short(combat.weakest.who))
    settle(turn, combat, success, TRICK_POINTS)


def _talked(turn: StreetTurn, combat: Combat, success: bool) -> None:
    combat.used.append("talk")
    turn.tell("talking down", success, foe=turn.short(combat.standing[0].who))
    if success:
        combat.end(turn, "won")
    else:
        settle(turn, combat, False, 0)


def _play_dirty(turn: StreetTurn, combat: Combat) -> None:
    combat.used.append("dirty")
    turn.tell(f"{combat.KIND} dirty work", foe=turn.short(combat.weakest.who))
    justice.tip_scale(turn, 1)
    settle(turn, combat, True, 1)
