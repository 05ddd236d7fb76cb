"""Play: the story above, the options and the command line below."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual import events
from textual.app import SystemCommand
from textual.containers import Horizontal
from textual.widget import Widget

from solo.desk.desk import Desk, Reply
from solo.engine.events import Event
from solo.engine.loop import BACK, PICK
from solo.engine.offers import Move, Option
from solo.engine.view import View
from solo.problems import SoloError
from solo.tui.ink import BLANK, Lines, heading, ink, wrap
from solo.tui.screens.cards import TitleCard
from solo.tui.screens.dialogs import confirm
from solo.tui.screens.stage import Stage
from solo.tui.widgets.canvas import Keys, Panel
from solo.tui.widgets.command import CommandLine
from solo.tui.widgets.options import option_rows
from solo.tui.widgets.picker import Picker
from solo.tui.widgets.side import last_throw, set_stage

POLL_SECONDS = 0.5
_CLOSING = [
    Option("freeze", "Freeze frame"),
    Option("undo", "Take that back"),
    Option("quit", "Leave"),
]
_STUCK = 'The script has no way on from here. Type "undo" or "quit".'


class GameScreen(Stage):
    AUTO_FOCUS = "CommandLine"

    def __init__(self, desk: Desk) -> None:
        super().__init__("Space")
        self.desk = desk
        self.mover = self._move
        self._list = Picker(id="options", empty=_STUCK)
        self._list.can_focus, self._list.one_click = False, True
        self._line = CommandLine(desk.completions, self._steer)
        self._error = ""

    @property
    def view(self) -> View:
        return self.desk.view

    @property
    def options(self) -> list[Option]:
        return self.desk.asking or (_CLOSING if self.view.ending else self.view.options)

    def controls(self) -> Iterable[Widget]:
        yield Panel(id="prompt")
        yield self._list
        yield Panel(id="entry")
        yield Horizontal(Panel(lambda _: [ink(("❯", "bold $primary"))]), self._line, id="line")

    def commands(self) -> Iterator[SystemCommand]:
        yield from super().commands()
        for name, meaning in (("hint", "A nudge"), ("undo", "Take a move back")):
            yield SystemCommand(name.capitalize(), meaning, partial(self._type, name))

    def on_mount(self) -> None:
        self.solo.closers.append(self._close)
        self._retell([])
        self._redraw(0)
        if self.desk.watching:
            self.set_interval(POLL_SECONDS, self._poll)
        elif not self.desk.session.moves:
            self._card(self.desk.session.transcript[0])

    def on_unmount(self) -> None:
        if self._close in self.solo.closers:
            self.solo.closers.remove(self._close)
            self._close()
            if self.desk.session.trouble:
                self.solo.warn(self.desk.session.trouble)

    def on_resize(self) -> None:
        self._redraw(self._list.index)

    def on_picker_pointed(self) -> None:
        self.story.hold_end()
        self._list.most = self._list_room(browsing=True)
        self._list.refit()
        self._show_entry()

    def on_picker_picked(self, picked: Picker.Picked) -> None:
        self._pick(picked.index, pointing=False)

    def action_turn(self, pages: int) -> None:
        self.story.turn(pages)
        self._list.most = self._list_room(browsing=False)
        self._list.refit()
        self._card_if_reached()

    def action_leave(self) -> None:
        if self._line.value:
            self._line.value = ""
        elif self.desk.asking:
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
        if key == "enter":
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
        if line.isdecimal() and len(line) < 4 and 0 < int(line) <= len(self.options):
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
        if self.options is not _CLOSING:
            self._show(self.desk.type(str(index + 1)), pointing)
        elif _CLOSING[index].id == "freeze":
            self.action_freeze()
        else:
            self._type(_CLOSING[index].id)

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
        self._error = reply.error
        self._line.forget()
        panels = {
            "notes": self.action_board,
            "map": self.action_city,
            "sheet": self.action_sheet,
            "help": self.solo.action_help,
        }
        if reply.panel in panels:
            panels[reply.panel]()
        elif reply.rewound:
            self._retell(reply.events)
        else:
            self.story.hold_end()
            self.story.tell(reply.events)
            self.call_after_refresh(self._card_if_reached)
        if reply.error.count("\n") > 1:
            self.story.tell([Event("warning", line) for line in reply.error.splitlines()])
        # Only someone who uses the arrows gets a pointer, so "3, Enter" never picks twice.
        self._redraw(0 if pointing else None)

    def _retell(self, news: list[Event]) -> None:
        told = self.desk.session.transcript
        last = max((n for n, event in enumerate(told) if event.kind == "move"), default=0)
        self.story.retell(told[:last], [*told[last:], *news])

    def _card(self, event: Event) -> None:
        if self.solo.settings.title_cards and not self.desk.watching:
            self.app.push_screen(TitleCard(event.title, event.text))

    def _card_if_reached(self) -> None:
        # A card would eat a key from the middle of a line.
        if (act := self.story.act_reached()) and self.is_active and not self._line.value:
            self._card(act)

    def _list_room(self, browsing: bool) -> int:
        """The story has most of the screen, until the player looks through the options."""
        height = self.app.size.height
        if self.view.prompt or self.desk.asking:
            return max(4, (height - 6) // 2)
        return max(4, height - 11 if browsing else (height - 8) * 2 // 5 + 1)

    def _redraw(self, index: int | None) -> None:
        view = self.view
        set_stage(self, view, last_throw(self.desk.session.transcript))
        inside = bool(view.prompt or self.desk.asking)
        self._list.most = self._list_room(browsing=False)
        self._list.show(option_rows(self.options, grouped=not inside), index)
        self.query_one("#prompt", Panel).show(partial(self._prompt, view.prompt))
        self._show_entry()
        # Left to themselves, the widgets would catch up over two or three frames.
        self.refresh(layout=True)
        self._line.placeholder = (
            " A number, or type what you do"
            if len(self.options) < 10
            else " A number and Enter, or type what you do"
        )
        self.query_one(Keys).show(
            ("F1", "help", "f1"),
            ("Tab", "case board", "f2"),
            ("F3", "city", "f3"),
            ("F4", "hero", "f4"),
            ("Esc", "back" if inside else "leave", "escape"),
            ("PgUp", "look back", "pageup"),
            ("^P", "palette", "ctrl+p"),
            ("^T", "theme", "ctrl+t"),
        )

    def _prompt(self, prompt: str, width: int) -> Lines:
        lines = [ink(("─" * width, "$faint"))]
        asking = bool(self.desk.asking)
        if prompt and not asking:
            short = len(prompt) < width - 4
            style = "bold $accent"
            lines = (
                [heading(prompt, width, style)] if short else lines + wrap((prompt, style), width)
            )
        if trouble := self.desk.session.trouble:
            lines += wrap((trouble, "bold $error"), width, ("! ", "bold $error"))
        if self._error:
            style = "bold $accent" if asking else "$warning"
            lines += wrap((self._error, style), width, ("? " if asking else "! ", style))[:4]
        return lines

    def _show_entry(self) -> None:
        notes = {PICK + entry.id: entry.text or entry.name for entry in self.view.notebook}
        texts = [notes.get(option.id, "") for option in self.options]
        index, room = self._list.index, 3 if self.app.size.height < 34 else 5

        def draw(width: int) -> Lines:
            if not any(texts):
                return []
            edge = ("  ┃ ", "$accent")
            text = (
                ("↑ ↓ to read each entry", "$muted") if index is None else (texts[index], "italic")
            )
            lines = wrap(text, width, edge, edge)[: room * 2]
            return lines + [BLANK] * (room - len(lines))

        self.query_one("#entry", Panel).show(draw)
