"""How much searching one check may do. It counts work, so that every machine gets one answer."""

# In rules of the graph looked at. A move of the engine's counts as MOVE, and more in a long game.
MOVE = 250
A_SEARCH, A_RULE, A_CHECK = 500_000, 400, 9_000_000


class OutOfMoves(Exception):
    """The search has used up its share."""


class Budget:
    def __init__(self) -> None:
        self.spent = self._limit = 0

    def begin(self, rules: int) -> None:
        """Gives the next search its share of what is left, for a graph of so many rules."""
        self._limit = min(A_CHECK, self.spent + A_SEARCH + A_RULE * rules)

    def spend(self, work: int) -> None:
        self.spent += work

    def move(self, facts: int) -> None:
        if self.spent >= self._limit:
            raise OutOfMoves
        self.spent += MOVE + facts // 4
