# mlpack's build needs an older Python than the other peers have.
name: bayesfold-mlpack
channels: [conda-forge]
dependencies:
  - mlpack=4.7
