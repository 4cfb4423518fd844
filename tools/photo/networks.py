"""One network finds corner indices, and the other reads them. The verifier has the shape of the reader."""

from itertools import pairwise
from pathlib import Path

import onnx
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


def load(network: nn.Module, path: Path) -> nn.Module:
    """Takes back the weights that `export` wrote. The network must then stay in evaluation mode."""
    graph = onnx.load(path).graph
    arrays = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    network.load_state_dict(arrays, strict=False)
    # Exporting renames the layers that have no bias, and folds each normalisation into its convolution.
    renamed = [node.input[1:] for node in graph.node if any("onnx::" in name for name in node.input)]
    pairs = [pair for pair in pairwise(network.modules()) if getattr(pair[0], "bias", True) is None]
    for (layer, normalisation), (weights, *bias) in zip(pairs, renamed, strict=True):
        if bias:
            layer.weight.data, normalisation.bias.data = arrays[weights], arrays[bias[0]]
        else:
            layer.weight.data = arrays[weights].T.contiguous()
    return network.eval()
