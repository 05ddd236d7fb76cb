"""What the checks share: each cut's graph, and a report that names the cuts at fault."""

from collections import defaultdict
from typing import Any, NamedTuple

from solo.engine.game import Production
from solo.problems import Problem
from solo.script.episode import Episode
from solo.text import listed
from solo.workbench.graph import Graph, Reached
from solo.workbench.reachability import graph_of


class Cut(NamedTuple):
    id: str
    episode: Episode
    graph: Graph
    reached: Reached


class Survey:
    def __init__(self, show: Production[Any], file: str) -> None:
        self.show, self.file = show, file
        self.cuts: list[Cut] = []
        for name, episode in show.script.cuts.items():
            graph = graph_of(episode, show.rulebook)
            self.cuts.append(Cut(name, episode, graph, graph.reach()))
        self._found: defaultdict[Problem, dict[str, None]] = defaultdict(dict)

    def error(self, line: int, message: str, fix: str = "", cut: Cut | None = None) -> None:
        self._note(Problem(self.file, line, message, fix), cut)

    def warn(
        self, line: int, message: str, fix: str = "", cut: Cut | None = None, waiver: str = ""
    ) -> None:
        if waiver not in self.show.script.header.waive:
            fix += f' If you mean it, put "waive: {waiver}" under the title.' if waiver else ""
            self._note(Problem(self.file, line, message, fix, warning=True), cut)

    def _note(self, problem: Problem, cut: Cut | None) -> None:
        self._found[problem] |= {f'"{cut.episode.cut}"': None} if cut else {}

    @property
    def problems(self) -> list[Problem]:
        """A fault that several cuts share is told once."""
        problems = []
        for problem, cuts in self._found.items():
            where = f"In the cut{'s' if len(cuts) > 1 else ''} {listed(list(cuts))}: "
            some = 0 < len(cuts) < len(self.cuts)
            problems.append(problem._replace(message=(where if some else "") + problem.message))
        return sorted(problems)
