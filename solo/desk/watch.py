"""A GM's seat: the game follows the file, and a few commands reach behind the screen."""

import random
from collections.abc import Iterable
from pathlib import Path

from solo.desk.desk import Desk, Reply
from solo.desk.looks import aside
from solo.desk.matching import Thing, find
from solo.engine.events import Event, public
from solo.engine.flow import settle
from solo.engine.loop import IllegalMove
from solo.engine.offers import Move
from solo.engine.passages import give, go
from solo.engine.state import copy_of
from solo.engine.turn import AnyTurn, Turn
from solo.library.files import read_text
from solo.library.shows import Loaded, load_show
from solo.problems import SoloError
from solo.saves.session import SEEDS, Session
from solo.text import clean, counted, listed, slug

GM_COMMANDS = (
    "/jump SCENE: go straight there",
    "/give CLUE: put it in the notebook",
    "/cut NAME: play the same moves in another cut",
    "/force pass, /force fail: settle the hero's next roll",
    "/peek: the truth, flags, late clues and secret rolls",
    "/restart: back to the first move",
)
SECRETS_SHOWN = 8
_LATER = "Play on from here, use /jump, or change it back to get the later moves again."


class Rehearsal(Session):
    """A game with no save, in which the GM's commands are moves too, so that they replay."""

    def play(self, move: Move) -> list[Event]:
        if not move.option.startswith("/"):
            return super().play(move)
        turn: AnyTurn = Turn(self.game, copy_of(self.state))
        state, episode = turn.state, turn.episode
        turn.emit("move", f"{move.option} {move.text}")
        if move.option == "/force":
            state.rig = "pass-once" if move.text == "pass" else "fail-once"
        elif move.option == "/give" and move.text in episode.entries:
            give(turn, move.text)
        elif move.option == "/jump" and move.text in episode.scenes:
            state.started, state.ending, state.verdict = True, None, ""
            state.picking = state.retry = None
            state.pending = []
            go(turn, move.text)
        else:
            raise IllegalMove(f'"{move.text}" is no longer in the episode.')
        if state.started:
            settle(turn)
        turn.close()
        self._record(move, state, turn.events)
        return public(turn.events)

    def secrets(self) -> list[Event]:
        return [
            event
            for frame in self._frames
            for event in frame.events
            if event.secret and not event.tag
        ]


class WatchDesk(Desk):
    watching = True
    session: Rehearsal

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

    def make(self, move: Move) -> Reply:
        reply = super().make(move)
        if not reply.error:
            self._unplayed = []
        return reply

    def type(self, line: str) -> Reply:
        if not line.strip().startswith("/"):
            return super().type(line)
        command, _, rest = clean(line).strip().partition(" ")
        episode, script = self.session.game.episode, self._loaded.show.script
        try:
            match command.lower():
                case "/jump":
                    scenes = (Thing(p.id, p.name, (p.kind,)) for p in episode.scenes.values())
                    return self.make(Move("/jump", _named(rest, scenes)))
                case "/give":
                    found = (p for p in episode.entries.values() if p.kind != "deduction")
                    return self.make(
                        Move("/give", _named(rest, (Thing(p.id, p.name) for p in found)))
                    )
                case "/force":
                    return self.make(Move("/force", _named(rest, (Thing(w, w) for w in _FORCED))))
                case "/cut":
                    cuts = (Thing(key, cut.cut) for key, cut in script.cuts.items() if key)
                    self._cut = _named(rest, cuts)
                    return self._replay(self._loaded, [*self.session.moves, *self._unplayed])
                case "/restart":
                    return self._replay(self._loaded, [])
                case "/peek":
                    return Reply([self._behind_the_screen()])
        except SoloError as error:
            return Reply(error=str(error))
        return Reply([aside("A GM can type", GM_COMMANDS)])

    def _begin(self, loaded: Loaded) -> Rehearsal:
        cut = self._cut if self._cut in loaded.show.script.cuts else None
        return Rehearsal.begin(loaded, loaded.cast(self._hero), self._seed, cut, keep=False)

    def _replay(self, loaded: Loaded, moves: list[Move], *warnings: str) -> Reply:
        session, stopped = self._begin(loaded), ""
        for move in moves:
            try:
                session.play(move)
            except SoloError as error:
                stopped = f"Move {len(session.moves) + 1} no longer fits: {error} {_LATER}"
                break
        self.session, self._loaded, self._meanings = session, loaded, []
        self._unplayed = moves[len(session.moves) :]
        done = f"Replayed {counted(len(session.moves), 'move')}."
        return Reply([aside("Reloaded", (done, stopped, *warnings))], rewound=True)

    def _behind_the_screen(self) -> Event:
        turn: AnyTurn = Turn(self.session.game, copy_of(self.session.state))
        state, episode = turn.state, turn.episode
        late = (
            f"{episode.entries[e].name} in {due - state.now} min" for e, due in state.tips.items()
        )
        facts = [
            ("Seed", str(self._seed)),
            ("Cut", episode.cut),
            ("Truth", ", ".join(q.choices[q.answer] for q in episode.case.questions)),
            ("Scene", f"{turn.scene.name}, line {turn.scene.line}"),
            ("Flags", ", ".join(f"{name} {level}" for name, level in state.levels.items())),
            ("Late clues", ", ".join(late)),
            ("Tension", str(state.tension)),
            *turn.rulebook.figures(turn),
            *(
                ("Secret", str(event.throw or f"{event.title} {event.text}".strip()))
                for event in self.session.secrets()[-SECRETS_SHOWN:]
            ),
        ]
        return aside("Behind the screen", (f"{name}: {fact}" for name, fact in facts if fact))


_FORCED = ("pass", "fail")


def _named(text: str, things: Iterable[Thing[str]]) -> str:
    things = list(things)
    found = [t.value for t in things if slug(t.label) == slug(text)] or find(text, things).values
    if len(found) != 1:
        labels = [thing.label for thing in things if not found or thing.value in found]
        raise SoloError(
            f"Name one: {listed(labels, 'or')}." if labels else "This episode has none."
        )
    return found[0]
