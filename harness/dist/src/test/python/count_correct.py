"""Usage: count_correct.py IDX_FOLDER WEIGHTS. Loads a 784-48-24-10 ReLU network and classifies the test images.

Prints the fewest and the most correct rows that rounding allows: they differ only if two logits all but tie.
"""

import gzip
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import nn


def read(name: str, header: int) -> torch.Tensor:
    content = gzip.decompress(Path(sys.argv[1], name).read_bytes())
    return torch.frombuffer(bytearray(content), dtype=torch.uint8, offset=header)


images = read("t10k-images-idx3-ubyte.gz", 16).view(-1, 784) / 255
labels = read("t10k-labels-idx1-ubyte.gz", 8).long()[:, None]
model = nn.Sequential(nn.Linear(784, 48), nn.ReLU(), nn.Linear(48, 24), nn.ReLU(), nn.Linear(24, 10))
model.load_state_dict(load_file(sys.argv[2]))
logits = model(images)
lead = logits.gather(1, labels)[:, 0] - logits.scatter(1, labels, -torch.inf).amax(1)
print(int((lead > 1e-5).sum()), int((lead > -1e-5).sum()))
