// The `statistics` of a model file. With many classes, tables of counts are mostly zeros, so -n stands for n zeros.

import { fail } from "../../errors.js";
import { checkLimit, MAX_MODEL_BYTES, MAX_MODEL_VALUES, MAX_STATISTICS } from "../../limits.js";
import { checkSaved } from "../../terms/saved.js";
import type { Fit } from "../fit.js";

type Saved = Record<string, unknown>;

/** The fields that hold counts, which are never negative. */
const TABLES = ["counts", "pairs"];
const FEWER = "Use fewer features or classes.";

/** Fails as soon as the statistics are too large for a file, or hold a number that JSON cannot. */
export function saveStatistics({ terms, summary }: Fit): Saved[] {
  let values = 0;
  let bytes = 0;
  return terms.algebras.map((algebra, i) => {
    const saved = mapTables(algebra.save(summary.totals[i]) as Saved, packZeros);
    for (const list of Object.values(saved).filter(Array.isArray)) {
      values += list.length;
      bytes += bytesOf(list);
    }
    checkLimit(values, MAX_MODEL_VALUES, "numbers to save", FEWER);
    checkLimit(bytes, MAX_MODEL_BYTES, "bytes to save", FEWER);
    return saved;
  });
}

/** One entry of `statistics`, with its runs of zeros written out. */
export function unpacked(saved: Saved): Saved {
  return mapTables(saved, unpackZeros);
}

function mapTables(saved: Saved, change: (table: number[], field: string) => number[]): Saved {
  const changed = TABLES.filter((field) => field in saved).map((field) => [
    field,
    change(saved[field] as number[], field),
  ]);
  return { ...saved, ...Object.fromEntries(changed) };
}

/** A lone zero stays as it is. */
function packZeros(counts: readonly number[]): number[] {
  const runs: number[] = [];
  for (let at = 0; at < counts.length; at++) {
    const last = runs.length - 1;
    if (counts[at] === 0 && last >= 0 && runs[last] <= 0) runs[last] = Math.min(runs[last], -1) - 1;
    else runs.push(counts[at]);
  }
  return runs;
}

function unpackZeros(runs: unknown, field: string): number[] {
  checkSaved(Array.isArray(runs), field);
  let length = 0;
  for (const run of runs) {
    checkSaved(typeof run === "number" && (run >= 0 || Number.isInteger(run)), field);
    length += run < 0 ? -run : 1;
  }
  checkSaved(length <= MAX_STATISTICS, field);
  const counts = new Array<number>(length).fill(0);
  for (let i = 0, at = 0; i < runs.length; i++) {
    if (runs[i] < 0) at -= runs[i];
    else counts[at++] = runs[i];
  }
  return counts;
}

/** As JSON, with commas, and leaving escapes aside. */
function bytesOf(list: readonly (number | string)[]): number {
  let bytes = list.length;
  for (let at = 0; at < list.length; at++) {
    const value = list[at];
    if (typeof value === "string") bytes += value.length + 2;
    else if (value >>> 0 === value && value < 10) bytes += 1;
    else if (Number.isFinite(value)) bytes += String(value).length;
    else fail("INVALID_DATA", "The model's totals are too large to save. Rescale the values or the weights.");
  }
  return bytes;
}
