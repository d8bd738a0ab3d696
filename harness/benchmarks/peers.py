"""Trains one network on PyTorch or JAX, each as fast as we know how, and prints each epoch's rows per second.

Usage: peers.py pytorch|jax DATA.npz SHAPE, where SHAPE is JSON. race.py runs it.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Features = NDArray[np.float32]
Labels = NDArray[np.int64]
Epoch = Callable[[], int]
"""Trains on the rows once, in a new order, and says how many it used."""


@dataclass(frozen=True)
class Training:
    widths: list[int]
    activation: str
    batch_size: int
    optimizer: str
    lr: float
    epochs: int


def on_pytorch(training: Training, features: Features, labels: Labels) -> Epoch:
    """Tensors in memory and a fused optimizer, with no DataLoader."""
    import torch

    modules: list[torch.nn.Module] = []
    for fan_in, fan_out in pairwise(training.widths):
        modules += [
            torch.nn.Linear(fan_in, fan_out),
            torch.nn.Tanh() if training.activation == "tanh" else torch.nn.ReLU(),
        ]
    network = torch.nn.Sequential(*modules[:-1])
    kind = torch.optim.Adam if training.optimizer == "adam" else torch.optim.SGD
    optimizer = kind(network.parameters(), lr=training.lr, fused=True)
    inputs, targets = torch.from_numpy(features), torch.from_numpy(labels)

    def epoch() -> int:
        for batch in torch.split(torch.randperm(len(labels)), training.batch_size):
            logits = network(torch.index_select(inputs, 0, batch))
            torch.nn.functional.cross_entropy(logits, torch.index_select(targets, 0, batch)).backward()
            optimizer.step()
            optimizer.zero_grad()
        return len(labels)

    return epoch


def on_jax(training: Training, features: Features, labels: Labels) -> Epoch:
    """One compiled loop over all the whole batches of an epoch."""
    import jax
    from jax import numpy as jnp

    generator = np.random.default_rng(1)
    activate = jnp.tanh if training.activation == "tanh" else jax.nn.relu
    parameters = []
    for fan_in, fan_out in pairwise(training.widths):
        weights = generator.standard_normal((fan_in, fan_out), np.float32) * np.float32((2 / fan_in) ** 0.5)
        parameters += [jnp.asarray(weights), jnp.zeros(fan_out)]
    moments = [(jnp.zeros_like(p), jnp.zeros_like(p)) for p in parameters] if training.optimizer == "adam" else []
    state = (parameters, moments, jnp.float32(0))

    def cross_entropy(parameters: list[jax.Array], values: jax.Array, targets: jax.Array) -> jax.Array:
        for index in range(0, len(parameters), 2):
            values = (activate(values) if index else values) @ parameters[index] + parameters[index + 1]
        own = jnp.take_along_axis(values, targets[:, None], axis=1)[:, 0]
        return jnp.mean(jax.nn.logsumexp(values, axis=1) - own)

    def step(state: Any, inputs: jax.Array, targets: jax.Array) -> Any:
        parameters, moments, count = state
        directions = jax.grad(cross_entropy)(parameters, inputs, targets)
        count += 1
        if moments:
            moments = [
                (m + 0.1 * (g - m), v + 0.001 * (g * g - v)) for (m, v), g in zip(moments, directions, strict=True)
            ]
            directions = [m / (1 - 0.9**count) / (jnp.sqrt(v / (1 - 0.999**count)) + 1e-8) for m, v in moments]
        return [p - training.lr * d for p, d in zip(parameters, directions, strict=True)], moments, count

    @jax.jit
    def steps(state: Any, batches: jax.Array, inputs: jax.Array, targets: jax.Array) -> Any:
        return jax.lax.scan(lambda now, batch: (step(now, inputs[batch], targets[batch]), None), state, batches)[0]

    inputs, targets = jnp.asarray(features), jnp.asarray(labels)
    whole = len(labels) - len(labels) % training.batch_size

    def epoch() -> int:
        nonlocal state
        batches = generator.permutation(len(labels))[:whole].reshape(-1, training.batch_size)
        state = jax.block_until_ready(steps(state, batches, inputs, targets))
        return whole

    return epoch


def main() -> None:
    peer, data_file, shape = sys.argv[1:]
    training = Training(**json.loads(shape))
    data = np.load(data_file)
    epoch = {"pytorch": on_pytorch, "jax": on_jax}[peer](training, data["features"], data["labels"])
    rates = []
    for _ in range(training.epochs):
        began = time.perf_counter()
        rows = epoch()
        rates.append(rows / (time.perf_counter() - began))
    print(json.dumps(rates))


if __name__ == "__main__":
    main()
