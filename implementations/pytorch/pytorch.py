"""PyTorch as a Lockstep implementation. It speaks the protocol of docs/protocol.md on standard input and output."""

from __future__ import annotations

import json
import struct
import sys
import traceback
from itertools import pairwise
from typing import TypedDict

PROTOCOL = 1
PREDICTION_BATCH = 1024


def reply(kind: str, payload: bytes | bytearray) -> None:
    sys.stdout.buffer.writelines([f"@lockstep {kind} {len(payload)}\n".encode(), payload, b"@end"])
    sys.stdout.buffer.flush()


try:
    import torch
    from torch import Tensor
    from torch.nn import functional
    from torch.optim.adam import adam
    from torch.optim.sgd import sgd
except (ImportError, OSError) as problem:
    advice = (
        f"{sys.executable} cannot import PyTorch ({problem}). Install it with '{sys.executable} -m pip install torch',"
        " or set LOCKSTEP_PYTHON to a Python that has it."
    )
    reply("error", advice.encode())
    sys.exit()


class Request(TypedDict):
    """Every field of the protocol. A request has those of its operation."""

    op: str
    bytes: int
    protocol: int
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
    for tensor, part in zip(tensors, parts, strict=True):
        tensor.detach().copy_(part.view_as(tensor))


class Trainer:
    """Autograd and the fused optimizers, in their functional form, which spares the optimizer classes' overhead."""

    def __init__(self, setup: Request, features: Tensor, labels: Tensor) -> None:
        self.setup, self.features, self.labels = setup, features, labels
        self.activate = {"relu": torch.relu_, "sigmoid": torch.sigmoid_, "tanh": torch.tanh_}[setup["activation"]]
        shapes = [shape for inputs, outputs in pairwise(setup["widths"]) for shape in ([outputs, inputs], [outputs])]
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
        for batch, labels in zip(rows.split(batch_size), self.labels[rows].split(batch_size), strict=True):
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
        match request["op"]:
            case "train":
                rows = torch.frombuffer(payload, dtype=torch.int32).long()
                return pack(self.train(rows, request["batch_size"], request["learning_rate"]))
            case "predict":
                with torch.no_grad():
                    rows = torch.frombuffer(payload, dtype=torch.int32).long()
                    return pack([self.forward(batch) for batch in rows.split(PREDICTION_BATCH)])
            case "get_parameters":
                return pack(self.parameters)
            case "set_parameters":
                unpack(payload, self.parameters)
            case "get_state":
                return struct.pack("<q", int(self.steps[0])) + pack(self.first_moments + self.second_moments)
            case "set_state":
                unpack(payload, self.first_moments + self.second_moments)
                for step in self.steps:
                    step.fill_(request["steps"])
            case unknown:
                raise ValueError(f"unknown operation {unknown}")
        return b""


class Server:
    def __init__(self) -> None:
        self.features = self.labels = torch.empty(0)
        self.trainers: dict[int, Trainer] = {}

    def answer(self, request: Request, payload: bytearray) -> bytes | bytearray:
        match request["op"]:
            case "hello":
                if request["protocol"] != PROTOCOL:
                    raise ValueError(f"this program speaks protocol {PROTOCOL}, not {request['protocol']}")
                if torch.__version__ < "2.7":
                    raise ValueError(f"PyTorch {torch.__version__} is too old: install 2.7 or later")
                return f"PyTorch {torch.__version__}".encode()
            case "unsupported":
                pass
            case "data":
                count = request["rows"] * request["width"]
                self.features = torch.frombuffer(payload, dtype=torch.float32, count=count).view(request["rows"], -1)
                self.labels = torch.frombuffer(payload, dtype=torch.int32, offset=4 * count).long()
            case "open":
                torch.set_num_threads(request["threads"])
                trainer = self.trainers[request["trainer"]] = Trainer(request, self.features, self.labels)
                unpack(payload, trainer.parameters)
            case "close":
                del self.trainers[request["trainer"]]
            case _:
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
            reply("error", traceback.format_exception_only(error)[-1].strip().encode())


if __name__ == "__main__":
    main()
