"""Who is in the story without a part in the script: a partner, strangers, the player's own."""

from typing import Literal

from msgspec import Struct

from solo.engine.situation import AnySituation, own_id
from solo.engine.state import Own, OwnKind
from solo.text import slug

PARTNER = "the:partner"

Origin = Literal["", "own", "partner", "stranger"]


class Extra(Struct, frozen=True):
    """One who has been in a contest has a stranger's id, under which their figures are kept."""

    id: str
    name: str
    origin: Origin
    text: str = ""
    closed: bool = False


def own_of(now: AnySituation, kind: OwnKind) -> list[Own]:
    return [own for own in now.state.margin.own if own.kind == kind]


def id_for(now: AnySituation, name: str) -> str:
    """The id of the player's person of this name."""
    strangers, wanted = now.state.people.strangers, slug(name)
    return next((who for who in strangers if slug(strangers[who].name) == wanted), own_id(name))


def extras(now: AnySituation) -> list[Extra]:
    """Each name comes once, and never if the script has a known person of that name."""
    people, partner = now.state.people, now.rulebook.partner(now)
    found = [Extra(PARTNER, partner, "partner")] if partner else []
    for own in own_of(now, "person"):
        found.append(Extra(id_for(now, own.name), own.name, "own", own.text, own.closed))
    found += [Extra(who, s.name, "stranger") for who, s in people.strangers.items() if s.listed]
    named: dict[str, Extra] = {}
    scripted = {slug(now.name(who)) for who in people.known} if found else set()
    for extra in found:
        named.setdefault(slug(extra.name), extra)
    return [extra for name, extra in named.items() if name not in scripted]


def about_town(now: AnySituation) -> list[Extra]:
    """Those whom the hero could run into."""
    gone = now.state.people.arrested
    return [e for e in extras(now) if e.origin != "partner" and not e.closed and e.id not in gone]


def subjects(now: AnySituation, strangers: bool) -> dict[str, list[str]]:
    """What the oracle may speak of, by the slot that would name it."""
    people = (e for e in about_town(now) if e.id not in now.scene.foes)
    places = (own for own in own_of(now, "place") if own.name != now.scene.name)
    return {
        "person": [extra.name for extra in people if strangers or extra.origin == "own"],
        "place": [own.name for own in places if not own.closed],
        "thread": [own.name for own in own_of(now, "thread") if not own.closed],
    }
