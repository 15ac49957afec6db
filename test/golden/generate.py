"""Writes scikit-learn's answers beside this file, and the Parquet and workbook fixtures.

Run it from the project's root, in the environment of bench/peers/environment.yml.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import sklearn
from scipy.special import softmax
from sklearn import metrics, model_selection as ms, naive_bayes as nb
from sklearn.calibration import calibration_curve
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

HERE = Path(__file__).parent
random = np.random.RandomState(0)


def write(name, cases):
    text = json.dumps({"sklearn": sklearn.__version__, **cases}, default=lambda value: value.tolist(), allow_nan=False)
    (HERE / f"{name}.json").write_text(text + "\n")


def example(name):
    frame = pd.read_csv(f"examples/data/{name}.csv", float_precision="round_trip")
    return frame.iloc[:, :-1].to_numpy(), frame.iloc[:, -1].to_numpy(dtype=str)


def models():
    y = random.choice(3, 90, p=[0.5, 0.3, 0.2])
    data = {
        "real": (random.normal(size=(90, 5)) * [1, 10, 0.1, 3, 1] + y[:, None]).round(3),
        "counts": random.poisson(random.uniform(0.1, 2, (3, 5))[y]),
    }
    weights = random.randint(1, 9, 90) / 4
    priors = [0.2, 0.2, 0.6]
    shared = [{}, {"alpha": 0.3}, {"fit_prior": False}, {"class_prior": priors}]
    each_alpha = {"alpha": [0.1, 0.5, 1, 2, 4]}
    variants = {
        "GaussianNB": [{}, {"var_smoothing": 0.01}, {"var_smoothing": 0}, {"priors": priors}],
        "MultinomialNB": [*shared, each_alpha],
        "ComplementNB": [*shared, each_alpha, {"norm": True}],
        "BernoulliNB": [*shared, {"binarize": 1.0}],
        "CategoricalNB": [{"min_categories": 12, **params} for params in [*shared, {"min_categories": [9, 10, 11, 12, 13]}]],
    }
    cases = []
    for name, all_params in variants.items():
        kind = "real" if name == "GaussianNB" else "counts"
        # We weigh the variance that smoothing is taken from, and scikit-learn does not, so weights go without it.
        weighed = {"var_smoothing": 0} if name == "GaussianNB" else all_params[0]
        for params, weighted in [*((params, False) for params in all_params), (weighed, True)]:
            X = data[kind]
            model = getattr(nb, name)(**params).fit(X[:75], y[:75], sample_weight=weights[:75] if weighted else None)
            attributes = {key: value for key, value in vars(model).items() if key.endswith("_")}
            cases.append({
                "class": name, "params": params, "data": kind, "weighted": weighted,
                "predicted": model.predict(X[75:]),
                "proba": model.predict_proba(X[75:]),
                "logProba": model.predict_log_proba(X[75:]),
                "joint": model.predict_joint_log_proba(X[75:]),
                "export": {"class": name, "params": model.get_params(), "attributes": attributes},
            })
    write("models", {"data": data, "y": y, "weights": weights, "trainRows": 75, "cases": cases})


def splits():
    y = random.choice(["b", "c", "a"], 47, p=[0.5, 0.35, 0.15])
    groups = random.randint(0, 11, 47)
    cases = []

    def add(name, args, splitter, by=None):
        lists = [{"train": train, "test": test} for train, test in splitter.split(y, y, by)]
        cases.append({"splitter": name, "args": args, "splits": lists})

    add("kFold", [5], ms.KFold(5))
    add("stratifiedKFold", [4], ms.StratifiedKFold(4))
    add("leaveOneOut", [], ms.LeaveOneOut())
    add("groupKFold", [4], ms.GroupKFold(4), groups)
    add("timeSeriesSplit", [4], ms.TimeSeriesSplit(4))
    for seed in [0, 7, 2**32 - 1]:
        repeats = {"repeats": 2, "seed": seed}
        add("kFold", [5, {"seed": seed}], ms.KFold(5, shuffle=True, random_state=seed))
        add("stratifiedKFold", [4, {"seed": seed}], ms.StratifiedKFold(4, shuffle=True, random_state=seed))
        add("repeatedKFold", [3, repeats], ms.RepeatedKFold(n_splits=3, n_repeats=2, random_state=seed))
        add("repeatedStratifiedKFold", [3, repeats], ms.RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=seed))
        for size in [0.3, 0.5, 9]:
            for stratify, splitter in [(False, ms.ShuffleSplit), (True, ms.StratifiedShuffleSplit)]:
                add("holdout", [size, {"seed": seed, "stratify": stratify}], splitter(1, test_size=size, random_state=seed))
    write("splits", {"y": y, "groups": groups, "cases": cases})


def validation():
    cases = []
    for name in ["iris", "breast-cancer"]:
        for weighted in [False, True]:
            X, y = example(name)
            w = 1.0 + np.arange(len(y)) % 3 * weighted
            classes = np.unique(y)
            proba = np.zeros((len(y), len(classes)))
            folds, areas = [], []
            for train, test in ms.StratifiedKFold(5, shuffle=True, random_state=3).split(X, y):
                repeated = np.repeat(train, w[train].astype(int))
                model = nb.GaussianNB().fit(X[repeated], y[repeated])
                proba[test] = model.predict_proba(X[test])
                folds.append(model.score(X[test], y[test], w[test]))
                # predict_proba rounds more probabilities to exactly 1 than softmax does, which adds ties to the ranking.
                scores = softmax(model.predict_joint_log_proba(X[test]), axis=1)
                scores = scores[:, 1] if len(classes) == 2 else scores
                areas.append(metrics.roc_auc_score(y[test], scores, multi_class="ovr", sample_weight=w[test]))
            predicted = classes[proba.argmax(axis=1)]
            pooled = lambda metric, answers=predicted, **options: metric(y, answers, sample_weight=w, **options)
            cases.append({
                "data": name, "weighted": weighted, "folds": folds,
                "perClass": pooled(metrics.precision_recall_fscore_support),
                "metrics": {
                    "accuracy": {"mean": np.mean(folds), "std": np.std(folds), "pooled": pooled(metrics.accuracy_score)},
                    "confusion": pooled(metrics.confusion_matrix),
                    "balancedAccuracy": pooled(metrics.balanced_accuracy_score),
                    "macroPrecision": pooled(metrics.precision_score, average="macro"),
                    "macroRecall": pooled(metrics.recall_score, average="macro"),
                    "macroF1": pooled(metrics.f1_score, average="macro"),
                    "mcc": pooled(metrics.matthews_corrcoef),
                    "logLoss": pooled(metrics.log_loss, proba),
                    "brier": pooled(metrics.brier_score_loss, proba, labels=classes),
                    "rocAuc": np.mean(areas),
                },
            })
    X, y = example("breast-cancer")
    grid = [1e-12, 1e-9, 1e-6, 1e-3]
    search = ms.GridSearchCV(nb.GaussianNB(), {"var_smoothing": grid}, cv=5).fit(X, y)
    write("validation", {
        "cases": cases,
        "leaveOneOut": ms.cross_val_score(nb.GaussianNB(), X, y, cv=ms.LeaveOneOut()).astype(int),
        "tuning": {
            "grid": grid,
            "scores": search.cv_results_["mean_test_score"],
            "nested": ms.cross_val_score(search, X, y, cv=5).mean(),
        },
    })


def decisions():
    cases = []
    for name in ["iris", "breast-cancer"]:
        X, y = example(name)
        # Two columns leave enough doubt that no probability rounds to 1.
        X, classes = X[:, :2], np.unique(y)
        folds = list(ms.StratifiedKFold(5, shuffle=True, random_state=3).split(X, y))
        predict = lambda model, **options: ms.cross_val_predict(model, X, y, cv=folds, **options)
        confusion = lambda model: metrics.confusion_matrix(y, predict(model))
        proba = predict(nb.GaussianNB(), method="predict_proba")
        precision = lambda c, rows: metrics.average_precision_score(y[rows] == classes[c], proba[rows, c])

        def calibration_error(c):
            actual, given = calibration_curve(y == classes[c], proba[:, c], n_bins=10)
            sizes = np.bincount(np.searchsorted(np.linspace(0, 1, 11)[1:-1], proba[:, c]))
            return np.average(np.abs(actual - given), weights=sizes[sizes > 0])

        priors = np.arange(1, len(classes) + 1) / np.arange(1, len(classes) + 1).sum()
        sure = proba.max(axis=1) >= 0.8
        cases.append({
            "data": name,
            "perClass": [
                {"averagePrecision": np.mean([precision(c, test) for _, test in folds]), "calibrationError": calibration_error(c)}
                for c in range(len(classes))
            ],
            "priors": {"values": priors, "confusion": confusion(nb.GaussianNB(priors=priors))},
            "answered": {"share": sure.mean(), "accuracy": metrics.accuracy_score(y[sure], predict(nb.GaussianNB())[sure])},
        })
    threshold = confusion(ms.FixedThresholdClassifier(nb.GaussianNB(), threshold=0.2, pos_label="malignant"))
    write("decisions", {"cases": cases, "threshold": threshold})


def text():
    words = "Win FREE prize now! call 0800 don't a I lunch at noon, see_you e-mail café home. late 2day ok".split()
    y = random.choice(2, 60)
    chances = random.dirichlet(np.ones(len(words)), 2)
    documents = [" ".join(random.choice(words, random.randint(0, 9), p=chances[c])) + f" w{i}" for i, c in enumerate(y)]
    estimators = {"multinomial": nb.MultinomialNB, "complement": nb.ComplementNB, "bernoulli": nb.BernoulliNB}
    cases = []
    for name, estimator in estimators.items():
        for analyzer, ngrams in [("word", (1, 1)), ("word", (1, 2)), ("char", (2, 3)), ("char_wb", (2, 4))]:
            pipeline = make_pipeline(CountVectorizer(analyzer=analyzer, ngram_range=ngrams), estimator(alpha=0.5))
            cases.append({
                "options": {"model": name, "alpha": 0.5, "analyzer": analyzer, "ngramRange": ngrams},
                "proba": ms.cross_val_predict(pipeline, documents, y, cv=ms.KFold(4), method="predict_proba")[::4],
            })
    write("text", {"documents": documents, "y": y, "cases": cases})


def words():
    """CountVectorizer's options. Its min_df counts documents, so it is minCount only where counts are binary."""
    draws = np.random.RandomState(1)
    names = ["The", "of", "and", "café", "don't", *(f"w{i}" for i in range(35))]
    y = draws.choice(3, 80)
    chances = draws.dirichlet(12 / np.arange(1, len(names) + 1), 3)
    documents = np.array([" ".join(draws.choice(names, draws.randint(0, 30), p=chances[c])) for c in y])
    folds = ms.KFold(4)

    def untied(settings):
        """scikit-learn breaks ties in no stated order, so take a max_features that cuts through none."""
        counts = [CountVectorizer(**settings).fit_transform(documents[train]) for train, _ in folds.split(y)]
        totals = [np.sort(each.sum(axis=0).A1)[::-1] for each in counts]
        return next(most for most in range(6, 30) if all(each[most - 1] > each[most] for each in totals))

    stop, pairs = ["the", "and", "café", "absent"], {"ngram_range": (1, 2)}
    ours = {"stop_words": "stopWords", "ngram_range": "ngramRange", "min_df": "minCount", "max_features": "maxFeatures"}
    estimators = {"multinomial": nb.MultinomialNB, "complement": nb.ComplementNB, "bernoulli": nb.BernoulliNB}
    cases = []
    for name, estimator in estimators.items():
        limited = {"stop_words": stop, "binary": name == "bernoulli", **pairs}
        for settings in [
            {"binary": True},
            {"stop_words": stop, **pairs},
            {"binary": True, "min_df": 4, **pairs},
            {"binary": True, "min_df": 9, "analyzer": "char_wb", "ngram_range": (2, 3)},
            {**limited, "max_features": untied(limited)},
        ]:
            pipeline = make_pipeline(CountVectorizer(**settings), estimator(alpha=0.5))
            cases.append({
                "options": {"model": name, "alpha": 0.5, **{ours.get(key, key): settings[key] for key in settings}},
                "proba": ms.cross_val_predict(pipeline, documents, y, cv=folds, method="predict_proba")[::8],
            })
    for name in ["multinomial", "bernoulli"]:
        pipeline = make_pipeline(CountVectorizer(), estimators[name](class_prior=[0.1, 0.2, 0.7]))
        cases.append({
            "options": {"model": name, "priors": [0.1, 0.2, 0.7]},
            "proba": ms.cross_val_predict(pipeline, documents, y, cv=folds, method="predict_proba")[::8],
        })
    write("words", {"documents": documents, "y": y, "cases": cases})


def parquet():
    frame = pd.read_csv("examples/data/penguins.csv")
    files = HERE.parent / "fixtures" / "files"
    frame.to_parquet(files / "pandas.parquet", row_group_size=100)
    frame.to_parquet(files / "gzip.parquet", compression="gzip")
    pl.from_pandas(frame).write_parquet(files / "polars.parquet")


def workbook():
    frame = pd.read_csv("examples/data/penguins.csv")
    with pd.ExcelWriter(HERE.parent / "fixtures" / "files" / "openpyxl.xlsx", engine="openpyxl") as writer:
        frame.to_excel(writer, sheet_name="Penguins", index=False, startrow=2, startcol=1)
        writer.sheets["Penguins"]["B1"] = "Palmer Archipelago, 2007 to 2009"
        times = pd.to_datetime(["2020-02-29 00:00:00", "2021-03-04 05:06:07"])
        pd.DataFrame({"when": times, "ok": [True, False]}).to_excel(writer, sheet_name="Dates", index=False)
        pd.DataFrame({"a": [1, 2], "twice": ["=A2*2", "=A3*2"]}).to_excel(writer, sheet_name="Sums", index=False)


for make in [workbook, models, splits, validation, decisions, text, words, parquet]:
    make()
