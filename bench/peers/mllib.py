"""spark-submit mllib.py RUNS FILE...: MLlib's Gaussian naive Bayes on each Parquet file, with the time of every run."""

import json
import sys
import time

from pyspark.ml.classification import NaiveBayes
from pyspark.ml.feature import VectorAssembler
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def fit(path):
    table = spark.read.parquet(path)
    features = VectorAssembler(inputCols=[name for name in table.columns if name != "label"], outputCol="features")
    return NaiveBayes(modelType="gaussian").fit(features.transform(table))


def measure(path):
    seconds = []
    for _ in range(int(sys.argv[1])):
        start = time.perf_counter()
        model = fit(path)
        seconds.append(time.perf_counter() - start)
    return {"seconds": seconds, "means": model.theta.toArray().tolist(), "variances": model.sigma.toArray().tolist()}


results = [measure(path) for path in sys.argv[2:]]
spark.stop()
print(json.dumps(results))
