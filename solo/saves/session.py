"""A game being played, with every move on disk before it is shown."""

import errno
import os
import random
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from msgspec import json
from msgspec.structs import replace

from solo.engine import loop
from solo.engine.events import Event, public
from solo.engine.game import Game, Show
from solo.engine.heroes import Hero
from solo.engine.offers import Move
from solo.engine.state import State, copy_of
from solo.engine.turn import AnyTurn, Turn
from solo.engine.view import View, view
from solo.library.heroes import hero_from
from solo.library.shows import Loaded, show_again, with_tables
from solo.library.writing import make_folder
from solo.problems import FileProblems, SoloError
from solo.saves.edits import edits_between
from solo.saves.growth import gain_of, outside_file, own_hero_file, store_growth
from solo.saves.places import Claim, InUse, free_paths, is_rerun
from solo.saves.records import MAX_MOVES, BadSave, Card, Frame, Growth, Setup, distrusting
from solo.saves.shelf import finished_cuts
from solo.saves.store import Snapshot, Store
from solo.text import clean, counted

SEEDS = 1_000_000
SPARE_NAMES = 100
ID_BYTES = 6


class Session:
    """`trouble` says why the last save failed, and is empty when all is saved."""

    state: State
    view: View

    def __init__(self, game: Game[Any], setup: Setup, store: Store) -> None:
        self.game, self._setup, self._store = game, setup, store
        self.moves: list[Move] = []
        self.transcript: list[Event] = []
        self.trouble = ""
        self._frames: list[Frame] = []
        self._snapshot = Snapshot()
        self._claim: Claim | None = None
        self._growth = Growth(os.urandom(ID_BYTES).hex())
        self._news: list[Event] = []

    @classmethod
    def begin(
        cls,
        loaded: Loaded,
        hero: Hero[Any],
        seed: int | None = None,
        cut: str | None = None,
        keep: bool = True,
    ) -> Self:
        if seed is None:
            seed = _fresh_seed(loaded.show, loaded.sources.episode)
        game = Game(loaded.show, hero, seed, cut)
        own_hero = own_hero_file(hero.id) is not None
        setup = Setup(
            loaded.sources, hero.id, hero.text, own_hero, seed, game.cut, outside_file(hero)
        )
        session = cls(game, setup, Store.new(setup))
        session._record(None, *loop.start(game))
        if keep:
            session._save_as_new()
        return session

    @classmethod
    def resume(cls, path: Path) -> Self:
        """A shipped rerun is never written to, so resuming one makes a copy."""
        # Reading first means that a file which is no save gets no lock beside it.
        moves = Store(path).card().moves
        if is_rerun(path):
            return cls.take_over(path, moves)
        claim = Claim(path.resolve())
        try:
            with suppress(OSError):
                claim.take()
            claim.remember()
            session, card = cls._load(path, MAX_MOVES)
        except BaseException:
            claim.release()
            raise
        session._claim = claim
        session._keep_counts(card)
        if session.state.ending and session._growth.owed:
            session._save()
        return session

    @classmethod
    def take_over(cls, path: Path, move: int) -> Self:
        """A new save that goes on from just after this move. Move 0 is the start."""
        if not 0 <= move <= (last := Store(path).card().moves):
            raise SoloError(f'"{path.stem}" has {counted(last, "move")}. Pick from 0 to {last}.')
        session, card = cls._load(path, move)
        if not is_rerun(path):
            session._keep_counts(card)
        session._save_as_new()
        return session

    @property
    def path(self) -> Path | None:
        return self._claim.path if self._claim else None

    def play(self, move: Move) -> list[Event]:
        move = replace(move, text=clean(move.text))
        state, events = loop.play(self.game, self.state, move)
        self._keep_tables(events)
        self._record(move, state, events)
        self._news = []
        self._save()
        return public(events) + self._news

    def undo(self) -> bool:
        """Takes back a step in a menu, or else the last move with the menus that led to it."""
        frames = self._frames
        if frames[-1].menu and not frames[-1].events:
            return self._step_back(len(frames) - 2, counts=False)
        # Asking for the answer goes with the ending that it follows.
        latest = len(frames) - (2 if frames[-1].move == Move(loop.REVEAL.id) else 1)
        last = next((n for n in range(latest, 0, -1) if frames[n].events), 0) - 1
        if last < 0:
            return False
        # A menu that came with events was opened by the story, and is a place to stop.
        while last and frames[last].menu and not frames[last].events:
            last -= 1
        return self._step_back(last, counts=True)

    def _step_back(self, last: int, counts: bool) -> bool:
        undos, hints = self.state.undos + counts, self.state.hints
        spoiled = self.spoiled
        self._rewind(last)
        self.state.undos, self.state.hints, self.state.spoiled = undos, hints, spoiled
        self._save()
        return True

    @property
    def spoiled(self) -> bool:
        """Whether the answer has been shown, now or before an undo."""
        ending = self.state.ending
        return self.state.spoiled or bool(ending and ending.proof)

    def close(self) -> None:
        if self.trouble:
            self._save(closing=True)
        if self._claim:
            self._claim.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @classmethod
    def _load(cls, path: Path, last: int) -> tuple[Self, Card]:
        store = Store(path)
        card, setup = store.card(), store.setup()
        try:
            with distrusting(path):
                hero = hero_from(setup.hero_text, setup.hero, setup.hero)
                show = show_again(setup.sources).show
                if hero.rules != show.rulebook.id:
                    raise ValueError("the hero plays by other rules")
                session = cls(Game(show, hero, setup.seed, setup.cut), setup, store)
                session._growth = card.growth or session._old_growth(card)
                session._rewind(last)
        except FileProblems as error:
            said = f"The save can be replayed, but this version cannot go on with it.\n{error}"
            raise BadSave(path, said) from None
        return session, card

    def _old_growth(self, card: Card) -> Growth:
        """For a save from 0.1.0, which gave a game no id and kept no account of its gain."""
        game = sha256(json.encode(card)).digest()[:ID_BYTES].hex()
        if not self.game.rulebook.record(self.game.hero.sheet):
            return Growth(game)
        if not card.advanced:
            return Growth(game, owed=bool(card.result))
        self._rewind(MAX_MOVES)
        return Growth(game, gain_of(self._turn()) if self.state.ending else None)

    def _keep_counts(self, card: Card) -> None:
        """What the player has seen stays seen, whichever move they go on from."""
        self.state.undos, self.state.hints = card.undos, card.hints
        self.state.spoiled = card.spoiled

    def _keep_tables(self, events: list[Event]) -> None:
        """A whole library may not fit in a save, so a table goes in once it is rolled."""
        rolled = [event.title for event in events if event.kind == "question"]
        sources = with_tables(self._setup.sources, rolled, self.game.tables) if rolled else None
        if sources and sources is not self._setup.sources:
            self._store.keep_setup(setup := replace(self._setup, sources=sources))
            self._setup = setup

    def _record(self, move: Move | None, state: State, events: list[Event]) -> None:
        seen = view(self.game, state)
        snapshot = json.decode(json.encode({"state": state, "view": seen}))
        frame = Frame(move, events, edits_between(self._snapshot, snapshot), bool(state.picking))
        self._store.add(frame)
        if state.ending and not (move and self.state.ending):
            self._growth = replace(self._growth, owed=True)
        self.state, self.view, self._snapshot = state, seen, snapshot
        self._frames.append(replace(frame, edits=[]))
        self.moves += [move] if move else []
        self.transcript += public(events)

    def _rewind(self, last: int) -> None:
        snapshot = Snapshot()
        frames = [replace(frame, edits=[]) for frame in self._store.wind(snapshot, last)]
        with distrusting(self.path):
            state = json.decode(json.encode(snapshot["state"]), type=State)
            # The options must be this engine's own, whichever version stored the state.
            self.state, self.view = state, view(self.game, copy_of(state))
        self._store.cut_after(last)
        self._frames, self._snapshot = frames, snapshot
        self.moves = [frame.move for frame in frames if frame.move]
        self.transcript = public(event for frame in frames for event in frame.events)

    def _save_as_new(self) -> None:
        self._claim = Claim(next(free_paths(self._setup.sources.episode)))
        self._save()

    def _save(self, closing: bool = False) -> None:
        if not self._claim:
            return
        trouble = ""
        again = "" if closing else " Play on: it will be tried again at every move."
        if self.state.ending and self._growth.owed:
            trouble = self._grow()
        try:
            claim = self._writable(self._claim)
            self._store.write(claim.path, self._card())
            claim.remember()
        except OSError as error:
            trouble = (
                f"The latest moves could not be saved to {self.path}: {error.strerror}.{again}"
            )
        self.trouble = trouble

    def _writable(self, claim: Claim) -> Claim:
        """This game's file or, if another game has got to it first, a new one."""
        spares = free_paths(self._setup.sources.episode)
        for _ in range(SPARE_NAMES):
            make_folder(claim.path.parent)
            with suppress(InUse):
                claim.take()
                if not claim.overtaken:
                    return claim
                claim.release()
            claim = self._claim = Claim(next(spares))
        raise OSError(errno.EBUSY, "no name is free")

    def _grow(self) -> str:
        """Returns the trouble, if it is of a kind that is worth trying again at once."""
        said = "Your hero's progress could not be saved"
        try:
            self._growth, news = store_growth(self._turn(), self._setup, self._growth)
        except OSError as error:
            return f"{said}: {error.strerror}."
        except SoloError as error:
            news = f"{said}. {error} Put that right, and resume this game to try again."
        self._news = [Event("warning", news)] if news else []
        return ""

    def _turn(self) -> AnyTurn:
        return Turn(self.game, copy_of(self.state))

    def _card(self) -> Card:
        state, ending = self.state, self.state.ending
        return Card(
            episode=self._setup.sources.episode,
            title=self.view.title,
            hero=self.view.hero,
            moves=len(self.moves),
            progress=_progress(self.view),
            result=ending.result if ending else "",
            updated=datetime.now(UTC),
            cut=self.game.cut if ending else "",
            undos=state.undos,
            hints=state.hints,
            spoiled=self.spoiled,
            advanced=self._growth.gave != {},
            growth=self._growth,
        )


def _progress(seen: View) -> str:
    if seen.ending:
        return seen.ending.title
    time = seen.clock.time if seen.clock else ""
    clues = counted(len(seen.notebook), "clue") if seen.notebook else ""
    return ", ".join(filter(None, (seen.scene, time, clues)))


def _fresh_seed(show: Show[Any], episode: str) -> int:
    """A seed for a cut that this player has not finished, if there is one."""
    cuts = set(show.script.cuts)
    wanted = (cuts - finished_cuts(episode) if len(cuts) > 1 else cuts) or cuts
    while show.cut_for(seed := random.randrange(SEEDS)) not in wanted:
        pass
    return seed
