import { histogram, indicesWhere } from "../../data/take.js";
import { fail, show } from "../../errors.js";
import { isList, isRecord } from "../../options.js";

/** Row indices to train on, and to test. */
export interface Split {
  readonly train: ArrayLike<number>;
  readonly test: ArrayLike<number>;
}

/**
 * Folds whose test rows do not overlap, described by two numbers per row instead of two lists per fold.
 * @internal
 */
export interface Round {
  readonly folds: number;
  /** Per row, the fold that tests it, or -1. */
  readonly testedIn: Int32Array;
  /** Per row: a fold's number, `folds` if every fold trains on the row, or -1 if none does. */
  readonly groupOf: Int32Array;
  /** Which other folds' groups a fold trains on. `"leaveOneOut"` is `"others"`, with one row in each fold. */
  readonly trainsOn: "others" | "earlier" | "leaveOneOut";
  /** For a listed split, how often each list names each row. */
  readonly times?: { readonly train: Int32Array; readonly test: Int32Array };
}

/**
 * Each fold tests its own rows, and trains on all the rest.
 * @internal
 */
export function partition(folds: number, foldOf: Int32Array): Round {
  return { folds, testedIn: foldOf, groupOf: foldOf, trainsOn: "others" };
}

/**
 * Each fold trains on the rows that no fold tests, and on those of the earlier folds.
 * @internal
 */
export function forwardRound(folds: number, testedIn: Int32Array): Round {
  return { folds, testedIn, groupOf: testedIn.map((f) => (f < 0 ? folds : f)), trainsOn: "earlier" };
}

/**
 * Whether fold `f` trains on the rows of a group.
 * @internal
 */
export function trains({ folds, trainsOn }: Round, f: number, group: number): boolean {
  return group >= 0 && group !== f && (group < f || group === folds || trainsOn !== "earlier");
}

/**
 * What each row weighs in a round's metrics, if not 1.
 * @internal
 */
export function weightsIn({ times }: Round, given: Float64Array | undefined): Float64Array | undefined {
  return times ? Float64Array.from(times.test, (count, r) => count * (given?.[r] ?? 1)) : given;
}

/** @internal */
export function testedRows({ testedIn }: Round): Int32Array {
  return indicesWhere(testedIn.length, (r) => testedIn[r] >= 0);
}

/**
 * Checks one listed split.
 * @internal
 */
export function roundOf(split: Split, index: number, rows: number): Round {
  const timesOf = (side: keyof Split): Int32Array => {
    const list = isRecord(split) ? split[side] : undefined;
    if (!isList(list) || list.length === 0) fail("INVALID_OPTION", `Split ${index} needs a ${side} list of some rows.`);
    const times = new Int32Array(rows);
    for (let i = 0; i < list.length; i++) {
      const row = list[i];
      if (!(typeof row === "number" && row >>> 0 === row && row < rows)) {
        fail(
          "INVALID_OPTION",
          `Split ${index} has ${show(row)} in its ${side} list, but rows run from 0 to ${rows - 1}.`,
        );
      }
      times[row]++;
    }
    return times;
  };
  const times = { train: timesOf("train"), test: timesOf("test") };
  return {
    folds: 1,
    testedIn: times.test.map((count) => (count > 0 ? 0 : -1)),
    groupOf: times.train.map((count) => (count > 0 ? 1 : -1)),
    trainsOn: "others",
    times,
  };
}

/**
 * How many rows each fold trains on, and tests.
 * @internal
 */
export function sizesOf({ folds, testedIn, groupOf, trainsOn, times }: Round): Record<keyof Split, Int32Array> {
  if (times) {
    const listed = (counts: Int32Array): Int32Array => Int32Array.of(counts.reduce((sum, count) => sum + count, 0));
    return { train: listed(times.train), test: listed(times.test) };
  }
  const groups = histogram(groupOf, folds + 1);
  const all = groups.reduce((sum, size) => sum + size, 0);
  const train = new Int32Array(folds);
  for (let f = 0, earlier = groups[folds]; f < folds; earlier += groups[f++]) {
    train[f] = trainsOn === "earlier" ? earlier : all - groups[f];
  }
  return { train, test: testedIn === groupOf ? groups : histogram(testedIn, folds) };
}

/**
 * A round's folds as lists of rows, ascending, made one at a time.
 * @internal
 */
export function* splitsOf(round: Round): Generator<{ train: number[]; test: number[] }> {
  const { folds, testedIn, groupOf } = round;
  for (let f = 0; f < folds; f++) {
    const split = { train: [] as number[], test: [] as number[] };
    for (let r = 0; r < testedIn.length; r++) {
      if (testedIn[r] === f) split.test.push(r);
      else if (trains(round, f, groupOf[r])) split.train.push(r);
    }
    yield split;
  }
}
