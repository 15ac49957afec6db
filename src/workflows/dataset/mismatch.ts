import { synonymAmong } from "../../data/booleans.js";
import { firstFilled } from "../../data/column.js";
import { type Label, Target } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import { histogram } from "../../data/take.js";
import { counted, show, showSome } from "../../errors.js";
import { inputNamer } from "../../models/columns/dates.js";
import { knownCategories } from "../../models/columns/readings.js";
import type { AnyModel } from "../../models/estimator.js";
import { once } from "../../once.js";
import { Drift, MOST_WARNINGS } from "./drift.js";

/** Of one column's unseen values, for a warning to quote. */
export const MOST_VALUES = 100;

/** Notices how a new file differs from a model's training rows: in where its values lie, or in how they are spelled. */
export class Mismatches {
  readonly #known = new Map<string, ReadonlySet<unknown>>();
  /** By column: how many rows have a value that the model never saw, and some of those values. */
  readonly #unseen = new Map<string, { rows: number; values: Set<Label> }>();
  readonly #empty: Set<string>;
  readonly drift: Drift;

  /** `features` are the file's columns that the model reads. */
  constructor(model: AnyModel, features: readonly string[]) {
    this.drift = new Drift(model.fitted, features);
    const { names = [], types, dates } = model.fitted.columns;
    this.#empty = new Set(names.filter((_, j) => types?.[j] !== null).map(inputNamer(dates)));
    for (const [name, values] of knownCategories(model.fitted)) this.#known.set(name, new Set(values));
  }

  add(batch: Table): void {
    this.drift.add(batch);
    for (const column of batch.columns) {
      if (this.#empty.has(column.name) && firstFilled(column) >= 0) this.#empty.delete(column.name);
      const known = this.#known.get(column.name);
      if (!known || column.type === "number") continue;
      const counts = once(() => histogram(column.codes, column.dictionary.length));
      for (const [code, value] of column.dictionary.entries()) {
        if (known.has(String(value)) || synonymAmong(String(value), (word) => known.has(word))) continue;
        if (counts()[code] === 0) continue;
        const unseen = this.#unseen.get(column.name) ?? { rows: 0, values: new Set() };
        this.#unseen.set(column.name, unseen);
        unseen.rows += counts()[code];
        if (unseen.values.size < MOST_VALUES) unseen.values.add(value);
      }
    }
  }

  warnings(): string[] {
    const empty = this.#empty.size > 0 ? [`No row has a value for ${showSome([...this.#empty])}.`] : [];
    const unseen = Array.from(this.#unseen, ([name, { rows, values }]) => unseenWarning(name, rows, [...values]));
    const drifted = this.drift.columns().flatMap(({ name, warning }) => (this.#empty.has(name) ? [] : warning));
    return [...drifted, ...[...empty, ...unseen].slice(0, MOST_WARNINGS)];
  }
}

export function unseenWarning(name: string, rows: number, values: readonly Label[]): string {
  return `Column ${show(name)} has values that the model never saw and skips, in ${counted(rows, "row")}: ${showSome(values)}.`;
}

/** A file's labels as the model's own, where they are written alike or spell the same boolean. */
export function asLabelsOf(classes: readonly Label[], { classes: read, codes }: Target): Target {
  const bySpelling = new Map(classes.map((label) => [String(label), label]));
  const own = (label: Label): Label => {
    const word = typeof classes[0] === "boolean" ? String(label).toLowerCase() : String(label);
    return (
      bySpelling.get(word) ?? bySpelling.get(synonymAmong(word, (other) => bySpelling.has(other)) as string) ?? label
    );
  };
  return new Target(read.map(own), codes);
}
