"""One scikit-learn model on the table and folds that bench/accuracy.js has written. Prints its scores as JSON."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def logistic():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), make_column_selector(dtype_include="number")),
        (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_include="category")),
    )
    return make_pipeline(columns, LogisticRegression(max_iter=1000))


def boosting():
    # Past 10,000 rows it stops early, by a random tenth of them.
    return HistGradientBoostingClassifier(random_state=0)


def main(name, table):
    kinds = {"number": float, "categorical": "category"}
    X = pd.DataFrame({f"x{j}": pd.Series(cells, dtype=kinds[kind]) for j, (kind, cells) in enumerate(table["columns"])})
    y, folds = np.unique(table["y"], return_inverse=True)[1], np.array(table["folds"])
    model = {"logistic": logistic, "boosting": boosting}[name]()
    start = time.process_time()
    probabilities = cross_val_predict(model, X, y, cv=PredefinedSplit(folds), method="predict_proba")
    seconds = time.process_time() - start
    accuracy = np.mean(probabilities.argmax(1) == y)
    print(json.dumps({"accuracy": accuracy, "logLoss": log_loss(y, probabilities), "seconds": seconds}))


main(sys.argv[1], json.loads(Path(sys.argv[2]).read_text()))
