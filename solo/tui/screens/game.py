"""Play: the story above, the options and the command line below."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.containers import Horizontal
from textual.widget import Widget

from solo.desk.desk import Desk, Reply
from solo.engine.events import Event
from solo.engine.loop import BACK
from solo.engine.offers import Move, Option
from solo.engine.view import View
from solo.problems import SoloError
from solo.tui.ink import Lines, ink
from solo.tui.screens.cards import TitleCard
from solo.tui.screens.dialogs import confirm
from solo.tui.screens.stage import Stage
from solo.tui.widgets import prompts
from solo.tui.widgets.canvas import Keys, Panel
from solo.tui.widgets.command import CommandLine
from solo.tui.widgets.options import Options
from solo.tui.widgets.picker import Picker
from solo.tui.widgets.side import Side, last_throw, set_stage, strip_lines

POLL_SECONDS = 0.5
_TALL = 34
_CLOSING = [
    Option("freeze", "Freeze frame"),
    Option("undo", "Take that back"),
    Option("quit", "Leave"),
]
_STUCK = 'The script has no way on from here. Type "undo" or "quit".'
# With nothing typed, these act on the options, so they wait until the options can be seen.
_CHOOSING = ("enter", "space", "down", *"0123456789")


class GameScreen(Stage):
    """While new text is too long to share the screen with the options, the player is `_reading`:
    the story has all the room, and what stands round it stays as it was before the move."""

    AUTO_FOCUS = "CommandLine"

    def __init__(self, desk: Desk) -> None:
        super().__init__("Space")
        self.desk = desk
        self.mover = self._move
        self._list = Options(_STUCK)
        self._line = CommandLine(desk.completions, self._steer)
        self._above, self._below, self._card = Panel(), Panel(), TitleCard()
        self._error = ""
        self._reading = True

    @property
    def view(self) -> View:
        return self.desk.view

    @property
    def options(self) -> list[Option]:
        return self.desk.asking or (_CLOSING if self.view.ending else self.view.options)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._card

    def controls(self) -> Iterable[Widget]:
        yield from (self._above, self._list, self._below)
        yield Horizontal(Panel(lambda _: [ink(("❯", "bold $primary"))]), self._line, id="line")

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

    def on_resize(self) -> None:
        self._offer(self._list.index)
        self._redraw()

    def on_pages_moved(self) -> None:
        self._catch_up()
        self.call_after_refresh(self._announce_act)

    def on_click(self, event: events.Click) -> None:
        if self._reading and event.widget is self._above:
            self.action_turn(1)

    def on_input_changed(self) -> None:
        if self._line.value:
            self._card.skip()
        self._above.show(self._prompt)

    def on_picker_pointed(self) -> None:
        self.story.hold_end()
        self._list.refit()
        self._below.show(self._entry)

    def on_picker_picked(self, picked: Picker.Picked) -> None:
        self._pick(picked.index, pointing=False)

    def action_turn(self, pages: int) -> None:
        self.story.turn(pages)
        self._catch_up()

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

    def _retell(self, news: list[Event]) -> None:
        told = self.desk.session.transcript
        last = max((n for n, event in enumerate(told) if event.kind == "move"), default=0)
        self.story.retell(told[:last], [*told[last:], *news])

    def _announce(self, event: Event) -> None:
        if self.solo.settings.title_cards and not self.desk.watching:
            self._card.show(event.title, event.text)

    def _announce_act(self) -> None:
        # A card would hide a line that is half typed.
        if (act := self.story.act_reached()) and self.is_active and not self._line.value:
            self._announce(act)

    def _catch_up(self) -> None:
        if self._reading and self._all_fits():
            self._reading = False
            self._redraw()
        elif self._reading:
            self._above.show(self._prompt)

    def _all_fits(self) -> bool:
        """Whether the text still to be read could share the screen with the options."""
        width, strip = self.story.size.width, self.query_one("#strip")
        if not width:
            return False
        sharing = (self.story, strip, self._above, self._list, self._below)
        room = sum(widget.size.height for widget in sharing if widget.display)
        room -= len(strip_lines(self.view, strip.size.width)) if strip.display else 0
        room -= len(self._question(width)) + len(self._entry(width))
        return self.story.fits(room - self._list.get_content_height(self.size, self.size, width))

    def _set_stage(self) -> None:
        set_stage(self, self.view, last_throw(self.desk.session.transcript))

    def _offer(self, index: int | None) -> None:
        height, options = self.app.size.height, self.options
        beside = self._entry_room * bool(prompts.evidence(self.view, options))
        self._list.most = max(4, height - (11 if height < _TALL else 16) - beside)
        self._list.snug = min(self._list.most, height * 2 // 5 + 1)
        self._list.offer(options, not (self.view.prompt or self.desk.asking), index)

    def _redraw(self) -> None:
        self._list.display = self._below.display = not self._reading
        if not self._reading:
            self._set_stage()
        self._above.show(self._prompt)
        self._below.show(self._entry)
        # Left to themselves, the widgets would catch up over two or three frames.
        self.refresh(layout=True)
        self._line.placeholder = (
            " Space to read on, or type what you do"
            if self._reading
            else prompts.invitation(len(self.options))
        )
        leave = "never mind" if self.desk.asking else "back" if self.view.prompt else "leave"
        self.query_one(Keys).show(
            ("F1", "help", "f1"),
            ("Tab", "case board", "f2"),
            ("F3", "city", "f3"),
            ("F4", "hero", "f4"),
            ("Esc", leave, "escape"),
            ("PgUp", "look back", "pageup"),
            ("^P", "palette", "ctrl+p"),
            ("^T", "theme", "ctrl+t"),
        )

    def _prompt(self, width: int) -> Lines:
        if not self._reading:
            return self._question(width)
        top = prompts.rule("", "", width) if self.story.unread else prompts.read_on(width)
        return top + prompts.alert(self._error, "$warning", width)

    def _question(self, width: int) -> Lines:
        view, asking, typed = self.view, self.desk.asking, self._line.value
        words, style = self._error if asking else view.prompt, "bold $accent"
        if typed.isdecimal() and len(typed) < 3 and 0 < int(typed) * 10 <= len(self.options):
            words = f"Enter takes option {typed}, or type a second digit"
        elif not words and view.picture and self.app.size.width < Side.FROM_WIDTH:
            words, style = view.picture.caption, "italic $secondary"
        return [
            *prompts.rule(words, style, width)[:4],
            *prompts.alert(self.desk.session.trouble, "bold $error", width),
            *prompts.alert("" if asking else self._error, "$warning", width),
        ]

    @property
    def _entry_room(self) -> int:
        return 3 if self.app.size.height < _TALL else 5

    def _entry(self, width: int) -> Lines:
        texts = prompts.evidence(self.view, self.options)
        return prompts.entry_lines(texts, self._list.index, self._entry_room, width)
