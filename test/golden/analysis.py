"""Writes analysis.json: scikit-learn's and SciPy's answers for test/validation/analysis.test.js."""

import json
from pathlib import Path

import numpy as np
from scipy import stats
from sklearn.inspection import permutation_importance
from sklearn.model_selection import cross_val_score, cross_validate
from sklearn.naive_bayes import GaussianNB

SCORINGS = {
    "accuracy": "accuracy",
    "balancedAccuracy": "balanced_accuracy",
    "macroF1": "f1_macro",
    "mcc": "matthews_corrcoef",
    "rocAuc": "roc_auc_ovr",
    "logLoss": "neg_log_loss",
    "brier": "neg_brier_score",
}

random = np.random.default_rng(0)
codes = np.tile([0, 0, 1, 2], 60)
X = (random.random((240, 3)) * [3, 3, 1] + np.c_[1.5 * codes, codes == 0, 0 * codes]).round(3)
y = np.array(list("abc"))[codes]

fitted = cross_validate(GaussianNB(), X, y, cv=3, return_estimator=True, return_indices=True)
rises = [
    permutation_importance(model, X[test], y[test], scoring="neg_log_loss", n_repeats=200, random_state=0).importances_mean
    for model, test in zip(fitted["estimator"], fitted["indices"]["test"])
]


def corrected_test(folds):
    differences = random.normal(0.02, 0.02, folds).round(4)
    t = differences.mean() / np.sqrt((1 / folds + 1 / 9) * differences.var(ddof=1))
    return [differences.tolist(), 2 * stats.t.sf(abs(t), folds - 1)]


answers = {
    "X": X.tolist(),
    "y": y.tolist(),
    "scores": {name: abs(cross_val_score(GaussianNB(), X, y, cv=3, scoring=own)).tolist() for name, own in SCORINGS.items()},
    "importance": np.mean(rises, axis=0).tolist(),
    "intervals": [[k, n, list(stats.binomtest(k, n).proportion_ci(method="wilson"))] for k, n in [(253, 300), (20, 20), (0, 7)]],
    "tests": [corrected_test(folds) for folds in [2, 3, 4, 5, 10, 51]],
}
Path(__file__).with_suffix(".json").write_text(json.dumps(answers) + "\n")
