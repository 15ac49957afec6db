// How often each class has each cell of a column, and each two cells of a pair of columns.

import { range } from "../../../../data/take.js";
import { emptyPairs } from "../../../../terms/pairs/cell-counts.js";
import type { Grid } from "../../../../terms/pairs/grid.js";
import { MAX_PAIRED_CELLS, pairLayout, pairsIn } from "../../../../terms/pairs/layout.js";
import type { Pairing } from "../../../../terms/pairs/pairing.js";
import { numberIn } from "../../source/query.js";
import type { Feature, Saved } from "../counter.js";
import { countKeys, type KeyTable } from "../keys.js";
import type { Scanner } from "../scanner.js";
import { failChanged } from "../strata.js";

/** One of the model's columns, with its grid if it holds numbers, or its counts if it holds categories. */
export interface CellSource {
  readonly feature: Feature;
  readonly grid?: Grid;
  readonly categories?: KeyTable<string>;
}

/** One scan. */
export async function countCells(scanner: Scanner, columns: readonly CellSource[], pairing: Pairing): Promise<Saved> {
  const cells = columns.map(
    ({ grid, categories }): readonly (number | string)[] => grid?.edges ?? categories?.keys ?? [],
  );
  const sizes = cells.map(({ length }) => length);
  const { classes } = await scanner.strata();
  const layout = emptyPairs(pairLayout(pairing.pairs(classes), sizes), sizes, classes);
  const pairs = pairsIn(layout).map(([i, j]) => ({
    first: i,
    slot: `v${i} * ${sizes[j]} + v${j}`,
    size: sizes[i] * sizes[j],
  }));
  const singles = columns.flatMap(({ grid }, j) =>
    grid?.edges.length ? { first: j, slot: `v${j}`, size: sizes[j] } : [],
  );
  const tables = [...singles, ...pairs];

  let counts: number[][] = [];
  if (tables.length > 0) {
    const inputs = columns.map((column) => cellOf(scanner, column));
    const slots = scanner.unpivoted(
      tables.map(({ slot }) => slot),
      { inputs },
    );
    const found = await countKeys(
      scanner,
      tables.map(({ first }) => columns[first].feature),
      {
        sql: scanner.grouped(["j", "x"], scanner.tally, `(${slots}) AS slots`),
        isExhaustive: true,
        keyIn: (row) => (row.x === null ? null : numberIn(row, "x")),
      },
    );
    // An earlier scan found a value in each cell of a grid.
    if (singles.some(({ size }, t) => found[t][0].keys().length < size)) failChanged();
    counts = found.map(([table], t) => table.table(Array.from(range(tables[t].size))).counts);
  }
  return {
    sizes,
    levels: columns.map(({ grid }) => grid?.level ?? 0),
    cells: cells.flat(),
    counts: columns.flatMap(
      ({ categories }, j) => categories?.counts ?? counts[singles.findIndex(({ first }) => first === j)] ?? [],
    ),
    lostPairs: [],
    pairs: counts.slice(singles.length).flat(),
  };
}

/** The position of a row's cell among the column's, or NULL if it is missing. It is 0 in a column that is in no table. */
function cellOf({ relation, dialect }: Scanner, { feature, grid, categories }: CellSource): string {
  const x = relation.number(feature);
  if (grid?.edges.length) {
    return `CASE ${grid.edges.map((edge, cell) => `WHEN ${x} <= ${dialect.double(edge)} THEN ${cell}`).join(" ")} END`;
  }
  if (!categories?.keys.length || categories.keys.length > MAX_PAIRED_CELLS) return "0";
  // Engines spell fractions their own way.
  const byValue = feature.kind === "fractional";
  const cases = categories.keys.map(
    (key, cell) => `WHEN ${byValue ? dialect.double(Number(key)) : dialect.text(key)} THEN ${cell}`,
  );
  return `CASE ${byValue ? x : relation.category(feature)} ${cases.join(" ")} END`;
}
