import { firstNotBelow } from "../../parameters/axis.js";
import { forwardRound } from "./rounds.js";
import { checkEnough, checkFolds, Splitter } from "./splitters.js";

/**
 * `timeSeriesSplit` in the order of the rows' `times`. A fold that would start among equal times starts after them, and
 * every fold has a time of its own.
 */
export function forwardSplit(k: number, times: Float64Array): Splitter {
  checkFolds(k);
  return new Splitter({ splitter: "timeSeriesSplit", folds: k }, ({ rows, subset }) => {
    const own = subset ? Float64Array.from(subset, (r) => times[r]) : times;
    const sorted = own.toSorted();
    const distinct = sorted.filter((time, i) => time !== sorted[i - 1]);
    checkEnough(k, k + 1, distinct.length, "different time");
    const size = Math.floor(rows / (k + 1));
    // By fold, the last time before it.
    const cuts = new Float64Array(k);
    for (let f = 0, at = -1; f < k; f++) {
      const wanted = firstNotBelow(distinct, 0, distinct.length, sorted[rows - (k - f) * size - 1]);
      at = Math.min(Math.max(wanted, at + 1), distinct.length - 1 - (k - f));
      cuts[f] = distinct[at];
    }
    return [
      forwardRound(
        k,
        new Int32Array(rows).map((_, r) => firstNotBelow(cuts, 0, k, own[r]) - 1),
      ),
    ];
  });
}
