# Rosenblatt's rule learns OR in one update, to w = (0.5, 0.5) and b = 0.5, and stops after a clean epoch.
name: perceptron-or
data: or
loss: perceptron
hidden: []
lr: 0.5
batch_size: 1
shuffle: false
epochs: 20
