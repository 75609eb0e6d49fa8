"""A scrap of made-up map, its grid, and what each of its cells holds."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from easel import Colour, Dice, Easel, Point

SIZE = 256
STRIDE = 4
CELLS = SIZE // STRIDE
# The distance between neighbouring hexes: `PITCH` in src/map/sheet.rs.
PITCH = 64

# In the order of `Motif` in src/map/motifs.rs.
LINES = ["way", "solid", "cased", "dashed", "ticked", "broken-case", "stream", "wide-river"]
AREAS = ["water", "woods", "marsh", "swamp", "houses", "city", "patch", "relief", "lettering"]
MOTIFS = LINES + AREAS
# The line nearest to a cell: its heading as a doubled angle, its width and its colour.
MANNERS = 6

Curve = NDArray[np.float64]
Floats = NDArray[np.float32]
NEIGHBOURS = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


class Sheet:
    def __init__(self, dice: Dice, paper: Colour) -> None:
        self.dice = dice
        self.paper = paper
        self.easel = Easel(2 * SIZE, 2, paper)
        self.motifs = np.zeros((len(MOTIFS), CELLS, CELLS), np.float32)
        self.manners = np.zeros((MANNERS, CELLS, CELLS), np.float32)
        self.nearest = np.full((CELLS, CELLS), np.inf, np.float32)
        self.pitch = PITCH * dice.uniform(0.95, 1.05)
        self.origin = np.array([dice.uniform(0, PITCH), dice.uniform(0, PITCH)])
        self.turn = dice.choice([0, 0, math.pi / 2]) + dice.gauss(0, 0.01)
        steps = np.array([(q, r) for q in range(-8, 9) for r in range(-8, 9)])
        points = self.origin + steps @ np.array([self.toward(2, 1), self.toward(3, 1)])
        self.centres = list(points[(points.min(axis=1) > -PITCH / 2) & (points.max(axis=1) < SIZE + PITCH / 2)])

    def toward(self, sixths: float, reach: float) -> Curve:
        angle = self.turn + sixths * math.pi / 3
        step: Curve = np.array([math.sin(angle), -math.cos(angle)]) * reach * self.pitch
        return step

    def corner(self, centre: Curve, number: int) -> Curve:
        return centre + self.toward(number + 0.5, 1 / math.sqrt(3))

    def anywhere(self) -> Point:
        return self.dice.uniform(0, SIZE), self.dice.uniform(0, SIZE)

    def mark_line(self, curve: Curve, motifs: list[str], width: float, colour: Colour) -> None:
        """Marks the cells beside a line, fading with their distance from its middle."""
        heading = np.gradient(curve, axis=0)
        angles = np.repeat(2 * np.arctan2(heading[:, 1], heading[:, 0]), len(NEIGHBOURS))
        cells = (np.round((curve - 0.5) / STRIDE).astype(int)[:, None] + NEIGHBOURS).reshape(-1, 2)
        gaps = np.linalg.norm(cells * STRIDE + 0.5 - np.repeat(curve, len(NEIGHBOURS), axis=0), axis=1)
        # The nearest point comes last, so that it is the one kept.
        order = np.argsort(-gaps)
        order = order[(cells[order].min(axis=1) >= 0) & (cells[order].max(axis=1) < CELLS)]
        gap = np.full((CELLS, CELLS), np.inf, np.float32)
        angle = np.zeros((CELLS, CELLS), np.float32)
        gap[cells[order, 1], cells[order, 0]] = gaps[order]
        angle[cells[order, 1], cells[order, 0]] = angles[order]
        for motif in motifs:
            plane = self.motifs[MOTIFS.index(motif)]
            np.maximum(plane, np.clip((4.4 - gap) / 2.2, 0, 1), out=plane)
        nearer = gap < self.nearest
        self.nearest[nearer] = gap[nearer]
        self.manners[0, nearer] = np.cos(angle[nearer])
        self.manners[1, nearer] = np.sin(angle[nearer])
        self.manners[2:, nearer] = np.array([math.log2(width / 3), *((part - 128) / 64 for part in colour)])[:, None]

    def mark_area(self, outline: Curve, motif: str, hides: bool = False) -> None:
        mask = np.zeros((SIZE, SIZE), np.uint8)
        cv2.fillPoly(mask, [np.round(outline + 1).astype(np.int32)], [255])
        share = np.asarray(cv2.resize(mask, (CELLS, CELLS), interpolation=cv2.INTER_AREA), np.float32) / 255
        if hides:
            self.motifs[len(LINES) :] *= 1 - share
        plane = self.motifs[MOTIFS.index(motif)]
        np.maximum(plane, share, out=plane)


def smooth(points: list[Curve], rounds: int) -> Curve:
    """Cuts the corners off, and gives a point at each pixel of the way."""
    curve = np.array(points)
    for _ in range(rounds):
        cuts = np.stack([0.75 * curve[:-1] + 0.25 * curve[1:], 0.25 * curve[:-1] + 0.75 * curve[1:]], axis=1)
        curve = np.vstack([curve[:1], cuts.reshape(-1, 2), curve[-1:]])
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(curve, axis=0), axis=1))])
    steps = np.arange(0, max(along[-1], 3))
    return np.stack([np.interp(steps, along, curve[:, 0]), np.interp(steps, along, curve[:, 1])], axis=1)


def across(curve: Curve) -> Curve:
    """The unit vector square to a curve at each of its points."""
    heading = np.gradient(curve, axis=0)
    return np.asarray(heading[:, ::-1] * [-1, 1] / (np.linalg.norm(heading, axis=1, keepdims=True) + 1e-9))
