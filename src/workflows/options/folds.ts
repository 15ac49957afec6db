// The options that divide rows into folds.

import { entry, type OptionsOf, section, toggle, whole } from "../../option-table.js";
import { type Rule, wholeNumber } from "../../options.js";
import { seedRule } from "../../validation/splitters/splitters.js";
import { type ColumnName, column } from "./columns.js";
import { anyNumber } from "./models.js";

const count = wholeNumber(2);
const folds: Rule = {
  expected: `${count.expected}, or "loo"`,
  accepts: (value) => value === "loo" || count.accepts(value),
};

export const FOLD_OPTIONS = section("folds", {
  /** How many, or `"loo"` for leave-one-out. Default 10. */
  folds: whole<number | "loo">(folds, "how many, or leave-one-out (default: 10)", {
    argument: "n|loo",
    label: "Folds",
  }),
  /** One split instead, which tests this share or this number of rows. */
  testSize: entry<number>(anyNumber, {
    argument: "size",
    syntax: "number",
    help: "one split instead: a share, or a number of rows",
  }),
  /** Shuffles and folds this many times. */
  repeats: whole(wholeNumber(1), "shuffle and fold this many times"),
  /** Default 0. */
  seed: whole(seedRule, "scikit-learn's random_state (default: 0)", { label: "Seed" }),
  /** Default true. */
  shuffle: toggle({ helpOff: "keep the rows in order" }),
  /** Default true. */
  stratify: toggle({ helpOff: "let class proportions vary between folds" }),
  /** Rows with the same value in this column stay in one fold. */
  group: entry<ColumnName>(column, {
    argument: "column",
    help: "keep rows with the same value in one fold",
    label: "Keep groups together",
  }),
  /** Trains each fold only on the rows before it: by a lone date column, or else in the file. */
  timeSeries: toggle({ help: "train each fold only on the rows before it" }),
  /** As `timeSeries`, in the order of this column's dates or numbers. Equal times stay on one side. */
  time: entry<ColumnName>(column, {
    argument: "column",
    help: "the same, in the order of these dates or numbers",
    label: "Train on earlier rows",
  }),
});

export type FoldOptions = OptionsOf<typeof FOLD_OPTIONS>;
