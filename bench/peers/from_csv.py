"""What `bayesfold cv FILE --model gaussian --json` does, with polars and scikit-learn. It gives only the accuracy."""

import json
import sys

import polars as pl
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB

frame = pl.read_csv(sys.argv[1])
folds = StratifiedKFold(10, shuffle=True, random_state=0)
scores = cross_val_score(GaussianNB(), frame.drop("label").to_numpy(), frame["label"].to_numpy(), cv=folds)
print(json.dumps({"accuracy": {"mean": scores.mean()}}))
