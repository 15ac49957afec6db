import type { Label, Labels } from "../../data/labels.js";
import { checkRecord, type TableData, type TableRow } from "../../data/records.js";
import type { TokenOptions } from "../../data/tokenizer.js";
import { show } from "../../errors.js";
import { checkSaved } from "../../likelihoods/saved.js";
import { checkOption, isRecord, nonNegative, oneOf, type Rule, readOptions, wholeNumber } from "../../options.js";
import { readColumns, uniteColumns } from "../columns/table.js";
import { tableLikelihood } from "../columns/table-terms.js";
import { restoreTokenizer, saveTokenizer, tokenRules } from "../columns/token-settings.js";
import { Estimator, type FitOptions, type LoadOptions } from "../estimator.js";
import { probabilities } from "../priors.js";
import { ALPHAS, type Columns, type ColumnType, type Grid, type Settings } from "../spec.js";

/** One column's likelihood, with settings that replace the model's for it. */
export type ColumnOptions =
  | { readonly type: "gaussian"; readonly varSmoothing?: number }
  | { readonly type: "binned"; readonly bins?: number; readonly alpha?: number }
  | { readonly type: "categorical"; readonly alpha?: number }
  | ({ readonly type: "text"; readonly alpha?: number } & TokenOptions)
  | { readonly type: "ignore" };

export interface NaiveBayesOptions {
  /** The likelihood of the columns of numbers. Default `"gaussian"`. */
  readonly numeric?: "gaussian" | "binned";
  /** Likelihoods for particular columns, by name. */
  readonly columns?: Readonly<Record<string, ColumnType | "ignore" | ColumnOptions>>;
  /** The share of a Gaussian column's own variance that is added to each class's. Default 1e-3. */
  readonly varSmoothing?: number;
  /** What is added to every count. Default 1. */
  readonly alpha?: number;
  /** The most bins in a binned column. Default 10. */
  readonly bins?: number;
  /** Fixed priors, in the order of `classes`. */
  readonly priors?: readonly number[] | null;
}

/** Naive Bayes for tables that mix numbers, categories and text, and have gaps. */
export class NaiveBayes<L extends Label = Label> extends Estimator<TableData, TableRow, NaiveBayesOptions, L> {
  declare fit: <T extends Label>(X: TableData, y: Labels<T>, options?: FitOptions) => NaiveBayes<T>;

  constructor(options: NaiveBayesOptions = {}) {
    const rules = {
      numeric: oneOf("gaussian", "binned"),
      columns: { expected: "an object of column types", accepts: isRecord },
      varSmoothing: nonNegative,
      alpha: nonNegative,
      bins: wholeNumber(2, 4096),
      priors: probabilities,
    };
    const defaults = { numeric: "gaussian", columns: {}, varSmoothing: 1e-3, alpha: 1, bins: 10 } as const;
    const shared = readOptions("NaiveBayes", options, rules, defaults);
    const chosen = new Map(Object.entries(shared.columns).map(([name, spec]) => [name, readSpec(name, spec, rules)]));
    const settings = Object.freeze({ ...shared, columns: Object.freeze(Object.fromEntries(chosen)) });
    const columns = Array.from(chosen, ([name, spec]) => ({ name, ...saveTokenizer(spec as TokenOptions) }));
    super({
      name: "NaiveBayes",
      settings,
      saved: { ...settings, columns },
      deriveOnly: ["varSmoothing", "alpha", "bins", "priors"],
      priors: settings.priors ?? undefined,
      read: (X, known, purpose) => readColumns(X, known, purpose, shared.numeric, chosen),
      readRow(row) {
        checkRecord(row, 0);
        return row;
      },
      likelihood: (known) => tableLikelihood(known, shared, chosen),
      unite: uniteColumns,
      grid: (known) => defaultGrid(known, chosen),
    });
  }

  /** @internal */
  override restore(saved: Settings, options: LoadOptions): Settings {
    checkSaved(Array.isArray(saved.columns) && saved.columns.every(isRecord), "settings");
    const entries = saved.columns.map(({ name, ...spec }) => [name, restoreTokenizer(spec, options)]);
    return { ...saved, columns: Object.fromEntries(entries) };
  }
}

function readSpec(
  name: string,
  given: unknown,
  shared: Record<"varSmoothing" | "alpha" | "bins", Rule>,
): ColumnOptions {
  const { varSmoothing, alpha, bins } = shared;
  const rulesByType = {
    gaussian: { varSmoothing },
    binned: { bins, alpha },
    categorical: { alpha },
    text: { alpha, ...tokenRules() },
    ignore: {},
  };
  const spec = isRecord(given) ? given : { type: given };
  const type = oneOf(...Object.keys(rulesByType));
  checkOption(`The type of column ${show(name)}`, spec.type, type);
  const rules = { type, ...rulesByType[spec.type as keyof typeof rulesByType] };
  return readOptions(`The ${spec.type} column ${show(name)}`, spec, rules, {}) as ColumnOptions;
}

function defaultGrid({ names = [], types = [] }: Columns, chosen: ReadonlyMap<string, unknown>): Grid<Settings>[] {
  const isNumeric = (type: unknown): boolean => type === "gaussian" || type === "binned";
  if (!types.some((type, j) => isNumeric(type) && !chosen.has(names[j]))) return [{ alpha: ALPHAS }];
  const alpha = [1, 0.1];
  const varSmoothing = [1e-3, 1e-9, 1e-6, 1e-4, 0.01, 0.03, 0.1, 0.3, 1];
  return [
    { numeric: ["gaussian"], varSmoothing, ...(!types.every(isNumeric) && { alpha }) },
    { numeric: ["binned"], bins: [10, 3, 5, 20, 40], alpha },
  ];
}
