// The options that say how a source is read, and what each of its columns is for.

import { isLabel, type Label } from "../../data/labels.js";
import type { ArrowTable } from "../../io/arrow.js";
import type { ByteSource } from "../../io/bytes.js";
import { FILE_OPTIONS, type Progress } from "../../io/options.js";
import type { Wording } from "../../messages.js";
import { COLUMN_TYPES, type ColumnType } from "../../models/columns/column-types.js";
import { entry, type OptionsOf, section } from "../../option-table.js";
import { anyFunction, isRecord, oneOf, type Rule } from "../../options.js";
import { entriesIn } from "../../realms.js";

/** What `readTable` takes, or a function that opens it anew each time. A stream or a `Response` is read only once. */
export type Source = ByteSource | ArrowTable | (() => ByteSource | ArrowTable | Promise<ByteSource | ArrowTable>);

/** A column's name, or else its number from 1. */
export type ColumnName = string | number;

/** A likelihood, `"number"` for whichever one the model gives to numbers, or `"ignore"`. */
export type GivenType = ColumnType | "number" | "date" | "identifier" | "ignore";

export const GIVEN_TYPES = ["number", ...Object.keys(COLUMN_TYPES), "date", "identifier", "ignore"];

export const column: Rule = {
  expected: "a column's name or number",
  accepts: (value) => typeof value === "string" || Number.isInteger(value),
};

export const columnList: Rule = {
  expected: "an array of columns' names or numbers",
  accepts: (value) => Array.isArray(value) && value.every(column.accepts),
};

function recordOf(expected: string, accepts: Rule["accepts"]): Rule {
  return {
    expected: `an object whose values are ${expected}`,
    accepts: (record) => isRecord(record) && entriesIn(record).every(([, value]) => accepts(value)),
  };
}

export const SOURCE_OPTIONS = {
  ...FILE_OPTIONS,
  /** Columns to leave out, which are then not checked either. */
  ignore: entry<readonly ColumnName[]>(columnList, {
    section: "columns",
    argument: "a,b",
    syntax: "repeated",
    help: "leave these out",
    label: "Columns: leave out",
  }),
  /** `pass` counts the readings of the source, from 1. */
  onProgress: entry<(progress: Progress & { readonly pass: number }) => void>(anyFunction),
  /** How warnings write the options that they suggest. By default, as they are given here. */
  wording: entry<Wording>(anyFunction),
};

export const LABEL_OPTIONS = section("columns", {
  /** The column of labels. By default the last one, or the one that the model was trained on. */
  target: entry<ColumnName>(column, {
    argument: "column",
    help: "the labels (default: the last column, or the model's)",
    label: "Target",
  }),
  /** New names for labels, by their names in the source. A row whose new label is `""` is skipped. */
  label: entry<Readonly<Record<string, Label>> | ReadonlyMap<string, Label>>(recordOf("labels", isLabel), {
    argument: "old=new",
    syntax: "renames",
    help: "rename a label as it is read; may be repeated",
    label: "Rename labels",
  }),
  /** The column that says how many times each row counts. */
  weight: entry<ColumnName>(column, { argument: "column", help: "how many times each row counts" }),
});

const givenType = oneOf(...GIVEN_TYPES);

export const TYPE_OPTIONS = section("columns", {
  /** Types for particular columns, in place of those that their cells suggest. */
  types: entry<Readonly<Record<string, GivenType>> | ReadonlyMap<ColumnName, GivenType>>(
    recordOf(`each ${givenType.expected}`, givenType.accepts),
    { flagName: "type", argument: "column=type", syntax: "types", help: GIVEN_TYPES.join(", "), label: "Columns" },
  ),
});

export type SourceOptions = OptionsOf<typeof SOURCE_OPTIONS>;
export type LabelOptions = OptionsOf<typeof LABEL_OPTIONS>;
export type TypeOptions = OptionsOf<typeof TYPE_OPTIONS>;
