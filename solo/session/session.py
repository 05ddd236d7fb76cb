"""A game being played, with every move on disk before it is shown."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from msgspec import convert, json
from msgspec.structs import replace

from solo.dice.faces import Faces
from solo.engine import loop
from solo.engine.actions import Action, Begin, Reveal
from solo.engine.events import Event, public
from solo.engine.game import Game
from solo.engine.heroes import Hero
from solo.engine.ids import Move, read, written
from solo.engine.own_dice import DiceWanted, Hand
from solo.engine.state import State, copy_of
from solo.engine.turn import AnyTurn
from solo.engine.view import View, view
from solo.library.heroes import hero_from
from solo.library.settings import own_dice_by_default
from solo.library.shows import Loaded, show_again, with_tables
from solo.problems import FileProblems, SoloError
from solo.saves.edits import edits_between
from solo.saves.places import is_rerun
from solo.saves.records import (
    FORMAT,
    MAX_MOVES,
    MAX_TYPED,
    BadSave,
    Card,
    Frame,
    Growth,
    HalfMade,
    Setup,
    Stumble,
    StumbleKind,
    distrusting,
)
from solo.saves.shelf import finished_cuts
from solo.saves.store import Store
from solo.saves.stumbles import scene_of, stumbles_in
from solo.saves.upgrade import Snapshot, upgraded
from solo.session.growth import gain_of, store_growth
from solo.session.live_tables import LiveTables
from solo.session.rolling import Rolling, unseen
from solo.session.save_file import SaveFile
from solo.session.series import join, record
from solo.session.setups import deal_command, seed_for, setup_of
from solo.session.stumble_log import StumbleLog
from solo.text import counted

ID_BYTES = 6


class Session:
    """`trouble` says why the last save failed, and is empty when all is saved.

    `menus` is a front end's bookmark of the menus that are open, which is saved on leaving.
    `own_dice` is whether the player throws the hero's rolls, and `rolling` a move that waits.
    """

    state: State
    view: View

    def __init__(self, game: Game[Any], setup: Setup, store: Store) -> None:
        self.game, self._setup, self._store = game, setup, store
        game.deal = "" if game.rehearsal else deal_command(setup)
        if setup.dealt_by:
            game.cuts_played = None
        elif not game.rehearsal:
            game.cuts_played = partial(finished_cuts, setup.sources.episode)
        self.moves: list[Move] = []
        self.transcript: list[Event] = []
        self.trouble = ""
        self.menus: tuple[Move, ...] = ()
        self.own_dice = False
        self.rolling: Rolling | None = None
        # Kept only where this game differs from the player's setting.
        self._dice_chosen: bool | None = None
        self._menus_saved: tuple[Move, ...] = ()
        self._frames: list[Frame] = []
        self._snapshot = Snapshot()
        self._file: SaveFile | None = None
        self._growth = Growth(os.urandom(ID_BYTES).hex())
        self._news: list[Event] = []
        self._stumbles = StumbleLog(store)
        self._tables = LiveTables(game)

    @classmethod
    def begin(
        cls,
        loaded: Loaded,
        hero: Hero[Any],
        seed: int | None = None,
        cut: str | None = None,
        rehearsal: bool = False,
        start: Callable[[Game[Any]], tuple[State, list[Event]]] = loop.start,
        own_dice: bool | None = None,
        series: str | None = None,
    ) -> Self:
        """A GM's rehearsal has no save. A walk has its own `start`, to pin the opening's dice."""
        seed = seed_for(loaded) if seed is None else seed
        past = None if series is None else join(series, hero)
        game = Game(loaded.show, hero, seed, cut, rehearsal, past)
        setup = setup_of(game, loaded)
        session = cls(game, setup, Store.new(setup))
        session._use_dice(False if rehearsal else own_dice)
        # Only a move can wait for dice.
        waits = session.own_dice and loop.opens_with_a_roll(game)
        session._record(None, *(loop.start(game, waits=True) if waits else start(game)))
        if waits:
            session.play(Begin())
        if not rehearsal:
            session._save_as_new()
        return session

    @classmethod
    def resume(cls, path: Path) -> Self:
        """A shipped rerun is never written to, so resuming one makes a copy."""
        # Reading first means that a file which is no save gets no lock beside it.
        first = Store(path).card()
        if is_rerun(path):
            return cls.take_over(path, first.moves)
        file = SaveFile.existing(path, first.episode)
        try:
            session, card = cls._load(path, MAX_MOVES)
        except BaseException:
            file.release()
            raise
        session._file = file
        session.menus = session._menus_saved = session.menus if card.menus is None else card.menus
        session._keep_counts(card.undos, card.hints, card.spoiled)
        session._pick_up_dice(card)
        if session.view.ending and session._growth.owed:
            session._save()
        return session

    @classmethod
    def take_over(cls, path: Path, move: int) -> Self:
        """A new save that goes on from just after this move. Move 0 is the start."""
        if not 0 <= move <= (last := Store(path).card().moves):
            raise SoloError(f'"{path.stem}" has {counted(last, "move")}. Pick from 0 to {last}.')
        session, card = cls._load(path, move)
        if not is_rerun(path):
            session._keep_counts(card.undos, card.hints, card.spoiled)
        session._pick_up_dice(card)
        session._save_as_new()
        return session

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def spoiled(self) -> bool:
        """Whether the answer has been shown, now or before an undo."""
        ending = self.view.ending
        return self.state.margin.spoiled or bool(ending and ending.proof)

    @property
    def told(self) -> list[Event]:
        """The transcript, and what has been shown of a move that is half made."""
        return self.transcript + (self.rolling.shown if self.rolling else [])

    def choose_dice(self, own: bool) -> None:
        """Settles whose dice this game is played with."""
        self._use_dice(own)
        self._save()

    def play(self, action: Action, answers: tuple[Faces, ...] = ()) -> list[Event]:
        """Returns what is new. If it leaves the move `rolling`, play it again with more answers."""
        before, hand = self.rolling, Hand(answers) if self.own_dice or answers else None
        try:
            with self._tables.read_for(action) as faults:
                state, events = loop.play(self.game, self.state, action, hand)
        except DiceWanted as wanted:
            rolling = self._wait_for(wanted, action, answers)
            # Saved before it is shown, or killing the game would be a free look ahead.
            self._save()
            return unseen(rolling.shown, before)
        self._keep_tables(events)
        self._record(written(action), state, events)
        self._stumbles.note_what_followed(len(self.moves) - 1, action, events)
        self._news, self.menus, self.rolling = faults, (), None
        self._save()
        return unseen(public(events), before) + self._news

    def keep_line(self, kind: StumbleKind, line: str, prompt: str) -> None:
        """Keeps a typed line that made no move, for the episode's author to learn from."""
        scene, prompt = scene_of(self._turn()), prompt[:MAX_TYPED]
        self._stumbles.keep(Stumble(kind, line[:MAX_TYPED], scene, len(self.moves), prompt=prompt))
        self._save()

    def read(self, move: Move) -> Action:
        """The action that a written move stands for now."""
        turn = self._turn()
        return read(move, [*loop.offers(turn), *loop.standing_offers(turn)])

    def undo(self) -> bool:
        """Takes back the last move that left a trace in the story, and any after it."""
        if self.rolling:
            self.rolling, self.menus = None, ()
            self.state.margin.undos += 1
            self._save()
            return True
        frames = self._frames
        # Asking for the answer goes with the ending that it follows.
        latest = len(frames) - (2 if frames[-1].move == written(Reveal()) else 1)
        last = next((n for n in range(latest, 0, -1) if frames[n].events), 0) - 1
        if last < 0:
            return False
        margin, spoiled = self.state.margin, self.spoiled
        undone, after = frames[last + 1].move, self._turn()
        self._rewind(last)
        if undone:
            self._stumbles.keep(*stumbles_in(self._turn(), undone, after, last))
        self.menus = ()
        self._keep_counts(margin.undos + 1, margin.hints, spoiled)
        self._save()
        return True

    def secrets(self) -> list[Event]:
        return [e for frame in self._frames for e in frame.events if e.secret and not e.tag]

    def close(self) -> None:
        if self.trouble or self.menus != self._menus_saved:
            self._save(closing=True)
        if self._file:
            self._file.release()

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
                game = Game(show, hero, setup.seed, setup.cut, past=setup.past)
                session = cls(game, setup, store)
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
        return Growth(game, gain_of(self._turn()) if self.view.ending else None)

    def _use_dice(self, own: bool | None) -> None:
        usual = own_dice_by_default()
        self.own_dice = usual if own is None else own
        self._dice_chosen = None if own == usual else own

    def _pick_up_dice(self, card: Card) -> None:
        self._use_dice(card.own_dice)
        if (half := card.half_made) and len(self.moves) == card.moves:
            # Under other rules the move may no longer wait, and is then the player's to make again.
            with suppress(SoloError):
                action = self.read(half.move)
                try:
                    loop.play(self.game, self.state, action, Hand(half.answers))
                except DiceWanted as wanted:
                    self._wait_for(wanted, action, half.answers)

    def _wait_for(self, wanted: DiceWanted, action: Action, answers: tuple[Faces, ...]) -> Rolling:
        used = answers[: wanted.answered]
        self.rolling = Rolling(action, used, wanted.roll, public(wanted.events))
        return self.rolling

    def _keep_counts(self, undos: int, hints: int, spoiled: bool) -> None:
        """What the player has seen stays seen, whichever move they go on from."""
        margin = self.state.margin
        margin.undos, margin.hints, margin.spoiled = undos, hints, spoiled

    def _keep_tables(self, events: list[Event]) -> None:
        """A whole library may not fit in a save, so a table goes in once it is rolled."""
        rolled = [event.title for event in events if event.kind == "question"]
        sources = with_tables(self._setup.sources, rolled, self.game.rollable) if rolled else None
        if sources and sources is not self._setup.sources:
            self._store.keep_setup(setup := replace(self._setup, sources=sources))
            self._setup = setup

    def _record(self, move: Move | None, state: State, events: list[Event]) -> None:
        seen = view(self.game, state)
        snapshot = json.decode(json.encode({"format": FORMAT, "state": state, "view": seen}))
        frame = Frame(move, events, edits_between(self._snapshot, snapshot))
        self._store.add(frame)
        if seen.ending and not (move and self.view.ending):
            self._growth = replace(self._growth, owed=True)
        self.state, self.view, self._snapshot = state, seen, snapshot
        self._frames.append(replace(frame, edits=[]))
        self.moves += [move] if move else []
        self.transcript += public(events)

    def _rewind(self, last: int) -> None:
        snapshot = Snapshot()
        frames = [replace(frame, edits=[]) for frame in self._store.wind(snapshot, last)]
        with distrusting(self.path):
            current = upgraded(snapshot)
            state = json.decode(json.encode(current["state"]), type=State)
            self.menus = convert(current.get("menus", ()), tuple[Move, ...])
            # A state that does not fit its episode is found now, and not in play.
            loop.offers(AnyTurn(self.game, state))
            self.state, self.view = state, view(self.game, state)
        self._store.cut_after(last)
        self._frames, self._snapshot = frames, snapshot
        self.moves = [frame.move for frame in frames if frame.move]
        self.transcript = public(event for frame in frames for event in frame.events)

    def _save_as_new(self) -> None:
        self._file = SaveFile.new(self._setup.sources.episode)
        self._save()

    def _save(self, closing: bool = False) -> None:
        if not self._file:
            return
        trouble = self._settle() if self.view.ending and self._growth.owed else ""
        try:
            self._file.write(self._store, self._card())
            self._menus_saved = self.menus
        except OSError as error:
            trouble = f"The latest moves could not be saved to {self.path}: {error.strerror}."
            trouble += "" if closing else " Play on: it will be tried again at every move."
        self.trouble = trouble

    def _settle(self) -> str:
        """Passes an ending on to the hero and the series. Either may be done twice with no harm.

        Returns the trouble, if it is of a kind that is worth trying again at once.
        """
        jobs = {
            "Your hero's progress could not be saved": self._grow,
            "The episode could not be added to its series": self._add_to_series,
        }
        trouble, owed, self._news = "", False, []
        for said, job in jobs.items():
            try:
                job()
            except OSError as error:
                trouble, owed = f"{said}: {error.strerror}.", True
            except SoloError as error:
                news = f"{said}. {error} Put that right, and resume this game to try again."
                self._news.append(Event("warning", news))
                owed = True
        self._growth = replace(self._growth, owed=owed)
        return trouble

    def _grow(self) -> None:
        self._growth, news = store_growth(self._turn(), self._setup, self._growth)
        self._news += [Event("warning", news)] if news else []

    def _add_to_series(self) -> None:
        if self.game.past:
            record(self._turn(), self._card(), self._store.packed_frames())

    def _turn(self) -> AnyTurn:
        return AnyTurn(self.game, copy_of(self.state))

    def _card(self) -> Card:
        margin, ending, rolling = self.state.margin, self.view.ending, self.rolling
        return Card(
            episode=self._setup.sources.episode,
            title=self.view.title,
            hero=self.view.hero,
            moves=len(self.moves),
            progress=_progress(self.view),
            result=ending.result if ending else "",
            updated=datetime.now(UTC),
            cut=self.game.cut if ending else "",
            undos=margin.undos,
            hints=margin.hints,
            spoiled=self.spoiled,
            advanced=self._growth.gave != {},
            growth=self._growth,
            menus=self.menus,
            own_dice=self._dice_chosen,
            half_made=HalfMade(written(rolling.action), rolling.answers) if rolling else None,
        )


def _progress(seen: View) -> str:
    if seen.ending:
        return seen.ending.title
    time = seen.clock.time if seen.clock else ""
    clues = counted(len(seen.notebook), "clue") if seen.notebook else ""
    return ", ".join(filter(None, (seen.scene, time, clues)))
