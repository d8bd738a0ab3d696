"""Races scratch against PyTorch and JAX, in turns on every core, and prints the table in docs/performance.md.

Needs a Python with both, and Fashion-MNIST's gzipped IDX files.
"""

import argparse
import gzip
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from peers import Features, Labels, Training

HERE = Path(__file__).resolve().parent
PEERS = ["pytorch", "jax"]


@dataclass(frozen=True)
class Race:
    """The first `rows` images of Fashion-MNIST, or rows of normal numbers unless the network has 784 inputs."""

    widths: list[int]
    batch_size: int
    optimizer: str = "sgd"
    activation: str = "relu"
    rows: int = 60_000
    epochs: int = 6

    @property
    def on_images(self) -> bool:
        return self.widths[0] == 784

    @property
    def label(self) -> str:
        notes = [f"batch {self.batch_size}"]
        notes += ["Adam"] if self.optimizer == "adam" else []
        notes += ["tanh"] if self.activation == "tanh" else []
        notes += [] if self.on_images else ["dense"]
        return ", ".join(["-".join(map(str, self.widths)), *notes])

    @property
    def training(self) -> Training:
        lr = 0.001 if self.optimizer == "adam" else 0.1 if self.batch_size >= 32 else 0.01
        return Training(self.widths, self.activation, self.batch_size, self.optimizer, lr, self.epochs)


RACES = [
    Race([784, 256, 10], 256, epochs=10),
    Race([784, 256, 10], 32),
    Race([784, 64, 10], 64, epochs=10),
    Race([784, 512, 256, 10], 128, "adam"),
    Race([784, 128, 128, 10], 200, epochs=10),
    Race([320, 192, 12], 48, "adam", epochs=10),
    Race([784, 300, 100, 10], 100),
    Race([54, 128, 64, 7], 512, rows=600_000, epochs=8),
    Race([100, 256, 256, 8], 128, "adam", "tanh", rows=40_000),
    Race([2, 16, 16, 2], 1, rows=10_000, epochs=16),
    Race([784, 4096, 4096, 10], 256, rows=2048, epochs=4),
]


def rows_of(race: Race, idx: Path) -> tuple[Features, Labels]:
    if race.on_images:
        pixels = np.frombuffer(gzip.decompress((idx / "train-images-idx3-ubyte.gz").read_bytes())[16:], np.uint8)
        labels = np.frombuffer(gzip.decompress((idx / "train-labels-idx1-ubyte.gz").read_bytes())[8:], np.uint8)
        images = pixels.reshape(-1, 784)[: race.rows]
        return np.divide(images, 255, dtype=np.float32), labels[: race.rows].astype(np.int64)
    generator = np.random.default_rng(1)
    features = generator.standard_normal((race.rows, race.widths[0]), np.float32)
    return features, (features @ generator.standard_normal((race.widths[0], race.widths[-1]))).argmax(axis=1)


def prepare(race: Race, idx: Path, folder: Path) -> None:
    """Writes the same rows as data.npz for the peers and under spec.json for Lockstep."""
    features, labels = rows_of(race, idx)
    np.savez(folder / "data.npz", features=features, labels=labels)
    data = {"idx": str(idx)}
    if not race.on_images or race.rows < 60_000:
        table = np.column_stack([features, labels])
        header = ",".join(f"c{column}" for column in range(table.shape[1]))
        for name, part in {"train.csv": table, "test.csv": table[:256]}.items():
            np.savetxt(folder / name, part, "%.9g", ",", header=header, comments="")
        data = {"train": "train.csv", "test": "test.csv", "scale": "none"}
    spec = asdict(race.training) | {"data": data, "hidden": race.widths[1:-1], "implementations": ["scratch"]}
    del spec["widths"]
    (folder / "spec.json").write_text(json.dumps(spec))


def output_of(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def steady(rates: list[float]) -> float:
    """The first half of the epochs is everyone's warm-up."""
    return statistics.median(rates[len(rates) // 2 :])


def time_scratch(race: Race, folder: Path, lockstep: Path) -> float:
    run = json.loads(output_of([str(lockstep), "run", "spec.json", "--json"], folder))["runs"][0]
    if run["status"] != "finished":
        sys.exit(f"{race.label} ended as {run['status']}")
    return steady([race.rows / epoch["train_seconds"] for epoch in run["epochs"]])


def time_peer(race: Race, folder: Path, peer: str) -> float:
    command = [sys.executable, str(HERE / "peers.py"), peer, "data.npz", json.dumps(asdict(race.training))]
    return steady(json.loads(output_of(command, folder)))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="turns that each takes; the median counts")
    parser.add_argument("--only", type=int, nargs="+", metavar="ROW", help="rows of the table, counted from 1")
    parser.add_argument("--idx", type=Path, default=Path("/usr/share/datasets/fashion-mnist"), help="the data's folder")
    parser.add_argument("--lockstep", type=Path, default=HERE.parent.parent / "lockstep", help="the launcher")
    options = parser.parse_args()

    print_row("Network", "PyTorch", "JAX", "`scratch`", "Ratio")
    print_row("---", *["---:"] * (len(PEERS) + 2))
    ratios: list[float] = []
    for race in [RACES[row - 1] for row in options.only] if options.only else RACES:
        rates: dict[str, list[float]] = {runner: [] for runner in [*PEERS, "scratch"]}
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            prepare(race, options.idx.resolve(), folder)
            for _ in range(options.rounds):
                rates["scratch"].append(time_scratch(race, folder, options.lockstep.resolve()))
                for peer in PEERS:
                    rates[peer].append(time_peer(race, folder, peer))
        median = {runner: statistics.median(samples) for runner, samples in rates.items()}
        ratios.append(median["scratch"] / max(median[peer] for peer in PEERS))
        print_row(race.label, *(f"{rate:,.0f}" for rate in median.values()), f"{ratios[-1]:.2f}")
    print_row("Geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
