"""The city at sundown, with the logo or a headline in its sky."""

from collections.abc import Sequence
from zlib import crc32

from solo.tui.art.letters import CAR, LOGO, Sprite, headline, spell

SUNSET = ("#2b1339", "#43184a", "#651f55", "#942a52", "#c4384a", "#ec6533", "#f99a33")
DUSK = ("#171638", "#231d4b", "#35265c", "#523069", "#7b3d6f", "#aa526e", "#d9776a")
NIGHT = ("#0b1020", "#0f172d", "#14203c", "#1a2b4b", "#22385a", "#2d4868", "#3d5c78")

_LETTERS = ("#fff6dc", "#fff6dc", "#ffe9a8", "#ffe9a8", "#ffcf56", "#ffcf56", "#ffab3d", "#ffab3d")
_PAINT = ("#bff0e8",) * 3 + ("#62c9c0", "#62c9c0", "#2f8f8c", "#0d080e")
_SHADOW, _TOWERS, _LAMP, _MOON = "#1f0c26", "#1a111c", "#ffcf56", "#dfe6e9"


class Painting:
    def __init__(self, width: int, height: int, sky: Sequence[str]) -> None:
        self.width, self.height, self.sky = width, height, sky
        bands = (int((y / height) ** 1.35 * (len(sky) + 1)) for y in range(height))
        self.rows = [[sky[min(band, len(sky) - 1)]] * width for band in bands]

    def fill(self, x: int, y: int, width: int, height: int, color: str) -> None:
        left, right = max(0, x), min(self.width, x + width)
        for row in self.rows[max(0, y) : max(0, y + height)] if left < right else ():
            row[left:right] = [color] * (right - left)

    def stamp(
        self, sprite: Sprite, x: int, y: int, colors: Sequence[str], scale: int, lean: bool = False
    ) -> None:
        tall = len(sprite) * scale
        for line in range(tall):
            color = colors[line * len(colors) // tall]
            shift = (tall - 1 - line) // 4 if lean and scale > 1 else 0
            for column, pixel in enumerate(sprite[line // scale]):
                if pixel == "#":
                    self.fill(x + shift + column * scale, y + line, scale, 1, color)

    def letter(self, sprite: Sprite, x: int, y: int, scale: int, lean: bool = False) -> None:
        self.stamp(sprite, x + 1, y + 1, (_SHADOW,), scale, lean)
        self.stamp(sprite, x, y, _LETTERS, scale, lean)

    def sun(self, x: int, y: int, radius: int) -> None:
        for rise in range(-radius, radius):
            half = round((radius**2 - (rise + 0.5) ** 2) ** 0.5)
            if self.sky is NIGHT:
                self.fill(x - half, y + rise, half * 2, 1, _MOON)
            elif rise < (-radius // 3 if radius > 6 else 0) or rise % 3 != 1:
                color = "#ffe9a8" if rise < -radius // 2 else "#ffcf56"
                self.fill(x - half, y + rise, half * 2, 1, color)

    def city(self, tallest: int) -> None:
        for layer, color in enumerate((self.sky[2], _TOWERS)):
            x = -layer * 2
            while x < self.width:
                chance = crc32(f"{layer} {x} street".encode())
                wide = 3 + 2 * (chance % (2 + tallest // 10))
                tall = max(
                    2, tallest * ((25, 100, 45, 80, 30, 65)[(chance >> 8) % 6] - layer * 10) // 100
                )
                top = self.height - tall
                self.fill(x, top, wide, tall, color)
                if chance % 5 == 0:
                    self.fill(x + wide // 2, top - 2, 1, 2, color)
                for y in range(top + 1, self.height - 1, 2) if layer else ():
                    for window in range(x + 1, x + wide - 1, 2):
                        if crc32(f"{window * y} lit {y}".encode()) % 3 == 0:
                            self.fill(window, y, 1, 1, _LAMP)
                x += wide


def title_art(width: int, height: int) -> Painting:
    art = Painting(width, height, SUNSET)
    scale = max(1, min(width // 76, height // 30))
    mean, streets = spell("MEAN", LOGO), spell("STREETS", LOGO)
    left = max(0, (width - 72 * scale) // 2)
    top = max(0, (height - 26 * scale) // 4 * 2)
    art.sun(left + 65 * scale, height - 9 * scale, 9 * scale)
    art.city(max(4, height - top - 20 * scale))
    for index, color in enumerate(_LETTERS[2::2]):
        x = left + (len(mean[0]) + 4 - index) * scale
        art.fill(x, top + index * 3 * scale, width, 2 * scale, color)
    art.letter(mean, left, top, scale, lean=True)
    art.letter(streets, left, top + 10 * scale, scale, lean=True)
    return art


def window_art(width: int, height: int, daylight: float) -> Painting:
    """The view from the office. The sun goes down as the time runs out."""
    art = Painting(width, height, SUNSET if daylight > 0.25 else DUSK if daylight else NIGHT)
    radius = height * 3 // 8
    art.sun(width * 2 // 3, height - 2 - round(daylight * (height - radius - 4)), radius)
    art.city(height // 2)
    return art


def card_art(width: int, height: int, words: str, sky: Sequence[str], car: bool) -> Painting:
    art = Painting(width, height, sky)
    size = max(1, min(width // 76, height // 22))
    radius = min(height // 4 + 1, 9 * size)
    if car or height >= 30:
        art.sun(width * 5 // 6, height - radius + (-1 if sky is NIGHT else 1), radius)
    art.city(max(3, height // 4))
    room = height - height // 4
    if car:
        x, y = width // 6, height - height // 4 - (len(CAR) - 1) * size
        # Each column rides a little higher than the last, which tips the nose up.
        for column in range(len(CAR[0])):
            strip = [row[column] for row in CAR]
            art.stamp(strip, x + column * size, y - column * size // 8, _PAINT, size)
        for trail in range(3):
            start = x - (11 - trail * 2) * size
            art.fill(start, y + (2 + trail * 2) * size, (8 - trail * 2) * size, 1, _LAMP)
        room = y - 2
    for scale in (3, 2, 1):
        if lines := headline(words, (width - 4) // scale, room // (8 * scale)):
            top = max(2, (room - (len(lines) * 8 - 2) * scale) // 4 * 2)
            for index, line in enumerate(lines):
                art.letter(
                    line, (width - len(line[0]) * scale) // 2, top + index * 8 * scale, scale
                )
            break
    return art
