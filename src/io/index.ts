import type { Table } from "../data/table.js";
import { fail, show, showSome } from "../errors.js";
import { worded } from "../messages.js";
import type { ArrowTable } from "./arrow.js";
import type { ByteSource } from "./bytes.js";
import { concatenate } from "./columns/build.js";
import { CategoryChecker } from "./columns/category-checker.js";
import { nameFinder } from "./columns/names.js";
import { openTable } from "./open.js";
import type { ReadOptions } from "./options.js";

export type { Table } from "../data/table.js";
export type { ReadOptions } from "./options.js";

/**
 * Reads delimited text, JSON, JSON Lines, Parquet, an .xlsx workbook, ARFF or LIBSVM, gzipped or not, or takes an Arrow
 * table. The table's `source` and `types` say what was decided about the file, and `options` overrides any of it.
 */
export async function readTable(source: ByteSource | ArrowTable, options: ReadOptions = {}): Promise<Table> {
  const file = await openTable(source, options);
  file.schema.canSkip = false;
  const find = nameFinder(file.names);
  const typed = Object.entries(options.types ?? {}).map(([name, type]) => [find(name) ?? name, type] as const);
  for (const [name, type] of typed) file.schema.choose(name, type);

  const batches: Table[] = [];
  const checker = new CategoryChecker();
  for await (const batch of file.batches()) {
    batches.push(batch);
    checker.add(batch);
  }
  const notes = [...file.warnings, ...checker.warnings()].map((warning) => worded(warning));
  const table = concatenate(batches, { source: { ...file.source, notes } });
  for (const [name, type] of typed) {
    if (table.find(name)) continue;
    fail("INVALID_OPTION", `There is no column ${show(name)} to read as ${type}. There are ${showSome(table.names)}.`);
  }
  return table;
}
