name: bayesfold-fasttext
channels: [conda-forge]
dependencies:
  - python=3.10
  - numpy=1
  - fasttext=0.9.2
