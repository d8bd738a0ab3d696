# No line separates XOR, so the perceptron makes mistakes in every epoch. mlp-xor.yaml solves it.
name: perceptron-xor
data: xor
loss: perceptron
hidden: []
lr: 0.5
batch_size: 1
shuffle: false
epochs: 20
