"""What can lead to what in an episode, as rules: these facts together make that one possible.

It errs on the side of yes. A fact never stops holding, and the hero is everywhere at once, so
whatever it cannot reach, no player can. Each question takes time in step with the episode's size.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import Literal, NamedTuple

from solo.script.steps import Condition

# A sort of fact and what it is about, such as ("scene", "the-morgue") or ("has", "green-ink").
Fact = tuple[str, str]

# What a rule depends on besides its facts.
Tag = Literal[
    "", "dice", "reasoning", "chance", "verdict", "favor", "hero", "risky", "break-in", "absent"
]


class Rule(NamedTuple):
    """`guard` is its whole condition, of which `needs` holds only what must come true.

    A rule is past using once the fact that it is `spent_by` holds. A `fleeting` one gets a single
    chance, at the moment when its first need comes about.
    """

    gives: Fact
    needs: tuple[Fact, ...]
    tag: Tag = ""
    line: int = 0
    minutes: int = 0
    guard: Condition = True
    move: Literal["", "here", "travel"] = ""
    spent_by: Fact | None = None
    fleeting: bool = False


# Each fact reached, with the rule that first gave it, in the order reached.
Reached = dict[Fact, Rule]


class Plan(NamedTuple):
    """The rules of one way to a goal, each after those that it needs."""

    goal: Fact
    rules: list[Rule]
    cost: float


class Graph:
    def __init__(self, rules: list[Rule]) -> None:
        self.rules = rules
        self.sources: defaultdict[Fact, list[Rule]] = defaultdict(list)
        self.uses: defaultdict[Fact, list[int]] = defaultdict(list)
        self.sizes = [len(rule.needs) for rule in rules]
        for index, rule in enumerate(rules):
            self.sources[rule.gives].append(rule)
            for fact in rule.needs:
                self.uses[fact].append(index)
        self.roots = [index for index, size in enumerate(self.sizes) if not size]

    def reach(
        self, banned: Callable[[Rule], object] = lambda _: False, given: Iterable[Fact] = ()
    ) -> Reached:
        rules, reached, waiting = self.rules, Reached(), self.sizes.copy()
        queue = [Rule(fact, ()) for fact in given]
        queue += [rules[index] for index in self.roots if not banned(rules[index])]
        for rule in queue:
            if rule.gives not in reached:
                reached[rule.gives] = rule
                for index in self.uses.get(rule.gives, ()):
                    waiting[index] -= 1
                    if not waiting[index] and not banned(rules[index]):
                        queue.append(rules[index])
        return reached

    def cheapest(
        self,
        goals: Collection[Fact],
        price: Callable[[Rule], float | None],
        given: Mapping[Fact, float],
    ) -> Plan | None:
        """A cheap way to any goal. A step that serves twice is charged twice; None bans one."""
        rules, uses, waiting = self.rules, self.uses, self.sizes.copy()
        costs, reached = [0.0] * len(rules), dict[Fact, int]()
        heap = [(cost, -1, fact) for fact, cost in given.items() if fact in uses or fact in goals]
        roots = ((price(rules[index]), index) for index in self.roots)
        heap += [(cost, index, rules[index].gives) for cost, index in roots if cost is not None]
        heapify(heap)
        while heap:
            cost, index, fact = heappop(heap)
            if fact in reached:
                continue
            reached[fact] = index
            if fact in goals:
                made = {each: [rules[index]] for each, index in reached.items() if index >= 0}
                used = _behind([fact], defaultdict(list, made).__getitem__)
                return Plan(fact, [each[0] for gives, each in made.items() if gives in used], cost)
            for user in uses.get(fact, ()):
                waiting[user] -= 1
                costs[user] += cost
                rule = rules[user]
                if waiting[user] or rule.gives in reached or given.get(rule.gives) == 0:
                    continue
                if (own := price(rule)) is not None:
                    heappush(heap, (costs[user] + own, user, rule.gives))
        return None

    def behind(self, goals: Iterable[Fact], reached: Collection[Fact]) -> set[Fact]:
        """Every fact that helps towards one of these by some way."""

        def live(fact: Fact) -> list[Rule]:
            return [r for r in self.sources.get(fact, ()) if all(n in reached for n in r.needs)]

        return _behind(goals, live)

    def obstacle(
        self, goal: Fact, reached: Collection[Fact], banned: Callable[[Rule], object]
    ) -> list[Rule]:
        """The rules from a goal that was not reached, back to the nearest that only a ban stops."""
        queue, wanted_by = [goal], dict[Fact, Rule]()
        for fact in queue:
            for rule in self.sources.get(fact, ()):
                lacking = [need for need in rule.needs if need not in reached]
                if not lacking and banned(rule):
                    way = [rule]
                    while way[-1].gives != goal:
                        way.append(wanted_by[way[-1].gives])
                    return way[::-1]
                queue += (new := [need for need in lacking if need not in wanted_by])
                wanted_by |= dict.fromkeys(new, rule)
        return []


def _behind(goals: Iterable[Fact], sources: Callable[[Fact], list[Rule]]) -> set[Fact]:
    queue = list(goals)
    found = set(queue)
    for fact in queue:
        new = {need for rule in sources(fact) for need in rule.needs} - found
        found |= new
        queue += new
    return found
