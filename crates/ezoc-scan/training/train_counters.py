"""Makes models/counters.bin from counters that it draws itself."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

import counters
from counter_figures import INKS, SIGNS, SLOTS, Glyph
from counter_symbols import EMBLEMS
from network import Layer, as_input, fit, save

SEED = 1941
COUNTERS = 120_000
STEPS = 12_000
BATCH = 48
STRIDE = 4
CELLS = counters.SIZE // STRIDE
UNSCORED = -100

CELL_HEADS = [len(SLOTS), len(SIGNS), len(INKS), 2]
WHOLE_HEADS = [len(counters.ROLES), len(counters.ARMIES), len(EMBLEMS), len(counters.FILLS), 2]


def cell_answers(glyphs: list[Glyph]) -> NDArray[np.int8]:
    """The cells at a glyph's middle have its slot, sign, ink and frame. Those at its rim are not scored."""
    answers = np.full((len(CELL_HEADS), CELLS, CELLS), UNSCORED, np.int8)
    answers[0] = 0
    places = np.arange(CELLS) * STRIDE + 0.5
    scored = [glyph for glyph in glyphs if glyph.slot != "none"]
    for glyph in scored:
        rim = np.outer(abs(places - glyph.centre[1]) < 6, abs(places - glyph.centre[0]) < 3.6)
        answers[0, rim] = UNSCORED
    for glyph in scored:
        middle = np.outer(abs(places - glyph.centre[1]) < 4, abs(places - glyph.centre[0]) < 2.4)
        sign = SIGNS.index(glyph.sign) if glyph.sign in SIGNS else UNSCORED
        answers[:, middle] = np.array([[SLOTS.index(glyph.slot)], [sign], [INKS.index(glyph.ink)], [glyph.framed]])
    return answers


def whole_answers(counter: counters.Counter) -> list[int]:
    if counter.role != "unit":
        return [counters.ROLES.index(counter.role)] + [UNSCORED] * (len(WHOLE_HEADS) - 1)
    army = counters.ARMIES.index(counter.army)
    return [0, army, EMBLEMS.index(counter.emblem), counters.FILLS.index(counter.fill), counter.band]


def heads_loss(outputs: Tensor, answers: Tensor, heads: list[int], weights: list[float]) -> Tensor:
    loss = torch.zeros(())
    for head, scores in enumerate(outputs.float().split(heads, dim=1)):
        loss = loss + weights[head] * cross_entropy(scores, answers[:, head].long())
    return loss


def main() -> None:
    torch.manual_seed(SEED)
    pictures = torch.empty((COUNTERS, counters.SIZE, counters.SIZE, 3), dtype=torch.uint8)
    cells = torch.empty((COUNTERS, len(CELL_HEADS), CELLS, CELLS), dtype=torch.int8)
    wholes = torch.empty((COUNTERS, len(WHOLE_HEADS)), dtype=torch.int8)
    for number in range(COUNTERS):
        pixels, counter = counters.make(SEED + number)
        pictures[number] = torch.from_numpy(pixels)
        cells[number] = torch.from_numpy(cell_answers(counter.glyphs))
        wholes[number] = torch.tensor(whole_answers(counter))

    trunk = nn.Sequential(Layer(3, 32, 5, stride=2), Layer(32, 32), Layer(32, 48, stride=2), Layer(48, 48))
    by_cell = nn.Sequential(Layer(48, 48, dilation=2), Layer(48, 48, dilation=3), nn.Conv2d(48, sum(CELL_HEADS), 1))
    whole = nn.Sequential(
        Layer(48, 64, stride=2), Layer(64, 64), Layer(64, 80, stride=2), nn.Conv2d(80, sum(WHOLE_HEADS), 1)
    )

    def loss_of() -> Tensor:
        batch = torch.randint(COUNTERS, (BATCH,))
        shared = trunk(as_input(pictures[batch]))
        loss = heads_loss(by_cell(shared), cells[batch], CELL_HEADS, [8, 1, 1, 0.5])
        return loss + heads_loss(whole(shared).mean(dim=(2, 3)), wholes[batch], WHOLE_HEADS, [0.5, 0.3, 0.7, 0.3, 0.3])

    fit(nn.ModuleList([trunk, by_cell, whole]), loss_of, STEPS)
    save([trunk, by_cell, whole], Path(__file__).parent.parent / "models" / "counters.bin")


if __name__ == "__main__":
    main()
