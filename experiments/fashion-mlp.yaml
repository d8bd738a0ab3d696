# The textbook multilayer perceptron on all of Fashion-MNIST.
name: fashion-mlp
data: fashion-mnist
hidden: [256]
activation: relu
init: normal
init_std: 0.01
optimizer: sgd
lr: 0.1
batch_size: 256
epochs: 10
seed: 1
implementations: [scratch, ejml, dl4j]
