// The `columns` option of the models of tables, as they check, save and restore it.

import type { TokenOptions } from "../../data/text/tokenizer.js";
import { show } from "../../errors.js";
import { checkOption, isRecord, oneOf, type Rule, readOptions } from "../../options.js";
import { checkSaved } from "../../statistics/saved.js";
import type { LoadOptions } from "../estimator.js";
import type { Settings } from "../spec.js";
import { COLUMN_TYPES, type ColumnOptions, type ColumnSettings, type ColumnType } from "./column-types.js";
import type { Chosen } from "./table.js";
import { restoreTokenizer, saveTokenizer } from "./token-settings.js";

export const columnsRule: Rule = { expected: "an object of column types", accepts: isRecord };

/** The settings that a model lets its columns have. Each takes those among them that its type has. */
type ColumnRules = Partial<Record<keyof ColumnSettings, Rule>>;

/** Checks a model's `columns`, and gives its settings as it shows them and as it saves them. */
export function withColumns(
  shared: Settings & { readonly columns: object },
  rules: ColumnRules,
): { chosen: Chosen; settings: Settings; saved: Settings } {
  const chosen = new Map(Object.entries(shared.columns).map(([name, own]) => [name, readColumn(name, own, rules)]));
  const listed = Array.from(chosen, ([name, own]) => ({ name, ...saveTokenizer(own as TokenOptions) }));
  return {
    chosen,
    settings: Object.freeze({ ...shared, columns: Object.freeze(Object.fromEntries(chosen)) }),
    saved: { ...shared, columns: listed },
  };
}

export function restoreColumns(saved: Settings, options: LoadOptions): Settings {
  checkSaved(Array.isArray(saved.columns) && saved.columns.every(isRecord), "settings");
  const entries = saved.columns.map(({ name, ...own }) => [name, restoreTokenizer(own, options)]);
  return { ...saved, columns: Object.fromEntries(entries) };
}

function readColumn(name: string, given: unknown, allRules: ColumnRules): ColumnOptions {
  const options = isRecord(given) ? given : { type: given };
  const type = oneOf(...Object.keys(COLUMN_TYPES), "ignore");
  checkOption(`The type of column ${show(name)}`, options.type, type);
  const own = options.type === "ignore" ? [] : COLUMN_TYPES[options.type as ColumnType].options;
  const rules = Object.fromEntries(own.flatMap((option) => (allRules[option] ? [[option, allRules[option]]] : [])));
  return readOptions(`The ${options.type} column ${show(name)}`, options, { type, ...rules }, {}) as ColumnOptions;
}
