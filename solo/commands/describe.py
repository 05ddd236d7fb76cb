"""Looking at what the player already knows. None of it is a move."""

from collections.abc import Callable, Iterable, Sequence

from solo.commands.help import COMMANDS
from solo.commands.scenery import arrival
from solo.engine.actions import Go
from solo.engine.chart import Placing
from solo.engine.events import Event
from solo.engine.state import Own, OwnKind
from solo.engine.view import Entry, Lead, Person, Question, View
from solo.present.options import Menu
from solo.text import counted, listed, run_on, span


def aside(title: str, lines: Iterable[str], empty: str = "") -> Event:
    return Event("aside", "\n".join(filter(None, lines)) or empty, title)


def around(view: View, transcript: Sequence[Event]) -> Event:
    prose = arrival(view, transcript)[:2]
    people = [person.name for person in view.people if person.here]
    company = f"Here: {listed(people)}." if people else ""
    return aside(view.scene, [*prose, company], "Nothing that you have not seen.")


def time(view: View) -> Event:
    clock = view.clock
    return aside(
        "", [f"It is {clock.time}, with {span(clock.left)} left." if clock else "No hurry."]
    )


def entry_line(entry: Entry, view: View) -> str:
    names = {each.id: each.name for each in view.notebook}
    marks = [
        f"deduced from {listed([names[part] for part in entry.made_from])}"
        if entry.made_from
        else "",
        f"{'struck out' if entry.made_from else 'broken'} by {names.get(entry.broken_by)}"
        if entry.broken_by
        else "",
        "found unlawfully" if entry.unlawful else "",
    ]
    return _line(entry.name, marks, entry.text)


def person_line(person: Person) -> str:
    marks = [
        person.role,
        "under arrest" if person.arrested else "",
        "out of the story" if person.closed else "",
        person.mark and f"marked {person.mark}",
    ]
    return _line(person.name, marks, person.text)


def own_line(thing: Own) -> str:
    return _line(thing.name, ["closed" if thing.closed else ""], thing.text)


def own(view: View, which: str = "story") -> list[Event]:
    """The player's threads, their places, the people, or for the "story" all that is theirs."""

    def numbered(kind: OwnKind) -> list[str]:
        things = (thing for thing in view.own if thing.kind == kind)
        return [f"{number}. {own_line(thing)}" for number, thing in enumerate(things, 1)]

    everyone = which in ("cast", "people", "npcs")
    people = (p for p in view.people if everyone or p.origin in ("own", "stranger"))
    lists = {
        "person": aside("People" if everyone else "Your people", map(person_line, people)),
        "place": aside("Your places", numbered("place")),
        "thread": aside("Your threads", numbered("thread")),
    }
    kinds = [*lists] if which == "story" else ["person" if everyone else which.removesuffix("s")]
    none = Event("aside", f'None yet. Add one with "new {kinds[-1]} NAME".')
    return [lists[kind] for kind in kinds if lists[kind].text] or [none]


def lead_line(lead: Lead, menu: Menu) -> str:
    ways = [option for option in menu.playable if option.step == Go(lead.id)]
    marks = [
        lead.status,
        f"about {listed(lead.about)}" if lead.about else "",
        span(ways[0].minutes) if ways and ways[0].minutes else "",
        f"until {lead.closes}" if lead.closes and lead.status != "closed" else "",
        f"{counted(lead.to_do, 'thing')} to do" if lead.to_do else "",
    ]
    return _line(lead.name, marks, "")


def notes(view: View, menu: Menu) -> list[Event]:
    leads = [lead_line(lead, menu) for lead in view.leads if lead.status == "new"]
    others = (
        aside("Stakes", map(str, view.stakes)),
        aside("Suspects", (person_line(person) for person in view.people if person.suspect)),
        aside("Open leads", leads),
        *(own(view) if view.own else ()),
        aside("Your own notes", (f"{n}. {note}" for n, note in enumerate(view.notes, 1))),
    )
    entries = aside("Notebook", (entry_line(e, view) for e in view.notebook), "Nothing yet.")
    return [entries, *questions(view, menu, ""), *(event for event in others if event.text)]


def questions(view: View, _: Menu, empty: str = "None yet.") -> list[Event]:
    def line(number: int, question: Question) -> str:
        state = "You cannot answer it yet."
        if question.answered:
            state = f"Answered. {question.answer}"
        elif question.ready:
            state = f"Ready: {question.sentence or 'put two entries together.'}"
        tried = f" Did not hold then: {' '.join(question.tried)}" if question.tried else ""
        return f"{number}. {question.text} {state}".strip() + tried

    event = aside("Questions", (line(*each) for each in enumerate(view.questions, 1)), empty)
    return [event] if event.text else []


def chart(view: View, _: Menu) -> list[Event]:
    names = {entry.id: entry.name for entry in view.notebook}

    def line(placing: Placing) -> str:
        when = " to ".join(dict.fromkeys((placing.times[0], placing.times[-1])))
        source = f"says {placing.by}" if placing.by else names[placing.entry]
        false = ", not true" if placing.broken else ""
        return f"{placing.who}, {when}: {placing.where} ({source}{false})"

    order = view.chart.times.index
    placings = sorted(view.chart.placings, key=lambda each: (each.who, order(each.times[0])))
    return [aside("Who was where", map(line, placings), "Nobody has been placed yet.")]


def inventory(view: View, _: Menu) -> list[Event]:
    items = (entry_line(entry, view) for entry in view.notebook if entry.item)
    return [aside("You are carrying", items, "Your notebook, and no evidence yet.")]


def sheet(view: View, _: Menu) -> list[Event]:
    parts = [
        aside(part.title, (": ".join(filter(None, row)) for row in part.rows))
        for part in view.sheet
    ]
    return [aside(view.hero, map(str, view.condition), "Fit for duty."), *parts]


def city(view: View, menu: Menu) -> list[Event]:
    return [aside("The city", (lead_line(lead, menu) for lead in view.leads), "No leads.")]


def commands(_: View, __: Menu) -> list[Event]:
    return [aside("You can type", (f"{command}: {meaning}" for command, meaning in COMMANDS))]


PANELS: dict[str, Callable[[View, Menu], list[Event]]] = {
    "notes": notes,
    "inventory": inventory,
    "sheet": sheet,
    "map": city,
    "help": commands,
    "questions": questions,
    "chart": chart,
}


def _line(name: str, marks: list[str], text: str) -> str:
    bracket = ", ".join(filter(None, marks))
    head = f"{name} ({bracket})" if bracket else name
    return run_on(f"{head}:", text) if text else head
