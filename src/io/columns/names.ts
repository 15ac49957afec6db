// What a file's columns are called, and how a saved model or a user's spelling finds them.

import type { CellType } from "../../data/column.js";
import { counted, fail, show } from "../../errors.js";
import { checkLimit, MAX_COLUMNS } from "../../limits.js";
import { advice, option } from "../../messages.js";
import { inputsOf } from "../../models/columns/dates.js";
import type { AnyModel } from "../../models/estimator.js";
import type { LayoutOptions } from "../options.js";

/** What `train` saves of its file. Of the options of reading, it has those that are marked `saved`. */
export interface TrainingSource extends LayoutOptions {
  readonly target: string;
  /** All of the file's columns, in order. */
  readonly columns: readonly string[];
  readonly header: boolean;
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
    this.#labels = new Set(model?.classes.map(String));
    this.#find = nameFinder([...(this.features ?? []), ...(this.source?.columns ?? [])]);
  }

  get header(): boolean | undefined {
    return this.source?.header ?? this.features?.some((name) => !/^\d+$/.test(name));
  }

  get width(): number | undefined {
    return this.source?.columns.length;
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
    const seen = new Map<string, number>();
    for (const [j, name] of names.entries()) {
      if (seen.has(name)) {
        const problem = `columns ${seen.get(name)} and ${j + 1} have the duplicate name ${show(name)}`;
        const remedy = advice`Rename one, or pass ${option("header", false)} if the first row is data.`;
        fail("INVALID_FILE", advice`${file}: ${problem}. ${remedy}`);
      }
      seen.set(name, j + 1);
    }
    return names;
  }

  /** The training file's layout, with or without the target, or its features alone. */
  #byPosition(file: string, width: number): string[] {
    const { columns, target } = this.source as TrainingSource;
    const layouts = [columns, columns.filter((name) => name !== target), this.features ?? []];
    const layout = layouts.find(({ length }) => length === width);
    if (layout) return [...layout];
    const widths = `${columns.length}, or ${columns.length - 1} without the target`;
    return fail(
      "INVALID_FILE",
      advice`${file} has ${counted(width, "column")}, but the model needs ${widths}. Check ${option("separator")}.`,
    );
  }
}
