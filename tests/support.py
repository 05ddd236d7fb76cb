"""Plays small inline episodes through the real loader, engine and menus."""

import os
from pathlib import Path
from textwrap import dedent

from solo.engine import loop
from solo.engine.events import public
from solo.engine.game import Game
from solo.engine.ids import Move, id_of_pick, read
from solo.engine.offers import IllegalMove
from solo.engine.turn import Turn
from solo.engine.view import view
from solo.library.files import own
from solo.library.heroes import hero_from
from solo.library.shows import show_from
from solo.library.writing import write_text
from solo.present.menus import Menus
from solo.present.navigator import Navigator
from solo.rulebooks import rulebook
from solo.saves.records import Growth, Setup
from solo.script.fields import fields_of
from solo.session.growth import store_growth


def bakery(*edits):
    """The small case that uses every part of the format, with each old text replaced by a new."""
    text = (Path(__file__).parent / "episodes" / "bakery.md").read_text("utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def load(text):
    return show_from(dedent(text), "episode.md", "episode")


class Play:
    """A game in progress. `episode` is text or a Loaded; `hero` is an id or a hero file's text."""

    def __init__(self, episode, hero=None, seed=1, cut=None, rig=""):
        loaded = load(episode) if isinstance(episode, str) else episode
        typed = hero and "\n" in hero
        star = hero_from(dedent(hero), "hero.md", "hero") if typed else loaded.cast(hero)
        self.game = Game(loaded.show, star, seed, cut)
        self.state, self.last = loop.start(self.game, rig)
        self.events = list(self.last)
        self._trail = ()

    @property
    def turn(self):
        return Turn(self.game, self.state)

    @property
    def menu(self):
        # A test may have changed the state by hand.
        return Menus(self.game, self.state).at(self._trail)

    @property
    def options(self):
        return self.menu.options

    @property
    def ids(self):
        return [option.id for option in self.options]

    @property
    def view(self):
        return view(self.game, self.state)

    @property
    def text(self):
        """What the last move showed the player."""
        return words_of(public(self.last))

    @property
    def story(self):
        return words_of(public(self.events))

    def option(self, name):
        return next(option for option in self.menu.playable if option.id == name)

    def do(self, option, *picks, text="", dice=()):
        """Takes an option by id, and then these picks. `dice` are what the rules roll next."""
        self.state.luck.loaded, self.last = list(dice), []
        for name in (option, *map(id_of_pick, picks)):
            navigator = Navigator(self.game, self.state)
            navigator.go_to(self._trail)
            if action := navigator.take(self._step(navigator, name, text)):
                self.state, self.last = loop.play(self.game, self.state, action)
                self.events += self.last
                navigator.follow(self.game, self.state, action)
            self._trail = navigator.trail
        return self

    def _step(self, navigator, name, text):
        for option in navigator.menu.playable:
            if option.id == name and (option.pick or not text):
                return option.step
        if self.state.story.ending and name != "reveal":
            raise IllegalMove("The episode is over.")
        return read(Move(name, text), [*loop.offers(self.turn), *loop.standing_offers(self.turn)])


def foe_field(rules, kind):
    """The key that names the other side of a contest, and whether it may name several."""
    fields = fields_of(rulebook(rules).contests[kind].SCENE).items()
    return next((key, f.type == "people") for key, f in fields if f.attribute == "foes")


def grown_text(play):
    """The hero's file as the end of this game leaves it."""
    path = own("grown.md")
    write_text(path, play.game.hero.text, replace=True)
    setup = Setup(None, "grown", "", False, 1, "", str(path))
    store_growth(Turn(play.game, play.state), setup, Growth(os.urandom(6).hex()))
    return path.read_text("utf-8")


def words_of(events):
    parts = (part for event in events for part in (event.title, event.text, event.throw))
    return "\n".join(str(part) for part in parts if part)
