"""One Python contender on one workload. Prints each task's agreement and median time as JSON, as contend.js does."""

import json
import statistics
import sys
import timeit
from pathlib import Path

import numpy as np

FOLDER = Path("build/bench")


def load(name, nested):
    meta = json.loads((FOLDER / f"{name}.json").read_text())
    array = lambda key, dtype: np.fromfile(FOLDER / f"{name}.{key}", dtype)
    y = array("y", np.int32)
    if "documents" in meta:
        return meta["documents"], y
    shape = meta["rows"], meta["cols"]
    if (FOLDER / f"{name}.indptr").exists():
        from scipy.sparse import csr_matrix

        return csr_matrix((array("data", float), array("indices", np.int32), array("indptr", np.int32)), shape), y
    X = array("data", float).reshape(shape)
    return X.tolist() if nested else X, y


def scikit_learn(workload, X, y):
    from sklearn import model_selection as ms, naive_bayes
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import KBinsDiscretizer

    def create():
        if workload["model"] == "TextNB":
            return make_pipeline(CountVectorizer(), naive_bayes.MultinomialNB())
        if workload["id"] == "binned":
            return make_pipeline(KBinsDiscretizer(10, encode="ordinal", subsample=None), naive_bayes.CategoricalNB())
        return getattr(naive_bayes, workload["model"])()

    def tune(_):
        search = ms.GridSearchCV(create(), {"var_smoothing": workload["smoothings"]}, cv=cv).fit(X, y)
        return sorted(search.cv_results_["mean_test_score"], reverse=True)

    cv = ms.StratifiedKFold(10, shuffle=True, random_state=0)
    return {
        "fit": lambda _: create().fit(X, y),
        "predict": lambda model: model.predict(X),
        "one row": lambda model: model.predict(X[:1]),
        "10-fold": lambda _: ms.cross_val_score(create(), X, y, cv=cv),
        "leave-one-out": lambda _: ms.cross_val_score(create(), X, y, cv=ms.LeaveOneOut()),
        "tune": tune,
    }


def onnx_runtime(workload, X, y):
    import onnxruntime
    from skl2onnx import to_onnx

    single = X.astype(np.float32)
    model = scikit_learn(workload, X, y)["fit"](None)
    exported = to_onnx(model, single[:1], options={"zipmap": False}).SerializeToString()
    (FOLDER / f"{workload['id']}.onnx").write_bytes(exported)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(exported, options)
    run = lambda rows: lambda _: session.run(["label"], {"X": rows})[0]
    return {"predict": run(single), "one row": run(single[:1])}


def ml_pack(_workload, X, y):
    from mlpack import nbc

    return {
        "fit": lambda _: nbc(training=X, labels=y)["output_model"],
        "predict": lambda model: nbc(input_model=model, test=X)["predictions"],
    }


def polars(workload, _X, _y):
    import polars as pl

    read = {"csv": pl.read_csv, "jsonl": pl.read_ndjson, "parquet": pl.read_parquet}[workload["format"]]
    return {"read": lambda _: read(FOLDER / f"{workload['data']}.{workload['format']}")["label"].to_numpy()}


def fast_text(workload, X, y):
    import fasttext

    path = FOLDER / f"{workload['data']}.fasttext"
    path.write_text("".join(f"__label__{label} {text}\n" for label, text in zip(y, X)))
    return {
        "fit": lambda _: fasttext.train_supervised(str(path), thread=1, verbose=0),
        "predict": lambda model: [int(label.removeprefix("__label__")) for (label,) in model.predict(X)[0]],
    }


def main(name, workload):
    contender = {
        "scikit-learn": scikit_learn,
        "ONNX Runtime": onnx_runtime,
        "mlpack": ml_pack,
        "polars": polars,
        "fastText": fast_text,
    }[name]
    tasks = contender(workload, *load(workload["data"], workload.get("nested")))
    model = tasks["fit"](None) if "fit" in tasks else None
    results = {}
    for task in filter(tasks.get, workload["tasks"]):
        answer = np.ravel(tasks["predict" if task == "fit" else task](model))
        expected = np.fromfile(FOLDER / f"{workload['id']}.{task}.answer")
        results[task] = {"agreement": np.mean(np.abs(answer - expected) < workload.get("tolerance", 1e-9))}
        if results[task]["agreement"] >= workload["leastAgreement"]:
            calls = 1000 if task == "one row" else 1
            repeat = 3 if task in ("10-fold", "tune") else 5
            results[task]["seconds"] = statistics.median(timeit.repeat(lambda: tasks[task](model), number=calls, repeat=repeat)) / calls
    print(json.dumps(results))


main(sys.argv[1], json.loads(sys.argv[2]))
