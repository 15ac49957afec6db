// One pass over labelled rows, which measures what each column says of the label.

import { type Column, cellAt } from "../../data/column.js";
import { Dictionary } from "../../data/dictionary.js";
import type { Label, Target } from "../../data/labels.js";
import { entriesOf, type SparseRows } from "../../data/sparse.js";
import type { Table } from "../../data/table.js";
import { featureName } from "../../parameters/explain.js";
import { beyondRounding, Crosstab, Evidence, type LabelledRows } from "./crosstab.js";
import { columnBits } from "./information.js";
import { NumberSketch } from "./numbers.js";
import { TextSample } from "./texts.js";

/** Categories that arrive after this many are pooled, under the key `null`. */
const MOST_CATEGORIES = 10_000;
/** Sparse columns that arrive after this many are not measured. The common ones arrive early. */
const MOST_SPARSE = 10_000;

/** What is kept of a column. A column of numbers may also be counted in the `cells` that a model has for it. */
export type Measured =
  | { readonly type: "number"; readonly numbers: NumberSketch; readonly cells: Crosstab<string | null> }
  | { readonly type: "categorical"; readonly cells: Crosstab<string | null> }
  | { readonly type: "identifier"; readonly cells: Crosstab<string | null> }
  | { readonly type: "text"; readonly sample: TextSample };

export interface RankedColumn {
  readonly name: string;
  readonly bits: number;
}

/** By column, the name of the cell that a model puts a number in. */
type CellNamers = ReadonlyMap<string, (x: number) => string>;

/** Its memory does not grow with the rows, and no result depends on how they are cut into batches. */
export class Profiler {
  /** A class is its code here. */
  readonly labels = new Dictionary<Label>();
  readonly classWeights: number[] = [];
  /** Those with any weight. */
  rows = 0;
  readonly #classRows: number[] = [];
  readonly #evidence = new Evidence();
  readonly #namers: CellNamers;
  /** A column that has had no value yet has no entry of its own. */
  readonly #columns = new Map<string, Measured | undefined>();
  /** By sparse column, the weight that each class has written in it, gaps included. */
  readonly #written = new Map<string, number[]>();
  #sparseColumns = 0;

  constructor(namers: CellNamers = new Map()) {
    this.#namers = namers;
  }

  add(X: Table, target: Target, weights: Float64Array | undefined): void {
    const codes = target.classes.map((label) => this.#classOf(label));
    const rows = { classes: target.codes.map((code) => codes[code]), weights };
    eachRow(rows, (_, c, weight) => {
      this.rows++;
      this.#classRows[c]++;
      this.classWeights[c] += weight;
      this.#evidence.add(weight);
    });
    if (X.sparseRows) this.#addSparse(X.sparseRows, rows);
    else for (const column of X.columns) this.#addColumn(column, rows);
  }

  /** A label's code, new if need be. */
  #classOf(label: Label): number {
    const c = this.labels.add(label);
    this.classWeights[c] ??= 0;
    this.#classRows[c] ??= 0;
    return c;
  }

  /** The named columns, in order of arrival. */
  get names(): string[] {
    return this.#written.size > 0 ? [] : [...this.#columns.keys()];
  }

  /** Nothing, if the column has no value. */
  column(name: string): Measured | undefined {
    return this.#columns.get(name);
  }

  /** How many sparse columns `ranking` leaves out, because they come too late or no row has them. */
  get unmeasured(): number {
    return this.#sparseColumns - this.#written.size;
  }

  /** The columns, most telling first. No rows may be added afterwards. */
  ranking(): RankedColumn[] {
    this.#addZeros();
    const ranked = Array.from(this.#columns, ([name, column]) => ({ name, bits: column ? this.#bitsOf(column) : 0 }));
    return ranked.sort((a, b) => b.bits - a.bits);
  }

  #bitsOf(column: Measured): number {
    const { rows } = this.#evidence;
    if (column.type === "identifier") return columnBits(column.cells, this.#classRows, this.rows);
    if (column.type === "categorical") return columnBits(column.cells, this.classWeights, rows);
    if (column.type === "number") return columnBits(column.numbers.bins().crosstab, this.classWeights, rows);
    const predictions = column.sample.outOfFold();
    return columnBits(predictions.crosstab, this.classWeights, predictions.rows ?? rows);
  }

  #addColumn(column: Column, rows: LabelledRows): void {
    const { name } = column;
    const measured = this.#columns.get(name) ?? (hasValue(column, rows) ? start(column.type) : undefined);
    this.#columns.set(name, measured);
    if (column.type === "number") {
      if (measured?.type !== "number") return;
      const add = this.#adder(name, measured);
      eachRow(rows, (r, c, weight) => add(column.values[r], c, weight));
    } else if (measured) {
      const { codes, dictionary } = column;
      eachRow(rows, (r, c, weight) => {
        if (codes[r] < 0) return;
        const value = String(dictionary[codes[r]]);
        if (measured.type === "text") measured.sample.add(value, c, weight);
        // However much a row weighs, it has an identifier only once.
        else addCategory(measured.cells, value, c, measured.type === "identifier" ? 1 : weight);
      });
    }
  }

  #adder(name: string, { numbers, cells }: Measured & { type: "number" }): NumberSketch["add"] {
    const nameOf = this.#namers.get(name);
    return (x, c, weight) => {
      if (Number.isNaN(x)) return;
      numbers.add(x, c, weight);
      if (nameOf) addCategory(cells, nameOf(x), c, weight);
    };
  }

  #sparseAdder(name: string): NumberSketch["add"] {
    if (!this.#written.has(name)) {
      this.#written.set(name, []);
      this.#columns.set(name, start("number"));
    }
    return this.#adder(name, this.#columns.get(name) as Measured & { type: "number" });
  }

  #addSparse(sparse: SparseRows, rows: LabelledRows): void {
    this.#sparseColumns = Math.max(this.#sparseColumns, sparse.cols);
    eachRow(rows, (r, c, weight) => {
      const { data, indices } = entriesOf(sparse, r);
      for (const [e, j] of indices.entries()) {
        const name = featureName(j);
        if (this.#written.size >= MOST_SPARSE && !this.#written.has(name)) continue;
        this.#sparseAdder(name)(data[e], c, weight);
        const written = this.#written.get(name) as number[];
        written[c] = (written[c] ?? 0) + weight;
      }
    });
  }

  /** What a sparse row does not write is 0. */
  #addZeros(): void {
    for (const [name, written] of this.#written) {
      for (const [c, whole] of this.classWeights.entries()) {
        const weight = beyondRounding(whole - (written[c] ?? 0), whole);
        if (weight > 0) this.#sparseAdder(name)(0, c, weight);
        written[c] = whole;
      }
    }
  }
}

function start(type: Column["type"]): Measured {
  if (type === "text") return { type, sample: new TextSample() };
  return type === "number"
    ? { type, numbers: new NumberSketch(), cells: new Crosstab() }
    : { type, cells: new Crosstab() };
}

function hasValue(column: Column, { classes, weights }: LabelledRows): boolean {
  return classes.some((_, r) => weights?.[r] !== 0 && cellAt(column, r) !== null);
}

function eachRow({ classes, weights }: LabelledRows, visit: (r: number, c: number, weight: number) => void): void {
  for (let r = 0; r < classes.length; r++) if (!weights || weights[r] > 0) visit(r, classes[r], weights?.[r] ?? 1);
}

function addCategory(cells: Crosstab<string | null>, value: string, c: number, weight: number): void {
  cells.add(cells.totals.size < MOST_CATEGORIES || cells.totals.has(value) ? value : null, c, weight);
}
