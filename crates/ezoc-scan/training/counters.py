"""Made-up counters in the manner of the series, each with what it says. A face is 100 units square."""

from dataclasses import dataclass, field

import numpy as np
import skia

import counter_others
from counter_figures import Glyph, draw_left, draw_row, figure_style, values
from counter_symbols import EMBLEMS, Frame, boxed_symbol, silhouette
from easel import BLACK, NARROW_FONTS, PLAIN_FONTS, WHITE, Colour, Dice, Easel, Lettering, Pixels, Point, brush
from wear import resized, scanned

SIZE = 64
DRAWN_SIZE = 128

# In the order of the enums in src/counter/outputs.rs.
ROLES = ["unit", "aircraft", "marker"]
ARMIES = ["soviet", "german", "allied", "finnish", "unknown"]
FILLS = ["plain", "red", "green"]


@dataclass
class Counter:
    role: str
    army: str
    emblem: str = "other"
    fill: str = "plain"
    band: bool = False
    glyphs: list[Glyph] = field(default_factory=list)


def ground_of(army: str, dice: Dice) -> Colour:
    grounds = {
        "soviet": [dice.shade((15, 39), (0.62, 0.95), (0.66, 0.96)), dice.shade((20, 42), (0.3, 0.65), (0.74, 1))],
        "german": [
            dice.shade((120, 230), (0, 0.28), (0.4, 0.74)),
            dice.shade((140, 215), (0.1, 0.3), (0.42, 0.66)),
            dice.shade((0, 360), (0, 0.15), (0.06, 0.27)),
            dice.shade((188, 208), (0.4, 0.9), (0.72, 0.96)),
        ],
        "allied": [
            dice.shade((85, 140), (0.38, 0.8), (0.45, 0.78)),
            dice.shade((75, 130), (0.22, 0.55), (0.74, 0.92)),
            dice.shade((250, 295), (0.22, 0.5), (0.45, 0.8)),
        ],
        "finnish": [dice.shade((0, 360), (0, 0.06), (0.9, 1))],
        "unknown": [dice.shade((-45, 4), (0.4, 0.95), (0.55, 1)), dice.shade((52, 66), (0.4, 0.9), (0.5, 1))],
    }
    return dice.choice(grounds[army])


def fill_colour(fill: str, dice: Dice) -> Colour:
    if fill == "red":
        return dice.shade((-8, 9), (0.7, 1), (0.7, 0.98))
    if fill == "green":
        return dice.shade((85, 150), (0.35, 0.95), (0.5, 0.85))
    tinted = [dice.shade((28, 62), (0.25, 0.9), (0.7, 1)), dice.shade((185, 280), (0.05, 0.95), (0.6, 0.95))]
    return dice.near(WHITE, 8) if dice.chance(0.6) else dice.choice(tinted)


def draw_top(easel: Easel, counter: Counter, ink: Colour, dice: Dice) -> None:
    down = dice.uniform(11, 20)
    if counter.band:
        height = dice.uniform(12, 18)
        left = dice.uniform(3, 16)
        yellow = dice.shade((48, 66), (0.45, 0.95), (0.86, 1))
        easel.box((left, down - height / 2), (100 - left - dice.uniform(3, 16), height), brush(yellow))
    number = str(dice.randint(1, dice.choice([30, 999])))
    text = dice.choice([number, number, f"{number} {dice.word(2, 4)}", f"{number}/{dice.randint(1, 20)} Pz"])
    style = Lettering(dice.choice(NARROW_FONTS + PLAIN_FONTS[:4]), dice.uniform(8, 12), BLACK if counter.band else ink)
    if dice.chance(0.7 if counter.emblem == "hq" else 0.1):
        text = dice.word(5, 11).upper()
        style.colour = dice.choice([style.colour, (225, 30, 25), (50, 160, 70)])
    style.squeeze = min(1, 70 / style.width(text))
    easel.write(text, (dice.uniform(46, 56), down), style)
    if dice.chance(0.4 if counter.band else 0.05):
        corner = (dice.uniform(7, 14), down - dice.uniform(2, 8))
        easel.box(corner, (16, 16), brush(WHITE))
        easel.box(corner, (16, 16), brush(BLACK, dice.uniform(0.2, 1)))
        support = Lettering(style.font, 11, (220, 40, 30))
        easel.write(dice.choice(" 123468"), (corner[0] + 8, corner[1] + 8), support)


def draw_clutter(easel: Easel, ink: Colour, dice: Dice) -> None:
    """Set-up codes, badges and dots, none of which bears on movement."""
    font = dice.choice(NARROW_FONTS)
    if dice.chance(0.4):
        easel.canvas.save()
        easel.canvas.translate(dice.uniform(79, 87), dice.uniform(34, 44))
        easel.canvas.rotate(dice.choice([90, -90]))
        easel.box((-21, -8), (42, 16), brush(dice.shade((-10, 140), (0.3, 0.9), (0.55, 0.95))))
        easel.box((-21, -8), (42, 16), brush(BLACK, 0.7))
        easel.write(dice.word(1, 1) + str(dice.randint(10, 4000)), (0, 0), Lettering(font, 9, BLACK))
        easel.canvas.restore()
    if dice.chance(0.22):
        badge = dice.choice(
            [(dice.uniform(70, 86), dice.uniform(26, 40)), (dice.uniform(14, 38), dice.uniform(26, 34))]
        )
        easel.disc(badge, dice.uniform(6, 8), brush(dice.near((215, 45, 35), 15)))
        easel.write(dice.choice(["R", "W", "-1", "+1"]), badge, Lettering(font, 8, WHITE))
    if dice.chance(0.2):
        easel.disc((dice.choice([12, 20, 72, 86]), dice.uniform(12, 28)), dice.uniform(2, 4.5), brush(ink))


def draw_middle(easel: Easel, counter: Counter, centre: Point, ink: Colour, dice: Dice) -> float:
    """Returns the symbol's left edge."""
    emblem = counter.emblem
    if emblem in ("train", "flotilla", "truck") or (emblem == "gun" and dice.chance(0.5)):
        size = (dice.uniform(55, 82), dice.uniform(26, 36)) if emblem == "truck" else (dice.uniform(38, 54), 20.0)
        way = dice.choice([1, 1, -1])
        corner = (centre[0] - way * size[0] / 2, centre[1] - size[1] / 2 - dice.uniform(0, 5))
        silhouette(Frame(easel, corner, (way * size[0], size[1]), ink, dice.uniform(0.8, 1.8)), emblem, dice)
        return centre[0] - size[0] / 2
    size = (dice.uniform(33, 43), dice.uniform(22, 29))
    corner = (centre[0] - size[0] / 2, centre[1] - size[1] / 2)
    counter.fill = dice.choices(FILLS, [70, 15, 15])[0]
    frame = Frame(easel, corner, size, ink, dice.uniform(1.1, 2.5))
    fill = fill_colour(counter.fill, dice)
    if ink != BLACK and min(fill) > 170:
        frame.ink = BLACK
    for shift in [3, 0] if dice.chance(0.05) else [0]:
        easel.box((corner[0] + shift, corner[1] + shift), size, brush(fill))
        easel.box((corner[0] + shift, corner[1] + shift), size, brush(frame.ink, frame.weight * dice.uniform(1, 1.3)))
    boxed_symbol(frame, emblem, dice)
    if dice.chance(0.25):
        for wheel in (0.2, 0.8):
            frame.dot((wheel, 1.13), dice.uniform(2, 3.2))
    if emblem != "hq" or dice.chance(0.3):
        strength = Lettering(PLAIN_FONTS[dice.randrange(3)], dice.uniform(6, 8.5), ink)
        easel.write(dice.choice(["XX", "XX", "X", "I I I", "I I", "I"]), (centre[0], corner[1] - 5), strength)
    return corner[0]


def draw_unit(easel: Easel, counter: Counter, ground: Colour, dice: Dice) -> None:
    ink = WHITE if sum(ground) < 230 else BLACK
    counter.emblem = dice.choices(EMBLEMS, [28, 9, 10, 8, 7, 11, 10, 4, 4, 5, 5])[0]
    counter.band = dice.chance({"hq": 0.8, "truck": 0.1}.get(counter.emblem, 0.4))
    row = (dice.uniform(46, 54), dice.uniform(71, 82))
    centre = (dice.uniform(46, 55), row[1] - dice.uniform(26, 32))
    if dice.chance(0.6 if counter.army == "finnish" else 0.04):
        stripe = dice.shade((195, 220), (0.5, 0.9), (0.7, 0.9)) if counter.army == "finnish" else dice.near(WHITE, 25)
        easel.box((-9, centre[1] - 13), (120, 26), brush(stripe))
    if counter.emblem == "truck" and not counter.band:
        heading = figure_style(dice, ground)
        heading.height = dice.uniform(13, 18)
        for text, across in [(dice.word(3, 3).upper(), 30), (dice.choice(["1", "2", "1M"]), 80)]:
            heading.colour = dice.shade((0, 60), (0.3, 0.9), (0.8, 1))
            easel.write(text, (across, dice.uniform(15, 20)), heading)
    else:
        draw_top(easel, counter, ink, dice)
    edge = draw_middle(easel, counter, centre, ink, dice)
    if counter.emblem != "truck":
        draw_clutter(easel, ink, dice)
    counter.glyphs = values(dice)
    draw_row(easel, counter.glyphs, row, figure_style(dice, ground), dice)
    if counter.emblem != "truck" and dice.chance(0.94):
        left = (edge - dice.uniform(8, 13), centre[1] + dice.uniform(-2, 6))
        counter.glyphs.append(draw_left(easel, left, ink, counter.emblem == "hq", dice))


def draw_rim(easel: Easel, dice: Dice) -> None:
    """A bevel, a shadow or the scanner's lid."""
    if dice.chance(0.5):
        width = dice.uniform(3, 12)
        easel.line([(0, 100), (0, 0), (100, 0)], brush(WHITE, width, dice.uniform(0, 0.5)))
        easel.line([(0, 100), (100, 100), (100, 0)], brush(BLACK, width, dice.uniform(0, 0.6)))
    if dice.chance(0.4):
        rim = skia.Rect(*(dice.uniform(-12, -7) for _ in range(2)), *(dice.uniform(106, 112) for _ in range(2)))
        easel.canvas.drawRoundRect(rim, 16, 16, brush(dice.choice([BLACK, WHITE, dice.any_colour()]), 20))


def make(seed: int) -> tuple[Pixels, Counter]:
    """A counter at the network's size, with its glyphs placed in its pixels."""
    dice = Dice(seed)
    counter = Counter(dice.choices(ROLES, [84, 5, 11])[0], dice.choices(ARMIES, [42, 34, 14, 6, 4])[0])
    ground = ground_of(counter.army, dice)
    if counter.role != "unit":
        ground = dice.choice([ground, dice.near(WHITE, 8), dice.any_colour()])
    easel = Easel(DRAWN_SIZE, DRAWN_SIZE / 100, ground)
    placing = skia.Matrix.Translate(dice.gauss(0, 1.5), dice.gauss(0, 1.5))
    placing.preRotate(dice.gauss(0, 0.8), 50, 50)
    zoom = dice.uniform(0.93, 1.07)
    placing.preScale(zoom * dice.uniform(0.96, 1.04), zoom, 50, 50)
    easel.canvas.concat(placing)
    if counter.role == "unit":
        draw_unit(easel, counter, ground, dice)
    elif counter.role == "aircraft":
        counter_others.aircraft(easel, ground, dice)
    else:
        dice.choices([counter_others.marker, counter_others.ship], [8, 2])[0](easel, ground, dice)
    draw_rim(easel, dice)
    for glyph in counter.glyphs:
        placed = placing.mapXY(*glyph.centre)
        glyph.centre = (placed.x() * SIZE / 100, placed.y() * SIZE / 100)
        glyph.size = (glyph.size[0] * SIZE / 100, glyph.size[1] * SIZE / 100)
    pixels = resized(easel.pixels(), dice.choice([46, 52, 56, 60, 60, 64, 75, 80, 100]))
    if dice.chance(0.85):
        pixels = scanned(pixels, dice, tint=0.03)
    return np.asarray(resized(pixels, SIZE)), counter
