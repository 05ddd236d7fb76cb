"""A GM's seat: the game follows the file, and a few commands reach behind the screen."""

import os
import random
import re
from pathlib import Path

from solo.commands.backstage import backstage_move
from solo.commands.controller import Controller, Reply
from solo.commands.describe import aside
from solo.commands.walks.keeping import walk_of
from solo.commands.walks.playing import play_walk
from solo.dice.faces import Faces
from solo.engine.actions import Action
from solo.engine.events import Event
from solo.engine.ids import Move
from solo.engine.state import copy_of
from solo.engine.turn import AnyTurn, Turn
from solo.library.files import is_file, read_text
from solo.library.shell import shell_words
from solo.library.shows import Loaded, load_show
from solo.library.writing import AlreadyThere, write_text
from solo.problems import SoloError
from solo.saves.guard import spare_records
from solo.script.fields import unquoted
from solo.session.session import Session
from solo.session.setups import SEEDS
from solo.text import clean, counted

GM_COMMANDS = (
    "/jump SCENE: go straight there",
    "/give CLUE: put it in the notebook",
    "/cut NAME: play the same moves in another cut",
    "/force pass, /force fail: settle the hero's next roll",
    "/time 2:30 pm, /time +40: move the clock",
    "/set FLAG, /set FLAG off, /set COUNTER 3: change the story's state",
    "/keep FILE: write this game down, for check --walk",
    "/peek: the truth, flags, late clues and secret rolls",
    "/restart: back to the first move",
)
SECRETS_SHOWN = 8
_LATER = "Play on from here, use /jump, or change it back to get the later moves again."


class WatchController(Controller):
    watching = True

    def __init__(self, path: Path, loaded: Loaded, hero: str | None, seed: int | None) -> None:
        self._path, self._loaded, self._hero = path, loaded, hero
        self._seed = random.randrange(SEEDS) if seed is None else seed
        self._text, self._cut = loaded.sources.text, loaded.show.cut_for(self._seed)
        # Moves that an edit cut off. They get another try until the GM plays on.
        self._unplayed: list[Move] = []
        super().__init__(self._begin(loaded))
        self.session.transcript.append(aside("Watching for edits", GM_COMMANDS))

    def poll(self) -> Reply | None:
        try:
            text = read_text(self._path)
        except SoloError as error:
            text = str(error)
        if text == self._text:
            return None
        self._text = text
        try:
            loaded = load_show(self._path)
            warnings = [str(warning) for warning in loaded.warnings]
            return self._replay(loaded, [*self.session.moves, *self._unplayed], *warnings)
        except SoloError as error:
            problems = aside("The edit has problems", str(error).split("\n"))
            return Reply([problems], error="The game is as it was before the edit.")

    def _play(self, action: Action, answers: tuple[Faces, ...] = ()) -> list[Event]:
        events = super()._play(action, answers)
        self._unplayed = []
        return events

    def type(self, line: str) -> Reply:
        if not line.strip().startswith("/"):
            return super().type(line)
        command, _, rest = clean(line).strip().replace("\t", " ").partition(" ")
        script = self._loaded.show.script
        try:
            if action := backstage_move(self._navigator.menus.turn, line):
                return self.take(action)
            match command.lower():
                case "/cut":
                    self._cut = script.cut_named(rest)
                    return self._replay(self._loaded, [*self.session.moves, *self._unplayed])
                case "/restart":
                    return self._replay(self._loaded, [])
                case "/peek":
                    return Reply([self._behind_the_screen()])
                case "/keep":
                    return Reply([self._keep(rest)])
        except SoloError as error:
            return Reply(error=str(error))
        return Reply([aside("A GM can type", GM_COMMANDS)])

    def _keep(self, words: str) -> Event:
        name, forced = re.subn(r"(?:^| )--force(?= |$)", "", words)
        if not (name := unquoted(name)):
            raise SoloError('Name the file: "/keep best-route.walk".')
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on an unknown ~user)
        if is_file(str(path)) and is_file(str(self._path)) and path.samefile(self._path):
            raise SoloError("That file is the episode. Pick another name.")
        spare_records(path)
        command = shell_words("solo", "check", self._path, "--walk", path)
        text = walk_of(self._loaded, self.session, path, command)
        try:
            write_text(path, text, replace=bool(forced))
        except AlreadyThere:
            raise SoloError(
                f'{path} is already there. Pick a new name, or add "--force".'
            ) from None
        problems, moves = play_walk(self._loaded, path)
        said = f"{counted(moves, 'move')} in {path}. After an edit, run:"
        return aside("Kept", (said, command, *map(str, problems)))

    def _begin(self, loaded: Loaded) -> Session:
        cut = self._cut if self._cut in loaded.show.script.cuts else None
        return Session.begin(loaded, loaded.cast(self._hero), self._seed, cut, rehearsal=True)

    def _replay(self, loaded: Loaded, moves: list[Move], *warnings: str) -> Reply:
        session, stopped = self._begin(loaded), ""
        for move in moves:
            try:
                session.play(session.read(move))
            except SoloError as error:
                stopped = f"Move {len(session.moves) + 1} no longer fits: {error} {_LATER}"
                break
        self.session, self._loaded = session, loaded
        self._rejoin()
        self._unplayed = moves[len(session.moves) :]
        done = f"Replayed {counted(len(session.moves), 'move')}."
        return Reply([aside("Reloaded", (done, stopped, *warnings))], rewound=True)

    def _behind_the_screen(self) -> Event:
        turn: AnyTurn = Turn(self.session.game, copy_of(self.session.state))
        state, episode = turn.state, turn.episode
        late = (
            f"{episode.entries[e].name} in {due - state.clock.now} min"
            for e, due in state.case.late.items()
        )
        facts = [
            ("Seed", str(self._seed)),
            ("Cut", episode.cut),
            ("Truth", ", ".join(q.choices[q.answer] for q in episode.case.questions)),
            ("Scene", f"{turn.scene.name}, line {turn.scene.line}"),
            ("Flags", ", ".join(f"{name} {level}" for name, level in state.story.levels.items())),
            ("Late clues", ", ".join(late)),
            ("Tension", str(state.luck.tension)),
            *turn.rulebook.figures(turn),
            *(
                ("Secret", str(event.throw or f"{event.title} {event.text}".strip()))
                for event in self.session.secrets()[-SECRETS_SHOWN:]
            ),
        ]
        return aside("Behind the screen", (f"{name}: {fact}" for name, fact in facts if fact))
