"""Made-up pieces that are no ground units: aircraft, ships and markers."""

import math

from counter_figures import Glyph, draw_row, figure_style, values
from easel import BLACK, NARROW_FONTS, PLAIN_FONTS, SERIF_FONTS, WHITE, Colour, Dice, Easel, Lettering, brush

HALF_PLANE = [(0, -30), (4, -26), (5, -15), (42, -11), (42, -5), (5, 1), (2, 25), (15, 28), (15, 33), (0, 34)]


def aircraft(easel: Easel, ground: Colour, dice: Dice) -> None:
    easel.canvas.save()
    easel.canvas.translate(dice.uniform(46, 54), dice.uniform(48, 60))
    easel.canvas.rotate(dice.choice([0, 0, 0, dice.uniform(-90, 90)]))
    easel.canvas.scale(dice.uniform(0.75, 1.15), dice.uniform(0.8, 1.1))
    half = [(x, y + dice.uniform(-2.5, 2.5)) for x, y in HALF_PLANE]
    outline = half + [(-x, y) for x, y in reversed(half)]
    paint = dice.shade((20, 220), (0, 0.6), (0.1, 0.8))
    easel.shape(outline, brush(paint))
    easel.shape(outline, brush(BLACK, dice.uniform(0.6, 1.6)))
    for _ in range(dice.randint(0, 6)):
        across = dice.uniform(0, 34)
        colour = dice.choice([BLACK, WHITE, dice.near(paint, 40)])
        for side in (-1, 1):
            easel.disc((side * across, -8), dice.uniform(1, 4), brush(colour))
    easel.canvas.restore()
    name = f"{dice.word(1, 3)}{dice.choice(['', '-'])}{dice.randint(1, 200)}"
    easel.write(name, (dice.uniform(24, 34), 15), Lettering(dice.choice(NARROW_FONTS), dice.uniform(9, 13), BLACK))
    style = figure_style(dice, ground)
    style.height = dice.uniform(13, 22)
    down = dice.uniform(74, 84)
    easel.write(str(dice.randint(0, 5)), (dice.uniform(16, 28), down), style)
    easel.write(dice.choice(["1", "2", "0/1", "1/1", "2/1", "1/0", "2/2"]), (dice.uniform(70, 82), down), style)
    style.colour = dice.choice([WHITE, (230, 30, 30), (245, 230, 40)])
    easel.write(dice.choice("FBT"), (dice.uniform(78, 88), dice.uniform(14, 20)), style)


def sign(easel: Easel, dice: Dice) -> None:
    """A polygon, an arrow, a panel or a scrawl."""
    x = dice.uniform(35, 65)
    y = dice.uniform(35, 70)
    reach = dice.uniform(12, 42)
    corners = dice.choice([3, 4, 4, 6, 6, 8, 20])
    angles = [(corner + 0.5 * (corners != 6)) * math.tau / corners for corner in range(corners)]
    points = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]
    if dice.chance(0.3):
        way = dice.choice([-1, 1]) * reach / 30
        arrow = [(-30, -6), (8, -6), (8, -15), (32, 0), (8, 15), (8, 6), (-30, 6)]
        points = [(x + way * across, y + way * down) for across, down in arrow]
    easel.shape(points, brush(dice.choice([WHITE, (245, 230, 50), (220, 40, 30), dice.any_colour()])))
    easel.shape(points, brush(BLACK, dice.uniform(0.5, 2)))
    for _ in range(dice.choice([0, 0, 2, 6])):
        stroke = [(dice.uniform(10, 90), dice.uniform(10, 90)) for _ in range(dice.randint(2, 3))]
        easel.line(stroke, brush(BLACK, dice.uniform(1, 4)))


def marker(easel: Easel, ground: Colour, dice: Dice) -> None:
    for _ in range(dice.choice([0, 1, 1, 1, 2])):
        sign(easel, dice)
    font = dice.choice(NARROW_FONTS + PLAIN_FONTS + SERIF_FONTS)
    for down in dice.sample([15, 32, 50, 67, 83], dice.randint(0, 4)):
        number = f"{dice.choice(['+', '-', '', ''])}{dice.randint(0, 12)}"
        text = dice.choice([dice.word(3, 11), dice.word(2, 7).upper(), number, f"{number} {dice.word(2, 5)}"])
        style = Lettering(font, dice.uniform(8, 15), dice.choice([BLACK, BLACK, dice.any_colour()]))
        if dice.chance(0.25):
            style = figure_style(dice, ground)
        style.squeeze = min(1, 88 / style.width(text))
        easel.write(text, (dice.uniform(44, 56), down + dice.uniform(-3, 3)), style)


def ship(easel: Easel, ground: Colour, dice: Dice) -> None:
    """It has four figures where a ground unit has three."""
    if dice.chance(0.7):
        easel.box((-9, dice.uniform(52, 62)), (120, 60), brush(dice.any_colour()))
    if dice.chance(0.7):
        easel.box((dice.uniform(8, 30), 7), (62, 15), brush((250, 240, 100)))
    easel.write(dice.word(4, 8), (55, 15), Lettering(dice.choice(NARROW_FONTS), 9, BLACK))
    style = figure_style(dice, ground)
    style.height = dice.uniform(17, 22)
    easel.write(dice.choice("RXABC") + str(dice.randint(0, 9)), (50, dice.uniform(38, 48)), style)
    last = [Glyph("none", letter, (0, 0), (0, 0)) for letter in ("-", dice.choice("SMFS123"))]
    draw_row(easel, values(dice) + last, (50, dice.uniform(72, 80)), style, dice)
