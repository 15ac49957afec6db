// Permutation importance, measured with the models that the folds have already fitted.

import { countTo, indicesWhere } from "../../data/take.js";
import { fail } from "../../errors.js";
import { checkLimit, MAX_SHUFFLED_COLUMNS } from "../../limits.js";
import { advice, option } from "../../messages.js";
import { inputNamer } from "../../models/columns/dates.js";
import type { Fit } from "../../models/fit.js";
import { type KeptRow, keepRows } from "../../models/rows/kept-rows.js";
import { featureName } from "../../parameters/explain.js";
import type { Label } from "../../parameters/shapes.js";
import { sum } from "../metrics/metrics.js";
import type { Counter, Passes } from "../passes.js";
import { type Plan, sizeOf } from "../plan.js";
import { scatter } from "../predictions.js";
import { type Importance, spreadOf } from "../result.js";
import { RandomState } from "../splitters/random.js";
import { type Round, sizesOf, weightsIn } from "../splitters/rounds.js";
import { Shuffler, type TestRow } from "./shuffler.js";

/** Each column is scored on about this many shuffled rows, over all the folds, and all columns on this many cells. */
const MOST_ROWS = 20_000;
const MOST_CELLS = 2 ** 21;
/** How often a fold's rows are shuffled, if they are few enough. */
const SHUFFLES = 5;

export class Importances {
  readonly #plan: Plan;
  readonly #counter: Counter;
  /** By the name that a caller gives: the model's columns, of which a date has several, and each shuffle's rise. */
  readonly #inputs = new Map<string, { columns: number[]; rises: number[] }>();
  readonly #random = new RandomState(0);
  /** How many shuffled rows a fold may score for each column. */
  readonly #allowance: number;
  /** How many of a round's folds are done. Ranking many classes scores them twice. */
  readonly #done = new WeakMap<Round, number>();

  constructor(plan: Plan, counter: Counter) {
    const { count, names, dates } = counter.columns;
    checkLimit(count, MAX_SHUFFLED_COLUMNS, "columns to shuffle", "Leave some out, or do without their importance.");
    const nameOf = inputNamer(dates);
    for (const j of countTo(count)) {
      const name = nameOf(featureName(names?.[j] ?? j));
      this.#inputs.set(name, { columns: [...(this.#inputs.get(name)?.columns ?? []), j], rises: [] });
    }
    this.#plan = plan;
    this.#counter = counter;
    this.#allowance = Math.min(MOST_ROWS, MOST_CELLS / count) / sizeOf(plan.settings, 0).folds;
  }

  /** One pass, for the folds from `first` on. */
  *study(fits: readonly Fit[], first: number, round: Round): Passes {
    if (first < (this.#done.get(round) ?? 0)) return;
    this.#done.set(round, first + fits.length);
    const { target, settings } = this.#plan;
    const weights = weightsIn(round, this.#plan.weights);
    // A few folds are shuffled several times each, so that the rises have a spread.
    const most = Math.max(100, this.#allowance / Math.ceil(SHUFFLES / sizeOf(settings, 0).folds));
    const rates = Array.from(sizesOf(round).test, (size) => (2 ** 32 * most) / size);
    const byFold = fits.map((): TestRow[] => []);
    const isDrawn = (r: number): boolean => {
      const fold = round.testedIn[r];
      return fold >= first && fold < first + fits.length && scatter(r) < rates[fold] && weights?.[r] !== 0;
    };
    yield (X, offset) => {
      const { reading } = this.#counter.batchOf(X);
      const drawn = indicesWhere(reading.rows, (i) => isDrawn(offset + i));
      for (const [i, kept] of keepRows(reading, drawn).entries()) {
        const r = offset + drawn[i];
        const cells = cellsOf(kept, reading.columns.count);
        byFold[round.testedIn[r] - first].push({ cells, actual: target.codes[r], weight: weights?.[r] ?? 1 });
      }
    };
    for (const [i, rows] of byFold.entries()) if (rows.length > 1) this.#shuffle(fits[i], rows);
  }

  #shuffle(fit: Fit, rows: readonly TestRow[]): void {
    const inputs = [...this.#inputs.values()];
    const times = Math.min(SHUFFLES, Math.max(1, Math.round(this.#allowance / rows.length)));
    const orders = countTo(times).map(() => this.#random.shuffle(Int32Array.from(rows.keys())));
    const total = sum(rows.map(({ weight }) => weight));
    const rises = new Shuffler(
      fit,
      inputs.map(({ columns }) => columns),
    ).risesOf(rows, orders);
    for (const [i, input] of inputs.entries()) input.rises.push(...rises[i].map((rise) => rise / total));
  }

  result(): Importance[] {
    const all = Array.from(this.#inputs, ([name, { rises }]) => ({ name, ...spreadOf(rises) }));
    if (Number.isNaN(all[0].mean))
      fail("INVALID_DATA", advice`${option("importance")} needs folds that test several rows.`);
    return all.sort((a, b) => b.mean - a.mean);
  }
}

/** One value for each column, as a row scorer takes them. */
function cellsOf({ keys, cells }: KeptRow, count: number): Label[] {
  if (keys.length === count && (count === 1 || typeof keys[0] === "string"))
    return cells.map((cell) => cell ?? Number.NaN);
  const row = new Array<number>(count).fill(0);
  for (const [e, j] of keys.entries()) row[j as number] += cells[e] as number;
  return row;
}
