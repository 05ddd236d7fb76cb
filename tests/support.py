"""Plays small inline episodes through the real loader and engine."""

import os
from textwrap import dedent

from solo.engine import loop
from solo.engine.events import public
from solo.engine.game import Game
from solo.engine.offers import Move
from solo.engine.turn import Turn
from solo.engine.view import view
from solo.library.files import own
from solo.library.heroes import hero_from
from solo.library.shows import show_from
from solo.library.writing import write_text
from solo.saves.growth import store_growth
from solo.saves.records import Growth, Setup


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

    @property
    def options(self):
        return loop.options(self.game, self.state)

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
        seen = self.view
        return next(option for option in seen.options + seen.folded if option.id == name)

    def do(self, option, *picks, text="", dice=()):
        """Makes a move by id. `dice` are the faces that the rules roll next."""
        self.state.loaded = list(dice)
        self.state, self.last = loop.play(self.game, self.state, Move(option, text, picks))
        self.events += self.last
        return self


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
