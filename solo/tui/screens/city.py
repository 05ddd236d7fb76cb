"""The city: every lead, what is left to do there, and the way to it."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from solo.engine.actions import Go
from solo.engine.view import Lead, View
from solo.present.options import Option, Step
from solo.text import counted, listed, span
from solo.tui.ink import Lines, ink, joined, titled, wrap
from solo.tui.screens.base import Page
from solo.tui.screens.dialogs import choose
from solo.tui.widgets.canvas import Banner, Keys
from solo.tui.widgets.command import CommandLine
from solo.tui.widgets.meters import time_left
from solo.tui.widgets.option_layout import terms
from solo.tui.widgets.pages import Pages
from solo.tui.widgets.picker import Picker, Row
from solo.tui.widgets.streets import Streets, pin

_GROUPS = {
    "here": "You are here",
    "new": "Not yet visited",
    "visited": "Visited",
    "closed": "Closed",
}


class City(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f3", "leave")]

    def __init__(
        self, view: View, options: list[Option], mover: Callable[[Step], str] | None
    ) -> None:
        super().__init__()
        self._view, self._options, self._mover = view, options, mover
        self._typed = ""
        self._leads = [lead for status in _GROUPS for lead in view.leads if lead.status == status]

    def compose(self) -> ComposeResult:
        clock = self._view.clock
        yield Banner("The city", joined((clock.time, time_left(clock))) if clock else "")
        rows = [self._row(number, lead) for number, lead in enumerate(self._leads, 1)]
        yield Horizontal(Picker(rows, empty="No leads."), Streets(self._leads))
        yield Pages()
        go = [("Enter", "go there", "enter")] if self._mover else []
        yield Keys(("↑↓", "choose", "down"), *go, ("Esc", "back", "escape"))

    def on_picker_pointed(self, pointed: Picker.Pointed) -> None:
        self._typed = ""
        self.query_one(Streets).point_at(pointed.index)
        self.query_one(Pages).show(partial(self._describe, self._leads[pointed.index]))

    def on_picker_picked(self, picked: Picker.Picked) -> None:
        self._go(picked.index)

    def on_streets_clicked(self, clicked: Streets.Clicked) -> None:
        self._aim_at(clicked.index)

    def on_key(self, event: events.Key) -> None:
        key, letter = event.key, event.character if event.is_printable else None
        if self._mover and letter and (self._typed or letter.isalpha() or letter == "?"):
            self._retype(self._typed + letter)
        elif self._typed and key in ("backspace", "escape"):
            self._retype(self._typed[:-1] if key == "backspace" else "")
        elif self._typed and key == "enter":
            self._send(event)
        else:
            if key.isdecimal() and 0 < int(key) <= len(self._leads):
                self.query_one(Picker).point(int(key) - 1)
            return
        event.stop()

    def _retype(self, line: str) -> None:
        self._typed = line
        self.query_one(Pages).show(lambda width: wrap(f"> {line}" if line else "", width))

    def _send(self, enter: events.Key) -> None:
        """A line that is typed here is played as if it had been typed in the game."""
        if self.is_active:
            self.solo.leave()
            line = self.app.screen.query_one(CommandLine)
            line.value = self._typed
            line.post_message(events.Key(enter.key, enter.character))

    def _aim_at(self, index: int) -> None:
        """The first click shows what the trip costs, and the second makes it."""
        picker = self.query_one(Picker)
        if picker.index == index:
            self._go(index)
        picker.point(index)

    def _go(self, index: int) -> None:
        ways = self._ways(self._leads[index])
        if not self._mover or not ways or not self.is_active:
            return
        if len(ways) == 1 and not ways[0].risk:
            self._travel(ways[0])
        else:
            labels = [joined((way.label, terms(way))).plain for way in ways]
            choose(self.app, "How do you get in?", labels, lambda n: self._travel(ways[n]))

    def _travel(self, way: Option) -> None:
        self.solo.leave()
        if self._mover and (refusal := self._mover(way.step)):
            self.solo.warn(refusal)

    def _ways(self, lead: Lead) -> list[Option]:
        return [o for o in self._options if isinstance(o.step, Go) and o.step.place == lead.id]

    def _row(self, number: int, lead: Lead) -> Row:
        closing = f"until {lead.closes}" if lead.closes and lead.status != "closed" else ""
        to_do = f"{lead.to_do} to do" if lead.to_do and lead.status != "closed" else ""
        cost = next((span(way.minutes) for way in self._ways(lead) if way.minutes), "")
        detail = joined(((cost, "$muted"), (to_do, "$accent"), (closing, "$error")))
        return Row(ink(lead.name), detail, ink(pin(number, lead), " "), _GROUPS[lead.status])

    def _describe(self, lead: Lead, width: int) -> Lines:
        lines = []
        for way in self._ways(lead):
            lines += Row(ink(way.label), terms(way)).lines(width)
        if not lines:
            left = counted(lead.to_do, "thing") if lead.to_do else "nothing"
            why = {"here": f"You are here, with {left} left to do.", "closed": "It is too late."}
            usual = "No way there just now." if self._mover else f"{_GROUPS[lead.status]}."
            lines += wrap((why.get(lead.status, usual), "$muted"), width)
        return titled(lead.name, f"about {listed(lead.about)}" if lead.about else "", width) + lines
