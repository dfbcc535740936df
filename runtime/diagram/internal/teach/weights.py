"""Writes layers as package neural loads them."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

TILE = 16


def save(file: Path, layers: Iterable[nn.Module]) -> None:
    """Each is a convolution, one with its normalisation, or a dense layer. Outputs come in whole tiles."""
    with file.open("wb") as out:
        for layer in layers:
            if isinstance(layer, nn.Sequential):
                convolution, normalisation = layer[0], layer[1]
                assert isinstance(convolution, nn.Conv2d) and isinstance(normalisation, nn.BatchNorm2d)
                layer = fuse_conv_bn_eval(convolution, normalisation)
            assert isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is not None
            weight = layer.weight.detach().numpy()
            stride = 1
            if isinstance(layer, nn.Linear):
                weight = weight[..., None, None]
            else:
                stride = layer.stride[0]
            outputs, inputs, window, _ = weight.shape
            tiles = weight.reshape(outputs // TILE, TILE, inputs, window, window).transpose(0, 3, 4, 2, 1)
            out.write(np.array([window, stride, inputs, outputs], "<i4").tobytes())
            out.write(tiles.astype("<f4").tobytes())
            out.write(layer.bias.detach().numpy().astype("<f4").tobytes())
