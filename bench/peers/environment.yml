name: bayesfold-peers
channels: [conda-forge]
dependencies:
  - python=3.12
  - scikit-learn=1.9
  - lightgbm=4.7
  - polars=1.44
  - onnxruntime=1.24
  - skl2onnx=1.20
  - pandas=3.0
  # For test/golden/generate.py.
  - pyarrow=24
