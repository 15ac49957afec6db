import { brandOf } from "../../copies.js";
import type { Label, Labels } from "../../data/labels.js";
import type { TableData, TableRow } from "../../data/records.js";
import type { WordOptions } from "../../data/text/options.js";
import { nonNegative, oneOf, readOptions, wholeNumber } from "../../options.js";
import { TEXT_MODELS, type TextModel } from "../../terms/text/models.js";
import { columnsRule, restoreColumns, withColumns } from "../columns/column-options.js";
import { COLUMN_TYPES, type ColumnOptions, type ColumnType } from "../columns/column-types.js";
import type { Columns } from "../columns/columns.js";
import { expandRow } from "../columns/dates.js";
import { NamedColumns } from "../columns/named-columns.js";
import { recordReader } from "../columns/readings.js";
import { readColumns } from "../columns/table.js";
import { tableTerms } from "../columns/table-terms.js";
import { settleWords, WORD_LIMITS, wordRules } from "../columns/word-settings.js";
import { Estimator, type FitOptions, type LoadOptions } from "../estimator.js";
import { type Priors, probabilities } from "../priors.js";
import { ALPHAS, type Grid, type Settings } from "../spec.js";

/** The options of text are for every text column that has none of its own. */
export interface NaiveBayesOptions extends Omit<WordOptions, "tokenizer"> {
  /** The likelihood of the columns of numbers. Default `"gaussian"`. */
  readonly numeric?: "gaussian" | "binned";
  /** The likelihood of the columns of text. Default `"multinomial"`. */
  readonly text?: TextModel;
  /** Likelihoods for particular columns, by name. */
  readonly columns?: Readonly<Record<string, ColumnType | "date" | "ignore" | ColumnOptions>>;
  /** The share of a Gaussian column's own variance that is added to each class's. Default 1e-3. */
  readonly varSmoothing?: number;
  /** What is added to every count. Default 1. */
  readonly alpha?: number;
  /** The most bins in a binned column. Default 10. */
  readonly bins?: number;
  readonly priors?: Priors;
}

/** Naive Bayes for tables that mix numbers, categories and text, and have gaps. */
export class NaiveBayes<L extends Label = Label> extends Estimator<TableData, TableRow, NaiveBayesOptions, L> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("NaiveBayes");
  declare fit: <T extends Label>(X: TableData, y: Labels<T>, options?: FitOptions) => NaiveBayes<T>;

  constructor(options: NaiveBayesOptions = {}) {
    const { tokenizer, ...textRules } = wordRules();
    const rules = {
      numeric: oneOf("gaussian", "binned"),
      text: oneOf(...TEXT_MODELS),
      columns: columnsRule,
      varSmoothing: nonNegative,
      alpha: nonNegative,
      bins: wholeNumber(2, 4096),
      priors: probabilities,
      ...textRules,
    };
    const defaults = { numeric: "gaussian", columns: {}, varSmoothing: 1e-3, alpha: 1, bins: 10 } as const;
    const shared = settleWords(readOptions("NaiveBayes", options, rules, defaults));
    const { chosen, ...described } = withColumns(shared, { ...rules, tokenizer });
    super({
      name: "NaiveBayes",
      ...described,
      deriveOnly: ["varSmoothing", "alpha", "bins", "priors", ...WORD_LIMITS],
      priors: shared.priors ?? undefined,
      read: (X, known, purpose) => readColumns(X, known, purpose, shared.numeric, chosen),
      expandRow,
      recordReader,
      terms: (known) => tableTerms(known, shared, chosen),
      holds: ({ types }, j) => (types?.[j] ? COLUMN_TYPES[types[j]].holds : undefined),
      columnSet: NamedColumns.of,
      grid: (known) => defaultGrid(known, chosen),
    });
  }

  /** @internal */
  override restore(saved: Settings, options: LoadOptions): Settings {
    return restoreColumns(saved, options);
  }
}

function defaultGrid({ names = [], types = [] }: Columns, chosen: ReadonlyMap<string, unknown>): Grid<Settings>[] {
  // Columns that no option gives a type follow `numeric`.
  const free = (type: ColumnType | null, j: number): boolean =>
    type !== null && COLUMN_TYPES[type].holds === "number" && !chosen.has(names[j]);
  if (!types.some(free)) return [{ alpha: ALPHAS }];
  const swaps = (type: ColumnType | null): boolean => type === "gaussian" || type === "binned";
  const alpha = [1, 0.1];
  const varSmoothing = [1e-3, 1e-9, 1e-6, 1e-4, 0.01, 0.03, 0.1, 0.3, 1];
  return [
    { numeric: ["gaussian"], varSmoothing, ...(!types.every(swaps) && { alpha }) },
    { numeric: ["binned"], bins: [10, 3, 5, 20, 40], alpha },
  ];
}
