// Named categories: p(x | c) = (count + alpha) / (the class's cells + alpha x categories seen).

import { Dictionary } from "../data/dictionary.js";
import type { Label } from "../data/labels.js";
import type { CodedColumn } from "../data/table.js";
import { engine } from "../engine/backend.js";
import { show } from "../errors.js";
import { checkLimit, MAX_CATEGORIES } from "../limits.js";
import { countEntries, type Entries, entryScorer, offsetsOf, unitEntries } from "./entries.js";
import { Frequencies } from "./frequencies.js";
import { type Input, type Likelihood, type PerColumn, type Scorer, settingOf } from "./likelihood.js";
import { type Key, keyedTally, Tally } from "./tally.js";

/** A cell's entry is its column's offset plus its code in that column's dictionary. Missing cells share the last. */
export interface CategoryInput extends Input<Entries> {
  readonly dictionaries: readonly Dictionary<Key>[];
  readonly offsets: Float64Array;
}

export type CategoryRow = readonly (Label | null)[];

/** Categories are compared as text, so 2 in a record matches "2" in a file. */
export function categorical(
  names: readonly string[],
  alpha: PerColumn,
): Likelihood<readonly CodedColumn[], CategoryRow, CategoryInput, Tally> {
  return {
    statistics: names.map(() => keyedTally),
    encode,

    accumulate(input, batch) {
      const { dictionaries, offsets } = input;
      const { classes } = batch;
      return countEntries(input, batch, offsets[names.length] + 1, (counts) =>
        dictionaries.map(
          (keys, j) => new Tally(classes, counts.slice(offsets[j] * classes, offsets[j + 1] * classes), keys),
        ),
      ) as Tally[][];
    },

    derive(tallies, { weights }) {
      const columns = tallies.map((tally, j) => {
        const categories = tally.seen().length;
        checkCategories(categories, names[j]);
        return new Frequencies(tally, settingOf(alpha, j), categories, categories > 0 ? tally.size : 0);
      });
      return scorer(names, columns, weights.length);
    },
  };
}

function checkCategories(count: number, name: string): void {
  checkLimit(count, MAX_CATEGORIES, `categories in column ${show(name)}`, "Leave the column out.");
}

function encode(columns: readonly CodedColumn[]): CategoryInput {
  const cols = columns.length;
  const dictionaries = columns.map(() => new Dictionary<Key>());
  const recoded = columns.map(({ dictionary }, j) => dictionary.map((value) => dictionaries[j].add(String(value))));
  const offsets = offsetsOf(dictionaries.map(({ size }) => size));
  // Shifted by one, so that the code of a missing cell, -1, needs no test.
  const slots = recoded.map((codes, j) => Int32Array.from([offsets[cols], ...codes.map((code) => offsets[j] + code)]));
  return {
    dictionaries,
    offsets,
    rows: columns[0].codes.length,
    width: 2 * cols,
    footprint: offsets[cols] + 16 * cols,
    stage(rows) {
      const entries = unitEntries(rows.length, cols);
      const indices = entries.indices.array;
      for (const [j, { codes }] of columns.entries()) {
        const slotOf = slots[j];
        for (let i = 0; i < rows.length; i++) indices[i * cols + j] = slotOf[codes[rows[i]] + 1];
      }
      return entries;
    },
  };
}

function scorer(names: readonly string[], columns: Frequencies[], classes: number): Scorer<CategoryRow, CategoryInput> {
  /** Per column, each of the input's categories as an index of the tally, or -1. */
  const locate = ({ dictionaries, offsets }: CategoryInput): Int32Array[] =>
    columns.map(({ tally }, j) => tally.locate(dictionaries[j], offsets[j + 1] - offsets[j]));

  return {
    bind(input) {
      const table = engine().scratch.zeros((input.offsets[columns.length] + 1) * classes);
      for (const [j, indices] of locate(input).entries()) {
        for (const [code, index] of indices.entries()) {
          if (index >= 0) columns[j].addTo(table.array, index, (input.offsets[j] + code) * classes);
        }
      }
      return entryScorer(table, classes);
    },

    scoreRow(row, contributions) {
      for (const [j, value] of row.entries()) {
        const index = value === null ? -1 : columns[j].tally.find(String(value));
        if (index < 0) contributions.skip(names[j], value);
        else columns[j].addTo(contributions.add(names[j], value), index);
      }
    },

    leaveOneOut(input) {
      const located = locate(input);
      const { offsets } = input;
      const cols = columns.length;
      return ({ indices: { array: slots } }, i, own, weight, joint) => {
        for (let j = 0; j < cols; j++) {
          const slot = slots[i * cols + j];
          if (slot === offsets[cols]) continue;
          const index = located[j][slot - offsets[j]];
          if (columns[j].tally.isLone(index, own, weight)) continue;
          if (!columns[j].addWithout(joint, index, own, weight)) return false;
        }
        return true;
      };
    },

    describe: () =>
      columns.map(({ tally }, j) => ({ kind: "categories", feature: names[j], ...tally.extract(tally.seen()) })),
  };
}
