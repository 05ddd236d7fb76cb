"""Lonelog's tags: who and what a log tracks, told when they come on and when they change."""

from collections.abc import Iterator

from solo.engine.events import STAKE_LABELS
from solo.engine.picture import Gauge
from solo.engine.view import Person, View
from solo.saves.export.told import line

_IN_TAG = str.maketrans("[]|", "()/")


def tag(kind: str, *parts: str) -> str:
    return f"[{kind}:{'|'.join(line(part).translate(_IN_TAG) for part in parts if part)}]"


def hero_tag(view: View) -> str:
    return tag("PC", view.hero, *_stats(view).values())


class Tags:
    """What a log has told so far. One serves for all the games of a series."""

    def __init__(self) -> None:
        self._told: dict[tuple[str, str], str] = {}
        self._people: dict[str, list[str]] = {}
        self._on_stage: set[str] = set()
        self._own_threads: set[str] = set()
        self._meters: dict[str, tuple[int, str]] = {}

    def new_scene(self, place: str) -> list[str]:
        self._on_stage.clear()
        self._meters.clear()
        if not place:
            return []
        return [tag("L" if self._is_news("L", place, "seen") else "#L", place)]

    def changes(self, view: View) -> list[str]:
        """A line for each tag that this view changes."""
        people = (each for person in view.people for each in self._person(person))
        return [
            *self._hero(view),
            *people,
            *self._own(view),
            *self._threads(view),
            *self._clocks(view),
        ]

    def _is_news(self, kind: str, name: str, state: str) -> bool:
        news = self._told.get((kind, name)) != state
        self._told[kind, name] = state
        return news

    def _hero(self, view: View) -> Iterator[str]:
        stats = [said for k, said in _stats(view).items() if self._is_news(view.hero, k, said)]
        if stats:
            yield tag("PC", view.hero, *stats)

    def _person(self, person: Person) -> Iterator[str]:
        flags = ("suspect" if person.suspect else "", "arrested" if person.arrested else "")
        own = (*person.text.split("\n"), "gone" if person.closed else "") if person.origin else ()
        now = [note for note in (person.role, *flags, person.mark, *own) if note]
        was, self._people[person.name] = self._people.get(person.name), now
        if was is None:
            yield tag("N", person.name, *now)
        elif was != now:
            gone = (f"-{note}" for note in was if note not in now)
            yield tag("N", person.name, *gone, *(f"+{note}" for note in now if note not in was))
        elif person.here and person.name not in self._on_stage:
            yield tag("#N", person.name)
        if person.here:
            self._on_stage.add(person.name)

    def _own(self, view: View) -> Iterator[str]:
        """The player's places and threads. Their people are among the view's."""
        threads = {own.name for own in view.own if own.kind == "thread"}
        yield from (
            tag("Thread", name, "Abandoned") for name in sorted(self._own_threads - threads)
        )
        self._own_threads = threads
        for own in view.own:
            notes = own.text.split("\n")
            if own.kind == "thread":
                said = tag("Thread", own.name, "Closed" if own.closed else "Open", *notes)
            elif own.kind == "place":
                said = tag("L", own.name, *notes, "shut" if own.closed else "")
                self._told["L", own.name] = "seen"
            else:
                continue
            if self._is_news(own.kind, own.name, said):
                yield said

    def _threads(self, view: View) -> Iterator[str]:
        ending = view.ending
        over = ending and ("Closed" if ending.result in ("solved", "told") else "Abandoned")
        left = "Abandoned" if ending else "Open"
        states = {view.title: over or "Open"}
        states |= {each.text: "Closed" if each.answered else left for each in view.questions}
        for stake in view.stakes:
            states[stake.name] = (
                left if stake.won is None else STAKE_LABELS["won" if stake.won else "lost"]
            )
        for name, state in states.items():
            if self._is_news("Thread", name, state):
                yield tag("Thread", name, state)

    def _clocks(self, view: View) -> Iterator[str]:
        if clock := view.clock:
            hours = -(-clock.total // 60)
            used = (clock.total - clock.left) // 60 if clock.left else hours
            if self._is_news("Clock", view.title, said := f"Hours {used}/{hours}"):
                yield tag("Clock", said)
        if not view.picture:
            return
        own = {(gauge.value, gauge.most) for gauge in view.condition}
        for gauge in view.picture.gauges:
            # A contest shows the hero's meters again, and they have their own tag.
            if gauge.most and not (
                gauge.label.startswith("You") and (gauge.value, gauge.most) in own
            ):
                yield from self._meter(gauge)
        if (track := view.picture.track) and self._meters.get("") != (track.gap, "E"):
            self._meters[""] = track.gap, "E"
            yield tag("E", f"Gap {track.gap}/{track.length}")

    def _meter(self, gauge: Gauge) -> Iterator[str]:
        """A meter is told once it moves, which is also what shows its kind."""
        before, kind = self._meters.get(gauge.label, (gauge.value, ""))
        if gauge.value != before:
            kind = kind or ("Track" if gauge.goal else "Clock" if gauge.value > before else "Timer")
            most = "" if kind == "Timer" else f"/{gauge.most}"
            yield tag(kind, f"{gauge.label} {gauge.value}{most}")
        self._meters[gauge.label] = gauge.value, kind


def _stats(view: View) -> dict[str, str]:
    return {g.label: f"{g.label} {g.value}/{g.most}" for g in view.condition if g.most}
