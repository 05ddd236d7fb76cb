"""What follows from the entries in a notebook."""

from collections.abc import Collection, Iterable, Iterator

from solo.case.model import Case

Steps = tuple[str, ...]


def ready(case: Case, held: Collection[str]) -> Iterator[tuple[str, str, str]]:
    """Each deduction that is one pairing away, with the pair that makes it."""
    for name, deduction in case.deductions.items():
        if name not in held:
            for first, second in deduction.routes:
                if first in held and second in held:
                    yield name, first, second
                    break


def closure(case: Case, held: Iterable[str]) -> dict[str, Steps]:
    """All that a perfect reader would hold, each with the deductions still needed, in order."""
    known: dict[str, Steps] = dict.fromkeys(held, ())
    while found := list(ready(case, known)):
        for name, first, second in found:
            known[name] = tuple(dict.fromkeys((*known[first], *known[second], name)))
    return known


def stands_for(case: Case, held: Collection[str], entry: str) -> dict[str, Steps]:
    """What offering `entry` amounts to: itself, and each deduction that it is a part of.

    A part counts only when the player holds the rest. Nearer meanings come first.
    """
    known = closure(case, held)
    meanings: dict[str, Steps] = {entry: ()}
    queue = [entry]
    for part in queue:
        for name, deduction in case.deductions.items():
            for route in deduction.routes:
                if name not in meanings and part in route and all(p in known for p in route):
                    rest = (step for p in route if p != part for step in known[p])
                    steps = dict.fromkeys((*meanings[part], *rest, name))
                    meanings[name] = tuple(step for step in steps if step not in held)
                    queue.append(name)
    return meanings


def serves(
    case: Case, held: Collection[str], entry: str, wanted: Collection[str]
) -> tuple[str, Steps] | None:
    """Which of `wanted` an entry supplies, and the deductions that it makes on the way."""
    meanings = stands_for(case, held, entry).items()
    return next(((name, steps) for name, steps in meanings if name in wanted), None)


def pairing(case: Case, held: Collection[str], first: str, second: str) -> Steps:
    """The new deductions that come of putting two entries together."""

    def made(left: dict[str, Steps], right: dict[str, Steps]) -> Steps:
        steps: list[str] = []
        for name, deduction in case.deductions.items():
            for a, b in (*deduction.routes, *(route[::-1] for route in deduction.routes)):
                if a in left and b in right:
                    steps += (*left[a], *right[b], name)
                    break
        return tuple(step for step in dict.fromkeys(steps) if step not in held)

    return made({first: ()}, {second: ()}) or made(
        stands_for(case, held, first), stands_for(case, held, second)
    )


def cleared(case: Case, held: Iterable[str]) -> set[str]:
    return {who for name in held if name in case.deductions for who in case.deductions[name].clears}
