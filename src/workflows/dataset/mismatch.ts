import { booleanAmong, spelledAs } from "../../data/booleans.js";
import { firstFilled } from "../../data/column.js";
import { type Label, Target } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import { show, showSome } from "../../errors.js";
import { knownCategories } from "../../io/columns/names.js";
import { inputNamer } from "../../models/columns/dates.js";
import type { AnyModel } from "../../models/estimator.js";

const MOST_VALUES = 100;
const MOST_WARNINGS = 10;

/** Notices what a model will skip in a new file, since that is often a difference in spelling. */
export class Mismatches {
  readonly #known = new Map<string, ReadonlySet<unknown>>();
  readonly #unseen = new Map<string, Set<Label>>();
  readonly #empty: Set<string>;

  constructor(model: AnyModel) {
    const { names = [], types, dates } = model.fitted.columns;
    this.#empty = new Set(names.filter((_, j) => types?.[j] !== null).map(inputNamer(dates)));
    for (const [name, values] of knownCategories(model)) this.#known.set(name, new Set(values));
  }

  add(batch: Table): void {
    for (const column of batch.columns) {
      if (this.#empty.has(column.name) && firstFilled(column) >= 0) this.#empty.delete(column.name);
      const known = this.#known.get(column.name);
      if (!known || column.type === "number") continue;
      for (const value of column.dictionary) {
        if (known.has(String(value)) || booleanAmong(String(value), (word) => known.has(word))) continue;
        const unseen = this.#unseen.get(column.name) ?? new Set();
        if (unseen.size < MOST_VALUES) this.#unseen.set(column.name, unseen.add(value));
      }
    }
  }

  /** These alone hold true if the batches were only a sample of the rows. */
  unseenWarnings(): string[] {
    return Array.from(
      this.#unseen,
      ([name, values]) =>
        `Column ${show(name)} has values that the model never saw and skips: ${showSome([...values])}.`,
    ).slice(0, MOST_WARNINGS);
  }

  warnings(): string[] {
    const empty = this.#empty.size > 0 ? [`No row has a value for ${showSome([...this.#empty])}.`] : [];
    return [...empty, ...this.unseenWarnings()].slice(0, MOST_WARNINGS);
  }
}

/** A file's labels as the model's own, where they are written alike or spell the same boolean. */
export function asLabelsOf(classes: readonly Label[], { classes: read, codes }: Target): Target {
  const bySpelling = new Map(classes.map((label) => [String(label), label]));
  const own = (label: Label): Label =>
    bySpelling.get(typeof classes[0] === "boolean" ? String(label).toLowerCase() : String(label)) ??
    spelledAs(label, (other) => classes.includes(other));
  return new Target(read.map(own), codes);
}
