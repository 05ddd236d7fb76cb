"""What stands round the story, in play and in a rerun."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content
from textual.screen import Screen

from solo.engine.events import Event, Throw
from solo.engine.offscript import TENSION
from solo.engine.picture import Gauge
from solo.engine.state import FRANTIC, Own
from solo.engine.view import Clock, Entry, Person, View
from solo.script.times import minute_of
from solo.tui.art.skyline import window_art
from solo.tui.ink import BLANK, Lines, heading, ink, joined, spread, wrap
from solo.tui.widgets import meters
from solo.tui.widgets.canvas import Banner, Canvas, Panel
from solo.tui.widgets.casework import question_sign, stake_lines
from solo.tui.widgets.poster import Poster

DAYTIME = range(6, 21)
_MARKS = {"prime suspect": ("!", "$error"), "lying": ("?", "$warning")}


def entry_sign(entry: Entry) -> Content:
    if entry.broken_by:
        return ink(("✗ ", "$error"))
    return ink(("★ ", "$success") if entry.made_from else ("◆ ", "$accent"))


def entry_name(entry: Entry) -> Content:
    return ink((entry.name, "strike $muted" if entry.broken_by else ""))


def own_sign(own: Own) -> Content:
    sign = "✓ " if own.closed else "○ " if own.kind == "place" else "~ "
    return ink((sign, "$muted" if own.closed else "$secondary"))


def _tension(view: View) -> list[Gauge]:
    return [Gauge(TENSION, view.tension, FRANTIC)] if view.tension else []


def standing(person: Person) -> Content:
    if person.arrested:
        return ink(("# arrested", "bold $error"))
    if person.closed:
        return ink(("out of the story", "$muted"))
    sign, color = _MARKS.get(person.mark, ("✓", "$success"))
    return ink((f"{sign} {person.mark}" if person.mark else "", color))


def last_throw(events: Sequence[Event]) -> Throw | None:
    for event in reversed(events[-200:]):
        if event.throw and not event.secret:
            return event.throw
    return None


def set_stage(screen: Screen[None], view: View, throw: Throw | None) -> None:
    clock = view.clock
    end = (
        joined(((clock.time, "bold"), meters.clock_bar(clock, 8), meters.time_left(clock)), " ")
        if clock
        else BLANK
    )
    wide = screen.app.size.width >= Side.FROM_WIDTH
    place = _billing(view) if wide else ink(view.scene)
    if (picture := view.picture) and not wide:
        badge = (f" {picture.title.upper()} ", "bold $background on $error")
        place = joined((badge, view.scene if view.scene != picture.title else ""), " ")
    screen.query_one(Banner).show(place.stylize_before("bold"), view.scene if wide else end)
    screen.query_one("#strip", Panel).show(partial(strip_lines, view))
    daylight = _daylight(clock) if clock else 0.7
    screen.query_one("#window", Poster).show(partial(window_art, daylight=daylight))
    for side in screen.query(Side):
        side.show(view, throw)


def set_scene(screen: Screen[None], view: View, scene: Event) -> None:
    """The banner alone, for a scene that is being read before the rest of the move is known."""
    if screen.app.size.width >= Side.FROM_WIDTH:
        left, right = _billing(view), joined((scene.title, scene.text))
    else:
        left, right = ink(scene.title), ink((scene.text, "bold"))
    screen.query_one(Banner).show(left.stylize_before("bold"), right)


def _billing(view: View) -> Content:
    return joined(((view.title.upper(), "bold $accent"), view.act))


def _daylight(clock: Clock) -> float:
    """The sun sinks as the time runs out, unless it is night already."""
    minute = minute_of(clock.time)
    return clock.left / max(1, clock.total) if minute is None or minute // 60 in DAYTIME else 0


def strip_lines(view: View, width: int) -> Lines:
    """What the side holds, for a screen with no room for one."""
    gauges, lines = view.condition, Lines()
    if picture := view.picture:
        # The hero's chief gauges still matter, if they are down and the picture leaves them out.
        shown = {(gauge.value, gauge.most) for gauge in picture.gauges}
        gauges = [g for g in gauges[:2] if 0 < g.value < g.most and (g.value, g.most) not in shown]
        lines = meters.picture_strip(picture, width)
    else:
        gauges = [*_tension(view), *gauges]
    readings = [ink((gauge.label, "$muted"), " ", meters.reading(gauge)) for gauge in gauges]
    return meters.flowed([*lines, *readings], width)[: max(2, len(lines))]


class Side(Canvas):
    """The clock, the scene and the hero. The case joins them unless it has a side of its own."""

    FROM_WIDTH = 106

    _view: View | None = None
    _throw: Throw | None = None

    def show(self, view: View, throw: Throw | None) -> None:
        self._view, self._throw = view, throw
        self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        if not (view := self._view):
            return []
        if self.id == "case":
            return _case(view, width, height)
        parts = []
        if clock := view.clock:
            parts.append(
                [
                    heading("THE CLOCK", width, end=("relaxed" if clock.relaxed else "", "$muted")),
                    spread((clock.time, "bold"), meters.time_left(clock), width),
                    meters.clock_bar(clock, width),
                ]
            )
        if tension := _tension(view):
            parts.append([heading("THE ORACLE", width), *meters.gauge_lines(tension, width)])
        if view.picture:
            parts.append(meters.picture_lines(view.picture, width))
        hero = meters.gauge_lines(view.condition, width) or [ink(("Fit for duty", "$muted"))]
        parts.append([heading(view.hero.upper(), width), *hero])
        if self._throw:
            parts.append(meters.dice_lines(self._throw, width))
        lines: Lines = []
        for part in parts:
            lines += [*part, BLANK] if len(lines) + len(part) <= height else []
        if not self.screen.has_class("-huge"):
            return lines + _case(view, width, height - len(lines))
        return lines + _leads(view, width, height - len(lines))


def _case(view: View, width: int, height: int) -> Lines:
    lines: Lines = []
    if view.stakes:
        staked = [line for stake in view.stakes for line in stake_lines(stake, width, brief=True)]
        lines += [heading("AT STAKE", width), *staked, BLANK]
    if questions := [question for question in view.questions if not question.answered]:
        asked = [line for q in questions for line in wrap(q.text, width, question_sign(q))]
        lines += [heading("QUESTIONS", width), *asked, BLANK]
    if threads := [own for own in view.own if own.kind == "thread" and not own.closed]:
        loose = [line for own in threads for line in wrap(own.name, width, own_sign(own))]
        lines += [heading("THREADS", width), *loose, BLANK]
    if len(lines) > height:
        return lines[: height if height > 1 else 0]
    suspects = [person for person in view.people if person.suspect]
    if suspects and (not lines or len(lines) + len(suspects) < height):
        lines.append(heading("SUSPECTS", width))
        for person in suspects:
            lines.append(spread(person.name, standing(person), width))
            if person.role and height > 30:
                lines += wrap((person.role, "$muted"), width, "  ")
        lines.append(BLANK)
    if height - len(lines) < 3 or (view.free and not view.notebook):
        return lines if len(lines) <= height + 1 else []
    count = (str(len(view.notebook) or ""), "$muted")
    lines.append(heading("NOTEBOOK", width, end=count))
    for shown, entry in enumerate(reversed(view.notebook)):
        more = wrap(entry_name(entry), width, entry_sign(entry))
        if len(lines) + len(more) >= height:
            return [*lines, ink((f"and {len(view.notebook) - shown} more", "$muted"))]
        lines += more
    return lines + ([] if view.notebook else [ink(("Nothing yet", "$muted"))])


def _leads(view: View, width: int, height: int) -> Lines:
    lines = [heading("OPEN LEADS", width)]
    for lead in view.leads:
        if lead.status == "new" and len(lines) < height:
            until = (f"until {lead.closes}" if lead.closes else "", "$error")
            lines.append(spread(ink(("○ ", "$secondary"), lead.name), until, width))
    return lines if len(lines) > 1 else []
