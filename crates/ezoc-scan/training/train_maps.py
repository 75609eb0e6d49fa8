"""Makes models/maps.bin from scraps of map that it draws itself."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

import maps
from map_sheet import CELLS, LINES, MANNERS, MOTIFS, SIZE, STRIDE
from network import Layer, as_input, fit, save

SEED = 1941
SHEETS = 9_000
STEPS = 11_000
BATCH = 14
# The side of the part of a sheet that one lesson shows, in cells.
VIEW = 32


def main() -> None:
    torch.manual_seed(SEED)
    pictures = torch.empty((SHEETS, SIZE, SIZE, 3), dtype=torch.uint8)
    answers = torch.empty((SHEETS, CELLS, CELLS, len(MOTIFS) + MANNERS), dtype=torch.float16)
    for number in range(SHEETS):
        pixels, sheet = maps.make(SEED + number)
        pictures[number] = torch.from_numpy(pixels)
        answers[number] = torch.cat([torch.from_numpy(sheet.motifs), torch.from_numpy(sheet.manners)]).permute(1, 2, 0)

    model = nn.Sequential(
        Layer(3, 16, 5, stride=2),
        Layer(16, 24),
        Layer(24, 48, stride=2),
        Layer(48, 48),
        Layer(48, 48, dilation=2),
        Layer(48, 48, dilation=3),
        Layer(48, 48, 1),
        nn.Conv2d(48, len(MOTIFS) + MANNERS, 1),
    )
    stress = torch.tensor([2.0] * len(LINES) + [1.0] * (len(MOTIFS) - len(LINES))).view(1, -1, 1, 1)

    def loss_of() -> Tensor:
        batch = torch.randint(SHEETS, (BATCH,))
        x, y = torch.randint(CELLS - VIEW + 1, (2,)).tolist()
        seen = pictures[batch, y * STRIDE : (y + VIEW) * STRIDE, x * STRIDE : (x + VIEW) * STRIDE]
        wanted = answers[batch, y : y + VIEW, x : x + VIEW].permute(0, 3, 1, 2).float()
        motifs, manners = model(as_input(seen)).float().split([len(MOTIFS), MANNERS], dim=1)
        true_motifs, true_manners = wanted.split([len(MOTIFS), MANNERS], dim=1)
        on_line = true_motifs[:, : len(LINES)].amax(dim=1, keepdim=True)
        loss = binary_cross_entropy_with_logits(motifs, true_motifs, stress) * len(MOTIFS)
        return loss + (smooth_l1_loss(manners, true_manners, reduction="none", beta=0.3) * on_line).mean() * MANNERS

    fit(model, loss_of, STEPS)
    save([model], Path(__file__).parent.parent / "models" / "maps.bin")


if __name__ == "__main__":
    main()
