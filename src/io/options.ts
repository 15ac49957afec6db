import type { CellType } from "../data/table.js";
import { fail } from "../errors.js";
import type { Model } from "../models/types.js";
import { anyFunction, flag, isRecord, oneOf, type Rule, readOptions, wholeNumber } from "../options.js";

/** How much of the source has been read. `total` is known for a Blob, for bytes, and for most responses. */
export interface Progress {
  readonly bytes: number;
  readonly total: number | undefined;
}

/** Whatever is not set is decided from the start of the file. */
export interface ReadOptions {
  /** What messages call the file. By default, a `File`'s own name. */
  readonly name?: string;
  /** A workbook's sheet, by name or by number from 1. Needed if more than one holds a table. */
  readonly sheet?: string | number;
  /** What a LIBSVM file's indices count from. By default 1, unless the file has an index 0. */
  readonly firstIndex?: 0 | 1;
  /** Any label that `TextDecoder` takes. Default `"utf-8"`. */
  readonly encoding?: string;
  /** One character. A space stands for any run of spaces and tabs. */
  readonly separator?: string;
  /** Whether double quotes enclose cells, or are ordinary text. */
  readonly quotes?: boolean;
  /** The character before a quote inside a quoted cell, such as Spark's backslash. By default, a quote is doubled. */
  readonly escape?: string;
  /** Whether the first row names the columns. Without one they are named "1", "2", ... */
  readonly header?: boolean;
  /** How many lines stand above the table. */
  readonly skipLines?: number;
  readonly decimal?: "." | ",";
  /** The mark between groups of three digits. */
  readonly thousands?: string;
  /** What marks a missing cell, beside an empty one. Default `["NA", "N/A", "NaN", "null", "?"]`. */
  readonly na?: readonly string[];
  /** Types for particular columns, by name. */
  readonly types?: Readonly<Record<string, CellType>>;
  /** A fitted model, whose column names and types win over what the file suggests. */
  readonly model?: Pick<Model, "classes" | "toJSON">;
  readonly onProgress?: (progress: Progress) => void;
  /** Stops the reading, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** @internal */
export function checkReadOptions(options: ReadOptions): ReadOptions {
  const isText = (value: unknown): value is string => typeof value === "string";
  const text: Rule = { expected: "a string", accepts: isText };
  const type = oneOf("number", "categorical", "text", "identifier");
  const rules: Record<keyof ReadOptions, Rule> = {
    name: text,
    sheet: {
      expected: "a name, or a number from 1",
      accepts: (value) => isText(value) || wholeNumber(1).accepts(value),
    },
    firstIndex: wholeNumber(0, 1),
    encoding: text,
    separator: {
      expected: "a tab, a space or one punctuation mark",
      accepts: (value) => isText(value) && /^[\t !#-*,/:-@[-`{-~]$/.test(value),
    },
    quotes: flag,
    escape: { expected: "one punctuation mark", accepts: (value) => isText(value) && /^[!-*/:-@[-`{-~]$/.test(value) },
    header: flag,
    skipLines: wholeNumber(0),
    decimal: oneOf(".", ","),
    thousands: oneOf(",", ".", " ", "'"),
    na: { expected: "an array of strings", accepts: (value) => Array.isArray(value) && value.every(isText) },
    types: {
      expected: `an object whose values are each ${type.expected}`,
      accepts: (value) => isRecord(value) && Object.values(value).every(type.accepts),
    },
    model: { expected: "a fitted model", accepts: (value) => isRecord(value) && "spec" in value },
    onProgress: anyFunction,
    signal: { expected: "an AbortSignal", accepts: (value) => isRecord(value) && "throwIfAborted" in value },
  };
  const checked = readOptions("readTable", options, rules, {});
  if (checked.decimal && checked.decimal === checked.thousands) {
    fail("INVALID_OPTION", "The decimal mark and the thousands mark must differ.");
  }
  return checked;
}
