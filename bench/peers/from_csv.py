"""What `bayesfold cv FILE --json` does with numbers or a text, in polars and scikit-learn. It gives only the accuracy."""

import json
import sys

import polars as pl
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB, MultinomialNB

frame = pl.read_csv(sys.argv[1])
if "text" in frame.columns:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.pipeline import make_pipeline

    model, X = make_pipeline(CountVectorizer(), MultinomialNB()), frame["text"].to_list()
else:
    model, X = GaussianNB(), frame.drop("label").to_numpy()
folds = StratifiedKFold(10, shuffle=True, random_state=0)
scores = cross_val_score(model, X, frame["label"].to_numpy(), cv=folds)
print(json.dumps({"accuracy": {"mean": scores.mean()}}))
