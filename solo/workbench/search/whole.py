"""Every position that a small episode has, and which of them are wins however the dice fall."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from solo.workbench.search.moves import Move, every_move
from solo.workbench.search.positions import Board, Position
from solo.workbench.search.probe import Terms


class Whole:
    """One that is `hasty` takes what is free and harmless first, which loses no win."""

    def __init__(self, board: Board, terms: Terms, hasty: bool = False) -> None:
        self.board, self.terms, self.hasty = board, terms, hasty
        # The first position found of each kind is the one with the shortest trail.
        self.positions: dict[Hashable, Position] = {}
        self.moves: dict[Position, list[tuple[Move, list[Position]]]] = {}
        self._won: set[Position] = set()

    def explore(self, roots: Iterable[Position]) -> list[Position]:
        """Adds all that can come of these, and returns the positions that stand for them."""
        queue: list[Position] = []

        def kept(position: Position) -> Position:
            found = self.positions.setdefault(self.board.whole_key(position), position)
            if found is position:
                queue.append(position)
            return found

        found = [*map(kept, roots)]
        for position in queue:
            results = self._results(position)
            self.moves[position] = [(move, [*map(kept, each)]) for move, each in results]
        if queue:
            self._won = self._winning()
        return found

    def wins(self, roots: Iterable[Position]) -> bool:
        found = self.explore(roots)
        return self._won.issuperset(found)

    def is_won(self, position: Position) -> bool:
        return position in self._won

    def _results(self, position: Position) -> list[tuple[Move, list[Position]]]:
        board, turn = self.board, self.board.turn(position)
        moves = [] if position.over else every_move(turn, board.graph.sources)
        for move in (move for move in moves if self.hasty and board.is_free(turn, move)):
            outcomes = board.after(position, move, self.terms)
            if len(outcomes) == 1 and not board.is_unmoved(position, outcomes[0]):
                return [(move, outcomes)]
        results = ((move, board.after(position, move, self.terms)) for move in moves)
        return [(move, outcomes) for move, outcomes in results if outcomes]

    def _winning(self) -> set[Position]:
        """Works back from the convictions, through moves whose every outcome is a win."""
        leads_from: defaultdict[Position, list[tuple[Position, set[Position]]]] = defaultdict(list)
        for position, moves in self.moves.items():
            for _, outcomes in moves:
                doubtful = {*outcomes}
                for outcome in doubtful:
                    leads_from[outcome].append((position, doubtful))
        queue = [position for position in self.moves if position.won]
        won = {*queue}
        for outcome in queue:
            for position, doubtful in leads_from[outcome]:
                doubtful.discard(outcome)
                if not doubtful and position not in won:
                    won.add(position)
                    queue.append(position)
        return won
