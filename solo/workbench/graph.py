"""What can lead to what in an episode, as rules: these facts together make that one possible.

It errs on the side of yes. It ignores the clock, `not`, and options that rule each other out, so
whatever it cannot reach, no player can. Each question takes time in step with the episode's size.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from heapq import heappop, heappush
from typing import Literal, NamedTuple

from solo.engine.actions import Action

# A sort of fact and what it is about, such as ("scene", "the-morgue") or ("has", "green-ink").
Fact = tuple[str, str]

# What a rule depends on besides its facts.
Tag = Literal[
    "", "success", "failure", "reasoning", "closing", "chance", "fork", "verdict", "favor"
]


class Rule(NamedTuple):
    """`action` is the move that it stands for. `side` is its place among a fork's."""

    gives: Fact
    needs: tuple[Fact, ...]
    tag: Tag = ""
    minutes: int = 0
    action: Action | None = None
    side: tuple[int, int] = (0, 1)


# Each fact reached, with the rule that first gave it, in the order reached.
Reached = dict[Fact, Rule]


class Graph:
    def __init__(self, rules: list[Rule]) -> None:
        self.rules = rules
        self.sources: defaultdict[Fact, list[Rule]] = defaultdict(list)
        self._uses: defaultdict[Fact, list[int]] = defaultdict(list)
        for index, rule in enumerate(rules):
            self.sources[rule.gives].append(rule)
            for fact in rule.needs:
                self._uses[fact].append(index)

    def reach(
        self, banned: Callable[[Rule], bool] = lambda _: False, given: Iterable[Fact] = ()
    ) -> Reached:
        rules, reached = self.rules, Reached()
        waiting = [len(rule.needs) for rule in rules]
        queue = [rule for rule in rules if not rule.needs and not banned(rule)]
        queue += [Rule(fact, ()) for fact in given]
        for rule in queue:
            if rule.gives not in reached:
                reached[rule.gives] = rule
                for index in self._uses.get(rule.gives, ()):
                    waiting[index] -= 1
                    if not waiting[index] and not banned(rules[index]):
                        queue.append(rules[index])
        return reached

    def cheapest(self, goal: Fact, price: Callable[[Rule], float]) -> list[Rule]:
        """The rules of a cheap way to a fact. A step that serves twice is charged twice."""
        rules, reached = self.rules, Reached()
        waiting, costs = [len(rule.needs) for rule in rules], [price(rule) for rule in rules]
        heap = sorted((costs[index], index) for index, left in enumerate(waiting) if not left)
        while heap and goal not in reached:
            cost, index = heappop(heap)
            if (fact := rules[index].gives) not in reached:
                reached[fact] = rules[index]
                for user in self._uses.get(fact, ()):
                    waiting[user] -= 1
                    costs[user] += cost
                    if not waiting[user]:
                        heappush(heap, (costs[user], user))
        used = _behind([goal], lambda fact: [reached[fact]] if fact in reached else [])
        return [rule for fact, rule in reached.items() if fact in used]

    def behind(self, goals: Iterable[Fact], reached: Reached) -> set[Fact]:
        """Every fact that helps towards one of these by some way."""
        return _behind(goals, lambda fact: self.live(fact, reached))

    def live(self, fact: Fact, reached: Reached) -> list[Rule]:
        return [r for r in self.sources.get(fact, ()) if all(need in reached for need in r.needs)]

    def vital(self, goal: Fact, among: Collection[Fact], reached: Reached) -> list[Fact]:
        """Those of `among` that every way to the goal needs."""
        bits = {fact: 1 << index for index, fact in enumerate(among)}
        ways = {fact: self.live(fact, reached) for fact in reached}
        # Each fact starts by needing everything, and sheds what some way does without.
        needed, changed = dict.fromkeys(reached, -1), True
        while changed:
            changed = False
            for fact, rules in ways.items():
                common = -1
                for rule in rules:
                    together = bits.get(fact, 0)
                    for need in rule.needs:
                        together |= needed[need]
                    common &= together
                changed |= common != needed[fact]
                needed[fact] = common
        return [fact for fact, bit in bits.items() if needed[goal] & bit]


def _behind(goals: Iterable[Fact], sources: Callable[[Fact], list[Rule]]) -> set[Fact]:
    queue = list(goals)
    found = set(queue)
    for fact in queue:
        new = {need for rule in sources(fact) for need in rule.needs} - found
        found |= new
        queue += new
    return found
