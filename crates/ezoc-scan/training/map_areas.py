"""Woods, wet ground, heights and places in many manners."""

import math
from collections.abc import Callable

import cv2
import numpy as np
import skia

from easel import BLACK, WHITE, Colour, Dice, brush, path_of
from map_lines import dark, dashed
from map_sheet import Curve, Sheet

Painter = Callable[[Sheet, Curve, Dice], None]


def blot(sheet: Sheet, smallest: float, largest: float) -> Curve:
    """A ragged outline, or sometimes a whole hex."""
    dice = sheet.dice
    centre = dice.choice(sheet.centres)
    if dice.chance(0.12):
        return np.array([sheet.corner(centre, number) for number in range(6)])
    noise = dice.pixels()
    angles = np.linspace(0, math.tau, 60, endpoint=False)
    waves = [np.sin(angles * beat + dice.uniform(0, 7)) * dice.uniform(0, 0.7) / beat for beat in range(2, 10)]
    reach = dice.uniform(smallest, largest) * np.exp(np.sum(waves, axis=0))
    ways = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    outline: Curve = centre + noise.normal(0, 10, 2) + ways * reach[:, None]
    return outline


def scattered(sheet: Sheet, outline: Curve, spacing: float) -> Curve:
    low = outline.min(axis=0)
    high = outline.max(axis=0)
    return sheet.dice.pixels().uniform(low, high, (1 + int(np.prod(high - low) / spacing**2), 2))


def strokes(sheet: Sheet, starts: Curve, ends: Curve, paint: skia.Paint) -> None:
    points = [skia.Point(x, y) for x, y in np.stack([starts, ends], axis=1).reshape(-1, 2).tolist()]
    sheet.easel.canvas.drawPoints(skia.Canvas.kLines_PointMode, points, paint)


def woods(sheet: Sheet, outline: Curve, style: Dice) -> None:
    hue = style.uniform(70, 145)
    ground = style.shade((hue - 15, hue + 5), (0.12, 0.6), (0.55, 0.92))
    grain = style.choice([0, 1, 1, 1, 1, 2, 3]) * style.uniform(1.2, 2.2)
    if not grain or style.chance(0.5):
        sheet.easel.canvas.drawPaint(brush(ground))
    for _ in range(style.randint(1, 3) if grain else 0):
        colour = style.shade((hue - 15, hue + 10), (0.15, 0.85), (0.3, 0.78))
        speckle(sheet, outline, colour, grain, style.uniform(0.15, 0.42))


def speckle(sheet: Sheet, outline: Curve, colour: Colour, grain: float, cover: float) -> None:
    """Flecks of one colour, about `grain` across, over a share of the outline's box."""
    low = outline.min(axis=0)
    size = np.ceil(outline.max(axis=0) - low).astype(int) + 1
    noise = sheet.dice.pixels().random((int(size[1] / grain) + 2, int(size[0] / grain) + 2), np.float32)
    field = np.asarray(cv2.resize(noise, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_CUBIC), np.float32)
    flecks = np.zeros((*field.shape, 4), np.uint8)
    flecks[field < np.quantile(field[::5, ::5], cover)] = (*(int(part) for part in colour), 255)
    picture = skia.Image.fromarray(flecks, colorType=skia.kRGBA_8888_ColorType)
    sheet.easel.canvas.drawImageRect(picture, skia.Rect.MakeXYWH(*low, *size))


def tufts(sheet: Sheet, outline: Curve, colour: Colour, spacing: float) -> None:
    roots = scattered(sheet, outline, spacing)
    strokes(sheet, roots - [5, 0], roots + [5, 0], brush(colour, 1))
    for lean in (-2.5, 0, 2.5):
        strokes(sheet, roots + [lean / 2, 0], roots + [lean, -3.5], brush(colour, 0.8))


def marsh(sheet: Sheet, outline: Curve, style: Dice) -> None:
    ink = style.shade((175, 220), (0.3, 0.9), (0.55, 0.92))
    sheet.easel.canvas.drawPaint(brush(style.shade((165, 215), (0.03, 0.2), (0.88, 1)), alpha=style.choice([0, 1, 1])))
    if style.chance(0.2):
        tufts(sheet, outline, ink, style.uniform(9, 14))
        return
    leading = style.uniform(3, 6)
    starts = scattered(sheet, outline, style.uniform(7.5, 11))
    starts[:, 1] = np.round(starts[:, 1] / leading) * leading
    lengths = sheet.dice.pixels().uniform(3, style.uniform(8, 20), (len(starts), 1)) * [1, 0]
    strokes(sheet, starts - lengths / 2, starts + lengths / 2, brush(ink, style.uniform(0.7, 1.5)))


def swamp(sheet: Sheet, outline: Curve, style: Dice) -> None:
    """Pools with dotted shores, among tufts and green islets."""
    ink = style.shade((180, 220), (0.35, 0.9), (0.6, 0.92))
    sheet.easel.canvas.drawPaint(brush(style.shade((170, 220), (0.03, 0.22), (0.88, 1))))
    islets = scattered(sheet, outline, style.uniform(20, 40))
    strokes(sheet, islets, islets + [12, 0], brush(style.shade((90, 150), (0.08, 0.3), (0.8, 0.97)), 9))
    tufts(sheet, outline, ink, style.uniform(20, 40))
    shore = dashed(brush(ink, style.uniform(0.9, 1.6)), [style.uniform(1.5, 3.5), style.uniform(2, 3.5)])
    middle = outline.mean(axis=0)
    sheet.easel.shape((middle + (outline - middle) * 0.92).tolist(), shore)
    for pool in scattered(sheet, outline, 36):
        sheet.easel.shape((pool + (outline - middle) * sheet.dice.uniform(0.2, 0.5)).tolist(), shore)


def water(sheet: Sheet, outline: Curve, style: Dice) -> None:
    sheet.easel.canvas.drawPaint(brush(style.shade((185, 215), (0.15, 0.6), (0.78, 1))))
    if style.chance(0.8):
        sheet.easel.shape(outline.tolist(), brush(style.shade((192, 222), (0.4, 1), (0.5, 0.95)), style.uniform(1, 4)))


def patch(sheet: Sheet, outline: Curve, style: Dice) -> None:
    sheet.easel.canvas.drawPaint(brush(style.shade((20, 58), (0.25, 0.95), (0.55, 0.9))))
    if style.chance(0.5):
        sheet.easel.shape(outline.tolist(), brush(BLACK, style.uniform(1, 3), style.uniform(0.1, 0.5)))


def relief(sheet: Sheet, outline: Curve, style: Dice) -> None:
    sheet.easel.canvas.drawPaint(brush(style.shade((15, 55), (0.1, 0.7), (0.45, 0.9)), alpha=style.choice([0, 1, 1])))
    paint = brush(style.shade((10, 50), (0.1, 0.9), (0.2, 0.65)), style.uniform(0.8, 2.5))
    size = style.uniform(1.5, 8)
    peaks = scattered(sheet, outline, size * style.uniform(1.8, 3))
    slope = np.array([size, size * style.uniform(0.4, 1.4)])
    strokes(sheet, peaks, peaks + slope, paint)
    strokes(sheet, peaks, peaks + slope * [-1, 1], paint)


PAINTERS: dict[str, Painter] = {
    "patch": patch,
    "relief": relief,
    "marsh": marsh,
    "swamp": swamp,
    "woods": woods,
    "water": water,
}


def draw_areas(sheet: Sheet) -> None:
    dice = sheet.dice
    for motif, painter in PAINTERS.items():
        seed = dice.getrandbits(32)
        for _ in range(dice.choice([0, 2, 3, 5] if motif == "woods" else [0, 0, 1, 2])):
            outline = blot(sheet, 8, 58 if motif in ("woods", "water") else 34)
            sheet.easel.canvas.save()
            sheet.easel.canvas.clipPath(path_of(outline.tolist(), closed=True), doAntiAlias=True)
            painter(sheet, outline, Dice(seed))
            sheet.easel.canvas.restore()
            sheet.mark_area(outline, motif, hides=True)


def ring(centre: Curve, reach: float) -> Curve:
    angles = np.linspace(0, math.tau, 12, endpoint=False)
    outline: Curve = centre + reach * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return outline


def draw_place(sheet: Sheet, centre: Curve, is_city: bool, style: Dice) -> None:
    """A huddle of houses, or a plain disc."""
    dice = sheet.dice
    ink = style.choice([dark(style), dark(style), style.shade((-20, 40), (0.4, 1), (0.2, 0.7))])
    reach = dice.uniform(15, 26) if is_city else dice.uniform(7, 15)
    house = style.uniform(1.8, 3.4) if style.chance(0.7) else style.uniform(3.4, 7)
    if style.chance(0.15):
        reach *= 0.45
        sheet.easel.disc((centre[0], centre[1]), reach, brush(style.choice([ink, WHITE, style.any_colour()])))
        sheet.easel.disc((centre[0], centre[1]), reach, brush(ink, style.uniform(1, 2)))
    else:
        if is_city or style.chance(0.3):
            ground = style.shade((0, 360), (0, 0.25), (0.72, 0.95)) if is_city else sheet.paper
            sheet.easel.shape(ring(centre, reach).tolist(), brush(ground))
        draw_houses(sheet, centre, reach, house, ink, style.choice([sheet.paper, WHITE, ink, BLACK, (240, 220, 150)]))
    sheet.mark_area(ring(centre, reach), "city" if is_city else "houses", hides=True)


def draw_houses(sheet: Sheet, centre: Curve, reach: float, house: float, ink: Colour, rim: Colour) -> None:
    dice = sheet.dice
    canvas = sheet.easel.canvas
    plot = house * dice.uniform(1.45, 1.9)
    built = dice.uniform(0.55, 0.95)
    canvas.save()
    canvas.translate(*centre)
    canvas.rotate(dice.uniform(0, 90))
    plots = np.arange(-round(reach / plot), round(reach / plot) + 1) * plot
    for x in plots:
        for y in plots:
            if math.hypot(x, y) < reach and (dice.chance(built) or x == y == 0):
                corner = (x - house / 2 + dice.gauss(0, plot / 7), y - house / 2 + dice.gauss(0, plot / 7))
                size = (house * dice.uniform(0.6, 1.5), house * dice.uniform(0.6, 1.5))
                sheet.easel.box(corner, size, brush(rim, 0.9))
                sheet.easel.box(corner, size, brush(ink))
    canvas.restore()
