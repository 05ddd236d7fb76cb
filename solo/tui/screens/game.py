"""Play: keys and typed lines go to the desk, and its replies to the screen."""

from collections.abc import Iterator
from functools import partial

from textual import events
from textual.app import SystemCommand

from solo.desk.desk import Desk, Reply
from solo.engine.events import Event
from solo.engine.loop import BACK
from solo.engine.offers import Move
from solo.problems import SoloError
from solo.tui.screens.dialogs import confirm
from solo.tui.screens.layout import Layout
from solo.tui.widgets.picker import Picker

POLL_SECONDS = 0.5
# With nothing typed, these act on the options, so they wait until the options can be seen.
_CHOOSING = ("enter", "space", "down", *"0123456789")


class GameScreen(Layout):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.mover = self._move

    def commands(self) -> Iterator[SystemCommand]:
        yield from super().commands()
        for name, meaning in (("hint", "A nudge"), ("undo", "Take a move back")):
            yield SystemCommand(name.capitalize(), meaning, partial(self._type, name))

    def on_mount(self) -> None:
        self.solo.closers.append(self._close)
        self._retell([])
        self._set_stage()
        self._offer(0)
        self._redraw()
        if self.desk.watching:
            self.set_interval(POLL_SECONDS, self._poll)
        elif not self.desk.session.moves:
            self._announce(self.desk.session.transcript[0])

    def on_unmount(self) -> None:
        if self._close in self.solo.closers:
            self.solo.closers.remove(self._close)
            self._close()
            if self.desk.session.trouble:
                self.solo.warn(self.desk.session.trouble)

    def on_picker_picked(self, picked: Picker.Picked) -> None:
        self._pick(picked.index, pointing=False)

    def action_leave(self) -> None:
        if self._line.value:
            self._line.value = ""
        elif self.desk.asking or self._error:
            self._type("")
        elif any(option.id == BACK.id for option in self.options):
            self._show(self.desk.make(Move(BACK.id)), self._list.index is not None)
        else:
            kept = self.desk.session.path and not self.desk.session.trouble
            question = "Leave the game? " + ("Every move is saved." if kept else "It is not saved.")
            confirm(self.app, question, "Leave", "Play on", self.solo.leave)

    def _close(self) -> None:
        self.desk.session.close()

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
            self._list.action_step(-1 if key == "up" else 1)
        elif key == "escape":
            self.action_leave()
        elif key == "space" and not typed:
            self.action_turn(1)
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
        if number * 10 <= count:
            self._list.action_point(number - 1)
            return False
        self._line.value = ""
        self._pick(number - 1, pointing=False)
        return True

    def _enter(self) -> None:
        line = self._line.take().strip()
        if line.isdecimal() and self._reading:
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
            self._list.action_point(0)

    def _pick(self, index: int, pointing: bool) -> None:
        if not self.view.ending:
            self._show(self.desk.type(str(index + 1)), pointing)
        elif self.options[index].id == "freeze":
            self.action_freeze()
        else:
            self._type(self.options[index].id)

    def _type(self, line: str) -> None:
        try:
            reply = self.desk.type(line)
        except SoloError as error:
            reply = Reply(error=str(error))
        self._show(reply)

    def _move(self, move: Move) -> str:
        reply = self.desk.make(move)
        if not reply.error:
            self._show(reply)
        return reply.error

    def _poll(self) -> None:
        if self.is_active and (reply := self.desk.poll()):
            self._show(reply)

    def _show(self, reply: Reply, pointing: bool = False) -> None:
        if reply.quit:
            self.solo.leave()
            return
        self._error, was_reading = reply.error, self._reading
        self._line.forget()
        panels = {
            "notes": self.action_board,
            "map": self.action_city,
            "sheet": self.action_sheet,
            "help": self.solo.action_help,
        }
        # A question that the player has just asked for does not wait.
        unasked = was_reading and (bool(reply.error) or not self.view.prompt)
        self._reading = (bool(reply.events) or unasked) and not self.desk.asking
        if reply.panel in panels:
            self._reading = was_reading
            panels[reply.panel]()
        elif reply.rewound:
            self._retell(reply.events)
            self._set_stage()
        else:
            self.story.hold_end()
            self.story.tell(reply.events)
            self.call_after_refresh(self._announce_act)
        if reply.error.count("\n") > 1:
            self.story.tell([Event("warning", line) for line in reply.error.splitlines()])
        # Only someone who uses the arrows gets a pointer, so "3, Enter" never picks twice.
        self._offer(0 if pointing else None)
        self._reading = self._reading and not self._all_fits()
        self._redraw()
