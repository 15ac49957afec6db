// The `columns` option of the models of tables, as they check, save and restore it.

import type { TokenOptions } from "../../data/text/tokenizer.js";
import { show } from "../../errors.js";
import { checkOption, isRecord, oneOf, type Rule, readOptions } from "../../options.js";
import { checkSaved } from "../../terms/saved.js";
import type { LoadOptions } from "../estimator.js";
import type { ModelSpec, Settings } from "../spec.js";
import { COLUMN_TYPES, type ColumnOptions, type ColumnSettings, type ColumnType } from "./column-types.js";
import type { Chosen } from "./table.js";
import { restoreTokenizer, saveTokenizer, settleWords, WORD_LIMITS } from "./word-settings.js";

export const columnsRule: Rule = { expected: "an object of column types", accepts: isRecord };

/** The settings that a model lets its columns have. Each takes those among them that its type has. */
type ColumnRules = Partial<Record<keyof ColumnSettings, Rule>>;

/** Checks a model's `columns`, and gives its settings as it shows them, counts by them and saves them. */
export function withColumns(
  shared: Settings & { readonly columns: object },
  rules: ColumnRules,
): { chosen: Chosen } & Pick<ModelSpec, "settings" | "counting" | "saved"> {
  const chosen = new Map(
    Object.entries(shared.columns).map(([name, own]) => [name, readColumn(name, own, rules, shared)]),
  );
  const listed = Array.from(chosen, ([name, own]) => ({ name, ...saveTokenizer(own as TokenOptions) }));
  const unlimited = Object.fromEntries(WORD_LIMITS.map((limit) => [limit, null]));
  const counted = Array.from(chosen, ([name, own]) => [name, { ...own, ...unlimited }]);
  return {
    chosen,
    settings: Object.freeze({ ...shared, columns: Object.freeze(Object.fromEntries(chosen)) }),
    counting: { ...shared, columns: Object.fromEntries(counted) },
    saved: { ...shared, columns: listed },
  };
}

export function restoreColumns(saved: Settings, options: LoadOptions): Settings {
  checkSaved(Array.isArray(saved.columns) && saved.columns.every(isRecord), "settings");
  const entries = saved.columns.map(({ name, ...own }) => [name, restoreTokenizer(own, options)]);
  return { ...saved, columns: Object.fromEntries(entries) };
}

function readColumn(name: string, given: unknown, allRules: ColumnRules, shared: Settings): ColumnOptions {
  const options = isRecord(given) ? given : { type: given };
  const type = oneOf(...Object.keys(COLUMN_TYPES), "date", "ignore");
  checkOption(`The type of column ${show(name)}`, options.type, type);
  const own =
    options.type === "ignore" || options.type === "date" ? [] : COLUMN_TYPES[options.type as ColumnType].options;
  const rules = Object.fromEntries(own.flatMap((option) => (allRules[option] ? [[option, allRules[option]]] : [])));
  const owner = `The ${options.type} column ${show(name)}`;
  return settleWords(readOptions(owner, options, { type, ...rules }, {}), shared) as ColumnOptions;
}
