"""Writes information.json: a table, and scikit-learn's mutual information less its expectation for each column."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import mutual_info_score
from sklearn.metrics.cluster import contingency_matrix, expected_mutual_information


def bits(cells, y):
    codes = pd.factorize(cells)[0]  # A gap is -1, and so one more value.
    chance = expected_mutual_information(contingency_matrix(codes, y), len(y))
    return max(0, (mutual_info_score(codes, y) - chance) / np.log(2))


random = np.random.default_rng(0)
rows = 320
y = random.choice(3, rows, p=[0.6, 0.3, 0.1])
table = pd.DataFrame(
    {
        "size": (random.normal(size=rows) + y).round(6),
        "count": random.poisson(1 + y),
        "colour": [f"c{v}" for v in random.integers(0, 4, rows) + y],
        "noise": [f"n{v}" for v in random.integers(0, 60, rows)],
        "patchy": np.where(random.random(rows) < 0.2 + 0.3 * y, np.nan, random.integers(0, 3, rows)),
        "times": random.integers(0, 4, rows),
        "y": y,
    }
)
cells = table.assign(size=pd.qcut(table["size"], 16, labels=False))
repeated = cells.loc[cells.index.repeat(cells["times"])]
names = ["count", "colour", "noise", "patchy"]
golden = {
    "csv": table.to_csv(index=False),
    "plain": {name: bits(cells[name], cells["y"]) for name in ["size", *names]},
    "weighted": {name: bits(repeated[name], repeated["y"]) for name in names},
}
Path(__file__).with_suffix(".json").write_text(json.dumps(golden) + "\n")
