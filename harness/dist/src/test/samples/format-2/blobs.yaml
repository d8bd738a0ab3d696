data: blobs
hidden: [4]
batch_size: 32
epochs: 3
seed: [1, 2, 3]
implementations: [scratch]
