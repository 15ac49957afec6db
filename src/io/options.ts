// The options of reading. The workflows' table of options includes them.

import type { CellType } from "../data/column.js";
import { fail } from "../errors.js";
import type { Model } from "../models/types.js";
import { choice, entry, type OptionsOf, section, toggle, whole } from "../option-table.js";
import { anyFunction, isRecord, oneOf, type Rule, readOptions, wholeNumber } from "../options.js";
import { DATE_ORDERS } from "./times/spellings.js";

/** How much of the source has been read. `total` is known for a Blob, for bytes, and for most responses. */
export interface Progress {
  readonly bytes: number;
  readonly total: number | undefined;
}

const isText = (value: unknown): value is string => typeof value === "string";

export const anyText: Rule = { expected: "a string", accepts: isText };

function mark(expected: string, pattern: RegExp): Rule {
  return { expected, accepts: (value) => isText(value) && pattern.test(value) };
}

/** How a file is written. Each of these is a flag of every command that reads data, and a control in the playground. */
export const LAYOUT_OPTIONS = section("reading", {
  /** One character. A space stands for any run of spaces and tabs. */
  separator: entry<string>(mark("a tab, a space or one punctuation mark", /^[\t !#-*,/:-@[-`{-~]$/), {
    argument: "mark",
    syntax: "separator",
    help: "one character, tab, or space for runs of blanks",
    label: "Separator",
    placeholder: "a mark, or tab",
  }),
  /** Whether the first row names the columns. Without one they are named "1", "2", ... */
  header: toggle({
    help: "the first row names the columns",
    helpOff: "the first row is data",
    label: "Header",
    saved: true,
    perFile: true,
  }),
  /** What marks a missing cell, beside an empty one. Default `["NA", "N/A", "NaN", "null", "?"]`. */
  na: entry<readonly string[]>(
    { expected: "an array of strings", accepts: (value) => Array.isArray(value) && value.every(isText) },
    {
      argument: "a,b",
      syntax: "list",
      help: "marks for a gap (default: NA,N/A,NaN,null,?)",
      label: "Gap marks",
      placeholder: "NA,N/A,NaN,null,?",
      saved: true,
    },
  ),
  decimal: choice([".", ","], { argument: "mark", help: "the decimal mark", label: "Decimal mark", saved: true }),
  /** The mark between groups of three digits. */
  thousands: choice<string>([",", ".", " ", "'"], {
    argument: "mark",
    help: "the mark between groups of three digits",
    label: "Thousands mark",
    saved: true,
  }),
  /** The order of day, month and year, where no cell settles it. */
  dates: choice(DATE_ORDERS, {
    argument: "dmy|mdy|ymd",
    help: "the order in dates, where no cell settles it",
    label: "Order in dates",
    saved: true,
  }),
  /** How many lines stand above the table. */
  skipLines: whole(wholeNumber(0), "lines above the table", { label: "Lines to skip", perFile: true }),
  /** Leaves out rows of the wrong width, and a last line that starts with "Total", with a warning. */
  skipBadRows: toggle({ help: "leave out rows of the wrong width, and a last line of totals", label: "Skip bad rows" }),
  /** Whether double quotes enclose cells, or are ordinary text. */
  quotes: toggle({
    help: "double quotes enclose cells",
    helpOff: "double quotes are only text",
    label: "Quotes",
  }),
  /** The character before a quote inside a quoted cell, such as Spark's backslash. By default, a quote is doubled. */
  escape: entry<string>(mark("one punctuation mark", /^[!-*/:-@[-`{-~]$/), {
    argument: "mark",
    help: "what comes before a quote inside a quoted cell (default: another quote)",
    label: "Escape mark",
    placeholder: '"',
  }),
  /** Any label that `TextDecoder` takes. Default `"utf-8"`. */
  encoding: entry<string>(anyText, {
    argument: "name",
    help: "such as windows-1252 or shift_jis (default: utf-8)",
    label: "Encoding",
    placeholder: "utf-8",
  }),
  /** A workbook's sheet, by name or by number from 1. Needed if more than one holds a table. */
  sheet: entry<string | number>(
    { expected: "a name, or a number from 1", accepts: (value) => isText(value) || wholeNumber(1).accepts(value) },
    {
      argument: "name|n",
      help: "a workbook's sheet, by name or by number from 1",
      label: "Sheet",
      placeholder: "name or number",
      perFile: true,
    },
  ),
  /** What a LIBSVM file's indices count from. By default 1, unless the file has an index 0. */
  firstIndex: choice([0, 1], {
    argument: "0|1",
    syntax: "whole",
    help: "what a LIBSVM file's indices count from",
    label: "First LIBSVM index",
    saved: true,
    perFile: true,
  }),
});

export type LayoutOptions = OptionsOf<typeof LAYOUT_OPTIONS>;

/** What a workflow hands on to the reader unchanged. */
export const FILE_OPTIONS = {
  /** What messages call the file. By default, a `File`'s own name. */
  name: entry<string>(anyText),
  ...LAYOUT_OPTIONS,
  /** Stops the reading, which then rejects with the signal's reason. */
  signal: entry<AbortSignal>({
    expected: "an AbortSignal",
    accepts: (value) => isRecord(value) && "throwIfAborted" in value,
  }),
};

const cellType = oneOf("number", "categorical", "text", "date", "identifier");

const READ_OPTIONS = {
  ...FILE_OPTIONS,
  /** Types for particular columns, by name. */
  types: entry<Readonly<Record<string, CellType>>>({
    expected: `an object whose values are each ${cellType.expected}`,
    accepts: (value) => isRecord(value) && Object.values(value).every(cellType.accepts),
  }),
  /** A fitted model, whose column names and types win over what the file suggests. */
  model: entry<Pick<Model, "classes" | "toJSON">>({
    expected: "a fitted model",
    accepts: (value) => isRecord(value) && "spec" in value,
  }),
  onProgress: entry<(progress: Progress) => void>(anyFunction),
};

/** Whatever is not set is decided from the start of the file. */
export interface ReadOptions extends OptionsOf<typeof READ_OPTIONS> {}

/** @internal */
export function checkReadOptions(options: ReadOptions): ReadOptions {
  const checked = readOptions("readTable", options, READ_OPTIONS, {});
  if (checked.decimal && checked.decimal === checked.thousands) {
    fail("INVALID_OPTION", "The decimal mark and the thousands mark must differ.");
  }
  return checked;
}
