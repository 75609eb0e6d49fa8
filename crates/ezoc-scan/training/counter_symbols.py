"""The middle of a made-up counter: the usual symbol in its box, or a silhouette."""

from dataclasses import dataclass

import skia

from easel import BLACK, NARROW_FONTS, Colour, Dice, Easel, Lettering, Point, brush

# In the order of `Emblem` in src/counter/outputs.rs.
EMBLEMS = ["other", "cavalry", "hq", "mountain", "engineer", "artillery", "armor", "train", "flotilla", "truck", "gun"]

Stroke = list[Point]
CROSS: list[Stroke] = [[(0, 0), (1, 1)], [(0, 1), (1, 0)]]
SLASH: list[Stroke] = [[(0, 1), (1, 0)]]
COMB: list[Stroke] = [[(0.25, 0.68), (0.25, 0.35), (0.75, 0.35), (0.75, 0.68)], [(0.5, 0.35), (0.5, 0.68)]]
ROCKET: list[Stroke] = [[(0.15, 0.5), (0.65, 0.5)], [(0.5, 0.28), (0.76, 0.3), (0.88, 0.5), (0.76, 0.7), (0.5, 0.72)]]
TOP_AND_BOTTOM: list[Stroke] = [[(0, 0.15), (1, 0.15)], [(0, 0.85), (1, 0.85)]]
WAGON: list[Stroke] = [[(0.1, 0.45), (0.3, 0.45), (0.4, 0.7), (0.6, 0.7), (0.7, 0.45), (0.9, 0.45)]]
DIAMOND: list[Stroke] = [[(0, 0.5), (0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]]
PEAK: list[Stroke] = [[(0, 1), (0.5, 0), (1, 1)]]
SECURITY: list[Stroke] = [[(0, 0.2), (1, 0.2)], [(0, 0.2), (1, 1)], [(0, 1), (1, 0.2)]]
WINGS: list[Stroke] = [[(0.3, 0.9), (0.4, 0.75), (0.5, 0.88), (0.6, 0.75), (0.7, 0.9)]]
BAR: list[Stroke] = [[(0.14, 0), (0.14, 1)]]


@dataclass
class Frame:
    """The symbol's box, in which points run from 0 to 1."""

    easel: Easel
    corner: Point
    size: Point
    ink: Colour
    weight: float

    def at(self, point: Point) -> Point:
        return self.corner[0] + point[0] * self.size[0], self.corner[1] + point[1] * self.size[1]

    def draw(self, strokes: list[Stroke]) -> None:
        for stroke in strokes:
            self.easel.line([self.at(point) for point in stroke], brush(self.ink, self.weight))

    def fill(self, points: Stroke, colour: Colour) -> None:
        self.easel.shape([self.at(point) for point in points], brush(colour))

    def block(self, start: Point, end: Point, colour: Colour) -> None:
        self.fill([start, (end[0], start[1]), end, (start[0], end[1])], colour)

    def dot(self, point: Point, radius: float) -> None:
        self.easel.disc(self.at(point), radius, brush(self.ink))

    def tracks(self, dice: Dice) -> None:
        across = dice.uniform(0.1, 0.22)
        down = dice.uniform(0.2, 0.3)
        oval = skia.Rect(*self.at((across, down)), *self.at((1 - across, 1 - down)))
        self.easel.canvas.drawRoundRect(oval, 6, 6, brush(self.ink, self.weight))

    def letters(self, text: str, dice: Dice) -> None:
        style = Lettering(dice.choice(NARROW_FONTS), self.size[1] * dice.uniform(0.36, 0.52), self.ink)
        style.squeeze = min(1, 0.85 * self.size[0] / style.width(text))
        self.easel.write(text, self.at((0.5, 0.5)), style)


def other_symbol(frame: Frame, dice: Dice) -> None:
    kinds = [CROSS, CROSS, CROSS, CROSS + WINGS, CROSS + BAR, SECURITY, PEAK, PEAK + [[(0.25, 0.55), (0.75, 0.55)]]]
    if dice.chance(0.2):
        frame.letters(dice.choice(["BDR", "MG", "SEC", dice.word(2, 4).upper()]), dice)
    elif dice.chance(0.1):
        frame.draw(CROSS)
        frame.fill([(0, 0), (0.5, 0.5), (0, 1)], frame.ink)
        frame.fill([(1, 0), (0.5, 0.5), (1, 1)], frame.ink)
    else:
        frame.draw(dice.choice(kinds))


def boxed_symbol(frame: Frame, emblem: str, dice: Dice) -> None:
    if emblem == "cavalry":
        frame.draw(SLASH)
    elif emblem == "hq" and dice.chance(0.8):
        frame.draw(TOP_AND_BOTTOM)
        frame.letters(dice.choice([str(dice.randint(1, 60)), str(dice.randint(1, 9)), dice.word(2, 4)]), dice)
    elif emblem == "hq":
        frame.letters("HQ", dice)
    elif emblem == "mountain":
        frame.draw(CROSS)
        half = dice.uniform(0.14, 0.26)
        frame.fill([(0.5 - half, 1), (0.5, dice.uniform(0.55, 0.72)), (0.5 + half, 1)], frame.ink)
    elif emblem == "engineer":
        frame.draw(COMB + dice.choice([[], [], BAR]))
    elif emblem == "artillery" and dice.chance(0.3):
        frame.draw(ROCKET)
    elif emblem == "artillery":
        frame.dot((0.5, 0.5), dice.uniform(2, 3.8))
        frame.draw(dice.choice([[], [], [], BAR, DIAMOND]))
    elif emblem == "armor":
        frame.tracks(dice)
        frame.draw(dice.choice([[], [], [], SLASH, CROSS, PEAK]))
    elif emblem == "gun":
        frame.draw(WAGON)
        for point in [(0.2, 0.7), (0.5, 0.35), (0.8, 0.7)]:
            frame.dot(point, dice.uniform(1.7, 2.7))
    else:
        other_symbol(frame, dice)


def truck(frame: Frame, dice: Dice) -> None:
    body = dice.choice([dice.shade((30, 200), (0, 0.4), (0.2, 0.85)), BLACK])
    back = dice.uniform(0.5, 0.68)
    cab = dice.uniform(0.05, 0.25)
    outline = [(0, 0), (back, 0), (back, cab), (back + 0.17, cab), (back + 0.2, 0.42), (1, 0.48), (1, 0.78), (0, 0.7)]
    frame.fill(outline, body)
    frame.draw([[*outline, (0, 0)], [(0, 0.45), (back, 0.45)], [(back, 0), (back, 0.7)]])
    for rib in range(1, dice.randint(1, 5)):
        frame.draw([[(rib * back / 4, 0), (rib * back / 4, 0.7)]])
    for wheel in [dice.uniform(0.2, 0.35), dice.uniform(0.8, 0.9)]:
        frame.dot((wheel, 0.85), dice.uniform(4, 6))
        frame.easel.disc(frame.at((wheel, 0.85)), dice.uniform(0.5, 3), brush(dice.near((170, 170, 160), 30)))


def silhouette(frame: Frame, emblem: str, dice: Dice) -> None:
    ink = frame.ink
    if emblem == "truck":
        truck(frame, dice)
    elif emblem == "flotilla":
        mast = dice.uniform(0.4, 0.6)
        frame.fill([(0, 0.65), (1, 0.58), (0.9, 0.9), (0.05, 0.9)], ink)
        frame.block((dice.uniform(0.05, 0.3), 0.35), (dice.uniform(0.4, 0.7), 0.7), ink)
        frame.draw([[(mast, 0.7), (mast, 0)], [(0.3, 0.42), (0, 0.36)]])
        frame.fill([(mast, 0), (mast + 0.22, 0.15), (mast, 0.32)], ink)
    elif emblem == "train":
        frame.block((0, dice.uniform(0.25, 0.45)), (1, 0.78), ink)
        for _ in range(dice.randint(2, 3)):
            left = dice.uniform(0, 0.8)
            frame.block((left, dice.uniform(0, 0.25)), (left + dice.uniform(0.06, 0.25), 0.5), ink)
        wheels = dice.randint(3, 6)
        for wheel in range(wheels):
            frame.dot(((wheel + 0.5) / wheels, 0.85), 2.8)
    else:
        frame.block((0, 0.5), (1, dice.uniform(0.6, 0.7)), ink)
        frame.fill([(0.15, 0.55), (dice.uniform(0.25, 0.45), dice.uniform(0.15, 0.35)), (0.75, 0.55)], ink)
        barrel = [frame.at((0.25, 0.45)), frame.at((1, dice.uniform(-0.1, 0.35)))]
        frame.easel.line(barrel, brush(ink, dice.uniform(2, 3.5)))
        calibre = f"{dice.randint(1, 6)} - {dice.randint(20, 305)}{dice.choice(['mm', 'cm'])}"
        frame.easel.write(calibre, frame.at((0.5, 1.05)), Lettering(dice.choice(NARROW_FONTS), 6.5, ink))
