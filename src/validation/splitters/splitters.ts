// Each splitter puts the same rows in the same folds as its namesake in scikit-learn.

import { brandOf, isInstance } from "../../copies.js";
import { checkLength, encodeLabels, type Labels, Target } from "../../data/labels.js";
import { range } from "../../data/take.js";
import { counted, fail, show } from "../../errors.js";
import { checkOption, isList, type Rule, readOptions, wholeNumber } from "../../options.js";
import { RandomState } from "./random.js";
import { forwardRound, partition, type Round, splitsOf } from "./rounds.js";

export interface ShuffleOptions {
  /** Shuffles the rows as scikit-learn does with this `random_state`. */
  readonly seed?: number;
}

export interface RepeatOptions extends ShuffleOptions {
  /** Default 10. */
  readonly repeats?: number;
}

/**
 * The labels, and groups if any, of the rows to split.
 * @internal
 */
export interface Sample {
  readonly rows: number;
  readonly y: Labels | Target;
  readonly groups?: Labels | Target;
  /** Which rows these are, if they are only some of the data. */
  readonly subset?: readonly number[];
}

/** Divides rows into folds. */
export class Splitter {
  /** @internal */
  static readonly brand = /* @__PURE__ */ brandOf("Splitter");
  /** @internal */
  static get [Symbol.hasInstance](): typeof isInstance {
    return isInstance;
  }

  /** The function that made this splitter, and its arguments. */
  readonly settings: Readonly<{ splitter: string } & Record<string, unknown>>;
  /** @internal */
  readonly rounds: (sample: Sample) => Iterable<Round>;

  /** @internal */
  constructor(settings: Splitter["settings"], rounds: Splitter["rounds"]) {
    this.settings = Object.freeze(settings);
    this.rounds = rounds;
  }

  /** The row indices of each fold in turn. Only `groupKFold` takes `groups`. */
  *split(y: Labels, groups?: Labels): Iterable<{ train: number[]; test: number[] }> {
    for (const round of this.rounds(this.sample(y, groups))) yield* splitsOf(round);
  }

  /** @internal */
  sample(y: Labels | Target, groups?: Labels | Target): Sample {
    if (!(y instanceof Target || isList(y))) fail("INVALID_DATA", `The labels must be an array, not ${show(y)}.`);
    if ((groups !== undefined) !== (this.settings.splitter === "groupKFold")) {
      const problem = groups ? `${this.settings.splitter} would ignore groups` : "groupKFold needs groups";
      fail("INVALID_OPTION", `${problem}. Pass groups together with groupKFold.`);
    }
    return { rows: y instanceof Target ? y.codes.length : y.length, y, groups };
  }
}

/** @internal */
export const seedRule: Rule = /* @__PURE__ */ wholeNumber(0, 2 ** 32 - 1);

/** `k` folds of consecutive rows, or with a seed of shuffled ones. */
export function kFold(k: number, options: ShuffleOptions = {}): Splitter {
  return repeated("kFold", k, readOptions("kFold", options, { seed: seedRule }, {}), plainFolds);
}

/** `k` folds that each keep the class proportions. The rows are shuffled only with a seed. */
export function stratifiedKFold(k: number, options: ShuffleOptions = {}): Splitter {
  const name = "stratifiedKFold";
  return repeated(name, k, readOptions(name, options, { seed: seedRule }, {}), stratifiedFolds);
}

/** `kFold` several times over, shuffled anew each time. The seed is 0 by default. */
export function repeatedKFold(k: number, options: RepeatOptions = {}): Splitter {
  return repeated("repeatedKFold", k, readRepeats("repeatedKFold", options), plainFolds);
}

/** `stratifiedKFold` several times over, shuffled anew each time. The seed is 0 by default. */
export function repeatedStratifiedKFold(k: number, options: RepeatOptions = {}): Splitter {
  return repeated("repeatedStratifiedKFold", k, readRepeats("repeatedStratifiedKFold", options), stratifiedFolds);
}

/** One fold for each row. */
export function leaveOneOut(): Splitter {
  return new Splitter({ splitter: "leaveOneOut" }, ({ rows }) => {
    checkEnough(2, 2, rows, "row");
    return [{ ...partition(rows, range(rows)), trainsOn: "leaveOneOut" }];
  });
}

/** `k` folds that never divide a group. The largest groups are placed first, each in the lightest fold. */
export function groupKFold(k: number): Splitter {
  checkFolds(k);
  return new Splitter({ splitter: "groupKFold", folds: k }, (sample) => {
    const groups = encodeLabels(sample.groups ?? [], "group");
    const sizes = groups.sizes();
    checkLength("group", groups.codes.length, sample.rows);
    checkEnough(k, k, sizes.length, "group");
    const loads = new Array<number>(k).fill(0);
    const lightestFirst = range(k);
    const foldOfGroup = new Int32Array(sizes.length);
    for (const group of range(sizes.length).sort((a, b) => sizes[b] - sizes[a] || b - a)) {
      foldOfGroup[group] = lightestFirst[0];
      loads[lightestFirst[0]] += sizes[group];
      sinkFirst(lightestFirst, (a, b) => loads[a] < loads[b] || (loads[a] === loads[b] && a < b));
    }
    const foldOf = groups.codes.map((group) => foldOfGroup[group]);
    return [partition(k, foldOf)];
  });
}

/** Restores a binary heap whose first item has grown. */
function sinkFirst(heap: Int32Array, precedes: (a: number, b: number) => boolean): void {
  for (let at = 0, child = 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (precedes(heap[at], heap[child])) return;
    [heap[at], heap[child]] = [heap[child], heap[at]];
  }
}

/** `k` consecutive folds at the end of the rows, each trained on all the rows before it. */
export function timeSeriesSplit(k: number): Splitter {
  checkFolds(k);
  return new Splitter({ splitter: "timeSeriesSplit", folds: k }, ({ rows }) => {
    checkEnough(k, k + 1, rows, "row");
    const size = Math.floor(rows / (k + 1));
    const first = rows - k * size;
    const testedIn = range(rows).map((r) => (r < first ? -1 : Math.floor((r - first) / size)));
    return [forwardRound(k, testedIn)];
  });
}

/** @internal */
export function checkFolds(k: number): void {
  checkOption("The number of folds", k, wholeNumber(2));
}

/** @internal */
export function checkEnough(k: number, needed: number, count: number, noun: string): void {
  if (count >= needed) return;
  fail(
    "INVALID_OPTION",
    `${k} folds need at least ${counted(needed, noun)}, but the data has ${count}. Use fewer folds.`,
  );
}

function readRepeats(name: string, options: RepeatOptions): RepeatOptions {
  return readOptions(name, options, { repeats: wholeNumber(1), seed: seedRule }, { repeats: 10, seed: 0 });
}

type Assignment = (k: number, sample: Sample, random: RandomState | undefined) => Int32Array;

function repeated(splitter: string, k: number, options: RepeatOptions, assign: Assignment): Splitter {
  checkFolds(k);
  return new Splitter({ splitter, folds: k, ...options }, function* (sample) {
    checkEnough(k, k, sample.rows, "row");
    const random = options.seed === undefined ? undefined : new RandomState(options.seed);
    for (let i = 0; i < (options.repeats ?? 1); i++) yield partition(k, assign(k, sample, random));
  });
}

function plainFolds(k: number, { rows }: Sample, random: RandomState | undefined): Int32Array {
  const order = random?.shuffle(range(rows));
  const foldOf = new Int32Array(rows);
  for (let f = 0, i = 0; f < k; f++) {
    for (const end = i + Math.floor(rows / k) + (f < rows % k ? 1 : 0); i < end; i++) foldOf[order ? order[i] : i] = f;
  }
  return foldOf;
}

/** Deals the rows round the folds class by class, in order of first appearance, and then shuffles within each class. */
function stratifiedFolds(k: number, { y }: Sample, random: RandomState | undefined): Int32Array {
  const target = encodeLabels(y);
  const { codes } = target;
  const sizes = target.sizes();
  if (sizes.every((size) => size < k)) {
    fail("INVALID_OPTION", `No class has a row for each of ${k} stratified folds. Use fewer folds.`);
  }
  // Bytes stay in the cache while they are shuffled.
  const dealt = new (k <= 256 ? Uint8Array : Int32Array)(codes.length);
  const next = new Int32Array(sizes.length).fill(-1);
  const dealtBefore = (position: number, f: number): number => Math.ceil((position - f) / k);
  for (let r = 0, start = 0; start < codes.length; r++) {
    if (next[codes[r]] >= 0) continue;
    next[codes[r]] = start;
    const end = start + sizes[codes[r]];
    for (let f = 0, at = start; f < k; f++) {
      const share = dealtBefore(end, f) - dealtBefore(start, f);
      dealt.fill(f, at, at + share);
      at += share;
    }
    random?.shuffle(dealt.subarray(start, end));
    start = end;
  }
  return handOut(dealt, next, codes);
}

/** Gives each row the next of its class's folds. */
function handOut(dealt: Int32Array | Uint8Array, next: Int32Array, codes: Int32Array): Int32Array {
  const foldOf = new Int32Array(codes.length);
  for (let r = 0; r < codes.length; r++) foldOf[r] = dealt[next[codes[r]]++];
  return foldOf;
}
