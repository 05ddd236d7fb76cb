"""How the screen in play is shared between the story, the options and the command line."""

from collections.abc import Iterable

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from solo.commands.controller import Controller
from solo.engine.actions import Reveal
from solo.engine.events import Event
from solo.engine.view import View
from solo.present.dice_prompt import what_to_type
from solo.present.options import Back, Menu, Option
from solo.tui.ink import Lines, ink
from solo.tui.screens.cards import TitleCard
from solo.tui.screens.stage import Stage
from solo.tui.widgets import prompts
from solo.tui.widgets.canvas import Keys, Panel
from solo.tui.widgets.command import CommandLine
from solo.tui.widgets.dice_tray import DiceTray
from solo.tui.widgets.options import Options
from solo.tui.widgets.side import Side, last_throw, set_scene, set_stage, strip_lines

_TALL = 34
# After the end, an option's id is the command that it stands for.
FREEZE = Option(Back(), "freeze", "Freeze frame")
_REVEAL = Option(Reveal(), "reveal", "Show the answer")
_CLOSING = [Option(Back(), "undo", "Take that back"), Option(Back(), "quit", "Leave")]
# Entries are chosen on the case board. This leads back there, after an aside.
CHOOSE = Option(Back(), "choose", "Choose from your notebook")
_STUCK = 'The script has no way on from here. Type "undo" or "quit".'


class Layout(Stage):
    """While new text is too long to share the screen with the options, the player is `_reading`:
    the story has all the room, and what stands round it stays as it was before the move. Only
    the banner keeps up, with the scene that is being read."""

    AUTO_FOCUS = "CommandLine"

    def __init__(self, controller: Controller) -> None:
        super().__init__("Space")
        self.controller = controller
        self._list, self._tray = Options(_STUCK), DiceTray()
        self._line = CommandLine(controller.completions, self._steer)
        self._above, self._card = Panel(), TitleCard()
        self._error = ""
        self._reading = True

    def _steer(self, event: events.Key) -> bool:
        """Sees each key before the command line does, and says whether it has used it."""
        raise NotImplementedError

    @property
    def view(self) -> View:
        return self.controller.view

    @property
    def menu(self) -> Menu:
        return self.controller.menu

    @property
    def options(self) -> list[Option]:
        if ending := self.view.ending:
            return [FREEZE, *([_REVEAL] if ending.sealed else []), *_CLOSING]
        if self.menu.roll:
            return []
        if self.menu.picks_entry and not self.controller.asking:
            return [CHOOSE, self.menu.options[-1]]
        return self.controller.asking or self.menu.options

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._card

    def controls(self) -> Iterable[Widget]:
        yield from (self._above, self._list, self._tray)
        yield Horizontal(Panel(lambda _: [ink(("❯", "bold $primary"))]), self._line, id="line")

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
        self._tray.show(self.menu.roll, self._line.value)
        self._above.show(self._prompt)

    def action_turn(self, pages: int) -> None:
        self.story.turn(pages)
        self._catch_up()

    def _retell(self, news: list[Event]) -> None:
        told = self.controller.session.told
        last = max((n for n, event in enumerate(told) if event.kind == "move"), default=0)
        self.story.retell(told[:last], [*told[last:], *news])

    def _announce(self, event: Event) -> None:
        if self.solo.settings.title_cards and not self.controller.watching:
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
            self._follow_reader()

    def _follow_reader(self) -> None:
        if self._reading and (scene := self.story.scene_reached()):
            set_scene(self, self.view, scene)

    def _all_fits(self) -> bool:
        """Whether the text still to be read could share the screen with the options."""
        width, strip = self.story.size.width, self.query_one("#strip")
        if not width:
            return False
        sharing = (self.story, strip, self._above, self._list, self._tray)
        room = sum(widget.size.height for widget in sharing if widget.display)
        room -= len(strip_lines(self.view, strip.size.width)) if strip.display else 0
        room -= len(self._question(width))
        below = self._tray if self.menu.roll else self._list
        return self.story.fits(room - below.get_content_height(self.size, self.size, width))

    def _set_stage(self) -> None:
        set_stage(self, self.view, last_throw(self.controller.session.told))

    def _offer(self, index: int | None) -> None:
        self._tray.show(self.menu.roll, self._line.value)
        height, options = self.app.size.height, self.options
        narrow = self.app.size.width < Side.FROM_WIDTH
        strip = len(strip_lines(self.view, self.app.size.width - 2)) if narrow else 0
        self._list.most = max(4, height - (8 + strip if height < _TALL else 16))
        self._list.snug = min(self._list.most, height * 2 // 5 + 1)
        self._list.offer(options, not (self.menu.prompt or self.controller.asking), index)

    def _redraw(self) -> None:
        roll = self.menu.roll
        self._list.display = not (self._reading or roll)
        self._tray.display = bool(roll) and not self._reading
        if not self._reading:
            self._set_stage()
        self._follow_reader()
        self._above.show(self._prompt)
        self._line.placeholder = (
            (" Space to read on" if roll else " Space to read on, or type what you do")
            if self._reading
            else f" {what_to_type(roll)}"
            if roll
            else " Type it, and press Enter"
            if self.menu.typing
            else prompts.invitation(len(self.options))
        )
        leave = "never mind" if self.controller.asking else "back" if self.menu.prompt else "leave"
        self.query_one(Keys).show(
            *([("Enter", "game rolls", "enter"), ("Esc", "take back", "escape")] if roll else []),
            ("F1", "help", "f1"),
            ("Tab", "case board", "f2"),
            ("F3", "city", "f3"),
            ("F4", "hero", "f4"),
            *([] if roll else [("Esc", leave, "escape")]),
            ("PgUp", "look back", "pageup"),
            ("^P", "palette", "ctrl+p"),
            ("^T", "theme", "ctrl+t"),
        )

    def _prompt(self, width: int) -> Lines:
        if not self._reading:
            return self._question(width)
        ahead = "roll" if self.menu.roll else "options"
        top = prompts.rule("", "", width) if self.story.unread else prompts.read_on(width, ahead)
        return top + prompts.alert(self._error, "$warning", width)

    def _question(self, width: int) -> Lines:
        view, asking, typed = self.view, self.controller.asking, self._line.value
        words, style = self._error if asking else self.menu.prompt, "bold $accent"
        number = int(typed) if typed.isdecimal() and len(typed) < 3 and not self.menu.typing else 0
        if 0 < number * 10 <= len(self.options):
            words = f"Enter takes option {typed}, or type a second digit"
        elif 0 < number <= len(self.options) and self.menu.takes_figures:
            words = f"Enter takes option {typed}, or go on typing"
        elif not words and view.picture and self.app.size.width < Side.FROM_WIDTH:
            words, style = view.picture.caption, "italic $secondary"
        return [
            *prompts.rule(words, style, width),
            *prompts.alert(self.controller.session.trouble, "bold $error", width),
            *prompts.alert("" if asking else self._error, "$warning", width),
        ]
