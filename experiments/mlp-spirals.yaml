# Two hidden layers untangle two spirals. The report shows the boundary as it forms.
name: mlp-spirals
data: spirals
hidden: [32, 32]
optimizer: adam
lr: 0.01
schedule: cosine
batch_size: 32
epochs: 100
