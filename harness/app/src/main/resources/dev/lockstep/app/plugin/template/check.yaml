# Odd sizes and a short last batch bring out mistakes that round numbers hide.
name: my-network
data: spirals
hidden: [13, 7]
activation: tanh
lr: 0.3
batch_size: 29
epochs: 20
plugins: [target/my-network.jar]
implementations: [my-network, scratch]
