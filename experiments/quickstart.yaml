# A first run: one small network on three implementations, in a few seconds and with nothing to download.
name: quickstart
data: fashion-mnist-mini
hidden: [64]
lr: 0.05
momentum: 0.9
schedule: cosine
batch_size: 64
epochs: 6
implementations: [scratch, ejml, dl4j]
