// The tables that every engine reads: 30 measurements and one of two classes. The larger has ten near copies of each row.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { shapedCsv } from "../command.js";
import { FOLDER } from "../data.js";
import { run } from "../processes.js";

const MILLION = 1_000_000;

function tableOf(millions) {
  const path = resolve(FOLDER, `${millions}M.parquet`);
  if (!existsSync(path))
    run(process.execPath, ["bench/databases/parquet.js", shapedCsv(MILLION, 30, 2), millions, path]);
  return { name: `${millions}M`, rows: millions * MILLION, path };
}

export const makeTables = () => [1, 10].map(tableOf);

/** Throws unless two arrays of numbers, however nested, agree to one part in ten million. */
export function checkClose(what, ours, theirs) {
  const [a, b] = [ours, theirs].map((rows) => rows.flatMap((row) => Array.from(row)));
  if (a.length === 0 || a.length !== b.length || !a.every((x, i) => Math.abs(x - b[i]) <= 1e-7 * Math.abs(x))) {
    throw new Error(`The ${what} differ: ${a} against ${b}.`);
  }
}
