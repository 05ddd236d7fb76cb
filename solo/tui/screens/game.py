"""Play: keys and typed lines go to the controller, and its replies to the screen."""

from collections.abc import Callable, Iterator
from functools import partial

from textual import events
from textual.app import SystemCommand

from solo.commands.controller import Controller, Reply
from solo.engine.events import Event
from solo.present.options import Step
from solo.problems import SoloError
from solo.tui.screens.board import chart_page
from solo.tui.screens.dialogs import confirm
from solo.tui.screens.help import Help
from solo.tui.screens.layout import CHOOSE, FREEZE, Layout
from solo.tui.screens.thinking import Thinking
from solo.tui.screens.writer import Writer
from solo.tui.widgets.dice_tray import DiceTray
from solo.tui.widgets.options import Options

POLL_SECONDS = 0.5
# With nothing typed, these act on the options, so they wait until the options can be seen.
_CHOOSING = ("enter", "space", "down", *"0123456789")
# The commands that the palette lists.
_TYPED = {
    "hint": "A nudge",
    "undo": "Take a move back",
    "narrate": "Write narration or speech of your own into the story",
    "editor": "Write it in your own editor",
    "new person": "Add someone of your own to the cast",
    "new place": "Add a place of your own",
    "new thread": "Keep track of a loose end",
    "prompt": "Ask the oracle for an action and a theme",
}


class GameScreen(Layout):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.mover = self._move

    def commands(self) -> Iterator[SystemCommand]:
        yield from super().commands()
        for name, meaning in _TYPED.items():
            yield SystemCommand(name.capitalize(), meaning, partial(self._type, name))

    def on_mount(self) -> None:
        self.solo.closers.append(self._close)
        self._retell([])
        self._set_stage()
        self._offer(0)
        self._redraw()
        if self.controller.watching:
            self.set_interval(POLL_SECONDS, self._poll)
        elif not self.controller.session.moves:
            self._announce(self.controller.session.transcript[0])
        self._think()

    def on_unmount(self) -> None:
        if self._close in self.solo.closers:
            self.solo.closers.remove(self._close)
            self._close()
            if self.controller.session.trouble:
                self.solo.warn(self.controller.session.trouble)

    def on_options_picked(self, picked: Options.Picked) -> None:
        self._pick(picked.index, pointing=False)

    def on_dice_tray_clicked(self, clicked: DiceTray.Clicked) -> None:
        self._line.value = ""
        if clicked.whole:
            self._type(clicked.line)
        else:
            self._line.insert_text_at_cursor(clicked.line)

    def switch_dice(self, own: bool) -> None:
        self._show(self.controller.switch_dice(own))

    def action_leave(self) -> None:
        if self._line.value:
            self._line.value = ""
        elif self.menu.roll:
            question, undo = (
                "Take the move back? It counts as an undo.",
                partial(self._type, "undo"),
            )
            confirm(self.app, question, "Take it back", "Roll on", undo)
        elif self.controller.asking or self._error:
            self._type("")
        elif back := self.controller.menu.back:
            self._show(self.controller.take(back.step), self._list.index is not None)
        else:
            kept = self.controller.session.path and not self.controller.session.trouble
            question = "Leave the game? " + ("Every move is saved." if kept else "It is not saved.")
            confirm(self.app, question, "Leave", "Play on", self.solo.leave)

    def _close(self) -> None:
        self.controller.session.close()

    def _steer(self, event: events.Key) -> bool:
        typed, key = self._line.value, event.key
        if self._card.skip() and key in (*_CHOOSING, "up", "escape"):
            return True
        if self._reading and not typed and key in (*_CHOOSING, "up"):
            self.action_turn(-1 if key == "up" else 1)
        elif key == "enter":
            self._enter()
        elif key in ("up", "down"):
            self._line.value = ""
            self._list.step(-1 if key == "up" else 1)
        elif key == "escape":
            self.action_leave()
        elif key == "space" and not typed:
            self.action_turn(1)
        elif self.menu.typing:
            return False
        elif key.isdecimal() and (number := typed + key).isdecimal() and len(number) < 4:
            return self._digit(int(number))
        else:
            return False
        return True

    def _digit(self, number: int) -> bool:
        """Picks at once, unless another digit could follow."""
        count = len(self.options)
        if not 0 < number <= count:
            return False
        if number * 10 <= count or self.menu.takes_figures:
            self._list.point(number - 1)
            return False
        self._line.value = ""
        self._pick(number - 1, pointing=False)
        return True

    def _enter(self) -> None:
        line = self._line.take().strip()
        if (line and self.menu.typing) or (self.menu.roll and (line or not self.story.unread)):
            self._type(line)
        elif line.isdecimal() and self._reading:
            self.action_turn(1)
        elif line.isdecimal() and len(line) < 4 and 0 < int(line) <= len(self.options):
            self._pick(int(line) - 1, pointing=False)
        elif line:
            self._type(line)
        elif self._list.index is not None:
            self._pick(self._list.index, pointing=True)
        elif self.story.unread:
            self.action_turn(1)
        else:
            self._list.point(0)

    def _pick(self, index: int, pointing: bool) -> None:
        option = self.options[index]
        if option is CHOOSE:
            self._think()
        elif not self.view.ending:
            self._show(self.controller.take(option.step), pointing)
        elif option is FREEZE:
            self.action_freeze()
        else:
            self._type(option.id)

    def _type(self, line: str) -> None:
        try:
            reply = self.controller.type(line)
        except SoloError as error:
            reply = Reply(error=str(error))
        self._show(reply)

    def _move(self, step: Step) -> str:
        reply = self.controller.take(step)
        if not reply.error:
            self._show(reply)
        return reply.error

    def _poll(self) -> None:
        if self.is_active and (reply := self.controller.poll()):
            self._show(reply)

    def _show(self, reply: Reply, pointing: bool = False) -> None:
        if reply.quit:
            self.solo.leave()
            return
        if reply.draft:
            self.app.push_screen(Writer(reply.draft, self._move))
            return
        self._error, was_reading = reply.error, self._reading
        self._line.forget()
        panels: dict[str, Callable[[], object]] = {
            "notes": self.action_board,
            "questions": self.action_board,
            "chart": lambda: self.app.push_screen(chart_page(self.view)),
            "map": self.action_city,
            "sheet": self.action_sheet,
            "help": lambda: self.app.push_screen(Help()),
        }
        # A question that the player has just asked for does not wait.
        unasked = was_reading and (bool(reply.error) or not self.controller.menu.prompt)
        self._reading = (bool(reply.events) or unasked) and not self.controller.asking
        if reply.panel in panels:
            self._reading = was_reading
            panels[reply.panel]()
        elif reply.rewound:
            self._retell(reply.events)
            self._set_stage()
            if reply.replaced:
                self._announce(self.controller.session.transcript[0])
        else:
            self.story.hold_end()
            self.story.tell(reply.events)
        if reply.error.count("\n") > 1:
            self.story.tell([Event("warning", line) for line in reply.error.splitlines()])
        # Only someone who uses the arrows gets a pointer, so "3, Enter" never picks twice.
        self._offer(0 if pointing else None)
        self._reading = self._reading and not self._all_fits()
        self._redraw()
        # Last, because this wakes the screen, which then paints only what has changed so far.
        self.call_after_refresh(self._announce_act)
        # A theory that gave only some of its words is finished on the board.
        begun = self.menu.filling and not self.controller.asking
        if not (reply.panel or reply.events) and (begun or not reply.error):
            self._think(reply.error)

    def _think(self, refusal: str = "") -> None:
        if self.menu.is_casework:
            self.app.push_screen(Thinking(self.controller, self._show, refusal))
