"""One noir scene, one hero and one foe, set up in a line."""

from functools import cache

from solo.rulebooks.noir.traits import TRAITS
from tests.support import Play, foe_field, load

loaded = cache(load)


def lines(**fields):
    return "".join(f"{key.replace('_', ' ')}: {value}\n" for key, value in fields.items())


def hero(**fields):
    return f"# Hero\nrules: noir\n{lines(**dict.fromkeys(TRAITS, 'd8') | fields)}"


def scene(
    kind,
    star=None,
    foe=None,
    dice=(),
    seed=1,
    rig="",
    clock="9:00 am",
    extra="",
    tally=None,
    **fields,
):
    """The scene opens the episode, and the hero goes home after it."""
    named = {foe_field("noir", kind)[0]: "Vic"}
    text = (
        f"# Test\nrules: noir\nhours: 48\nclock: {clock}\noracle: off\n"
        f"## {kind}: Action\n{lines(**named | fields)}\n"
        f"## Cast: Vic\n{lines(**foe or {})}\n{extra}\n## Place: Home\nHome.\n"
    )
    play = Play(loaded(text), star or hero(), seed, rig=rig)
    play.state.tally |= tally or {}
    return play.do("clock", dice=dice)


def running(play):
    return play.state.contest[1]


def outcome(play):
    return next((event.text for event in play.events if event.tag == "outcome"), None)


def last_throw(play):
    return [event.throw for event in play.last if event.throw][-1]
