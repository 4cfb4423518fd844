"""Rebuilds the models from a seed. Stopped half-way, it goes on from its last checkpoint."""

import argparse
import shutil
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from tools.photo import networks
from tools.photo.dataset import dataset
from tools.photo.finder_lessons import finder_loss
from tools.photo.reader_lessons import STEPS_IN_PLAIN_COLOURS, ReaderLessons

MODELS = Path(__file__).parents[2] / "marquoir" / "photo" / "models"
SCENES, TUNING_SCENES = 15_000, 4_000
FINDER_STEPS, READER_STEPS, TUNING_STEPS, FAN_STEPS = 6_000, 8_000, 2_500, 700
LEARNING_RATE, TUNING_RATE = 4e-3, 4e-4
STEPS_BETWEEN_CHECKPOINTS = 500
WARM_UP_STEPS = 150

Loss = Callable[[nn.Module, np.random.Generator, int], Tensor]


def train(
    network: nn.Module, loss_of: Loss, steps: int, top_rate: float, checkpoint: Path, seed: int
) -> None:
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, momentum = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(momentum)
    losses = []
    for step in range(done + 1, steps + 1):
        rate = top_rate * min(step / WARM_UP_STEPS, 1, 1.4 * (1 - step / steps))
        optimiser.param_groups[0]["lr"] = rate
        loss = loss_of(network, np.random.default_rng([seed, step]), step)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        losses.append(loss.item())
        if step % STEPS_BETWEEN_CHECKPOINTS == 0 or step == steps:
            torch.save((step, network.state_dict(), optimiser.state_dict()), checkpoint)
            progress = f"{checkpoint.stem} {step} of {steps}: loss {np.mean(losses):.3f}"
            print(f"{progress}, {time.process_time():.0f} s of processor time", flush=True)
            losses.clear()


def train_both(work: Path, seed: int) -> None:
    """From nothing, on French and English packs. Leaves both models in `work`."""
    finder, reader = networks.finder(), networks.reader()
    scenes = dataset(work, seed, SCENES)

    def finding(network: nn.Module, chance: np.random.Generator, _step: int) -> Tensor:
        return finder_loss(network, scenes, chance)

    train(finder, finding, FINDER_STEPS, LEARNING_RATE, work / "finder.pt", seed)
    networks.export(finder, work / "finder.onnx")
    train(reader, ReaderLessons(scenes, finder).loss, READER_STEPS, LEARNING_RATE, work / "reader.pt", seed)
    networks.export(reader, work / "reader.onnx")


def train_verifier(work: Path, seed: int) -> nn.Module:
    """A copy of the reader in `work`, taught that an unfamiliar index is no rank."""
    finder = networks.load(networks.finder(), work / "finder.onnx")
    reader = networks.load(networks.reader(), work / "reader.onnx")
    lessons = ReaderLessons(dataset(work / "tuning", seed + 1, TUNING_SCENES, unfamiliar=True), finder)

    def reading(network: nn.Module, chance: np.random.Generator, step: int, half_covered: int = 0) -> Tensor:
        return lessons.loss(network, chance, STEPS_IN_PLAIN_COLOURS + step, half_covered)

    train(reader, reading, TUNING_STEPS, TUNING_RATE, work / "tuning.pt", seed)
    # Without this, the half of a 9 or a K that shows in a tight fan would pass for an unfamiliar sign.
    train(reader, partial(reading, half_covered=16), FAN_STEPS, TUNING_RATE / 2, work / "fans.pt", seed + 1)
    return reader


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path("build/train"), help="for scenes and checkpoints")
    parser.add_argument("--output", type=Path, default=MODELS)
    options = parser.parse_args()
    work = options.work / f"seed-{options.seed}"
    # One thread makes the sums come out the same on every run.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    if not (work / "reader.onnx").exists():
        train_both(work, options.seed)
    networks.export(train_verifier(work, options.seed), work / "verifier.onnx")
    # Imported after marquoir.photo, which turns the telemetry off.
    from onnxruntime.quantization import quantize_dynamic

    # Its largest layer is kept in bytes, which halves the file.
    quantize_dynamic(work / "verifier.onnx", options.output / "verifier.onnx", ["MatMul"], reduce_range=True)
    for name in ("finder.onnx", "reader.onnx"):
        shutil.copy(work / name, options.output)


if __name__ == "__main__":
    main()
