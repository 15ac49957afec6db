// Independent likelihoods over different columns of a table. Their log-likelihoods add.

import type { TableRow } from "../data/records.js";
import type { Table } from "../data/table.js";
import type { Input, Likelihood, Statistic } from "./likelihood.js";

/** One likelihood, and how to find its columns. */
export interface Factor<Data = unknown, Row = unknown> {
  readonly likelihood: Likelihood<Data, Row>;
  /** Where its columns stand among the model's. */
  readonly positions: readonly number[];
  select(table: Table): Data;
  read(record: TableRow): Row;
}

interface ProductInput extends Input<unknown[]> {
  readonly inputs: readonly Input[];
}

/** For a column that has had no value yet, and so belongs to no factor. */
const nothing: Statistic<unknown> = { empty: () => null, merge() {}, save: () => ({}), load: () => null };

export function product(cols: number, factors: readonly Factor[]): Likelihood<Table, TableRow, ProductInput> {
  /** From each factor's list to one list in column order. */
  function interleave<T>(lists: readonly (readonly T[])[], otherwise: T): T[] {
    const all = new Array<T>(cols).fill(otherwise);
    for (const [f, { positions }] of factors.entries()) {
      for (const [i, position] of positions.entries()) all[position] = lists[f][i];
    }
    return all;
  }

  return {
    statistics: interleave(
      factors.map(({ likelihood }) => likelihood.statistics),
      nothing,
    ),

    encode(table) {
      const inputs = factors.map(({ likelihood, select }) => likelihood.encode(select(table)));
      return {
        inputs,
        rows: table.rows,
        width: inputs.reduce((sum, { width }) => sum + width, 0),
        footprint: inputs.reduce((sum, { footprint }) => sum + footprint, 0),
        stage: (rows) => inputs.map((input) => input.stage(rows)),
      };
    },

    accumulate({ inputs }, batch) {
      const counted = factors.map(({ likelihood }, f) => likelihood.accumulate(inputs[f], batch));
      const statsOf = (group: number): unknown[][] => counted.map((groups) => groups[group]);
      return Array.from({ length: batch.groups }, (_, group) => interleave(statsOf(group), null));
    },

    derive(stats, classes) {
      const statsAt = (position: number): unknown => stats[position];
      const scorers = factors.map(({ likelihood, positions }) => likelihood.derive(positions.map(statsAt), classes));
      return {
        bind({ inputs }) {
          const bound = scorers.map((scorer, f) => scorer.bind(inputs[f]));
          return (blocks, picks, count, joint) => {
            for (const [f, score] of bound.entries()) score(blocks[f], picks, count, joint);
          };
        },

        scoreRow(record, contributions) {
          for (const [f, scorer] of scorers.entries()) scorer.scoreRow(factors[f].read(record), contributions);
        },

        leaveOneOut({ inputs }) {
          const shortcuts = scorers.map((scorer, f) => scorer.leaveOneOut?.(inputs[f]));
          return (blocks, i, own, weight, joint) =>
            shortcuts.every((shortcut, f) => shortcut?.(blocks[f], i, own, weight, joint));
        },

        describe() {
          const distributions = scorers.map((scorer) => scorer.describe());
          return interleave(distributions, undefined).filter((distribution) => distribution !== undefined);
        },
      };
    },
  };
}
