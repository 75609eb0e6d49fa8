"""The figures on a made-up counter, and where each one is."""

from dataclasses import dataclass, replace

from easel import BLACK, NARROW_FONTS, PLAIN_FONTS, WHITE, Colour, Dice, Easel, Lettering, Point, brush

# In the order of `Slot` and `Ink` in src/counter/outputs.rs.
SLOTS = ["none", "attack-tens", "attack", "defense-tens", "defense", "ma-tens", "ma", "left", "attack-only"]
INKS = ["plain", "yellow", "red", "orange", "green", "grey", "blue"]
SIGNS = "0123456789?"


@dataclass
class Glyph:
    slot: str
    sign: str
    centre: Point
    size: Point
    ink: str = "plain"
    # In a red box or, for the figure on the left, in a ring.
    framed: bool = False


def ink_colour(ink: str, plain: Colour, dice: Dice) -> Colour:
    grey = dice.uniform(0.4, 0.66)
    colours = {
        "plain": plain,
        "yellow": dice.shade((50, 62), (0.55, 1), (0.88, 1)),
        "red": dice.shade((-8, 9), (0.72, 1), (0.68, 0.98)),
        "orange": dice.shade((18, 36), (0.55, 0.95), (0.78, 1)),
        "green": dice.shade((90, 150), (0.55, 1), (0.42, 0.8)),
        "grey": dice.shade((0, 360), (0, 0.1), (grey, grey)),
        "blue": dice.shade((192, 220), (0.6, 1), (0.6, 0.95)),
    }
    return colours[ink]


def figure(dice: Dice, tens: float) -> str:
    return str(dice.randint(10, 19) if dice.chance(tens) else dice.randint(0, 9))


def values(dice: Dice) -> list[Glyph]:
    """Attack, defense and MA with their dashes, not yet placed."""
    untried = dice.chance(0.04)
    ma_ink = dice.choices(["plain", "yellow", "orange", "green", "grey", "blue"], [36, 18, 17, 8, 14, 7])[0]
    boxed = ma_ink in ("plain", "yellow") and dice.chance(0.42)
    far = dice.chance(0.55 if ma_ink in ("grey", "blue") else 0.04)
    fields = {
        "attack": ("?" if untried else figure(dice, 0.08), "red" if dice.chance(0.2) else "plain"),
        "defense": ("?" if untried else figure(dice, 0.08), "red" if dice.chance(0.04) else "plain"),
        "ma": (str(dice.randint(10, dice.choice([19, 69]))) if far else figure(dice, 0), ma_ink),
    }
    glyphs = []
    for field, (text, ink) in fields.items():
        for sign, slot in zip(text, [f"{field}-tens", field][-len(text) :], strict=True):
            glyphs.append(Glyph(slot, sign, (0, 0), (0, 0), ink, boxed and field == "ma"))
        if field == "attack" and dice.chance(0.07):
            glyphs.append(Glyph("attack-only", "A", (0, 0), (0, 0), dice.choice(["red", "red", "plain"])))
        if field != "ma":
            glyphs.append(Glyph("none", "-", (0, 0), (0, 0)))
    return glyphs


def figure_style(dice: Dice, ground: Colour) -> Lettering:
    font = dice.choice(NARROW_FONTS if dice.chance(0.75) else PLAIN_FONTS)
    pale = min(ground) > 205
    dark = sum(ground) < 230
    style = Lettering(font, dice.uniform(19, 27), dice.near(WHITE, 6), dice.uniform(0.82, 1.1))
    if dice.chance(0.25):
        level = dice.uniform(205, 240)
        style.colour = dice.near((level, level, level), 3)
    if not dark and dice.chance(0.75 if pale else 0.08):
        style.colour = BLACK
    elif not dice.chance(0.5 if dark else 0.04):
        style.outline = dice.uniform(0.7, 1.7)
        style.outline_on_top = dice.chance(0.4)
        style.outline_colour = dice.near((30, 24, 24), 14)
    return style


def draw_row(easel: Easel, glyphs: list[Glyph], centre: Point, style: Lettering, dice: Dice) -> None:
    """Places the glyphs side by side, and draws them."""
    heights = [style.height * (0.75 if glyph.slot == "attack-only" else 1) for glyph in glyphs]
    gap = dice.uniform(-0.4, 2.2)
    dash_gap = dice.uniform(0, 2.5)
    widths = []
    for glyph, height in zip(glyphs, heights, strict=True):
        widths.append(replace(style, height=height).width(glyph.sign) + gap + dash_gap * (glyph.sign == "-"))
    squeeze = min(1, dice.uniform(76, 90) / sum(widths))
    left = centre[0] - sum(widths) * squeeze / 2
    for glyph, width, height in zip(glyphs, widths, heights, strict=True):
        glyph.size = (width * squeeze, height)
        glyph.centre = (left + width * squeeze / 2, centre[1] + (style.height - height) / 2)
        left += width * squeeze
    draw_box(easel, [glyph for glyph in glyphs if glyph.framed], dice)
    colours = {ink: ink_colour(ink, style.colour, dice) for ink in INKS}
    lift = dice.uniform(0, 2.5)
    for glyph in glyphs:
        own = replace(style, height=glyph.size[1], squeeze=style.squeeze * squeeze, colour=colours[glyph.ink])
        if glyph.ink != "plain" and not glyph.framed:
            own.outline = style.outline or 1
        elif glyph.framed and glyph.ink == "plain" and dice.chance(0.7):
            own.colour = max(style.colour, WHITE if style.colour == BLACK else style.colour)
        easel.write(glyph.sign, (glyph.centre[0], glyph.centre[1] - lift * (glyph.sign == "-")), own)


def draw_box(easel: Easel, glyphs: list[Glyph], dice: Dice) -> None:
    if not glyphs:
        return
    across = dice.uniform(0, 3)
    down = dice.uniform(1, 4)
    first = glyphs[0]
    corner = (first.centre[0] - first.size[0] / 2 - across, first.centre[1] - first.size[1] / 2 - down)
    size = (sum(glyph.size[0] for glyph in glyphs) + 2 * across, first.size[1] + 2 * down)
    easel.box(corner, size, brush(ink_colour("red", WHITE, dice)))
    if dice.chance(0.4):
        easel.box(corner, size, brush(BLACK, dice.uniform(0.4, 1.1)))


def draw_left(easel: Easel, centre: Point, ink: Colour, is_hq: bool, dice: Dice) -> Glyph:
    """Stacking, or an HQ's command or recovery value."""
    font = dice.choice(NARROW_FONTS if dice.chance(0.7) else PLAIN_FONTS)
    style = Lettering(font, dice.uniform(11, 20), ink, dice.uniform(0.85, 1.1))
    glyph = Glyph("left", figure(dice, 0), centre, (10, style.height))
    if is_hq and dice.chance(0.5):
        glyph.framed = True
        glyph.ink = dice.choice(["red", "red", "plain"])
        style.height = dice.uniform(9, 13)
        style.colour = ink_colour(glyph.ink, BLACK, dice)
        easel.disc(centre, style.height * 0.75, brush(dice.near(WHITE, 6)))
        easel.disc(centre, style.height * 0.75, brush(BLACK, dice.uniform(0.3, 1.1)))
    elif is_hq:
        glyph.ink = "green"
        style.colour = ink_colour("green", ink, dice)
        style.outline = dice.choice([0, 0.6, 0.9, 1.2])
    easel.write(glyph.sign, centre, style)
    return glyph
