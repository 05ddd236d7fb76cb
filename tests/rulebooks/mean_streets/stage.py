"""One scene, one hero and one foe, set up in a line."""

from functools import cache

from solo.engine import loop
from solo.engine.flow import settle
from solo.engine.game import Game
from solo.engine.ids import id_of
from solo.engine.state import copy_of
from solo.engine.turn import Turn
from solo.library.heroes import hero_from
from tests.support import Play, foe_field, load

loaded = cache(load)


def lines(**fields):
    return "".join(f"{key.replace('_', ' ')}: {value}\n" for key, value in fields.items())


def hero(partner=None, **levels):
    usual = {"toughness": 3, "resourcefulness": 3, "dress_sense": 3, "coolness": 3}
    text = f"# Hero\n{lines(**usual | levels)}"
    return text + (f"## Partner: Pard\n{lines(**usual | partner)}" if partner else "")


def episode(kind, foe=None, extra="", **fields):
    """The scene opens the episode, and the hero goes home after it."""
    named = {foe_field("mean-streets", kind)[0]: "Vic"}
    return loaded(
        f"# Test\nhours: 48\noracle: off\n## {kind}: Action\n{lines(**named | fields)}\n"
        f"## Cast: Vic\n{lines(**foe or {})}\n{extra}\n## Place: Home\nHome.\n"
    )


def scene(kind, star=None, foe=None, dice=(), seed=1, rig="", extra="", **fields):
    play = Play(episode(kind, foe, extra, **fields), star or hero(), seed, rig=rig)
    return play.do("clock", dice=dice)


def running(play):
    return play.state.contest[1]


def outcome(events):
    return next((event.text for event in events if event.tag == "outcome"), None)


def first_of(*wanted):
    """A policy: the first of these options that is on offer, or else the first listed."""

    def choose(offers):
        by_id = {id_of(offer.action): offer for offer in offers}
        return next((by_id[name] for name in wanted if name in by_id), offers[0])

    return choose


def take(turn, offer):
    offer.act(turn, offer.action)


def play_out(turn, policy):
    """Plays the real scene code to its end, without copying the state at each move."""
    decisions = 0
    while turn.contest:
        take(turn, policy(list(turn.contest.offers(turn))))
        decisions += 1
        assert decisions < 40
    return decisions


def games(show, star, runs, rig=""):
    star = hero_from(star, "hero.md", "hero") if "\n" in star else show.cast(star)
    for seed in range(runs):
        game = Game(show.show, star, seed)
        turn = Turn(game, loop.start(game, rig)[0])
        take(turn, loop.offers(turn)[0])
        settle(turn)
        yield turn


def futures(play, option, runs):
    """The same moment many times over, each with its own dice, just after taking this option."""
    for seed in range(runs):
        turn = Turn(Game(play.game.show, play.game.hero, seed), copy_of(play.state))
        take(turn, next(o for o in turn.contest.offers(turn) if id_of(o.action) == option))
        yield turn
