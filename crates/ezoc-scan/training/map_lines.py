"""Roads, railways and rivers in many manners, and the lines that only look like them."""

import math
from dataclasses import dataclass

import numpy as np
import skia

from easel import BLACK, WHITE, Colour, Dice, brush
from map_sheet import SIZE, Curve, Sheet, across, smooth


@dataclass
class Manner:
    kind: str
    colour: Colour
    width: float
    edge_colour: Colour
    edge: float
    dashes: list[float]
    tick: float


def dark(dice: Dice) -> Colour:
    return dice.shade((0, 360), (0, 0.5), (0.05, 0.48))


def road_colour(dice: Dice) -> Colour:
    return dice.shade((-20, 58), (0.3, 1), (0.45, 1))


def way_manner(dice: Dice) -> Manner:
    kind = dice.choices(["solid", "cased", "dashed", "ticked", "broken-case"], [18, 20, 28, 24, 10])[0]
    dash = dice.uniform(2, 5) if dice.chance(0.75) else dice.uniform(1.2, 10)
    manner = Manner(kind, dark(dice), 0, dark(dice), 0, [dash, dice.uniform(2.2, 5)], 0)
    if kind == "solid":
        manner.colour = road_colour(dice) if dice.chance(0.7) else manner.colour
        manner.width = dice.uniform(1.4, 5.5)
    elif kind in ("cased", "broken-case"):
        manner.colour = dice.choice([road_colour(dice), road_colour(dice), road_colour(dice), dice.near(WHITE, 20)])
        manner.edge_colour = dice.choice([manner.edge_colour, dice.shade((0, 40), (0.4, 1), (0.35, 0.8))])
        manner.width = dice.uniform(1.4, 5)
        manner.edge = dice.uniform(0.45, 1.5)
        manner.dashes = dice.choice([[dice.uniform(4, 16), dice.uniform(2, 5)], [dice.uniform(8, 18), 2, 2.5, 2]])
    elif kind == "dashed":
        manner.colour = road_colour(dice) if dice.chance(0.25) else manner.colour
        manner.width = dice.uniform(1, 2.3) if dice.chance(0.85) else dice.uniform(2, 3.2)
    else:
        manner.colour = dice.shade((-20, 10), (0.6, 1), (0.3, 0.8)) if dice.chance(0.2) else manner.colour
        manner.width = dice.uniform(0.9, 2.4)
        manner.tick = dice.uniform(2, 4.2)
        manner.dashes = [dice.uniform(5, 12), dice.uniform(0.6, 1.1) * min(manner.width, 1.8)]
    return manner


def dashed(paint: skia.Paint, dashes: list[float]) -> skia.Paint:
    paint.setPathEffect(skia.DashPathEffect.Make(dashes, 0))
    return paint


def draw_way(sheet: Sheet, curve: Curve, manner: Manner, halo: bool) -> None:
    easel = sheet.easel
    points = curve[::2].tolist()
    core = brush(manner.colour, manner.width)
    edge = brush(manner.edge_colour, manner.width + 2 * manner.edge)
    if halo:
        easel.line(points, brush(sheet.paper, manner.width + sheet.dice.uniform(2, 6)))
    if manner.edge:
        easel.line(points, dashed(edge, manner.dashes) if manner.kind == "broken-case" else edge)
    easel.line(points, dashed(core, manner.dashes) if manner.kind == "dashed" else core)
    if manner.kind == "ticked" and manner.width > 2.25:
        easel.line(points, brush(manner.colour, manner.width + 1.4))
        easel.line(points, dashed(brush(WHITE, manner.width - 0.4), [manner.dashes[0]] * 2))
    elif manner.kind == "ticked":
        easel.line(points, dashed(brush(manner.colour, 2 * manner.tick), manner.dashes[::-1]))
    sheet.mark_line(curve, ["way", manner.kind], manner.width + 2 * manner.edge, manner.colour)


def wander(sheet: Sheet, stride: float, bend: float) -> Curve:
    """A line that goes where it likes: often through the middles of hexes, and sometimes dead straight."""
    dice = sheet.dice
    by_hexes = dice.chance(0.4)
    start = dice.choice(sheet.centres) if by_hexes else np.array(sheet.anywhere())
    sixths = dice.randrange(6) if by_hexes else dice.uniform(0, 6)
    spread = dice.choice([0, 3, 7])
    halves = []
    for way, steps in ((0, 6), (3, dice.choice([1, 6, 6]))):
        heading = sixths + way
        half = [start]
        for _ in range(steps):
            half.append(half[-1] + sheet.toward(heading, 1 if by_hexes else stride))
            heading += dice.choice([-1, 0, 0, 1]) if by_hexes else dice.gauss(0, bend)
        halves.append(half)
    points = [point + dice.pixels().normal(0, spread, 2) for point in halves[1][:0:-1] + halves[0]]
    return smooth(points, dice.choice([0, 2, 3, 3, 3]))


def along_sides(sheet: Sheet, spread: float, rounds: int) -> Curve:
    dice = sheet.dice
    heading = dice.randrange(6)
    points = [sheet.corner(dice.choice(sheet.centres), heading)]
    drift = heading + dice.choice([-2, 2])
    for step in range(dice.randint(3, 14)):
        points.append(points[-1] + sheet.toward(heading + 0.5, 1 / math.sqrt(3)))
        heading += dice.choice([-1, 1]) if step % 3 == 0 or heading == drift else (1 if heading < drift else -1)
    noise = dice.pixels()
    return smooth([point + noise.normal(0, spread, 2) for point in points], rounds)


def draw_ways(sheet: Sheet) -> None:
    dice = sheet.dice
    manners = [way_manner(dice) for _ in range(4)]
    halo = dice.chance(0.3)
    for _ in range(dice.randint(2, 6)):
        curve = wander(sheet, dice.uniform(0.5, 1), dice.uniform(0.1, 0.7))
        if dice.chance(0.06):
            sheet.easel.line(curve[::2].tolist(), brush(dice.shade((45, 65), (0.4, 1), (0.9, 1)), dice.uniform(9, 15)))
        if dice.chance(0.35):
            apart = dice.uniform(5, 11) + 2 * np.sin(np.arange(len(curve)) / dice.uniform(15, 50))
            beside = smooth(list((curve + across(curve) * apart[:, None])[::12]) + [curve[-1]], 2)
            draw_way(sheet, beside, dice.choice(manners), False)
        draw_way(sheet, curve, dice.choice(manners), halo)
        if dice.chance(0.12):
            bridge(sheet, curve)


def bridge(sheet: Sheet, curve: Curve) -> None:
    dice = sheet.dice
    start = dice.randrange(max(1, len(curve) - 24))
    span = curve[start : start + dice.randint(14, 28)]
    half = dice.uniform(3.5, 7)
    if dice.chance(0.6):
        sheet.easel.line(span.tolist(), brush(dice.shade((40, 60), (0.5, 1), (0.9, 1)), 2 * half, dice.uniform(0.4, 1)))
    paint = brush(dice.choice([BLACK, road_colour(dice), (220, 30, 30)]), dice.uniform(1, 2))
    flare = half + 3 * np.abs(np.linspace(-1, 1, len(span))) ** 4
    for side in (-1, 1):
        sheet.easel.line((span + side * across(span) * flare[:, None]).tolist(), paint)


def draw_rivers(sheet: Sheet, pale: Colour) -> None:
    dice = sheet.dice
    deep = dice.shade((192, 222), (0.5, 1), (0.55, 0.95))
    for _ in range(dice.randint(0, 3)):
        curve = along_sides(sheet, dice.uniform(0, 4), dice.choice([0, 2, 3, 3]))
        if dice.chance(0.25):
            curve = wander(sheet, 0.4, 0.8)
        wide = dice.chance(0.4)
        width = dice.uniform(6, 13) if wide else dice.uniform(1.8, 4.6)
        cased = dice.chance(0.8 if wide else 0.3)
        if cased:
            sheet.easel.line(curve[::2].tolist(), brush(deep, width + dice.uniform(0.8, 2.4)))
        sheet.easel.line(curve[::2].tolist(), brush(pale if cased else deep, width))
        sheet.mark_line(curve, ["wide-river" if wide else "stream"], width, pale if cased else deep)


def draw_borders(sheet: Sheet) -> None:
    """Frontiers that follow the grid, and the fold of the paper."""
    dice = sheet.dice
    if dice.chance(0.2):
        paint = brush(dice.choice([dark(dice), road_colour(dice)]), dice.uniform(1.2, 4), dice.uniform(0.5, 1))
        dashes = dice.choice([[dice.uniform(8, 16), 3, 2, 3], [dice.uniform(4, 14), dice.uniform(0, 5)]])
        sheet.easel.line(along_sides(sheet, 0, 0).tolist(), dashed(paint, dashes))
    if dice.chance(0.15):
        x, y = sheet.anywhere()
        fold = np.array(dice.choice([[(x, 0), (x + dice.gauss(0, 2), SIZE)], [(0, y), (SIZE, y + dice.gauss(0, 2))]]))
        sheet.easel.line(fold.tolist(), brush(BLACK, dice.uniform(4, 30), dice.uniform(0, 0.08)))
        sheet.easel.line(fold.tolist(), brush(BLACK, dice.uniform(0.6, 1.6), dice.uniform(0.1, 0.4)))
        sheet.easel.line((fold + 1.4).tolist(), brush(WHITE, dice.uniform(0.6, 2), dice.uniform(0.3, 0.9)))
