"""Rebuilds both models from a seed. Stopped half-way, it goes on from its last checkpoint."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from tools.photo import networks
from tools.photo.dataset import dataset
from tools.photo.finder_lessons import finder_loss
from tools.photo.reader_lessons import ReaderLessons

MODELS = Path(__file__).parents[2] / "marquoir" / "photo" / "models"
FINDER_STEPS = 6_000
READER_STEPS = 8_000
STEPS_BETWEEN_CHECKPOINTS = 500
LEARNING_RATE = 4e-3
WARM_UP_STEPS = 150

Loss = Callable[[nn.Module, np.random.Generator, int], Tensor]


def train(network: nn.Module, loss_of: Loss, steps: int, checkpoint: Path, seed: int) -> None:
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload, unused-ignore]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, momentum = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(momentum)
    losses = []
    for step in range(done + 1, steps + 1):
        rate = LEARNING_RATE * min(step / WARM_UP_STEPS, 1, 1.4 * (1 - step / steps))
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path("build/train"), help="for scenes and checkpoints")
    parser.add_argument("--output", type=Path, default=MODELS)
    options = parser.parse_args()
    work = options.work / f"seed-{options.seed}"
    work.mkdir(parents=True, exist_ok=True)
    # One thread makes the sums come out the same on every run.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    finder, reader = networks.finder(), networks.reader()
    scenes = dataset(work, options.seed)

    def finding(network: nn.Module, chance: np.random.Generator, _step: int) -> Tensor:
        return finder_loss(network, scenes, chance)

    train(finder, finding, FINDER_STEPS, work / "finder.pt", options.seed)
    networks.export(finder, options.output / "finder.onnx")
    train(reader, ReaderLessons(scenes, finder).loss, READER_STEPS, work / "reader.pt", options.seed)
    networks.export(reader, options.output / "reader.onnx")


if __name__ == "__main__":
    main()
