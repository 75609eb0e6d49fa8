"""Seeded chance, open fonts and a canvas: what every made-up picture is drawn with."""

import colorsys
import functools
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import skia
from numpy.typing import NDArray

Colour = tuple[float, float, float]
Point = tuple[float, float]
Pixels = NDArray[np.uint8]

WHITE: Colour = (250, 250, 248)
BLACK: Colour = (18, 14, 14)

FONT_FOLDERS = [Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts")]
NARROW_FONTS = [
    "RobotoCondensed-Bold.ttf",
    "RobotoCondensed-Medium.ttf",
    "LiberationSansNarrow-Bold.ttf",
    "NimbusSansNarrow-Bold.otf",
    "texgyreheroscn-bold.otf",
    "OpenSans-CondBold.ttf",
]
PLAIN_FONTS = [
    "LiberationSans-Bold.ttf",
    "LiberationSans-Regular.ttf",
    "NimbusSans-Bold.otf",
    "NimbusSansNarrow-Regular.otf",
    "DejaVuSansCondensed-Bold.ttf",
    "Carlito-Bold.ttf",
    "Lato-Black.ttf",
    "Roboto-Bold.ttf",
    "URWGothic-Demi.otf",
]
SERIF_FONTS = [
    "NimbusRoman-Bold.otf",
    "NimbusRoman-BoldItalic.otf",
    "P052-Roman.otf",
    "P052-Italic.otf",
    "C059-Bold.otf",
]


@functools.cache
def typeface(name: str) -> skia.Typeface:
    for folder in FONT_FOLDERS:
        for path in sorted(folder.rglob(name)):
            return skia.Typeface.MakeFromFile(str(path))
    raise SystemExit(f"The font {name} is missing: see training/README.md.")


class Dice(random.Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def near(self, colour: Colour, spread: float) -> Colour:
        light = self.gauss(0, spread)
        red, green, blue = (min(255, max(0, part + light + self.gauss(0, spread * 0.6))) for part in colour)
        return red, green, blue

    def shade(self, hue: Point, saturation: Point, value: Point) -> Colour:
        """A colour from three ranges; the hue is in degrees."""
        turn = self.uniform(*hue) / 360 % 1
        red, green, blue = colorsys.hsv_to_rgb(turn, self.uniform(*saturation), self.uniform(*value))
        return 255 * red, 255 * green, 255 * blue

    def any_colour(self) -> Colour:
        return self.shade((0, 360), (0, 1), (0.2, 1))

    def word(self, shortest: int, longest: int) -> str:
        letters = self.choices("aaabcdeeefghiikllmnnoooprrsstuvyz", k=self.randint(shortest, longest))
        return "".join(letters).capitalize()

    def pixels(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(32))


@dataclass
class Lettering:
    font: str
    # The height of a figure.
    height: float
    colour: Colour
    squeeze: float = 1.0
    outline: float = 0.0
    outline_colour: Colour = BLACK
    # Some printers lay the outline over the ink, which thins it.
    outline_on_top: bool = False

    def face(self) -> skia.Font:
        font = skia.Font(typeface(self.font), self.height / 0.71)
        font.setScaleX(self.squeeze)
        font.setSubpixel(True)
        font.setLinearMetrics(True)
        font.setHinting(skia.FontHinting.kNone)
        return font

    def width(self, text: str) -> float:
        return float(self.face().measureText(text))


def brush(colour: Colour, width: float = 0.0, alpha: float = 1.0) -> skia.Paint:
    """A paint that fills or, given a width, strokes."""
    paint = skia.Paint(AntiAlias=True, Color=skia.Color(*(int(part) for part in colour), int(255 * alpha)))
    if width:
        paint.setStyle(skia.Paint.kStroke_Style)
        paint.setStrokeWidth(width)
        paint.setStrokeJoin(skia.Paint.kRound_Join)
    return paint


def path_of(points: Sequence[Sequence[float]], closed: bool = False) -> skia.Path:
    path = skia.Path()
    path.addPoly([skia.Point(x, y) for x, y in points], closed)
    return path


class Easel:
    def __init__(self, size: int, scale: float, ground: Colour) -> None:
        self.array = np.zeros((size, size, 4), np.uint8)
        self.canvas = skia.Canvas(self.array, colorType=skia.kRGBA_8888_ColorType)
        self.canvas.drawPaint(brush(ground))
        self.canvas.scale(scale, scale)

    def pixels(self) -> Pixels:
        return np.ascontiguousarray(self.array[:, :, :3])

    def box(self, corner: Point, size: Point, paint: skia.Paint) -> None:
        self.canvas.drawRect(skia.Rect.MakeXYWH(*corner, *size), paint)

    def disc(self, centre: Point, radius: float, paint: skia.Paint) -> None:
        self.canvas.drawCircle(*centre, radius, paint)

    def line(self, points: Sequence[Sequence[float]], paint: skia.Paint) -> None:
        self.canvas.drawPath(path_of(points), paint)

    def shape(self, points: Sequence[Sequence[float]], paint: skia.Paint) -> None:
        self.canvas.drawPath(path_of(points, closed=True), paint)

    def write(self, text: str, centre: Point, style: Lettering) -> None:
        font = style.face()
        left = centre[0] - font.measureText(text) / 2
        base = centre[1] + style.height / 2
        paints = [brush(style.colour)]
        if style.outline and style.outline_on_top:
            paints.append(brush(style.outline_colour, style.outline))
        elif style.outline:
            paints.insert(0, brush(style.outline_colour, 2 * style.outline))
        for paint in paints:
            self.canvas.drawString(text, left, base, font, paint)
