"""Rules that the clock or a counter puts beyond every player, and why."""

from collections import Counter
from heapq import heappop, heappush
from math import inf

from solo.script.episode import Episode
from solo.script.parts import AnyScene, Part, Place
from solo.script.steps import Do, Passage, Test, steps_in
from solo.text import span, time_of_day
from solo.workbench.conditions import opens_at, shuts_at
from solo.workbench.exits import replayed
from solo.workbench.graph import Fact, Graph, Rule

# Passages that play as often as the player likes.
_REPEATED = ("again", "shrug")


def blocked(episode: Episode, graph: Graph) -> dict[Rule, str]:
    totals = _totals(episode)
    found = {
        rule: reason
        for rule in graph.rules
        if rule.gives[0].startswith("level ") and isinstance(rule.guard, Test)
        if (reason := _out_of_range(rule.guard, totals))
    }
    # Time won comes off what things cost, but brings no hour of the day forward.
    _too_late(episode, graph, found, None)
    _too_late(episode, graph, found, totals["-", "time"])
    return found


def _totals(episode: Episode) -> Counter[tuple[str, str]]:
    """The most that each level can rise and fall in a game, and the most time that can be won."""
    totals, twice = Counter[tuple[str, str]](), replayed(episode)

    def add(passage: Passage, repeats: bool) -> None:
        for step in steps_in(passage):
            if isinstance(step, Do) and step.verb in ("set", "count", "time") and step.number:
                name = "time" if step.verb == "time" else f"level {step.name}"
                size = abs(step.number) * (10**6 if repeats and step.verb != "set" else 1)
                totals["+" if step.number > 0 else "-", name] += size

    part: Part
    for part in episode.parts():
        replays = isinstance(part, AnyScene) and part.id in twice
        once = [part.body, *(p for key, p in part.passages().items() if key not in _REPEATED)]
        for passage in part.own_passages():
            add(passage, replays or all(passage is not each for each in once))
        for choice in part.choices:
            add(choice.body, not choice.once)
            add(choice.wrong, True)
    return totals


def _out_of_range(test: Test, totals: Counter[tuple[str, str]]) -> str:
    most, least = totals["+", f"level {test.name}"], -totals["-", f"level {test.name}"]
    name, wanted = test.name.replace("-", " "), test.number
    wanted += {">": 1, "<": -1}.get(test.compare, 0)
    if test.compare in (">", ">=", "=") and wanted > most:
        return f'"{name}" has to reach {wanted}, but all that counts it up comes to {most}'
    if test.compare in ("<", "<=", "=") and wanted < least:
        return f'"{name}" has to fall to {wanted}, but it can go no lower than {least}'
    return ""


def _too_late(episode: Episode, graph: Graph, found: dict[Rule, str], won: int | None) -> None:
    """Works out the soonest that each fact can hold. With no figure for `won`, all is free."""
    rules, waiting, soonest = graph.rules, graph.sizes.copy(), dict[Fact, int]()
    heap: list[tuple[int, Fact]] = []

    def at(minutes: int) -> str:
        return time_of_day(episode.clock + minutes)

    def fire(rule: Rule, ready: int) -> None:
        if rule in found:
            return
        ready = max(ready, opens_at(rule.guard))
        # A hero may get a warrant faster than its author allowed.
        cost = 0 if won is None else min(rule.minutes, _takes(episode, rule))
        sure, shut = ready - (won or 0), shuts_at(rule.guard)
        fare = cost if rule.move == "travel" else 0
        if shut is not None and sure >= shut:
            place = place_behind(episode, graph, rule)
            found[rule] = (
                f'"{place.name}" opens at {at(sure)} at the earliest, but closes at {at(shut)}'
                if place
                else f"this has to come before {at(shut)}, but cannot come until {at(sure)}"
            )
        elif rule.move and sure + fare >= (episode.deadline or inf):
            trip = f" and takes {span(fare)}" if fare else ""
            found[rule] = (
                f"this cannot begin until {at(max(0, sure))}{trip}, "
                f"and time is up at {at(episode.deadline)}"
            )
        else:
            heappush(heap, (ready + cost, rule.gives))

    for index in graph.roots:
        fire(rules[index], 0)
    while heap:
        time, fact = heappop(heap)
        if fact not in soonest:
            soonest[fact] = time
            for index in graph.uses.get(fact, ()):
                waiting[index] -= 1
                if not waiting[index]:
                    fire(rules[index], time)


def _takes(episode: Episode, rule: Rule) -> int:
    return episode.places[rule.gives[1]].takes if rule.move == "travel" else rule.minutes


def place_behind(episode: Episode, graph: Graph, rule: Rule) -> Place | None:
    """The place that a rule is the door of, if it is one."""
    while rule.gives[0] == "door":
        rule = graph.rules[graph.uses[rule.gives][0]]
        if rule.move:
            return episode.places[rule.gives[1]]
    return None
