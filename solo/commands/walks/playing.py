"""Plays a walk, as far as the first place where the game differs from it."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from solo.commands.backstage import backstage_move
from solo.commands.controller import Controller, Reply
from solo.commands.walks import pinning, wording
from solo.commands.walks.expecting import Expecting, cited, names_in, whereabouts
from solo.commands.walks.pinning import Fall, Pins, Played
from solo.commands.walks.reading import Line, Step, Walk, key_meant, read_walk
from solo.dice.faces import Faces
from solo.engine.actions import Action, Begin, Try
from solo.engine.events import Event
from solo.engine.game import Game
from solo.engine.heroes import Hero
from solo.engine.ids import CONFIRMATIONS, id_of
from solo.engine.loop import offer_of
from solo.engine.offers import IllegalMove
from solo.engine.turn import AnyTurn
from solo.library.files import is_file, read_text
from solo.library.shows import Loaded
from solo.present.options import Confirm
from solo.problems import FileProblems, Problem, Report, SoloError
from solo.script.fields import BadValue, plain_signs, unquoted
from solo.session.session import Session
from solo.text import listed, slug

MOST_OFFERED = 6


class Walked(NamedTuple):
    problems: list[Problem]
    moves: int


def play_walk(loaded: Loaded, path: Path) -> Walked:
    """The walk's faults or its first difference, and how many of its moves were played."""
    report, moves = Report(str(path)), 0
    try:
        walk = read_walk(read_text(path), report)
        walker = _Walker(loaded, walk, report)
    except FileProblems as error:
        return Walked(error.problems, 0)
    except SoloError as error:
        return Walked([Problem(str(path), 0, str(error))], 0)
    for step in walk.steps:
        if not walker.follow(step):
            break
        moves += bool(step.move)
        if not walker.meets(step):
            break
    else:
        walker.finish(walk.steps[-1])
    return Walked(report.problems, moves)


class _Walker(Controller):
    def __init__(self, loaded: Loaded, walk: Walk, report: Report) -> None:
        self._file, self._report = loaded.file, report
        self._made = Counter[str]()
        self._pins = Pins([], {})

        def start(game: Game[Any]) -> Played:
            self._pins = pinning.read_pins(walk.steps[0].pins, game, report)
            return self._accept(pinning.pinned_start(game, self._pins)).played

        seed, cut, hero = _settings(loaded, walk, report)
        super().__init__(Session.begin(loaded, hero, seed, cut, rehearsal=True, start=start))
        self._names = names_in(loaded.sources.text, self.session.game)
        self._told: list[Event] = list(self.session.transcript)

    def follow(self, step: Step) -> bool:
        """Makes the step's move, with its dice as they are pinned."""
        if step.move:
            pins = pinning.read_pins(step.pins, self.session.game, self._report)
            if not self._report.has_errors:
                self._move(step, step.move, pins)
        if self._report.has_errors:
            return False
        for line in self._pins.events.values():
            said = f'The event "{line.text}" cannot come here. The hero is {self._where}.'
            self._report.error(line.number, said, "Check its conditions, or delete this line.")
        for pin in self._pins.rolls:
            said = "No such roll is made here, so this line does nothing."
            made = dict.fromkeys(f'"{e.throw.trait}"' for e in self._told if e.throw)
            self._report.warn(
                pin.line.number, said, f"The move rolls {listed([*made])}." if made else ""
            )
        return not self._report.has_errors

    def meets(self, step: Step) -> bool:
        expecting = Expecting(self._turn, self._told, self._names, self._file)
        for line in step.expectations:
            try:
                if difference := expecting.difference(line):
                    self._report.error(line.number, difference, self._how_read(step))
            except BadValue as bad:
                self._report.error(line.number, bad.message, bad.fix)
            if self._report.has_errors:
                return False
        return True

    def finish(self, last: Step) -> None:
        if last.move and self._navigator.trail:
            self._report.error(
                last.move.number, "The walk ends in the middle of a move.", self._how_read(last)
            )

    @property
    def _turn(self) -> AnyTurn:
        return self._navigator.menus.turn

    @property
    def _where(self) -> str:
        return whereabouts(self._turn, self._file)

    def _move(self, step: Step, move: Line, pins: Pins) -> None:
        begun = []
        if not self.session.state.story.started and not self._begins(move.text):
            self._pins = Pins([], {})
            begun = self.take(Begin()).events
        self._pins, before = pins, (len(self.session.moves), self._navigator.trail)
        try:
            reply = self._reply(move.text)
        except SoloError as error:
            self._refuse(move, str(error))
            return
        self._told = [*begun, *reply.events]
        trail = self._navigator.trail
        # A line that is only a look must be meant as one, or a lost option would pass for it.
        looked = any(line.key.endswith("told") for line in step.expectations) or reply.panel
        idle = before == (len(self.session.moves), trail) and not looked
        if reply.error or idle or any(isinstance(each, Try) for each in trail):
            self._refuse(move, reply.error if move.text.startswith("/") else "")

    def _begins(self, text: str) -> bool:
        words = slug(text).split("-")
        return words in (["1"], ["2"]) or words[-1] in ("clock", "relaxed")

    def _reply(self, text: str) -> Reply:
        if text.startswith("/"):
            if not (action := backstage_move(self._turn, text)):
                raise IllegalMove("A walk can use /jump, /give, /force, /time and /set.")
            return self.take(action)
        in_menu = self._navigator.trail and wording.bare(text) == text
        if in_menu or not (action := wording.meant(self._turn, text)):
            return self.type(text)
        whole = not offer_of(self._turn, action).slot(action)
        return self.take(Confirm(action) if whole and type(action) in CONFIRMATIONS else action)

    def _play(self, action: Action, answers: tuple[Faces, ...] = ()) -> list[Event]:
        game, state, pins = self.session.game, self.session.state, self._pins
        fall = self._accept(
            pinning.pinned_move(game, state, action, pins, self._made[id_of(action)])
        )
        self._made[id_of(action)] += 1
        pinning.loaded_with(state, fall.dice, fall.rig)
        with pinning.dealing_only(game, state, pins):
            return super()._play(action, answers)

    def _accept(self, fall: Fall) -> Fall:
        self._pins = fall.left
        for pin in fall.defied[:1]:
            wanted, got = ("pass", "fails") if pin.passes else ("fail", "passes")
            said = f"Expected this roll to {wanted}, but it {got} however the dice fall."
            self._report.error(pin.line.number, said)
        return fall

    def _refuse(self, move: Line, why: str) -> None:
        words = wording.bare(move.text)
        said = f'"{words}" cannot be played {self._where}.'
        if self.view.ending:
            said = f'"{words}" cannot be played, because the episode has ended {self._where}.'
        fix = why or key_meant(move) or self._withheld(words) or self._on_offer()
        self._report.error(move.number, said, fix)

    def _withheld(self, words: str) -> str:
        """Why an option or a lead that the episode has is not on offer."""
        turn = self._turn
        if turn.story.failed:
            return f"A failed roll has yet to be settled. {self._on_offer()}"
        if turn.story.ending:
            return ""
        for part in (turn.scene, *map(turn.person, turn.present())):
            for choice in part.choices:
                option = f"The option{cited(self._file, choice.line)}"
                if choice.id == slug(words) and choice.key in turn.story.spent:
                    return f"{option} has been used already."
                if choice.id == slug(words) and not turn.holds(choice.condition):
                    return f"{option} has a condition that does not hold."
        for place in turn.episode.places.values() if turn.roaming else ():
            if slug(words) == slug(f"go to {place.name}") and not turn.holds(place.opens):
                return f"The place has not opened{cited(self._file, place.line_of('opens'))}."
            if slug(words) == slug(f"go to {place.name}"):
                return (
                    f"No lead to the place{cited(self._file, place.line)} is open at {turn.time}."
                )
        return ""

    def _on_offer(self) -> str:
        labels = [f'"{option.label}"' for option in self.asking or self.menu.options]
        if len(labels) > MOST_OFFERED:
            labels[MOST_OFFERED - 1 :] = [f"{len(labels) - MOST_OFFERED + 1} more"]
        if self.asking:
            return f"Did you mean {listed(labels, 'or')}?"
        return f"On offer: {listed(labels)}." if labels else ""

    def _how_read(self, step: Step) -> str:
        if self._navigator.trail:
            return f'The game is waiting at "{self.menu.prompt}" {self._on_offer()}'
        if self.session.state.story.failed:
            return f"A failed roll has yet to be settled. {self._on_offer()}"
        made = [event.text for event in self._told if event.kind == "move"]
        if not step.move or not made or slug(wording.bare(step.move.text)) in slug(made[-1]):
            return ""
        return f'Line {step.move.number} was played as "{made[-1]}".'


def _settings(loaded: Loaded, walk: Walk, report: Report) -> tuple[int, str | None, Hero[Any]]:
    seed, cut, hero = 1, None, None
    for number, key, written in walk.settings.values():
        text = unquoted(written)
        try:
            if key == "seed":
                seed = int(plain_signs(text))
            elif key == "cut":
                cut = loaded.show.script.cut_named(text)
            else:
                beside = str(Path(report.file).parent / text)
                hero = loaded.cast(beside if is_file(beside) else text)
        except ValueError:
            report.error(number, f'"{text}" is not a whole number.')
        except SoloError as error:
            report.error(number, f"There is no such cut. {error}" if key == "cut" else str(error))
    report.raise_errors()
    return seed, cut, hero or loaded.cast()
