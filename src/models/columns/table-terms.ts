// One likelihood for each type of column, and one for each text column, multiplied together.

import { failCell, loneRow, type Matrix } from "../../data/matrix.js";
import { asCoded, cellOf } from "../../data/records.js";
import { cellAt } from "../../data/table.js";
import type { TokenOptions } from "../../data/tokenizer.js";
import { binned } from "../../likelihoods/binned.js";
import { categorical } from "../../likelihoods/categorical.js";
import { gaussian } from "../../likelihoods/gaussian.js";
import type { Likelihood } from "../../likelihoods/likelihood.js";
import { multinomial } from "../../likelihoods/multinomial.js";
import { type Factor, product } from "../../likelihoods/product.js";
import { checkSaved } from "../../likelihoods/saved.js";
import { documentOf, words } from "../../likelihoods/words.js";
import type { Columns, ColumnType } from "../spec.js";
import { type Chosen, checkCategory } from "./table.js";

type Shared = Readonly<Record<"varSmoothing" | "alpha" | "bins", number>>;

export function tableLikelihood({ count, names: all, types }: Columns, shared: Shared, chosen: Chosen): Likelihood {
  checkSaved(all && types, "columns");
  const setting = (names: readonly string[], key: keyof Shared): number[] =>
    names.map((name) => (chosen.get(name) as Partial<Shared> | undefined)?.[key] ?? shared[key]);

  const builders: Record<ColumnType, (names: string[]) => Omit<Factor, "positions">> = {
    gaussian(names) {
      const varSmoothing = setting(names, "varSmoothing");
      return numbers(names, gaussian({ cols: names.length, names, varSmoothing, relativeTo: "own" }));
    },
    binned: (names) => numbers(names, binned({ names, bins: setting(names, "bins"), alpha: setting(names, "alpha") })),
    categorical: (names) => ({
      likelihood: categorical(names, setting(names, "alpha")),
      select: (table) => names.map((name) => asCoded(table.require(name))),
      read: (record) =>
        names.map((name) => {
          const value = cellOf(record, name, 0);
          if (!chosen.has(name)) checkCategory(value, name, 0);
          return value;
        }),
    }),
    text: ([name]) => ({
      likelihood: multinomial(words({ ...(chosen.get(name) as TokenOptions), name }), setting([name], "alpha")[0]),
      select(table) {
        const column = table.require(name);
        return Array.from({ length: table.rows }, (_, row) => documentOf(cellAt(column, row)));
      },
      read: (record) => documentOf(cellOf(record, name, 0)),
    }),
  };

  const factors = (Object.keys(builders) as ColumnType[]).flatMap((type) => {
    const ofType = [...types.keys()].filter((j) => types[j] === type);
    const groups = type === "text" || ofType.length === 0 ? ofType.map((j) => [j]) : [ofType];
    return groups.map((positions) => ({ ...builders[type](positions.map((j) => all[j])), positions }));
  });
  return product(count, factors);
}

function numbers(names: string[], likelihood: Likelihood<Matrix, Float64Array>): Omit<Factor, "positions"> {
  const cells = new Float64Array(names.length);
  return {
    likelihood,
    select: (table) => table.matrix(names),
    read(record) {
      for (let j = 0; j < names.length; j++) {
        const value = cellOf(record, names[j], 0) ?? Number.NaN;
        cells[j] = typeof value === "number" ? value : failCell(loneRow(names), 0, j, value, "is not a number.");
      }
      return cells;
    },
  };
}
