"""Small pictures: bars, the clock, a chase track, dice and a hero's sheet."""

from collections.abc import Iterable

from textual.content import Content

from solo.engine.events import Throw
from solo.engine.heroes import OWN_LINE
from solo.engine.picture import Gauge, Picture, SheetPart, Track
from solo.engine.view import Clock
from solo.text import span
from solo.tui.ink import BLANK, Lines, beside, heading, ink, joined, spread, table, wrap

_SHORTEST_ROAD = 10
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def bar(share: float, cells: int, color: str, full: str = "━", empty: str = "┄") -> Content:
    filled = min(cells, max(share > 0, round(share * cells)))
    return ink((full * filled, color), (empty * (cells - filled), "$faint"))


def time_left(clock: Clock) -> Content:
    said = f"{span(clock.left)} left" if clock.left else "time is up"
    return ink((said, "bold $error" if clock.left <= 60 else "$muted"))


def clock_bar(clock: Clock, cells: int) -> Content:
    return bar(clock.left / max(1, clock.total), cells, "$error" if clock.left <= 60 else "$accent")


def reading(gauge: Gauge, color: str = "$primary", cells: int = 10) -> Content:
    if not gauge.most:
        return ink((gauge.note, f"bold {color}"))
    pips = bar(gauge.value / gauge.most, min(gauge.most, cells), color, "■", "□")
    return joined((pips, f"{gauge.value}/{gauge.most}", (gauge.note, "$muted")), " ")


def gauge_lines(gauges: Iterable[Gauge], width: int, color: str = "$primary") -> Lines:
    lines = []
    for gauge in gauges:
        value = reading(gauge, color)
        if len(gauge.label) + value.cell_length < width:
            lines.append(spread(gauge.label, value, width))
        else:
            lines += [*wrap(gauge.label, width), *wrap(value, width, "  ")]
    return lines


def road(track: Track, cells: int) -> Content:
    """The pursuer closes on a quarry who stays at the far end."""
    inner = max(2, cells - 3)
    gap = max(0, min(inner, round(inner * track.gap / max(1, track.length))))
    return ink(
        ("═" * (inner - gap), "$primary"),
        ("▶", "bold $primary"),
        (("· " * gap)[:gap], "$muted"),
        ("▷", "bold $secondary"),
    )


def picture_lines(picture: Picture, width: int) -> Lines:
    lines = [heading(picture.title.upper(), width, "bold $error")]
    if track := picture.track:
        lines += [
            spread((track.behind, "$primary"), (track.ahead[: width // 2], "$secondary"), width),
            road(track, width + 1),
            *wrap((track.note or f"gap {track.gap}", "bold"), width),
        ]
    lines += gauge_lines(picture.gauges, width, "$error")
    return lines + (wrap((picture.caption, "italic $muted"), width) if picture.caption else [])


def picture_strip(picture: Picture, width: int) -> Lines:
    """The track and the gauges on one line, where giving up the pips can bring that about."""
    for pips in (10, 5, 0):
        parts = [ink(gauge.label, " ", reading(gauge, "$error", pips)) for gauge in picture.gauges]
        if track := picture.track:
            behind, ahead = ink((track.behind, "$primary")), ink((track.ahead, "$secondary"))
            note = ink((track.note or f"gap {track.gap}", "bold"))
            spare = width - joined((behind, ahead, note, *parts), "  ").cell_length
            way = road(track, max(_SHORTEST_ROAD, min(spare, 30)))
            parts = [joined((behind, way, ahead), " "), note, *parts]
        if len(lines := flowed(parts, width)) == 1:
            break
    return lines


def flowed(parts: Iterable[Content], width: int) -> Lines:
    lines: Lines = []
    for part in filter(None, parts):
        if lines and lines[-1].cell_length + part.cell_length + 2 <= width:
            lines[-1] = ink(lines[-1], "  ", part)
        else:
            lines += wrap(part, width) if part.cell_length > width else [part]
    return lines


def dice_lines(throw: Throw, width: int) -> Lines:
    color = {True: "$success", False: "$error", None: "$muted"}[throw.success]
    said = {True: "✓ Success", False: "✗ Failure", None: ""}[throw.success]
    pipped = (
        throw.sides == 6 and {*throw.faces} <= _PIPS.keys() and len(throw.faces) * 10 <= width + 1
    )
    faces = [_die(*die, color, pipped) for die in zip(throw.faces, _kinds(throw), strict=False)]
    each = max((face[0].cell_length for face in faces), default=1)
    across = max(1, (width + 1) // (each + 1))
    rows = (beside(faces[n : n + across], each) for n in range(0, len(faces), across))
    need = f"needs {throw.need}" if throw.need else ""
    return [
        heading("YOUR DICE" if throw.own else "LAST ROLL", width, end=(said, f"bold {color}")),
        *(line for row in rows for line in row),
        *flowed((joined((throw.who, throw.trait), ", "), ink((need, "$muted"))), width),
    ]


def _kinds(throw: Throw) -> list[str]:
    """A d6 needs no label, unless other dice were thrown with it."""
    if isinstance(throw.sides, tuple):
        return [f"d{sides}" for sides in throw.sides]
    return [f"d{throw.sides}" if throw.sides not in (0, 6) else ""] * len(throw.faces)


def _die(face: int, kind: str, color: str, pipped: bool) -> Lines:
    """Pips on a few d6. Any other die is a number, with its kind on the lower edge."""
    rows = _PIPS[face] if pipped else (str(face).center(max(2, len(kind) - 1)),)
    edge = len(rows[0]) + 2
    middle = [ink(("│ ", color), (row, "bold"), (" │", color)) for row in rows]
    return [ink((f"╭{'─' * edge}╮", color)), *middle, ink((f"╰{kind:─^{edge}}╯", color))]


def sheet_lines(parts: Iterable[SheetPart], width: int) -> Lines:
    """A hero's sheet, in two columns if there is room."""
    column = (width - 4) // 2 if width >= 72 else width
    drawn = [[BLANK, heading(_title(p), column), *table(p.rows, column)] for p in parts]
    half, left, right = sum(map(len, drawn)) / 2, Lines(), Lines()
    for part in drawn:
        stays = column == width or (not right and len(left) + len(part) / 2 <= half)
        (left if stays else right).extend(part)
    return beside((left, right), column, 4) if right else left


def _title(part: SheetPart) -> str:
    """The player's own words keep their case, so that a copy of the screen has them as typed."""
    kind, colon, name = part.title.partition(":")
    own = part.rows and part.rows[0][0].startswith(OWN_LINE)
    return part.title if own else f"{kind.upper()}{colon}{name}"
