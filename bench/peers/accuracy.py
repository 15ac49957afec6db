"""accuracy.py TASK MODEL FILE: a peer's scores or times, as JSON, on the table and folds that bench/tables.js wrote."""

import json
import sys
from pathlib import Path
from statistics import median
from timeit import repeat, timeit

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_validate, learning_curve
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def logistic():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), make_column_selector(dtype_include="number")),
        (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_include="category")),
    )
    return make_pipeline(columns, LogisticRegression(max_iter=1000))


def lightgbm():
    return LGBMClassifier(n_jobs=1, random_state=0, verbose=-1)


def out_of_fold(model, X, y, folds):
    return cross_val_predict(model, X, y, cv=PredefinedSplit(folds), method="predict_proba")


def scores(model, X, y, folds):
    probabilities = out_of_fold(model, X, y, folds)
    return {"accuracy": np.mean(probabilities.argmax(1) == y), "logLoss": log_loss(y, probabilities)}


def times(model, X, y, folds):
    """Seconds by the clock, taken as bench/blend.js takes the blend's."""
    model.fit(X, y)
    predict = median(repeat(lambda: model.predict_proba(X), number=1, repeat=3))
    return {"folds": timeit(lambda: out_of_fold(model, X, y, folds), number=1), "predict": predict}


def questions(model, X, y, folds):
    """Seconds for ten folds: alone, with one shuffle of each column in each, and at five sizes."""
    X, options = X.to_numpy(), {"cv": PredefinedSplit(folds), "scoring": "neg_log_loss"}

    def importance():
        fitted = cross_validate(model, X, y, return_estimator=True, return_indices=True, **options)
        for each, test in zip(fitted["estimator"], fitted["indices"]["test"]):
            permutation_importance(each, X[test], y[test], scoring=options["scoring"], n_repeats=1)

    tasks = {
        "folds": lambda: cross_validate(model, X, y, **options),
        "importance": importance,
        "curve": lambda: learning_curve(model, X, y, train_sizes=0.5 ** np.arange(5), shuffle=True, **options),
    }
    return {name: median(repeat(task, number=1, repeat=3)) for name, task in tasks.items()}


def main(task, name, path):
    table = json.loads(Path(path).read_text())
    kinds = {"number": float, "categorical": "category"}
    X = pd.DataFrame({f"x{j}": pd.Series(cells, dtype=kinds[kind]) for j, (kind, cells) in enumerate(table["columns"])})
    y, folds = np.unique(table["y"], return_inverse=True)[1], np.array(table["folds"])
    model = {"logistic": logistic, "lightgbm": lightgbm, "gaussian": GaussianNB}[name]()
    print(json.dumps({"scores": scores, "times": times, "questions": questions}[task](model, X, y, folds)))


main(*sys.argv[1:])
