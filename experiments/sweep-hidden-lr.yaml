# Hidden size against learning rate on Fashion-MNIST: lockstep sweep experiments/sweep-hidden-lr.yaml
# Add seed=0,1,2 to see which differences are more than noise, or sweep.prune=halving to drop weak trials early.
name: sweep-hidden-lr
data: fashion-mnist
epochs: 5
sweep:
  method: grid
  space:
    hidden: [[64], [128], [256]]
    lr: [0.01, 0.03, 0.1, 0.3]
