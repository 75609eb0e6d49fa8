"""Stacks of convolutions, how they are trained, and the file that src/network/mod.rs reads."""

import struct
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

FORMAT = 1
LARGEST_WEIGHT = 127


class Layer(nn.Module):
    """A convolution and a ReLU. It adds its input to its output if the two have one shape."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, kernel, stride, dilation * (kernel // 2), dilation, bias=False)
        self.norm = nn.BatchNorm2d(outputs)
        self.adds = inputs == outputs and stride == 1

    def forward(self, values: Tensor) -> Tensor:
        result = torch.relu(self.norm(self.convolution(values)))
        return values + result if self.adds else result

    def folded(self) -> nn.Conv2d:
        convolution: nn.Conv2d = nn.utils.fuse_conv_bn_eval(self.convolution, self.norm)
        return convolution


def layer_bytes(layer: nn.Module) -> bytes:
    """A bare convolution is a last layer, and has no ReLU. Each output's weights are bytes on a scale of its own."""
    convolution = layer.folded() if isinstance(layer, Layer) else layer
    assert isinstance(convolution, nn.Conv2d) and convolution.bias is not None
    weights = convolution.weight.detach().permute(2, 3, 1, 0)
    scales = weights.abs().amax(dim=(0, 1, 2)) / LARGEST_WEIGHT
    shape = [convolution.in_channels, convolution.out_channels, convolution.kernel_size[0]]
    steps = [convolution.stride[0], convolution.dilation[0]]
    flags = [isinstance(layer, Layer), isinstance(layer, Layer) and layer.adds]
    figures = scales.tolist() + convolution.bias.tolist()
    rounded: bytes = (weights / scales).round().to(torch.int8).contiguous().numpy().tobytes()
    return bytes(shape + steps + flags) + struct.pack(f"<{len(figures)}f", *figures) + rounded


def save(stacks: list[nn.Sequential], file: Path) -> None:
    data = bytes([FORMAT, len(stacks)])
    for stack in stacks:
        stack.eval()
        data += bytes([len(stack)]) + b"".join(layer_bytes(layer) for layer in stack)
    file.write_bytes(data)


def as_input(pixels: Tensor) -> Tensor:
    """Bytes in rows, columns and colours, as figures about zero."""
    return (pixels.permute(0, 3, 1, 2).float() - 128) / 64


def fit(model: nn.Module, loss_of: Callable[[], Tensor], steps: int) -> None:
    """Trains on one thread, so that a seed gives one result."""
    torch.set_num_threads(1)
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.1)
    started = time.monotonic()
    total = 0.0
    for step in range(1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16):
            loss = loss_of()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % 250 == 0:
            print(f"step {step} of {steps}: loss {total / 250:.4f}, {time.monotonic() - started:.0f} s", flush=True)
            total = 0.0
