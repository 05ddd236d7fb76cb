"""The GM's text of each scene and each person, with stat blocks, and the episode's own tables."""

from collections.abc import Iterable, Iterator
from html import escape

from solo.oracle.table import Table
from solo.pack.binder import Binder
from solo.pack.conditions import in_words
from solo.pack.passages import Teller
from solo.pack.running import first_visit, when_open
from solo.pack.tags import grid, tag, titled
from solo.script.fields import Field, fields_of, spoken
from solo.script.parts import (
    AnyScene,
    Beat,
    ContestScene,
    EndingScene,
    Part,
    Person,
    Place,
    RandomEvent,
    Scene,
    Stats,
)
from solo.text import capital, listed, span
from solo.workbench.readthrough import passages_in_play

# When a passage plays, where its key does not say so well enough.
_WHEN = {
    "again": "On a later visit",
    "shrug": "To anything else",
    "cornered": "The finale, once rightly named",
    "wrongly-accused": "If accused",
    "wrong-answer": "If they name another",
    "struck": "When it is struck out",
    "met": "If met",
    "unmet": "If not met",
}


def chapter(title: str, articles: Iterable[str], style: str = "") -> str:
    return titled("h2", title, [tag("div", articles, "columns")], style)


def article(head: str, kind: str, inside: Iterable[str]) -> str:
    return tag("article", [tag("h3", head + tag("span", kind, "kind")), *inside])


def other_passages(teller: Teller, part: Part) -> Iterator[str]:
    contest = isinstance(part, ContestScene)
    for key, passage in passages_in_play(teller.episode, part).items():
        if key != "warning":
            when = f"On “{spoken(key)}”" if contest else _WHEN.get(key, capital(spoken(key)))
            yield teller.under(f"{when}:", passage)


def scenes(binder: Binder) -> str:
    parts = binder.map.scenes.values()
    articles = (article(binder.ref(p), spoken(p.kind), _scene(binder, p)) for p in parts)
    return chapter("Scenes", articles)


def _scene(binder: Binder, scene: AnyScene) -> Iterator[str]:
    teller, cast = Teller(binder, scene), binder.episode.cast
    facts = [*_terms(binder, teller, scene)]
    if scene.at:
        facts.append(f"It is {escape(scene.at)}.")
    if scene.people:
        facts.append(f"With {binder.refs(cast[who] for who in scene.people)}.")
    yield tag("p", " ".join(facts), "note")
    if isinstance(scene, ContestScene):
        yield from _contest(binder, scene)
    if isinstance(scene, Beat) and scene.delay:
        yield teller.under("Warn them as the wait begins:", scene.warning)
        yield tag("p", f"<b>Then, {span(scene.delay)} later:</b>", "head")
    yield teller.passage(scene.body)
    yield from teller.options(scene)
    yield from other_passages(teller, scene)


def _terms(binder: Binder, teller: Teller, scene: AnyScene) -> Iterator[str]:
    """How the story comes to a scene."""
    if scene.id == binder.episode.start:
        yield "<b>Start here.</b>"
    if isinstance(scene, Place):
        if scene.lead and not scene.revealed_by:
            yield f"Lead: “{teller.line((scene.lead,))}”."
        if cost := first_visit(binder, scene):
            yield f"Takes {cost}."
        yield f"Open {when_open(binder, scene)}"
        if scene.warrant is not None:
            yield (
                f"A warrant takes {span(scene.warrant)}. If they break in, the court throws out "
                "what they find half the time."
            )
    elif isinstance(scene, EndingScene):
        if scene.verdict:
            yield f"For the verdict {listed([f'“{each}”' for each in scene.verdict], 'or')}."
        if scene.result:
            yield f"Result: {scene.result}."
    elif isinstance(scene, RandomEvent):
        yield f"Use it when you like. It suits: {listed(scene.moment)}."
    if not isinstance(scene.when, bool):
        optional = isinstance(scene, EndingScene | RandomEvent)
        yield f"{'Only if' if optional else 'When'} {in_words(binder, scene.when)}."
    if isinstance(scene, Beat) and scene.unless:
        yield f"Called off if {in_words(binder, scene.unless)}."
    if isinstance(scene, Beat) and scene.threatens:
        yield f"It threatens “{escape(binder.episode.stakes[scene.threatens].name)}”."


def _contest(binder: Binder, scene: ContestScene) -> Iterator[str]:
    settings = []
    for key, field in fields_of(type(scene)).items():
        value = getattr(scene, field.attribute)
        if key in fields_of(Scene) or field.type in ("foe", "people", "passage", "outcome"):
            continue
        if said := binder.entries(value) if field.type == "entries" else _value(field, value):
            settings.append(f"{capital(spoken(key))}: {said}.")
    outcomes = ", ".join(map(spoken, scene.outcomes()))
    yield tag("p", " ".join([*settings, f"Outcomes, best first: {outcomes}."]), "note")
    for who in dict.fromkeys(scene.foes):
        person, many = binder.episode.cast[who], scene.foes.count(who)
        yield _stat_block(binder.ref(person) + (f" × {many}" if many > 1 else ""), person.stats)


def _value(field: Field, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and field.type == "minutes":
        return span(value)
    if isinstance(value, tuple):
        return escape(", ".join(value))
    return "" if value is None else escape(str(value))


def _stat_block(head: str, stats: Stats) -> str:
    cells = []
    for key, field in fields_of(type(stats)).items():
        value, name = getattr(stats, field.attribute), capital(spoken(key))
        if value is True:
            cells.append(tag("span", tag("b", name)))
        elif value is not False and (said := _value(field, value)):
            cells.append(tag("span", f"{name} <b>{said}</b>"))
    return tag("div", [tag("p", tag("b", head)), tag("div", cells)], "stats")


def people(binder: Binder) -> str:
    usual = binder.game.rulebook.stats()
    foes = {who for scene in binder.map.scenes.values() for who in scene.foes}
    articles, ordinary = [], []
    for person in binder.episode.cast.values():
        facts, *passages = _person(binder, person)
        stats = _stat_block("", person.stats) if person.id in foes or person.stats != usual else ""
        if not stats:
            ordinary.append(binder.person(person.id))
        articles.append(article(binder.ref(person), person.kind, [facts, stats, *passages]))
    everyone = _stat_block(capital(listed([*ordinary, "any stranger"])), usual)
    articles.append(article("Everyone else", "", [everyone]))
    return chapter("People", articles)


def _person(binder: Binder, person: Person) -> Iterator[str]:
    teller, scenes = Teller(binder, person), binder.map.scenes
    facts = [f"{teller.line((capital(person.role),))}."] if person.role else []
    if places := [s for s in scenes.values() if isinstance(s, Place) and person.id in s.people]:
        facts.append(f"At {binder.refs(places)}.")
    for move in person.goes:
        place = binder.ref(binder.episode.scenes[move.place])
        facts.append(f"Goes to {place} if {in_words(binder, move.condition)}.")
    if person.away:
        facts.append(f"Not to be found while {in_words(binder, person.away)}.")
    yield tag("p", " ".join(facts), "note")
    yield teller.passage(person.body)
    yield from teller.options(person)
    yield from other_passages(teller, person)


def tables(binder: Binder, own: Iterable[Table]) -> str:
    teller, articles = Teller(binder), []
    for table in own:
        rows = [
            [
                str(row.low) if row.low == row.high else f"{row.low}–{row.high}",
                *(teller.line((cell,)) for cell in row.cells or (row.text,)),
            ]
            for row in table.rows
        ]
        head = ["", *map(escape, table.columns)] if len(table.columns) > 1 else []
        name = f"{escape(table.name)} (roll {escape(table.dice)})"
        articles.append(article(name, "", [grid(head, rows, "rolls")]))
    return chapter("Tables", articles)
