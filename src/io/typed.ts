// What JSON, Parquet and Arrow share: their values arrive already split, and some already typed.

import { type Column, emptyColumn, Table, type TableSource } from "../data/table.js";
import { fail, show } from "../errors.js";
import { type Cell, CellReader } from "./cells.js";
import { WordCoder } from "./columns.js";
import { inferNotation, type Sample, sampleOf } from "./infer.js";
import type { TrainingSource } from "./names.js";
import type { ReadOptions } from "./options.js";
import { type OpenFile, type Role, Schema } from "./schema.js";

/** Some rows, column by column. A column may stop short of the last row. */
export interface Block {
  readonly rows: number;
  readonly columns: ReadonlyMap<string, ArrayLike<unknown>>;
  where(row: number): string;
}

const SAMPLE_ROWS = 10_000;

/** Nothing, for a value that fits in no cell. */
function cellOf(value: unknown): Cell | undefined {
  if (value === null || value === undefined || Number.isNaN(value)) return null;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? null;
  return typeof value === "object" ? undefined : (value as Cell);
}

function sampleFrom(values: ArrayLike<unknown>, length = values.length): Sample {
  return sampleOf(Array.from({ length: Math.min(length, values.length) }, (_, r) => cellOf(values[r] ?? null) ?? null));
}

export async function openTyped(
  file: string,
  format: TableSource["format"],
  blocks: AsyncIterator<Block, void> | Iterator<Block, void>,
  options: ReadOptions,
  trained: TrainingSource | undefined,
): Promise<OpenFile> {
  const first = await blocks.next();
  const firstColumns = Array.from(first.value?.columns ?? []);
  const samples = new Map(firstColumns.map(([name, values]) => [name, sampleFrom(values, SAMPLE_ROWS)]));
  const notation = inferNotation([...samples.values()], options, trained);
  const reader = new CellReader(notation);
  const schema = new Schema(reader, samples);
  const source: TableSource = { format, ...notation, notes: [] };

  async function* batches(): AsyncGenerator<Table, void, undefined> {
    for (let step = first; !step.done; step = await blocks.next()) {
      options.signal?.throwIfAborted();
      const block = step.value;
      const columns = Array.from(block.columns).flatMap(([name, values]) => {
        const role = schema.role(name) ?? schema.role(name, () => sampleFrom(values));
        return role === "skip" ? [] : [columnOf(block, name, role, reader)];
      });
      if (block.rows > 0) yield new Table(block.rows, columns, { source, where: block.where, open: format === "json" });
    }
  }
  const late = firstColumns.filter(([, values]) => !(0 in values)).map(([name]) => name);
  return { name: file, names: [...samples.keys()], late, source, schema, batches };
}

function columnOf(block: Block, name: string, type: Exclude<Role, "skip"> | undefined, reader: CellReader): Column {
  const values = block.columns.get(name) as ArrayLike<unknown>;
  const refuse = (row: number, problem: string): never =>
    fail("INVALID_FILE", `${block.where(row)}, column ${show(name)}: ${problem}`);
  const cellAt = (row: number): Cell => {
    const cell = cellOf(values[row]);
    return cell === undefined ? refuse(row, "The cell holds a list or a structure. Leave it out with --ignore.") : cell;
  };
  if (type === undefined || type === "number") {
    const column = emptyColumn(name, block.rows);
    for (let r = 0; r < values.length; r++) {
      const cell = cellAt(r);
      column.values[r] = reader.number(cell) ?? refuse(r, reader.complaint(cell, name));
    }
    return column;
  }
  const words = new Map<Cell, number>();
  const indices = new Float64Array(block.rows).map((_, r) => {
    const cell = cellAt(r);
    if (!words.has(cell)) words.set(cell, words.size);
    return words.get(cell) as number;
  });
  return new WordCoder([...words.keys()], reader).column(name, type, indices);
}
