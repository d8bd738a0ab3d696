# One hidden layer is enough for XOR.
name: mlp-xor
data: xor
hidden: [8]
activation: tanh
lr: 0.5
batch_size: 4
epochs: 100
