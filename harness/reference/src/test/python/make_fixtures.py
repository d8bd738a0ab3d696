"""Writes the PyTorch fixtures that the float64 reference is tested against.

Usage: python make_fixtures.py ../resources/dev/lockstep/reference

Each fixture is three steps in float64, the last on a short batch, from inputs that float32 holds exactly.
"""

import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn

ROWS = 8
BATCH_SIZE = 3
ACTIVATIONS: dict[str, type[nn.Module]] = {"RELU": nn.ReLU, "SIGMOID": nn.Sigmoid, "TANH": nn.Tanh}


@dataclass(frozen=True)
class Case:
    name: str
    widths: list[int]
    activation: str
    optimizer: str
    lr: float
    momentum: float = 0
    weight_decay: float = 0
    feature_scale: float = 1
    loss: str = "CROSS_ENTROPY"


CASES = [
    Case("relu-sgd", [4, 5, 3], "RELU", "sgd", 0.1),
    Case("tanh-momentum-decay", [3, 4, 3, 2], "TANH", "sgd", 0.1, momentum=0.9, weight_decay=0.05),
    Case("sigmoid-adam-decay", [3, 4, 3], "SIGMOID", "adam", 0.01, weight_decay=0.05),
    Case("relu-adamw", [3, 4, 3], "RELU", "adamw", 0.01, weight_decay=0.05),
    Case("adam-tiny-gradients", [3, 4, 2], "TANH", "adam", 0.01, feature_scale=1e-7),
    Case("linear-large-logits", [3, 4], "RELU", "sgd", 0.001, feature_scale=1000),
    Case("perceptron", [3, 1], "RELU", "sgd", 0.5, loss="PERCEPTRON"),
]


def make_model(case: Case) -> nn.Sequential:
    layers: list[nn.Module] = []
    for fan_in, fan_out in pairwise(case.widths):
        layers += [nn.Linear(fan_in, fan_out), ACTIVATIONS[case.activation]()]
    return nn.Sequential(*layers[:-1]).double()


def make_optimizer(case: Case, model: nn.Module) -> torch.optim.Optimizer:
    if case.optimizer == "sgd":
        return torch.optim.SGD(model.parameters(), case.lr, momentum=case.momentum, weight_decay=case.weight_decay)
    adam = torch.optim.AdamW if case.optimizer == "adamw" else torch.optim.Adam
    return adam(model.parameters(), case.lr, weight_decay=case.weight_decay)


def mean_loss(case: Case, logits: Tensor, labels: Tensor) -> Tensor:
    if case.loss == "PERCEPTRON":
        return torch.clamp(-(2 * labels - 1) * logits[:, 0], min=0).mean()
    return nn.functional.cross_entropy(logits, labels)


def numbers(*tensors: Tensor | None) -> str:
    return " ".join(repr(value) for tensor in tensors if tensor is not None for value in tensor.flatten().tolist())


def fixture(case: Case) -> str:
    torch.manual_seed(1)
    model = make_model(case)
    optimizer = make_optimizer(case, model)
    features = (case.feature_scale * torch.randn(ROWS, case.widths[0])).double()
    labels = torch.randint(max(2, case.widths[-1]), (ROWS,))
    entries: dict[str, object] = {
        **{key: value for key, value in vars(case).items() if key not in ("name", "feature_scale")},
        "widths": " ".join(map(str, case.widths)),
        "batch_size": BATCH_SIZE,
        "features": numbers(features),
        "labels": numbers(labels),
        "parameters.0": numbers(*model.parameters()),
    }
    for step, batch in enumerate(torch.arange(ROWS).split(BATCH_SIZE), start=1):
        optimizer.zero_grad()
        logits = model(features[batch])
        loss = mean_loss(case, logits, labels[batch])
        torch.autograd.backward(loss)
        entries[f"logits.{step}"] = numbers(logits)
        entries[f"loss.{step}"] = numbers(loss)
        entries[f"gradient.{step}"] = numbers(*(parameter.grad for parameter in model.parameters()))
        optimizer.step()
        entries[f"parameters.{step}"] = numbers(*model.parameters())
    heading = f"# Written by make_fixtures.py with PyTorch {torch.__version__}\n"
    return heading + "".join(f"{key}={value}\n" for key, value in entries.items())


if __name__ == "__main__":
    for each in CASES:
        Path(sys.argv[1], f"{each.name}.properties").write_text(fixture(each))
