"""A playtest's figures as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping

from solo.text import counted, percent, span
from solo.workbench.figures import RESULTS, Figures

LABEL, BAR, COLUMN = 38, 16, 8
MOST_UNSEEN = 25


def charts(figures: Figures, every_line: bool = False) -> Iterator[tuple[str, list[str]]]:
    """Each chart's title and rows. A chart with nothing to show is left out."""
    runs, cuts = figures["runs"], figures["cuts"]
    results = {**figures["results"], "stuck": figures["stuck"]}
    if figures["stakes"]:
        results |= {"proved": figures["proved"], "clean, with every stake won": figures["clean"]}
    unseen = figures["unseen"]
    listed = unseen if every_line else unseen[:MOST_UNSEEN]
    drawn = {
        "Results": [_bar(name, count / runs, str(count)) for name, count in results.items()],
        "Stakes won": [_bar(name, share) for name, share in figures["stakes"].items()],
        "Solved, by hero": _solved(figures["heroes"]),
        "Clean, by hero": _solved(figures["heroes"], "clean") if figures["stakes"] else [],
        "Solved, by cut": _solved(cuts) if len(cuts) > 1 else [],
        "Endings": _by_cut(_endings(figures), cuts),
        "Length": _length(figures["length"]),
        "Leads followed": _by_cut(figures["leads"], cuts),
        "Entries found": _by_cut(figures["entries"], cuts),
        "Claims broken": _by_cut(figures["broken"], cuts),
        "Contests, best outcome first": [
            row
            for name, outcomes in figures["contests"].items()
            for row in _contest(name, outcomes)
        ],
        "The hero ends up": [_bar(name, n / runs, str(n)) for name, n in figures["facts"].items()]
        or ["as they began, in every game"],
        f"Narration repeated within a game: {figures['repeated']:.1%} of sentences": [
            f"{count:>5}  {_cut_to(text, 70)}" for text, count in figures["repeats"].items()
        ]
        or ["none"],
        f"Text never seen: {len(unseen)} of {counted(figures['paragraphs'], 'paragraph')}": [
            *(f"line {each['line']:<5} {_cut_to(each['text'], 66)}" for each in listed),
            *[f"and {len(unseen) - len(listed)} more; --unseen lists all"] * (listed != unseen),
        ]
        or ["none"],
    }
    return ((title, rows) for title, rows in drawn.items() if rows)


def _cut_to(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def _bar(label: str, share: float, note: str = "") -> str:
    bar = ("█" * round(share * BAR)).ljust(BAR, "·")
    return f"{_cut_to(label, LABEL):<{LABEL}} {bar} {percent(share):>4}  {note}".rstrip()


def _solved(groups: Mapping[str, Mapping[str, int]], key: str = "solved") -> list[str]:
    return [
        _bar(name, count[key] / count["runs"], f"of {count['runs']}")
        for name, count in groups.items()
    ]


def _endings(figures: Figures) -> dict[str, dict[str, float]]:
    rows: dict[str, dict[str, float]] = {}
    for ending in sorted(figures["endings"], key=lambda each: RESULTS.index(each["result"])):
        name = f"{ending['title']} ({ending['result']})"
        shares = rows.setdefault(name, dict.fromkeys(figures["cuts"], 0.0))
        shares[ending["cut"]] = ending["count"] / figures["cuts"][ending["cut"]]["runs"]
    return rows


def _by_cut(
    rows: Mapping[str, Mapping[str, float]], cuts: Mapping[str, Mapping[str, int]]
) -> list[str]:
    """A bar for the games whose cut has each row, and then a column for each cut."""
    lines, columns = [], list(cuts) if len(cuts) > 1 else []
    for name, shares in rows.items():
        runs = Counter({cut: cuts[cut]["runs"] for cut in shares})
        overall = sum(share * runs[cut] for cut, share in shares.items()) / runs.total()
        cells = (percent(shares[cut]) if cut in shares else "-" for cut in columns)
        lines.append(_bar(name, overall) + "".join(f"{cell:>{COLUMN}}" for cell in cells))
    heads = (_cut_to(cut.removeprefix("The "), COLUMN - 1).rjust(COLUMN) for cut in columns)
    return ([" " * len(_bar("", 0)) + "".join(heads)] if columns and lines else []) + lines


def _length(length: Figures) -> list[str]:
    moves, minutes = length["moves"], length["minutes"]
    longest = max(1, moves["most"])
    names = {"least": "shortest", "tenth": "a tenth are within", "median": "half are within"}
    names |= {"ninetieth": "nine tenths are within", "most": "longest"}
    rows = [
        f"{label:<{LABEL}} {'█' * round(moves[key] / longest * BAR):·<{BAR}} "
        + counted(moves[key], "move")
        + (f", {span(minutes[key])}" if minutes["most"] else "")
        for key, label in names.items()
    ]
    return [*rows, f"{length['words']:,} words of story in the average game"]


def _contest(name: str, outcomes: Mapping[str, int]) -> list[str]:
    total = sum(outcomes.values())
    shown = [(outcome, count) for outcome, count in outcomes.items() if count]
    return [_bar(f"{_cut_to(name, 26)}: {key}", n / total, str(n)) for key, n in shown]
