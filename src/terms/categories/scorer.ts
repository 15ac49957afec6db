import { BOOLEAN_SPELLINGS, booleanAmong } from "../../data/booleans.js";
import { codeOf, type KnownKeys, recode } from "../../data/dictionary.js";
import type { Label } from "../../data/labels.js";
import { engine } from "../../engine/backend.js";
import { SOME_INVALID } from "../../engine/columns/contract.js";
import { columnsKernels } from "../../engine/columns/kernels.js";
import { firstNotBelow } from "../../parameters/axis.js";
import type { DenseBatch, DenseBlock } from "../batches/dense.js";
import { offsetsOf, type SparseBlock, unitBlock } from "../batches/sparse.js";
import type { BlockScorer, Names, Scorer } from "../scorer.js";
import { entryScorer, gatherRows } from "../scoring/entries.js";
import type { CategoryBatch } from "./encoder.js";

/** Each cell picks a row of its column's table, which holds a score for each class. A cell that picks none is skipped. */
export type Lookup = {
  readonly shape: "lookup";
  readonly classes: number;
  readonly tables: readonly Float64Array[];
} & (
  | { readonly by: "code" }
  /** A bin's edge is its largest value. The last bin also takes everything above its edge. */
  | { readonly by: "bin"; readonly edges: readonly (readonly number[])[] }
  | { readonly by: "key"; readonly keys: readonly KnownKeys[] }
);

export function lookupScorer(
  lookup: Lookup,
  names: Names,
): Scorer<CategoryBatch | DenseBatch, ArrayLike<Label | null>> {
  const { classes, tables } = lookup;
  let stacked: Stacked | undefined;
  return {
    bind(batch) {
      if (lookup.by === "key") return bindCategories(lookup, batch as CategoryBatch) as BlockScorer;
      stacked ??= stack(lookup);
      return bindNumbers(stacked, classes, batch as DenseBatch) as BlockScorer;
    },

    scoreRow(cells, contributions) {
      for (let j = 0; j < tables.length; j++) {
        const index = locate(lookup, j, cells[j]);
        if (index < 0) contributions.skip(names?.[j] ?? j, cells[j]);
        else {
          const sums = contributions.add(names?.[j] ?? j, cells[j]);
          for (let c = 0; c < classes; c++) sums[c] += tables[j][index * classes + c];
        }
      }
    },
  };
}

/** The row of column j's table that a cell picks, or -1. */
function locate(lookup: Lookup, j: number, cell: Label | null): number {
  if (cell === null || Number.isNaN(cell)) return -1;
  if (lookup.by === "key") return categoryCode(lookup.keys[j], String(cell));
  const x = cell as number;
  const size = lookup.tables[j].length / lookup.classes;
  if (lookup.by === "code") return x < size ? x : -1;
  return size === 0 ? -1 : firstNotBelow(lookup.edges[j], 0, size - 1, x);
}

/** A known category's code, or -1. A boolean is known however the training rows spelt it. */
function categoryCode(keys: KnownKeys, word: string): number {
  const code = codeOf(keys, word);
  const other = code < 0 ? booleanAmong(word, (spelling) => codeOf(keys, spelling) >= 0) : undefined;
  return other === undefined ? code : codeOf(keys, other);
}

/** The table is laid out for the batch's own categories, so that its entries need no translating. */
function bindCategories(
  { classes, tables, keys }: Lookup & { by: "key" },
  { dictionaries, offsets }: CategoryBatch,
): BlockScorer<SparseBlock> {
  const table = engine().scratch.zeros((offsets[tables.length] + 1) * classes);
  for (const [j, dictionary] of dictionaries.entries()) {
    const rows = recode(keys[j], dictionary, offsets[j + 1] - offsets[j]);
    for (const word of BOOLEAN_SPELLINGS.flat()) {
      const code = dictionary.find(word);
      if (code >= 0 && code < rows.length) rows[code] = categoryCode(keys[j], word);
    }
    gatherRows(tables[j], classes, rows, table.from(offsets[j] * classes).array);
  }
  return entryScorer(table, classes);
}

/** The columns' tables end to end, with a spare row of zeros for skipped cells; where each starts; and their edges. */
interface Stacked {
  readonly table: Float64Array;
  readonly offsets: Float64Array;
  readonly edges?: Float64Array;
}

function stack(lookup: Lookup): Stacked {
  const { classes, tables } = lookup;
  const offsets = offsetsOf(tables.map(({ length }) => length / classes));
  const table = new Float64Array((offsets[tables.length] + 1) * classes);
  for (const [j, column] of tables.entries()) table.set(column, offsets[j] * classes);
  return { table, offsets, edges: lookup.by === "bin" ? Float64Array.from(lookup.edges.flat()) : undefined };
}

function bindNumbers(stacked: Stacked, classes: number, batch: DenseBatch): BlockScorer<DenseBlock> {
  const kernels = columnsKernels();
  const { scratch } = engine();
  const { cols } = batch.matrix;
  const score = entryScorer(scratch.resident(stacked.table), classes);
  const offsets = scratch.resident(stacked.offsets);
  const edges = stacked.edges && scratch.resident(stacked.edges);
  return (block, picks, count, joint) => {
    block.entries ??= unitBlock(block.rows.length, cols);
    const slots = block.entries.indices;
    const valid = edges
      ? kernels.locateBins(block.values, cols, picks, count, offsets, edges, slots)
      : kernels.locateCodes(block.values, cols, picks, count, offsets, slots) !== SOME_INVALID;
    if (!valid) batch.check(block);
    score(block.entries, picks, count, joint);
  };
}
