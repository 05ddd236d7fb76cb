"""What the checks share: each cut's graph, and a report that names the cuts at fault."""

from collections import defaultdict
from typing import Any, NamedTuple

from solo.engine.game import Production
from solo.problems import Problem
from solo.script.episode import Episode
from solo.script.steps import Do
from solo.text import listed
from solo.workbench.graph import Fact, Graph, Reached, Rule
from solo.workbench.limits import blocked
from solo.workbench.reachability import graph_of
from solo.workbench.search.budget import Budget

ANOTHER_WAY = "Change that, or give the player another way."
MOST_LIMITS = 3


class Cut(NamedTuple):
    """`reached` leaves out what only `blocked` rules lead to."""

    id: str
    episode: Episode
    graph: Graph
    reached: Reached
    blocked: dict[Rule, str]

    def is_exact(self, goal: Fact) -> bool:
        """Whether a real player has no help towards a goal that the search leaves out."""
        unjudged = self.graph.reach(lambda rule: rule.tag == "verdict")
        useful = self.graph.behind([goal], unjudged)
        tags = {rule.tag for fact in useful for rule in self.graph.sources[fact]}
        steps = (step for part in self.episode.parts() for step in part.steps())
        tipped = any(isinstance(step, Do) and step.verb == "tip" for step in steps)
        return not tipped and tags.isdisjoint(("chance", "favor", "hero"))


class Survey:
    def __init__(self, show: Production[Any], file: str) -> None:
        self.show, self.file = show, file
        self.budget = Budget()
        self.cuts: list[Cut] = []
        for name, episode in show.script.cuts.items():
            graph = graph_of(episode, show.rulebook)
            limits = blocked(episode, graph)
            self.cuts.append(Cut(name, episode, graph, graph.reach(limits.get), limits))
        self._moves: dict[Problem, str] = {}
        self._losses: dict[int, str] = {}
        self._found: defaultdict[Problem, dict[str, None]] = defaultdict(dict)

    def error(
        self, line: int, message: str, fix: str = "", cut: Cut | None = None, waiver: str = ""
    ) -> None:
        self._note(Problem(self.file, line, message, fix), cut, waiver)

    def warn(
        self, line: int, message: str, fix: str = "", cut: Cut | None = None, waiver: str = ""
    ) -> None:
        self._note(Problem(self.file, line, message, fix, warning=True), cut, waiver)

    def beyond_limits(self, cut: Cut, fact: Fact, loss: str) -> bool:
        """Reports the hour or the counter that keeps a fact from every player, if one does."""
        for each in (cut, *self.cuts):
            if way := each.graph.obstacle(fact, each.reached, each.blocked.get):
                line, fix = way[-1].line, ANOTHER_WAY
                # One limit may cost the player many things, and the first is enough to tell.
                if len(self._losses) < MOST_LIMITS:
                    self._losses.setdefault(line, loss)
                if self._losses.get(line) == loss:
                    self.error(line, f"{loss}: {each.blocked[way[-1]]}.", fix, each)
                return True
        return False

    def _note(self, problem: Problem, cut: Cut | None, waiver: str) -> None:
        if waiver in self.show.script.header.waive:
            return
        fix, _, moves = problem.fix.partition("\n")
        fix += f' If you mean it, put "waive: {waiver}" under the title.' if waiver else ""
        problem = problem._replace(fix=fix)
        # The moves of one cut are enough to show a fault that several have.
        self._moves.setdefault(problem, moves and f"\n{moves}")
        self._found[problem] |= {f'"{cut.episode.cut}"': None} if cut else {}

    @property
    def is_sound(self) -> bool:
        return all(problem.warning for problem in self._found)

    @property
    def problems(self) -> list[Problem]:
        """A fault that several cuts share is told once, and an error hides its line's warnings."""
        problems, wrong = [], {problem.line for problem in self._found if not problem.warning}
        for problem, cuts in self._found.items():
            where = f"In the cut{'s' if len(cuts) > 1 else ''} {listed(list(cuts))}: "
            message = (where if 0 < len(cuts) < len(self.cuts) else "") + problem.message
            if not (problem.warning and problem.line in wrong):
                fix = problem.fix + self._moves[problem]
                problems.append(problem._replace(message=message, fix=fix))
        return sorted(problems)
