// Notices columns whose values, or whose share of gaps, lie far from what a model's statistics hold.

import type { Column } from "../../data/column.js";
import type { Table } from "../../data/table.js";
import { range } from "../../data/take.js";
import { show } from "../../errors.js";
import { drawOf } from "../../models/calibration/sampling.js";
import { inputNamer } from "../../models/columns/dates.js";
import type { Fit } from "../../models/fit.js";
import { sum } from "../../validation/metrics/metrics.js";
import { type Expected, expectedOf, type Region } from "./expected.js";
import { learnedBy } from "./learned.js";

/** A column has drifted once this share of its rows lies where training had no more. */
const FAR = 0.2;
/** At most this often is a column of fresh training rows taken for one that has. */
const FALSE_ALARMS = 1e-4;
export const LEAST_ROWS = 30;
/** Of each batch. */
const SAMPLED_ROWS = 1024;
/** Of one kind, about the columns of new rows. */
export const MOST_WARNINGS = 10;

/** What a column's sampled rows hold. Counts are scaled up to all the rows. */
interface Watched {
  readonly expected: Expected;
  readonly counts: Float64Array;
  gaps: number;
}

export interface Drifted {
  readonly name: string;
  readonly warning: string;
}

export class Drift {
  readonly #watched = new Map<string, Watched>();
  readonly #trainingRows: number;
  #rows = 0;
  #sampled = 0;

  /** `names` stand in where the model has none. */
  constructor(fitted: Fit, names: readonly string[]) {
    const inputOf = inputNamer(fitted.columns.dates);
    for (const [name, learned] of learnedBy(fitted, names)) {
      // New rows have later dates as a matter of course, so only a date's gaps are watched.
      const expected = expectedOf(learned, fitted, { onlyGaps: inputOf(name) !== name });
      if (expected && !this.#watched.has(inputOf(name))) {
        this.#watched.set(inputOf(name), { expected, counts: new Float64Array(expected.cells), gaps: 0 });
      }
    }
    this.#trainingRows = fitted.summary.rows || sum(fitted.classWeights);
  }

  add(batch: Table): void {
    const all = range(Math.min(batch.rows, SAMPLED_ROWS));
    const rows = batch.rows > all.length ? all.map((i) => drawOf(i) * batch.rows) : all;
    this.#rows += batch.rows;
    this.#sampled += rows.length;
    for (const [name, watched] of this.#watched) {
      const column = batch.find(name);
      if (column) count(column, rows, batch.rows / rows.length, watched);
      else if (!batch.sparseRows) watched.gaps += batch.rows;
    }
  }

  /** Furthest first. */
  columns(): Drifted[] {
    const found = Array.from(this.#watched, ([name, watched]) => ({ name, shift: this.#shiftOf(watched) }));
    return found
      .flatMap(({ name, shift }) => (shift ? { name, ...shift } : []))
      .sort((a, b) => b.distance - a.distance)
      .slice(0, MOST_WARNINGS)
      .map(({ name, region }) => ({ name, warning: warningOf(name, region) }));
  }

  #shiftOf({ expected, counts, gaps }: Watched): { distance: number; region: Region } | undefined {
    const filled = 1 - gaps / this.#rows;
    const shifts = [
      { ...expected.gapShift(1 - filled), rows: this.#sampled, trainingRows: this.#trainingRows },
      {
        ...expected.valueShift(counts.map((count) => count / this.#rows / filled)),
        rows: this.#sampled * filled,
        trainingRows: this.#trainingRows * expected.filled,
      },
    ];
    return shifts.find(({ distance, events, rows, trainingRows }) => {
      // Hoeffding's bound, over all the events that the distance is the largest of.
      const chance = Math.sqrt((Math.log(events / FALSE_ALARMS) / 2) * (1 / rows + 1 / trainingRows));
      return rows >= LEAST_ROWS && distance > Math.max(FAR, chance);
    });
  }
}

function count(column: Column, rows: Int32Array, weight: number, watched: Watched): void {
  const { expected, counts } = watched;
  for (const r of rows) {
    const value = column.type === "number" ? column.values[r] : (column.dictionary[column.codes[r]] ?? Number.NaN);
    const cell = Number.isNaN(value) ? undefined : expected.cellOf(value);
    if (cell === undefined) watched.gaps += weight;
    else if (cell >= 0) counts[cell] += weight;
  }
}

function warningOf(name: string, { what, share, expected, isBound }: Region): string {
  const percent = (part: number): string => `${Math.round(100 * part)}%`;
  const before = `${isBound && percent(expected) !== "0%" ? "at most " : ""}${percent(expected)}`;
  return `Column ${show(name)} has drifted: ${percent(share)} of its ${what}, against ${before} in training. The predictions may be off.`;
}
