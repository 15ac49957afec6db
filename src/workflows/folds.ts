import { fail } from "../errors.js";
import { advice, option, type Remedy } from "../messages.js";
import { forwardSplit } from "../validation/splitters/forward.js";
import { holdout } from "../validation/splitters/holdout.js";
import * as splitters from "../validation/splitters/splitters.js";
import { checkWorkload } from "../validation/workload.js";
import type { FoldOptions } from "./options/folds.js";

/** The splitter that the options ask for. Options that it would ignore are refused. `times` are the rows', if they have any. */
export function splitterFor(options: FoldOptions, times?: Float64Array): splitters.Splitter {
  const { folds = 10, testSize, repeats, seed = 0, shuffle, stratify = true, group, time, timeSeries } = options;
  const given = {
    folds: options.folds !== undefined && folds !== "loo" && option("folds"),
    loo: folds === "loo" && option("folds", "loo"),
    testSize: testSize !== undefined && option("testSize"),
    repeats: repeats !== undefined && option("repeats"),
    seed: options.seed !== undefined && option("seed"),
    inOrder: shuffle === false && option("shuffle", false),
    group: group !== undefined && option("group"),
    time: time !== undefined && option("time"),
    timeSeries: timeSeries === true && option("timeSeries"),
  };
  type Name = keyof typeof given;
  /** Whether `name` is given. If so, it goes with no others but those `allowed`. */
  const asks = (name: Name, ...allowed: Name[]): boolean => {
    if (!given[name]) return false;
    const clash = (Object.keys(given) as Name[]).find((other) => given[other] && ![name, ...allowed].includes(other));
    if (clash) fail("INVALID_OPTION", advice`${given[name]} cannot go with ${given[clash] as Remedy}.`);
    return true;
  };
  const k = folds as number;
  if (asks("loo", "inOrder", "seed")) return splitters.leaveOneOut();
  if (asks("group", "folds", "inOrder")) return splitters.groupKFold(k);
  if (asks("time", "timeSeries", "folds", "inOrder") || asks("timeSeries", "folds", "inOrder")) {
    return times ? forwardSplit(k, times) : splitters.timeSeriesSplit(k);
  }
  if (asks("testSize", "seed")) return holdout(testSize as number, { seed, stratify });
  if (asks("repeats", "folds", "seed")) {
    checkWorkload(k * (repeats as number));
    return (stratify ? splitters.repeatedStratifiedKFold : splitters.repeatedKFold)(k, { repeats, seed });
  }
  return (stratify ? splitters.stratifiedKFold : splitters.kFold)(k, shuffle === false ? {} : { seed });
}
