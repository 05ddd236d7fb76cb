"""Small pictures: bars, the clock, a chase track, dice and a hero's sheet."""

from collections.abc import Iterable

from textual.content import Content

from solo.engine.clock import span
from solo.engine.events import Throw
from solo.engine.picture import Gauge, Picture, SheetPart, Track
from solo.engine.view import Clock
from solo.tui.ink import BLANK, Lines, beside, heading, ink, joined, spread, table, wrap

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


def reading(gauge: Gauge, color: str = "$primary") -> Content:
    if not gauge.most:
        return ink((gauge.note, f"bold {color}"))
    pips = bar(gauge.value / gauge.most, min(gauge.most, 10), color, "■", "□")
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
    return lines + wrap((picture.caption, "italic $muted"), width) * bool(picture.caption)


def picture_strip(picture: Picture, width: int) -> Lines:
    """The same in as few lines as will hold it."""
    parts = [ink((f" {picture.title.upper()} ", "bold $background on $error"))]
    if track := picture.track:
        note = track.note or f"gap {track.gap}"
        cells = width - parts[0].cell_length - len(track.behind + track.ahead + note) - 8
        ends = (track.behind, "$primary"), (track.ahead, "$secondary")
        parts += [joined((ends[0], road(track, max(8, min(cells, 30))), ends[1]), " ")]
        parts += [ink((note, "bold"))]
    parts += [ink(gauge.label, " ", reading(gauge, "$error")) for gauge in picture.gauges]
    return flowed([*parts, ink((picture.caption, "italic $muted"))], width)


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
    faces = [_die(face, throw.sides, color) for face in throw.faces]
    need = f"needs {throw.need}" * bool(throw.need)
    fits = len(faces) * 10 - 1 <= width
    return [
        heading("LAST ROLL", width, end=(said, f"bold {color}")),
        *(beside(faces, 9) if fits else wrap((" ".join(map(str, throw.faces)), "bold"), width)),
        *flowed((joined((throw.who, throw.trait), ", "), ink((need, "$muted"))), width),
    ]


def _die(face: int, sides: int, color: str) -> Lines:
    rows = _PIPS[face] if sides == 6 and face in _PIPS else ("", str(face), "")
    middle = [ink(("│ ", color), (row.center(5), "bold"), (" │", color)) for row in rows]
    return [ink(("╭───────╮", color)), *middle, ink(("╰───────╯", color))]


def sheet_lines(parts: Iterable[SheetPart], width: int) -> Lines:
    """A hero's sheet, in two columns if there is room."""
    column = (width - 4) // 2 if width >= 72 else width
    drawn = [[BLANK, heading(p.title.upper(), column), *table(p.rows, column)] for p in parts]
    half, left, right = sum(map(len, drawn)) / 2, Lines(), Lines()
    for part in drawn:
        stays = column == width or (not right and len(left) + len(part) / 2 <= half)
        (left if stays else right).extend(part)
    return beside((left, right), column, 4) if right else left
