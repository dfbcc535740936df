"""Trains the network of package sight on rendered pictures.

Usage: sight.py PICTURES_DIR WEIGHTS MINUTES [CHECKPOINT]

With a checkpoint, training starts from that file if it exists, and is saved there.
"""

import json
import random
import sys
import time
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from torch import Tensor, nn

from weights import save
from targets import BLOCK, DRAWING, FLOW, HEAD, LINE, SLANTS, TAIL, mirrored, targets

WIDTHS = [16, 32, 48, 64, 64]
CROP = 256
BATCH = 5


def block(inputs: int, outputs: int, window: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, window, stride, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Sight(nn.Module):
    """The layers are in the order in which sight.See runs them."""

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        width = 3
        for level, wider in enumerate(WIDTHS):
            layers += [block(width, wider, 4 if level == 0 else 3, 2), block(wider, wider)]
            width = wider
        layers.append(block(width, width))
        for narrower in reversed(WIDTHS[:-1]):
            layers += [nn.Conv2d(width, narrower, 1), block(narrower, max(narrower, 32))]
            width = max(narrower, 32)
        last = nn.Conv2d(width, 16, 1)
        assert last.bias is not None
        last.bias.data[:FLOW] = -4  # most of a picture is none of these
        self.layers = nn.ModuleList([*layers, last])

    def forward(self, x: Tensor) -> Tensor:
        layers = iter(self.layers)
        skipped = []
        for _ in WIDTHS:
            x = next(layers)(x)
            x = next(layers)(x)
            skipped.append(x)
        x = next(layers)(x)
        for skip in reversed(skipped[:-1]):
            x = skip + F.interpolate(next(layers)(x), scale_factor=2)
            x = next(layers)(x)
        return next(layers)(x)


class Example:
    """A picture, padded to at least a crop, with its maps and the places that are worth a look."""

    def __init__(self, truth_file: Path) -> None:
        truth = json.loads(truth_file.read_text())
        pixels = np.asarray(Image.open(truth_file.with_suffix(".png")).convert("RGB"))
        drawings = np.asarray(Image.open(truth_file.with_suffix(".mask.tif")).convert("RGBA"))[..., 3]
        maps = targets(truth, drawings)
        height, width = (max(side, CROP // 2) for side in drawings.shape)
        self.maps = np.pad(maps, [(0, height - maps.shape[0]), (0, width - maps.shape[1]), (0, 0)])
        margins = [(0, 2 * height - pixels.shape[0]), (0, 2 * width - pixels.shape[1]), (0, 0)]
        self.pixels = np.pad(pixels, margins, "edge")
        self.places = [arrow["Path"][end] for arrow in truth["Arrows"] or [] for end in (0, -1)]

    def crop(self) -> tuple[np.ndarray, np.ndarray]:
        side = CROP // 2
        height, width = self.maps.shape[:2]
        x, y = random.uniform(0, width), random.uniform(0, height)
        if self.places and random.random() < 0.75:
            place = random.choice(self.places)
            x, y = (place[axis] / 2 + random.uniform(-0.4, 0.4) * side for axis in "XY")
        left = int(min(max(x - side / 2, 0), width - side))
        top = int(min(max(y - side / 2, 0), height - side))
        pixels = self.pixels[2 * top : 2 * top + CROP, 2 * left : 2 * left + CROP]
        maps = self.maps[top : top + side, left : left + side]
        if random.random() < 0.3:
            pixels = pixels[..., np.random.permutation(3)]
        if random.random() < 0.25:
            return pixels[:, ::-1], mirrored(maps)
        return pixels, maps


def batch(examples: list[Example]) -> tuple[Tensor, Tensor]:
    """Both are indexed by example, row, column and channel."""
    crops = [example.crop() for example in random.choices(examples, k=BATCH)]
    pixels = torch.from_numpy(np.stack([crop[0] for crop in crops])).float() / 64 - 2
    pixels = pixels * torch.empty(BATCH, 1, 1, 1).uniform_(0.8, 1.1) + 0.08 * torch.randn(BATCH, 1, 1, 3)
    return pixels.clamp_(-2, 2), torch.from_numpy(np.stack([crop[1] for crop in crops])).float() / 127


def slopes(found: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the loss's gradient, which is quicker by hand, and the squared error of each map.

    The loss is cross-entropy for the probabilities, with more weight on what is rare, and squared error for the flow
    wherever there is one.
    """
    weight = torch.zeros(16)
    weight[:SLANTS], weight[HEAD], weight[TAIL], weight[LINE], weight[BLOCK], weight[DRAWING] = 1.5, 12, 12, 1, 1, 0.35
    error = torch.sigmoid(found).sub_(wanted)
    gradient = error * weight
    gradient[..., : TAIL + 1] *= 1 + 1.5 * wanted[..., : TAIL + 1]
    has_flow = wanted[..., FLOW + 2 :]
    error[..., FLOW : FLOW + 2] = (found[..., FLOW : FLOW + 2] - wanted[..., FLOW : FLOW + 2]) * has_flow
    gradient[..., FLOW : FLOW + 2] = 2.5 * error[..., FLOW : FLOW + 2]
    return gradient / (found.numel() / 16), error.square_().flatten(0, 2).sum(0)


def train(network: Sight, examples: list[Example], seconds: float) -> None:
    """The rate follows the clock, so that a run of any length ends well."""
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    start, step = time.monotonic(), 0
    errors, totals = torch.zeros(16), torch.zeros(16)
    while (done := (time.monotonic() - start) / seconds) < 1:
        step += 1
        optimiser.param_groups[0]["lr"] = 4e-3 * min(step / 100, 1, 2 * (1 - done))
        pixels, wanted = batch(examples)
        found = network(pixels.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        gradient, error = slopes(found.detach(), wanted)
        optimiser.zero_grad()
        found.backward(gradient)
        optimiser.step()
        if step % 10 == 0:
            errors += error
            wanted[..., FLOW : FLOW + 2] *= wanted[..., FLOW + 2 :]
            totals += wanted.square().flatten(0, 2).sum(0)
        if step % 1500 == 0:
            shares = " ".join(f"{share:.2f}" for share in (errors / totals)[SLANTS - 1 : FLOW + 1])
            print(f"{done:.0%}: unexplained of shaft, head, tail, line, block, drawing, flow: {shares}", flush=True)
            errors, totals = torch.zeros(16), torch.zeros(16)


def main() -> None:
    random.seed(1)
    np.random.seed(1)
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    examples = [Example(file) for file in sorted(Path(sys.argv[1]).glob("*.json"))]
    network = Sight().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    checkpoint = Path(sys.argv[4]) if len(sys.argv) > 4 else None
    if checkpoint and checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint))
    train(network, examples, 60 * float(sys.argv[3]))
    if checkpoint:
        torch.save(network.state_dict(), checkpoint)
    save(Path(sys.argv[2]), network.eval().layers)


if __name__ == "__main__":
    main()
