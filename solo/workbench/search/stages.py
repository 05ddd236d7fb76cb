"""A long plan, taken a stretch at a time, so that a move costs no more in a larger episode."""

from collections.abc import Collection, Iterable
from itertools import accumulate, islice

from solo.script.steps import Test
from solo.workbench.graph import Fact, Graph, Plan, Rule

# Past so many rules, or moves in a plan, it pays to take a stretch of this many moves.
LARGE, LONG, STRETCH = 2000, 90, 16
LASTING = ("has", "broke", "level", "seen", "met", "known", "won", "lost", "arrested", "escaped")

_MILESTONE: Fact = ("milestone", "")


class Stage:
    """Some goals and the rules that lead to them. `asks` are the facts that those speak of."""

    def __init__(self, graph: Graph, goals: Collection[Fact]) -> None:
        self.graph, self.goals = graph, goals
        self.asks = {*graph.uses, *graph.sources, *(rule.spent_by for rule in graph.rules)}
        self.earned = [fact for fact in graph.sources if fact[0] in ("has", "broke")]
        self.options = {fact[1] for fact in self.asks if fact and fact[0] == "spent"}
        levels = (rule.guard for rule in graph.rules if rule.gives[0].startswith("level "))
        self.tests = {test for test in levels if isinstance(test, Test)}


def is_long(whole: Stage, plan: Plan) -> bool:
    return len(whole.graph.rules) > LARGE or sum(bool(rule.move) for rule in plan.rules) > LONG


def next_stretch(whole: Stage, plan: Plan, held: Collection[Fact]) -> tuple[Stage, Plan | None]:
    """The start of a plan, and the rest. A short one gives its goal and the next few others."""
    moves = accumulate(bool(rule.move) for rule in plan.rules)
    first = [rule for rule, made in zip(plan.rules, moves, strict=True) if made <= STRETCH]
    if len(first) == len(plan.rules):
        goals = {plan.goal, *islice(whole.goals, STRETCH)}
        return Stage(Graph(_leading_to(whole.graph, goals, held)), goals), None
    needs = tuple(rule.gives for rule in first if rule.gives[0] in ("has", "broke", "seen"))
    rules = [*_leading_to(whole.graph, needs, held), Rule(_MILESTONE, needs)]
    return Stage(Graph(rules), {_MILESTONE}), plan._replace(rules=plan.rules[len(first) :])


def _leading_to(graph: Graph, goals: Iterable[Fact], held: Collection[Fact]) -> list[Rule]:
    queue = [*goals]
    met, rules = {*queue}, list[Rule]()
    for fact in queue:
        for rule in graph.sources.get(fact, ()) if fact not in held else ():
            rules.append(rule)
            queue += (new := [need for need in dict.fromkeys(rule.needs) if need not in met])
            met.update(new)
    return rules
