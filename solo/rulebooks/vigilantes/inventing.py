"""An evening at the workbench."""

from collections.abc import Iterator
from functools import partial

from solo.engine.api import AnyOffer, Candidate, Way, errand, folded
from solo.rulebooks.vigilantes import checks, tally
from solo.rulebooks.vigilantes.devices import DEVICES, HOMEMADE, INVENTIVE, about_device, room_for
from solo.rulebooks.vigilantes.tally import HeroTurn
from solo.text import slug

MINUTES = 45
HARD, PRACTICED = -4, 4

_BY_ID = {slug(device): device for device in DEVICES}


def workbench(turn: HeroTurn) -> Iterator[AnyOffer]:
    hero, sheet = tally.hero(turn), tally.current_sheet(turn)
    homemade = sheet.origin == HOMEMADE
    if turn.tally.invented or not (homemade or hero.intelligence >= INVENTIVE):
        return
    if len(sheet.inventions) >= room_for(sheet.origin, hero.level):
        return
    points = HARD + PRACTICED * (turn.tally.prototypes + (1 if homemade else 0))
    way = checks.plain_way(turn, "intelligence", points)
    picks = [
        Candidate(name, device.capitalize(), way.odds, way.trait, about_device(device))
        for name, device in _BY_ID.items()
        if DEVICES[device] not in hero.powers
    ]
    if picks:
        label, act = "Invent something at your workbench", partial(_build, turn, way)
        note, question = "a new power, for good", ("What do you build?", picks)
        yield folded(errand(turn, "invent", label, act, MINUTES, note=note, question=question))


def _build(turn: HeroTurn, way: Way, name: str) -> None:
    device, works = _BY_ID[name], way.roll()
    turn.tell("inventions", works)
    if works:
        turn.tally.invented = (device,)
        turn.emit("change", f"You have invented the {device}: {about_device(device)}")
    else:
        turn.tally.prototypes += 1
        turn.emit("change", f"You see what went wrong: +{PRACTICED} on your next try.")
    turn.explain("Inventions", "You can finish one an episode, and keep one for each level.")
