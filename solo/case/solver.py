"""What follows from the entries in a notebook."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from solo.case.model import Case, Route

Steps = tuple[str, ...]


def standing(case: Case, broken: Collection[str]) -> Case:
    """The case, less each route that trusts a broken claim or a conclusion that is struck out."""
    if not broken or not case.inquiries:
        return case
    deductions = {}
    for name, deduction in case.deductions.items():
        false = {e for e in broken if e in deduction.rests_on or e in case.deductions}
        routes = () if name in broken else (r for r in deduction.routes if false.isdisjoint(r))
        deductions[name] = replace(deduction, routes=tuple(routes))
    return replace(case, deductions=deductions)


def fallen_with(case: Case, broken: Collection[str]) -> set[str]:
    """The deductions that no route supports once these entries are broken."""
    false = set(broken)
    while fallen := {
        name
        for name, deduction in standing(case, false).deductions.items()
        if not deduction.routes and name not in false
    }:
        false |= fallen
    return false & case.deductions.keys()


def held_route(case: Case, name: str, held: Collection[str]) -> Route:
    routes = case.deductions[name].routes
    return next((route for route in routes if all(part in held for part in route)), ())


def ready(case: Case, held: Collection[str]) -> Iterator[tuple[str, Route]]:
    """Each deduction that is one step away, with the route that makes it."""
    for name in case.deductions:
        if name not in held and (route := held_route(case, name, held)):
            yield name, route


def closure(case: Case, held: Iterable[str]) -> dict[str, Steps]:
    """All that a perfect reader would hold, each with the deductions still needed, in order."""
    known: dict[str, Steps] = {name: () for entry in held for name in case.with_statements(entry)}
    while found := list(ready(case, known)):
        for name, route in found:
            known[name] = tuple(dict.fromkeys((*(s for p in route for s in known[p]), name)))
    return known


def stands_for(case: Case, held: Collection[str], entry: str) -> dict[str, Steps]:
    """What offering `entry` amounts to: itself, and each deduction that it is a part of.

    An account stands for its statements. A part counts only when the player holds the rest.
    Nearer meanings come first.
    """
    known = closure(case, held)
    meanings = _itself(case, entry)
    queue = list(meanings)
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


def parts_of(case: Case, entries: Iterable[str]) -> set[str]:
    """These entries, and all that any of them can be deduced from."""
    found = set(queue := list(entries))
    for name in queue:
        routes = case.deductions[name].routes if name in case.deductions else ()
        queue += (new := {part for route in routes for part in route} - found)
        found |= new
    return found


def pairing(case: Case, held: Collection[str], first: str, second: str) -> Steps:
    """The new deductions that come of putting two entries together, given the rest of a route."""

    def made(left: dict[str, Steps], right: dict[str, Steps]) -> Steps:
        steps: list[str] = []
        for name, deduction in case.deductions.items():
            joins = (
                (a, b)
                for route in deduction.routes
                for a in route
                for b in route
                if a != b and a in left and b in right
                if all(part in (a, b) or part in held for part in route)
            )
            if pair := next(joins, None):
                steps += (*left[pair[0]], *right[pair[1]], name)
        return tuple(step for step in dict.fromkeys(steps) if step not in held)

    return made(_itself(case, first), _itself(case, second)) or made(
        stands_for(case, held, first), stands_for(case, held, second)
    )


def cleared(case: Case, held: Iterable[str]) -> set[str]:
    return {who for name in held if name in case.deductions for who in case.deductions[name].clears}


def _itself(case: Case, entry: str) -> dict[str, Steps]:
    return dict.fromkeys(case.with_statements(entry), ())
