"""Writes imports.json: estimators in the states that only partial_fit and zero weights reach, as Python exports them."""

import json
import warnings
from pathlib import Path

import numpy as np
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, ComplementNB, GaussianNB, MultinomialNB

warnings.simplefilter("ignore")
random = np.random.RandomState(0)
y = np.arange(40) % 2
reals = (random.normal(size=(40, 3)) + y[:, None]).round(2)
counts = random.poisson(1 + y[:, None] * np.array([0, 1, 2]))
cases = []


def add(name, model, rows):
    attributes = {key: value for key, value in vars(model).items() if key.endswith("_")}
    exported = {"class": type(model).__name__, "params": model.get_params(), "attributes": attributes}
    text = json.dumps(exported, default=lambda value: value.tolist())
    cases.append({"name": name, "text": text, "rows": rows.tolist(), "proba": model.predict_proba(rows).tolist()})


for name, last in [("a wider", slice(30, 40)), ("a one-row", slice(30, 31))]:
    model = GaussianNB(var_smoothing=0.01).partial_fit(reals[:30], y[:30], classes=[0, 1])
    add(f"{name} last batch", model.partial_fit(reals[last] * [1, 1, 14], y[last]), reals[:8])

for model in [GaussianNB(), GaussianNB(priors=[0.2, 0.3, 0.5], var_smoothing=0.3)]:
    add(f"an empty class in {model}", model.partial_fit(reals, y, classes=[0, 1, 2]), reals[:8])

for kind in [MultinomialNB, ComplementNB, BernoulliNB, CategoricalNB]:
    for model in [kind(), kind(fit_prior=False), kind(class_prior=[0.2, 0.3, 0.5])]:
        add(f"an empty class in {model}", model.partial_fit(counts, y, classes=[0, 1, 2]), counts[:8])

weights = (counts[:, 0] < counts[:, 0].max()).astype(float)
add("a code of weight 0", CategoricalNB().fit(counts, y, sample_weight=weights), counts)

Path(__file__).with_name("imports.json").write_text(json.dumps(cases) + "\n")
