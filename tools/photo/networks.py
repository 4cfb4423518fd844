"""The two networks: one finds corner indices, the other reads them."""

from pathlib import Path

import torch
from torch import Tensor, nn

from marquoir.photo.signs import PATCH_HEIGHT, PATCH_WIDTH, RANK_SIGNS, SUIT_SIGNS

# The reader's outputs: the rank or "not an index", the suit, and how to cut the patch better.
READER_HEADS = [len(RANK_SIGNS) + 1, len(SUIT_SIGNS), 4]


def convolution(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(convolution(channels, channels), convolution(channels, channels))

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.layers(features))


def finder() -> nn.Module:
    """For each cell: heat, the shift to the index's centre, its direction and its length."""
    head = nn.Conv2d(56, 6, 1)
    assert head.bias is not None
    nn.init.normal_(head.weight, std=0.01)
    # Nearly every cell is cold, and starting there saves the first few hundred steps.
    head.bias.data = torch.tensor([-4.0, 0, 0, 0, 0, 0])
    return nn.Sequential(
        convolution(3, 16, 2),
        convolution(16, 32, 2),
        convolution(32, 32),
        convolution(32, 56, 2),
        Residual(56),
        Residual(56),
        head,
    )


def reader() -> nn.Module:
    return nn.Sequential(
        convolution(3, 32, 2, size=5),
        convolution(32, 32),
        convolution(32, 64, 2),
        convolution(64, 64),
        convolution(64, 96, 2),
        convolution(96, 96),
        nn.Flatten(),
        nn.Linear(96 * (PATCH_HEIGHT // 8) * (PATCH_WIDTH // 8), 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(inplace=True),
        nn.Linear(160, sum(READER_HEADS)),
    )


def export(network: nn.Module, path: Path) -> None:
    """Writes an ONNX file. The finder takes a picture of any size, and the reader any number of patches."""
    free = {2: "height", 3: "width"} if path.stem == "finder" else {0: "patches"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, PATCH_HEIGHT, PATCH_WIDTH),),
        path,
        input_names=["pixels"],
        output_names=["answer"],
        dynamic_axes={"pixels": free, "answer": free},
        opset_version=17,
        dynamo=False,
    )
