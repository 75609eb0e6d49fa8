"""Made-up scraps of hex map, each in a style of its own."""

import numpy as np

from easel import NARROW_FONTS, PLAIN_FONTS, SERIF_FONTS, WHITE, Dice, Lettering, Pixels, brush
from map_areas import draw_areas, draw_place
from map_lines import dark, draw_borders, draw_rivers, draw_ways
from map_sheet import SIZE, Sheet
from wear import resized, scanned


def draw_grid(sheet: Sheet) -> None:
    dice = sheet.dice
    ink = dice.choice([dark(dice), dark(dice), dice.shade((0, 360), (0, 0.8), (0.4, 0.8))])
    paint = brush(ink, dice.uniform(0.5, 1.6), dice.uniform(0.5, 1))
    numbers = Lettering(dice.choice(PLAIN_FONTS + NARROW_FONTS), dice.uniform(4.5, 8), dark(dice))
    lift = dice.choice([-22, -22, -22, 22]) + dice.uniform(-3, 3)
    numbered = dice.choice([0.2, 1, 1, 1])
    dotted = dice.chance(0.15)
    for centre in sheet.centres:
        sheet.easel.line([sheet.corner(centre, number).tolist() for number in range(4)], paint)
        if dice.chance(numbered):
            sheet.easel.write(str(dice.randint(1000, 6999)), (centre[0], centre[1] + lift), numbers)
        if dotted:
            sheet.easel.disc((centre[0], centre[1]), 1.2, brush(ink))


def draw_name(sheet: Sheet) -> None:
    dice = sheet.dice
    colour = dice.choice(
        [dark(dice), dark(dice), dark(dice), (210, 30, 50), dice.shade((195, 220), (0.5, 1), (0.5, 0.9))]
    )
    height = dice.uniform(6.5, 13) if dice.chance(0.9) else dice.uniform(13, 30)
    style = Lettering(dice.choice(SERIF_FONTS * 2 + PLAIN_FONTS), height, colour)
    if dice.chance(0.2):
        style.outline = 1
        style.outline_colour = sheet.paper
    text = dice.word(3, 11)
    text = text.upper() if dice.chance(0.15) else text
    sheet.easel.canvas.save()
    sheet.easel.canvas.translate(*sheet.anywhere())
    sheet.easel.canvas.rotate(dice.uniform(-90, 90) if dice.chance(0.25) else 0)
    sheet.easel.write(text, (0, 0), style)
    placing = sheet.easel.canvas.getTotalMatrix()
    sheet.easel.canvas.restore()
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    corners = [placing.mapXY(x * style.width(text) / 2, y * height / 2) for x, y in signs]
    sheet.mark_area(np.array([(corner.x(), corner.y()) for corner in corners]) / 2, "lettering")


def draw_places(sheet: Sheet) -> None:
    dice = sheet.dice
    seed = dice.getrandbits(32)
    on_ways = np.argwhere(sheet.motifs[0] > 0.9)[:, ::-1] * 4.0
    for _ in range(dice.randint(0, 4)):
        centre = dice.choice(sheet.centres) + dice.pixels().normal(0, 6, 2)
        if len(on_ways) and dice.chance(0.6):
            centre = on_ways[dice.randrange(len(on_ways))] + dice.pixels().normal(0, 3, 2)
        draw_place(sheet, centre, dice.chance(0.22), Dice(seed))


def make(seed: int) -> tuple[Pixels, Sheet]:
    dice = Dice(seed)
    papers = [
        dice.near(WHITE, 5),
        dice.shade((20, 140), (0, 0.09), (0.84, 1)),
        dice.shade((30, 75), (0.08, 0.3), (0.78, 1)),
    ]
    sheet = Sheet(dice, dice.choice(papers))
    draw_areas(sheet)
    grid_on_top = dice.chance(0.5)
    if not grid_on_top:
        draw_grid(sheet)
    draw_rivers(sheet, dice.shade((182, 212), (0.12, 0.5), (0.82, 1)))
    draw_ways(sheet)
    if grid_on_top:
        draw_grid(sheet)
    draw_places(sheet)
    for _ in range(dice.randint(0, 4)):
        draw_name(sheet)
    draw_borders(sheet)
    pixels = resized(sheet.easel.pixels(), round(SIZE * dice.choice([0.6, 0.75, 0.9, 1, 1.2, 1.2, 1.5])))
    if dice.chance(0.8):
        pixels = scanned(pixels, dice, tint=0.025)
    return resized(pixels, SIZE), sheet
