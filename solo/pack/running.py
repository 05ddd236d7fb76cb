"""How to run the episode, with all that the GM must keep count of, and the timeline."""

from collections.abc import Iterator
from html import escape

from solo.engine.accusation import WRONG_ARREST_MINUTES
from solo.engine.conclusions import WRONG_ANSWER_MINUTES
from solo.engine.leads import RETURN_MINUTES
from solo.pack.binder import Binder
from solo.pack.conditions import in_words
from solo.pack.passages import how_to_notice
from solo.pack.tags import boxes, bullets, grid, noted, tag, titled
from solo.script.fields import spoken
from solo.script.parts import Place
from solo.script.steps import Do
from solo.script.times import in_order
from solo.text import capital, listed, span

# The clock is a row of boxes, of the shortest of these lengths that needs no more than this many.
BOX_MINUTES, MOST_BOXES = (5, 15, 60, 360, 1440), 192
BOXES_IN_A_GROUP = {5: 12, 15: 4, 60: 6, 360: 4, 1440: 7}


def running_it(binder: Binder) -> str:
    leads = grid(("Been", "Place", "Takes", "Open to them"), _leads(binder), "leads")
    rules = titled("h2", "Running it", [tag("div", bullets(_rules(binder)), "columns")], "whole")
    return rules + titled(
        "h2", "Keeping track", [*_clock(binder), *_tallies(binder), leads], "whole"
    )


def _rules(binder: Binder) -> Iterator[str]:
    case, scenes = binder.case, binder.map.scenes.values()
    yield (
        "<b>Read aloud</b> what is in <span class='said'>this book type</span>. All else is for "
        "you. ▸ marks an option to offer them, once unless it is a plain way out."
    )
    numbered = (
        ("S1", "scene", scenes),
        ("P1", "person", binder.episode.cast),
        ("Q1", "question", binder.inquiries),
        ("D1", "deduction", binder.deductions),
        ("C1", "challenge", binder.challenges),
    )
    key = [f"{tag('span', number, 'n')} is a {kind}" for number, kind, used in numbered if used]
    if binder.cards:
        key.append(f"{tag('span', '1', 'n card-n')} is a card or a handout")
    if case.accounts:
        key.append(f"{tag('span', '1.2', 'n card-n')} is its second statement")
    yield f"<b>Numbers.</b> {listed(key)}."
    if binder.cards:
        yield (
            "<b>Before play,</b> cut out the players’ pages at the back, and stack the cards by "
            "number, out of sight. Give each one when the text says so."
        )
    yield (
        f"<b>Rolls</b> and contests follow the rules of {escape(binder.game.rulebook.title)}. "
        f"Each roll shows what {escape(binder.game.hero.name)} needs when fresh, with its "
        "modifier counted in, and the odds."
    )
    if any(scene.has_notices for scene in scenes):
        yield f"<b>Noticing.</b> {how_to_notice(binder)}"
    if binder.episode.cast:
        yield (
            "<b>People.</b> Read someone’s opening lines when they first meet, and offer that "
            "person’s options at any place where they are."
        )
    if binder.episode.places:
        back = binder.cost(RETURN_MINUTES)
        yield (
            "<b>After a scene,</b> or at “Go back”, they are at their last place again. Play any "
            "beat or late call that is due, and then list the places open to them."
            + (back and f" Going back to one takes {back} at most.")
        )
    if case.accounts or binder.lies:
        yield (
            "<b>Lies.</b> They may press any statement for free, or put a card against it. It "
            "breaks on the card named, a deduction drawn from that card, or a part of that "
            "deduction if they hold the rest."
        )
    if binder.deductions:
        cost = binder.cost(WRONG_ANSWER_MINUTES)
        yield (
            "<b>Deductions</b> have no cards. Read one out when they earn it, and let them write "
            "it down."
            + (
                " Give a question’s slip when they can answer it, as they leave a place. Take any "
                f"words that mean the same. {cost and f'A wrong answer costs {cost}. '}"
                "Never say which blank is wrong."
                if binder.inquiries
                else " They earn it by putting the right cards together."
            )
        )
    if case.questions:
        cost = binder.cost(WRONG_ARREST_MINUTES)
        yield (
            "<b>The accusation.</b> They name the answer and meet each challenge, and you judge "
            "it all together. All met is a conviction, some a plea, and none a lucky guess. "
            f"After a wrong answer{cost and f', which costs {cost},'} they get one more try, for "
            "a plea at best. Play any finale, and then the first ending that fits, or "
            "one of your own."
        )


def _clock(binder: Binder) -> Iterator[str]:
    if deadline := binder.episode.deadline:
        step = next(each for each in BOX_MINUTES if deadline <= each * MOST_BOXES)
        group = step * BOXES_IN_A_GROUP[step]
        yield noted("The clock.", f"Cross off a box for each {span(step)}.")
        hours = (
            tag("div", f"{binder.moment(at)}<br>{boxes(-(min(group, deadline - at) // -step))}")
            for at in range(0, deadline, group)
        )
        yield tag("div", hours, "hours")


def _tallies(binder: Binder) -> Iterator[str]:
    steps = [s for part in binder.episode.parts() for s in part.steps() if isinstance(s, Do)]
    for label, verb, mark in (("To tick:", "set", boxes(1)), ("To count:", "count", "____")):
        names = sorted({spoken(step.name) for step in steps if step.verb == verb})
        yield noted(label, " ".join(tag("span", f"{mark} {escape(n)}", "tally") for n in names))


def _leads(binder: Binder) -> Iterator[tuple[str, ...]]:
    for place in binder.map.scenes.values():
        if isinstance(place, Place):
            opens = capital(when_open(binder, place))
            yield boxes(1), binder.ref(place), first_visit(binder, place), opens


def first_visit(binder: Binder, place: Place) -> str:
    return "" if place.id == binder.episode.start else binder.cost(place.takes)


def when_open(binder: Binder, place: Place) -> str:
    said = []
    if place.revealed_by:
        said.append(f"only if they ask for it, having read {binder.entries(place.revealed_by)}")
    if place.opens is False:
        said.append("once the story has taken them there")
    elif place.opens is not True:
        said.append(f"once {in_words(binder, place.opens)}")
    said = said or ["from the start"]
    if place.closes is not None:
        said.append(f"until {binder.moment(place.closes)}")
    if place.closed:
        said.append(f"but not while {in_words(binder, place.closed)}")
    return f"{', '.join(said)}."


def timeline(binder: Binder) -> str:
    lines = [(entry, line) for entry in binder.map.entries.values() for line in entry.chart]
    order = in_order(time for _, line in lines for time in line.when)
    rows = []
    for entry, line in sorted(lines, key=lambda each: order.index(each[1].when[0])):
        by = next(iter(entry.people_named()), "")
        cells = [escape(" to ".join(line.when)), binder.person(line.who or by), escape(line.where)]
        verdict = ""
        if entry.id in binder.mistaken or entry in binder.lies:
            cells[-1] = tag("s", cells[-1])
            breakers = binder.refs(binder.map.answers(entry), "or")
            verdict = "<b>False.</b>" + (breakers and f" See {breakers}.")
        source = f"{binder.badge(entry)} {binder.person(by)}" if by else binder.ref(entry)
        rows.append((*cells, source, verdict))
    table = grid(("When", "Who", "Where", "Source", ""), rows, "timeline")
    return titled("h2", "Timeline", [table], "whole")
