"""The clue trail, split into trees that each fit a page at full size."""

from collections import deque
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from solo.pack.binder import Binder
from solo.pack.drawing import COLUMNS, Box, drawn
from solo.pack.tags import tag, titled
from solo.script.parts import Challenge, Claim, Clue, Deduction, Entry, Part
from solo.text import listed

# The most boxes that a picture has from top to bottom.
TALLEST = 14

_KEY = (
    "Read from left to right. Lines that meet at + are all needed, and any one arrow into a box "
    "is enough. A thin box is a card, a thick one is for the players to work out, and a "
    "dashed one is false or mistaken."
)


class Goal(NamedTuple):
    """Holding an entry, meeting a challenge or, if `broken`, disproving a claim."""

    part: Part
    broken: bool = False

    @property
    def key(self) -> tuple[int, bool]:
        return id(self.part), self.broken


Ways = list[list[Goal]]


def clue_trail(binder: Binder) -> str:
    trail = _Trail(binder)
    # A picture may point to a later one, so all are laid out before any is drawn.
    trees, pictures = list(trail.trees()), []
    for number, (aim, tree) in enumerate(trees, 1):
        caption = tag("figcaption", f"<b>Picture {number}.</b> {aim}")
        pictures.append(tag("figure", [caption, drawn(tree, trail.pictures)]))
    if pictures:
        pictures[0] = tag("div", [tag("p", _KEY, "note"), pictures[0]], "whole")
    return titled("h2", "The clue trail", pictures)


class _Trail:
    def __init__(self, binder: Binder) -> None:
        self.binder, self.map = binder, binder.map
        # The number of the picture that traces each goal.
        self.pictures: dict[Hashable, int] = {}
        self.waiting: deque[Goal] = deque()
        # The number of the picture in hand, and how many more rows it can take.
        self.number = self.room = 0

    def trees(self) -> Iterator[tuple[str, Box]]:
        """Each challenge that the true answer draws, and then whatever else can be worked out."""
        binder = self.binder
        for challenge in binder.case.challenges_for(binder.case.truth):
            part = binder.episode.challenges[challenge.id]
            yield from ((f"Toward {binder.ref(part)}", tree) for tree in self._from(Goal(part)))
        rest = [*map(Goal, binder.deductions), *(Goal(lie, True) for lie in binder.lies)]
        feeding = {each.key for goal in rest for way in self._ways(goal) for each in way}
        aim = "More to work out" if self.number else ""
        for goal in sorted(rest, key=lambda goal: goal.key in feeding):
            yield from ((aim, tree) for tree in self._from(goal))

    def _from(self, first: Goal) -> Iterator[Box]:
        self.waiting.append(first)
        while self.waiting:
            goal = self.waiting.popleft()
            if goal.key in self.pictures:
                continue
            self.pictures[goal.key] = self.number + 1
            for ways in _pagefuls(self._ways(goal)):
                self.number, self.room = self.number + 1, TALLEST - sum(map(len, ways))
                yield self._tree(goal, ways, COLUMNS - 1)

    def _tree(self, goal: Goal, ways: Ways, depth: int) -> Box:
        branches = tuple(tuple(self._branch(each, depth - 1) for each in way) for way in ways)
        return self._box(goal)._replace(ways=branches)

    def _branch(self, goal: Goal, depth: int) -> Box:
        ways, box = self._ways(goal), self._box(goal)
        if not ways:
            return box
        more = sum(map(len, ways)) - 1
        if goal.key in self.pictures or not depth or more > self.room:
            self.waiting.append(goal)
            return box._replace(continued=goal.key)
        self.room -= more
        self.pictures[goal.key] = self.number
        return self._tree(goal, ways, depth)

    def _ways(self, goal: Goal) -> Ways:
        part = goal.part
        if isinstance(part, Challenge):
            return [[Goal(each, isinstance(each, Claim))] for each in self.map.answers(part)]
        if goal.broken:
            # What comes out only when it breaks is no way to break it.
            breakers = self.map.answers(part)
            return [[Goal(each)] for each in breakers if not self._comes_only_of(each, part)]
        if isinstance(part, Deduction):
            return [[*map(Goal, route)] for route in self.map.routes(part)]
        givers = (link for link in self.map.sources(part) if isinstance(link.start, Entry))
        return [[Goal(link.start, link.label == "broken")] for link in givers]

    def _comes_only_of(self, entry: Entry, claim: Part) -> bool:
        givers = {(link.start.id, link.label) for link in self.map.sources(entry)}
        return givers == {(claim.id, "broken")}

    def _box(self, goal: Goal) -> Box:
        binder, part = self.binder, goal.part
        number, name = binder.number(part), binder.title(part)
        if isinstance(part, Challenge):
            return Box(number, name, "", "goal")
        if isinstance(part, Deduction):
            inquiry, wrong = binder.case.deductions[part.id].inquiry, part.id in binder.mistaken
            notes = [inquiry and f"answers {binder.question_number(inquiry)}"]
            notes += ["mistaken"] if wrong else []
            return Box(
                number, name, "; ".join(filter(None, notes)), "thick false" if wrong else "thick"
            )
        if goal.broken:
            return Box(number, f"Disprove: {name}", self._found(part), "thick")
        return Box(number, name, self._found(part), "false" if part in binder.lies else "")

    def _found(self, part: Part) -> str:
        binder = self.binder
        card = binder.episode.entries[binder.episode.listed_as(part.id)]
        givers = (
            link.start for link in self.map.sources(card) if not isinstance(link.start, Entry)
        )
        names = {binder.number(each): binder.title(each) for each in givers}
        if len(names) > 1:
            return listed(list(names), "or")
        favor = "a contact’s favor" if isinstance(card, Clue) and card.favors else ""
        return next((f"{number} {name}" for number, name in names.items()), favor)


def _pagefuls(ways: Ways) -> Iterator[Ways]:
    page: Ways = []
    for way in ways:
        if page and sum(map(len, page)) + len(way) > TALLEST:
            yield page
            page = []
        page.append(way)
    if page:
        yield page
