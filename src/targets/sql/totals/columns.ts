// Which of a relation's columns a model learns from, and the type of each.

import { counted, fail, show, showSome } from "../../../errors.js";
import { checkLimit, MAX_COLUMNS } from "../../../limits.js";
import { advice, option } from "../../../messages.js";
import { COLUMN_TYPES, type ColumnOptions, type ColumnType } from "../../../models/columns/column-types.js";
import type { Columns } from "../../../models/columns/columns.js";
import type { ModelSpec } from "../../../models/spec.js";
import { type Relation, typed } from "../source/relation.js";
import { isNumeric, type SqlColumn } from "../source/schema.js";

export interface ColumnChoice {
  readonly columns: Columns;
  /** In the order of `columns`. */
  readonly sources: readonly SqlColumn[];
}

/** Chooses among all the columns but the target, the weight and those that are `excluded`. */
export function chooseColumns(spec: ModelSpec, relation: Relation, excluded: readonly string[]): ColumnChoice {
  const offered = relation.columns.filter(
    (column) => column !== relation.target && column !== relation.weight && !excluded.includes(column.name),
  );
  const choice = "columns" in spec.settings ? typedColumns(spec, offered) : uniformColumns(spec, offered);
  if (choice.sources.length === 0) fail("INVALID_DATA", "There are no columns to learn from.");
  checkLimit(choice.sources.length, MAX_COLUMNS, "columns", "Select fewer.");
  return choice;
}

/** The `columns` option of a model of tables. */
export function chosenColumns({ settings }: ModelSpec): ReadonlyMap<string, ColumnOptions> {
  return new Map(Object.entries(settings.columns ?? {}));
}

/** For a model that takes one text, or only numbers. */
function uniformColumns(spec: ModelSpec, sources: readonly SqlColumn[]): ColumnChoice {
  const columns = { count: sources.length, names: sources.map((column) => column.name) };
  const isText = spec.holds(columns, 0) === "text";
  if (isText && sources.length > 1) {
    const problem = `${spec.name} takes one column, but there are ${counted(sources.length, "column")}.`;
    fail("INVALID_DATA", `${problem} Select one, or use NaiveBayes.`);
  }
  const misfit = sources.find((column) => (isText ? column.kind === "nested" : !isNumeric(column)));
  if (misfit) {
    fail("INVALID_DATA", `${typed(misfit)}, which ${spec.name} does not take. Cast it, or select the other columns.`);
  }
  return { columns, sources };
}

/** For a model in which each column has a type of its own. */
function typedColumns(spec: ModelSpec, offered: readonly SqlColumn[]): ColumnChoice {
  const chosen = chosenColumns(spec);
  const all = new Set(offered.map(({ name }) => name));
  const dates = [...new Set(offered.flatMap(({ partOf }) => partOf ?? []))];
  for (const [name, { type }] of chosen) {
    if (type === "ignore" || all.has(name)) continue;
    fail("INVALID_OPTION", `There is no column ${show(name)} to make ${type}. There are ${showSome([...all])}.`);
  }
  const sources = offered.filter(({ name }) => chosen.get(name)?.type !== "ignore" && !dates.includes(name));
  const types = sources.map((column) =>
    typeOf(
      column,
      chosen.get(column.name)?.type as ColumnType | undefined,
      (spec.settings.numeric ?? "gaussian") as ColumnType,
    ),
  );
  const names = sources.map(({ name }) => name);
  return { columns: { count: sources.length, names, types, ...(dates.length > 0 && { dates }) }, sources };
}

function typeOf(column: SqlColumn, chosen: ColumnType | undefined, numeric: ColumnType): ColumnType {
  const type = chosen ?? (isNumeric(column) ? numeric : "categorical");
  if (COLUMN_TYPES[type].holds === "number" ? isNumeric(column) : column.kind !== "nested") return type;
  const ignore = option("columns", { [column.name]: "ignore" });
  return fail("INVALID_DATA", advice`${typed(column)}, which cannot be ${type}. Cast it, or pass ${ignore}.`);
}
