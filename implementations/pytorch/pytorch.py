"""PyTorch as a Lockstep implementation. It speaks the protocol of docs/protocol.md on standard input and output."""

from __future__ import annotations

import json
import struct
import sys
from importlib.metadata import distributions
from io import BufferedReader
from typing import TypedDict, cast

PROTOCOL = 1
PREDICTION_BATCH = 1024


def reply(kind: str, payload: bytes | bytearray) -> None:
    sys.stdout.buffer.writelines([f"@lockstep {kind} {len(payload)}\n".encode(), payload, b"@end"])
    sys.stdout.buffer.flush()


def greet() -> bool:
    """Answers hello without importing PyTorch, which takes a second. Returns whether there is more to do."""
    protocol = json.loads(sys.stdin.buffer.readline())["protocol"]
    version = next((found.version for found in distributions(name="torch")), "0.0")
    if protocol != PROTOCOL:
        reply("error", f"this program speaks protocol {PROTOCOL}, not {protocol}".encode())
    elif [int(part) for part in version.split(".")[:2]] < [2, 7]:
        advice = (
            f"{sys.executable} has no PyTorch 2.7 or later. Install it with"
            f" '{sys.executable} -m pip install --upgrade torch', or set LOCKSTEP_PYTHON to a Python that has it."
        )
        reply("error", advice.encode())
    else:
        reply("ok", f"PyTorch {version}".encode())
    return bool(cast(BufferedReader, sys.stdin.buffer).peek())


if greet():
    import torch
    from torch import Tensor
    from torch.nn import functional
    from torch.optim.adam import adam
    from torch.optim.sgd import sgd
else:
    sys.exit()


class Request(TypedDict):
    """Every field of the protocol. A request has those of its operation."""

    op: str
    bytes: int
    rows: int
    width: int
    trainer: int
    widths: list[int]
    activation: str
    loss: str
    optimizer: str
    momentum: float
    weight_decay: float
    threads: int
    batch_size: int
    learning_rate: float
    steps: int


def pack(tensors: list[Tensor]) -> bytearray:
    packed = bytearray(4 * sum(tensor.numel() for tensor in tensors))
    torch.cat([tensor.detach().flatten() for tensor in tensors], out=torch.frombuffer(packed, dtype=torch.float32))
    return packed


def unpack(packed: bytearray, tensors: list[Tensor]) -> None:
    parts = torch.frombuffer(packed, dtype=torch.float32).split([tensor.numel() for tensor in tensors])
    for tensor, part in zip(tensors, parts):
        tensor.detach().copy_(part.view_as(tensor))


class Trainer:
    """Autograd and the fused optimizers, in their functional form, which spares the optimizer classes' overhead."""

    def __init__(self, setup: Request, features: Tensor, labels: Tensor) -> None:
        self.setup, self.features, self.labels = setup, features, labels
        self.activate = {"relu": torch.relu_, "sigmoid": torch.sigmoid_, "tanh": torch.tanh_}[setup["activation"]]
        widths = setup["widths"]
        shapes = [shape for i in range(1, len(widths)) for shape in ([widths[i], widths[i - 1]], [widths[i]])]
        self.parameters = [torch.empty(shape, requires_grad=True) for shape in shapes]
        is_adam = setup["optimizer"] != "sgd"
        self.first_moments = [torch.zeros(shape) for shape in shapes if is_adam or setup["momentum"]]
        self.second_moments = [torch.zeros(shape) for shape in shapes if is_adam]
        self.steps = [torch.zeros(()) for _ in shapes]

    def forward(self, rows: Tensor) -> Tensor:
        x = self.features.index_select(0, rows)
        for i in range(0, len(self.parameters), 2):
            x = functional.linear(self.activate(x) if i else x, self.parameters[i], self.parameters[i + 1])
        return x

    def loss(self, logits: Tensor, labels: Tensor) -> Tensor:
        if self.setup["loss"] == "cross_entropy":
            return functional.cross_entropy(logits, labels)
        margins = logits[:, 0] * (2 * labels - 1)
        return torch.where(margins <= 0, -margins, 0.0).mean()

    def train(self, rows: Tensor, batch_size: int, learning_rate: float) -> list[Tensor]:
        outputs = []
        for batch, labels in zip(rows.split(batch_size), self.labels[rows].split(batch_size)):
            logits = self.forward(batch)
            gradients = torch.autograd.grad(self.loss(logits, labels), self.parameters)
            self.update([gradient.contiguous() for gradient in gradients], learning_rate)
            outputs.append(logits.detach())
        return [torch.cat(outputs)]

    @torch.no_grad()
    def update(self, gradients: list[Tensor], learning_rate: float) -> None:
        if self.setup["optimizer"] == "sgd":
            velocities: list[Tensor | None] = [*self.first_moments] or [None for _ in gradients]
            sgd(
                self.parameters,
                gradients,
                velocities,
                fused=True,
                weight_decay=self.setup["weight_decay"],
                momentum=self.setup["momentum"],
                lr=learning_rate,
                dampening=0.0,
                nesterov=False,
                maximize=False,
            )
        else:
            adam(
                self.parameters,
                gradients,
                self.first_moments,
                self.second_moments,
                [],
                self.steps,
                fused=True,
                decoupled_weight_decay=self.setup["optimizer"] == "adamw",
                amsgrad=False,
                beta1=0.9,
                beta2=0.999,
                lr=learning_rate,
                weight_decay=self.setup["weight_decay"],
                eps=1e-8,
                maximize=False,
            )

    def answer(self, request: Request, payload: bytearray) -> bytes | bytearray:
        operation = request["op"]
        if operation == "train":
            rows = torch.frombuffer(payload, dtype=torch.int32).long()
            return pack(self.train(rows, request["batch_size"], request["learning_rate"]))
        elif operation == "predict":
            with torch.no_grad():
                rows = torch.frombuffer(payload, dtype=torch.int32).long()
                return pack([self.forward(batch) for batch in rows.split(PREDICTION_BATCH)])
        elif operation == "get_parameters":
            return pack(self.parameters)
        elif operation == "set_parameters":
            unpack(payload, self.parameters)
        elif operation == "get_state":
            return struct.pack("<q", int(self.steps[0])) + pack(self.first_moments + self.second_moments)
        elif operation == "set_state":
            unpack(payload, self.first_moments + self.second_moments)
            for step in self.steps:
                step.fill_(request["steps"])
        else:
            raise ValueError(f"unknown operation {operation}")
        return b""


class Server:
    def __init__(self) -> None:
        self.features = self.labels = torch.empty(0)
        self.trainers: dict[int, Trainer] = {}

    def answer(self, request: Request, payload: bytearray) -> bytes | bytearray:
        operation = request["op"]
        if operation == "data":
            count = request["rows"] * request["width"]
            self.features = torch.frombuffer(payload, dtype=torch.float32, count=count).view(request["rows"], -1)
            self.labels = torch.frombuffer(payload, dtype=torch.int32, offset=4 * count).long()
        elif operation == "open":
            torch.set_num_threads(request["threads"])
            trainer = self.trainers[request["trainer"]] = Trainer(request, self.features, self.labels)
            unpack(payload, trainer.parameters)
        elif operation == "close":
            del self.trainers[request["trainer"]]
        elif operation != "unsupported":
            return self.trainers[request["trainer"]].answer(request, payload)
        return b""


def main() -> None:
    server = Server()
    for line in sys.stdin.buffer:
        request: Request = json.loads(line)
        payload = bytearray(sys.stdin.buffer.read(request["bytes"]))
        try:
            reply("ok", server.answer(request, payload))
        except Exception as error:
            reply("error", f"{type(error).__name__}: {error}".encode())


main()
