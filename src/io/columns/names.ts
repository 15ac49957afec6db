// What a file's columns are called, and how a saved model or a user's spelling finds them.

import type { CellType } from "../../data/column.js";
import { counted, fail, showSome } from "../../errors.js";
import { checkLimit, MAX_COLUMNS } from "../../limits.js";
import { advice, type Message, option } from "../../messages.js";
import { inputsOf } from "../../models/columns/dates.js";
import { knownCategories } from "../../models/columns/readings.js";
import type { AnyModel } from "../../models/estimator.js";
import { DEFAULT_NA } from "../../parameters/cells.js";
import type { Padding } from "../delimited/padding.js";
import type { LayoutOptions } from "../options.js";
import type { ColumnRule } from "./cells.js";
import type { Unit } from "./units.js";

/** What `train` saves of its file. Of the options of reading, it has those that are marked `saved`. */
export interface TrainingSource extends LayoutOptions {
  readonly target: string;
  /** All of the file's columns, in order. */
  readonly columns: readonly string[];
  readonly header: boolean;
  /** Of the columns of numbers that were written with one. */
  readonly units?: Readonly<Record<string, Unit>>;
  /** The columns of numbers that were written as times of day or durations. */
  readonly clocks?: readonly string[];
  /** Of the columns of categories that had blanks round their cells. */
  readonly padding?: Readonly<Record<string, Padding>>;
  /** The model lacks the counts of terms that its limits leave out. */
  readonly pruned?: boolean;
  /** The model was saved before version 3 of the file, and takes Parquet's and Arrow's times as ticks, not seconds. */
  readonly ticks?: boolean;
}

const tidy = (name: string): string => name.trim().normalize();
const fold = (name: string): string => tidy(name).toLowerCase();

/** Finds a name as it is spelt, or else as the only one that differs from it in letter case. */
export function nameFinder(names: readonly string[]): (name: string) => string | undefined {
  const exact = new Set(names);
  const folded = new Map<string, string | undefined>();
  for (const name of exact) folded.set(fold(name), folded.has(fold(name)) ? undefined : name);
  return (name) => (exact.has(name) ? name : folded.get(fold(name)));
}

/** What a fitted model leads us to expect of a file. Without a model, nothing. */
export class ModelHints {
  readonly features: readonly string[] | undefined;
  /** Of the features, named or not. */
  readonly count: number | undefined;
  readonly types = new Map<string, CellType>();
  readonly source: TrainingSource | undefined;
  /** Of the names that `nameColumns` has changed. */
  readonly warnings: Message[] = [];
  readonly #model: AnyModel | undefined;
  readonly #labels: ReadonlySet<string>;
  readonly #find: (name: string) => string | undefined;

  constructor(model?: AnyModel) {
    const columns = model?.fitted.columns;
    this.features = columns && inputsOf(columns);
    this.count = this.features?.length ?? columns?.count;
    this.source = model?.source as TrainingSource | undefined;
    for (const [j, name] of (columns?.names ?? []).entries()) {
      const type = columns && model.spec.holds(columns, j);
      if (type) this.types.set(name, type);
    }
    for (const name of columns?.dates ?? []) this.types.set(name, "date");
    this.#model = model;
    this.#labels = new Set(model?.classes.map(String));
    this.#find = nameFinder([...(this.features ?? []), ...(this.source?.columns ?? [])]);
  }

  get header(): boolean | undefined {
    return this.source?.header ?? this.features?.some((name) => !/^\d+$/.test(name));
  }

  /** Whether a file with no header may have this many columns. */
  expectsWidth(width: number): boolean {
    return this.source ? this.#layouts().some(({ length }) => length === width) : width === this.count;
  }

  /** By feature. A usual mark for a gap that the model learned as a category stays one, unless `na` lists it. */
  rules(na: readonly string[] = []): Map<string, ColumnRule> {
    const rules = new Map<string, ColumnRule>();
    for (const [name, unit] of Object.entries(this.source?.units ?? {})) rules.set(name, { unit });
    const marks = ["", ...DEFAULT_NA].filter((mark) => !na.includes(mark));
    for (const [name, values] of this.#model ? knownCategories(this.#model.fitted) : []) {
      rules.set(name, { words: marks.filter((mark) => values.includes(mark)) });
    }
    return rules;
  }

  /** The model reads one column of text, and nothing else. */
  get readsDocuments(): boolean {
    return this.features?.length === 1 && this.types.get(this.features[0]) === "text";
  }

  /** Whether cells are the model's header, or a labelled row as its training file had them. */
  recognizes(cells: readonly string[]): boolean {
    const { columns = [], target = "" } = this.source ?? {};
    const labelled = cells.length === columns.length && this.#labels.has(cells[columns.indexOf(target)]);
    return labelled || cells.some((cell) => !/^\d+$/.test(cell) && this.knows(cell));
  }

  knows(name: string): boolean {
    return this.#find(name) !== undefined;
  }

  /** The model's spelling of a name, if it has one. */
  spell(name: string): string {
    return this.#find(name) ?? tidy(name);
  }

  /** Names a file's columns. One with no name is called by its number, or `byPosition` as in the training file. */
  nameColumns(file: string, header: readonly string[] | undefined, width: number, byPosition = !this.header): string[] {
    checkLimit(width, MAX_COLUMNS, `columns in ${file}`, "Check the separator, or use a sparse matrix.");
    const unnamed = header ? this.source?.header === false && !header.some((name) => this.knows(name)) : byPosition;
    if (this.source && unnamed) return this.#byPosition(file, width);
    const numbers = Array.from({ length: width }, (_, j) => String(j + 1));
    if (!header) return numbers;
    const given = header.map(tidy);
    const taken = new Set(given);
    const names = given.map((name, j) => {
      if (name === "") return taken.has(numbers[j]) ? `column ${numbers[j]}` : numbers[j];
      return taken.has(this.spell(name)) ? name : this.spell(name);
    });
    return this.#distinct(file, names);
  }

  /** Numbers the repeats of a name as pandas does: size, size.1, size.2. */
  #distinct(file: string, names: readonly string[]): string[] {
    const taken = new Set(names);
    const repeats = new Map<string, number>();
    const renamed: string[] = [];
    const distinct = names.map((name) => {
      let repeat = repeats.get(name) ?? 0;
      while (repeat > 0 && taken.has(`${name}.${repeat}`)) repeat++;
      repeats.set(name, repeat + 1);
      if (repeat === 0) return name;
      renamed.push(`${name}.${repeat}`);
      return `${name}.${repeat}`;
    });
    if (renamed.length > 0) {
      this.warnings.push(`${file} has columns of the same name, so the later ones are called ${showSome(renamed)}.`);
    }
    return distinct;
  }

  /** The training file's columns, with or without the target, or its features alone. */
  #layouts(): (readonly string[])[] {
    const { columns, target } = this.source as TrainingSource;
    return [columns, columns.filter((name) => name !== target), this.features ?? []];
  }

  #byPosition(file: string, width: number): string[] {
    const { columns } = this.source as TrainingSource;
    const layout = this.#layouts().find(({ length }) => length === width);
    if (layout) return [...layout];
    const widths = `${columns.length}, or ${columns.length - 1} without the target`;
    return fail(
      "INVALID_FILE",
      advice`${file} has ${counted(width, "column")}, but the model needs ${widths}. Check ${option("separator")}.`,
    );
  }
}
