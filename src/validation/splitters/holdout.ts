// One shuffled split, with the rows and the order of scikit-learn's train_test_split.

import { checkLength, encodeLabels, type Label, type Labels } from "../../data/labels.js";
import { type DenseMatrix, readMatrix, type SparseMatrix } from "../../data/matrix.js";
import { Table } from "../../data/table.js";
import { gather, range } from "../../data/take.js";
import { counted, fail, show } from "../../errors.js";
import { checkOption, flag, type Rule, readOptions } from "../../options.js";
import { RandomState } from "./random.js";
import { roundOf } from "./rounds.js";
import { type Sample, Splitter, seedRule } from "./splitters.js";

export interface HoldoutOptions {
  /** Default 0. */
  readonly seed?: number;
  /** Keeps the class proportions on both sides. Default false. */
  readonly stratify?: boolean;
}

export interface TrainTestOptions extends HoldoutOptions {
  /** A share between 0 and 1, or a number of rows. Default 0.25. */
  readonly testSize?: number;
}

export interface TrainTest<Data, L extends Label> {
  XTrain: Data;
  XTest: Data;
  yTrain: L[];
  yTest: L[];
}

interface Lists {
  train: number[];
  test: number[];
}

const sizeRule: Rule = {
  expected: "a share between 0 and 1, or a whole number of rows",
  accepts: (size) => typeof size === "number" && size > 0 && (size < 1 || Number.isInteger(size)),
};

/** One split, whose test rows are a share of all rows or a number of them. */
export function holdout(testSize: number, options: HoldoutOptions = {}): Splitter {
  checkOption("The test size", testSize, sizeRule);
  const settings = readOptions("holdout", options, { seed: seedRule, stratify: flag }, { seed: 0, stratify: false });
  const listsOf = (sample: Sample): Lists => draw(sample, testSize, settings.seed, settings.stratify);
  const splitter = new Splitter({ splitter: "holdout", testSize, ...settings }, (sample) => [
    roundOf(listsOf(sample), 0, sample.rows),
  ]);
  // A round forgets the shuffled order.
  splitter.split = (y, groups) => [listsOf(splitter.sample(y, groups))];
  return splitter;
}

/** Copies the rows of `X` and `y` into a training set and a test set, each in the form that `X` has. */
export function trainTestSplit<Data extends readonly unknown[] | DenseMatrix | Table, L extends Label>(
  X: Data,
  y: Labels<L>,
  options: TrainTestOptions = {},
): TrainTest<Data, L> {
  const rules = { testSize: sizeRule, seed: seedRule, stratify: flag };
  const { testSize, ...rest } = readOptions("trainTestSplit", options, rules, { testSize: 0.25 });
  const [{ train, test }] = holdout(testSize, rest).split(y);
  checkLength(
    "label",
    y.length,
    Array.isArray(X) ? X.length : X instanceof Table ? X.rows : readMatrix(X as DenseMatrix).rows,
  );
  const labels = (rows: number[]): L[] => gather(y, rows, []);
  return { XTrain: take(X, train) as Data, XTest: take(X, test) as Data, yTrain: labels(train), yTest: labels(test) };
}

function take(X: unknown, rows: readonly number[]): unknown {
  if (Array.isArray(X)) return gather(X, rows, []);
  if (X instanceof Table) return X.take(rows);
  const { data, cols, indices, indptr } = X as Partial<SparseMatrix> & DenseMatrix;
  const startOf = (r: number): number => (indptr ? Number(indptr[r]) : r * cols);
  const starts = new Int32Array(rows.length + 1);
  for (const [i, r] of rows.entries()) starts[i + 1] = starts[i] + startOf(r + 1) - startOf(r);
  const copy = (values: ArrayLike<number>): ArrayLike<number> => {
    const out = new (values.constructor as new (length: number) => number[])(starts[rows.length]);
    for (const [i, r] of rows.entries()) {
      for (let to = starts[i], from = startOf(r); to < starts[i + 1]; ) out[to++] = values[from++];
    }
    return out;
  };
  return { data: copy(data), rows: rows.length, cols, ...(indices && { indices: copy(indices), indptr: starts }) };
}

function draw({ rows, y }: Sample, testSize: number, seed: number, stratify: boolean): Lists {
  const tested = testSize < 1 ? Math.ceil(testSize * rows) : testSize;
  if (tested >= rows)
    fail("INVALID_OPTION", `A test size of ${testSize} leaves none of ${counted(rows, "row")} to train on.`);
  const random = new RandomState(seed);
  if (!stratify) {
    const order = Array.from(random.shuffle(range(rows)));
    return { train: order.slice(tested), test: order.slice(0, tested) };
  }

  const { classes, codes } = encodeLabels(y);
  const members = classes.map((): number[] => []);
  for (const [r, c] of codes.entries()) members[c].push(r);
  const sizes = members.map(({ length }) => length);
  if (sizes.includes(1)) {
    fail("INVALID_OPTION", `Class ${show(classes[sizes.indexOf(1)])} has only one row to divide. Do not stratify.`);
  }
  if (Math.min(tested, rows - tested) < classes.length) {
    fail("INVALID_OPTION", `Each side needs a row for each of ${classes.length} classes. Change the test size.`);
  }
  const shuffled = (list: number[]): number[] => Array.from(random.shuffle(Int32Array.from(list)));
  const trained = apportion(sizes, rows - tested, random);
  const left = sizes.map((size, c) => size - trained[c]);
  const held = apportion(left, tested, random);
  const orders = members.map(shuffled);
  return {
    train: shuffled(orders.flatMap((order, c) => order.slice(0, trained[c]))),
    test: shuffled(orders.flatMap((order, c) => order.slice(trained[c], trained[c] + held[c]))),
  };
}

/** Divides `draws` in proportion to `sizes` by largest remainder, breaking ties at random. */
function apportion(sizes: readonly number[], draws: number, random: RandomState): number[] {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const exact = sizes.map((size) => (size / total) * draws);
  const shares = exact.map(Math.floor);
  const remainders = exact.map((share, c) => share - shares[c]);
  let missing = draws - shares.reduce((sum, share) => sum + share, 0);
  for (const remainder of [...new Set(remainders)].sort((a, b) => b - a)) {
    if (missing === 0) break;
    const tied = range(sizes.length).filter((c) => remainders[c] === remainder);
    for (const c of random.shuffle(tied).subarray(0, missing)) {
      shares[c]++;
      missing--;
    }
  }
  return shares;
}
