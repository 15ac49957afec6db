// The `statistics` of a model file. With many classes, tables of counts are mostly zeros, and are then stored sparsely:
// as `{ sparse: [...] }`, in which -n stands for n zeros.

import { fail } from "../../errors.js";
import { checkLimit, MAX_MODEL_BYTES, MAX_MODEL_VALUES, MAX_STATISTICS } from "../../limits.js";
import { isRecord } from "../../options.js";
import { checkSaved } from "../../terms/saved.js";
import type { Fit } from "../fit.js";

type Saved = Record<string, unknown>;

/** The fields that hold counts, which are never negative. */
const TABLES = ["counts", "pairs"];
const FEWER = "Use fewer features or classes.";

/** Version 1 has no sparse tables. They must shrink the statistics by this much, in bytes and as a share, to be used. */
const LEAST_SAVING = { bytes: 4096, share: 1 / 3 };

/** Stops as soon as they are too large for a file, or hold a number that JSON cannot. */
export function saveStatistics({ terms, summary }: Fit): { statistics: Saved[]; isSparse: boolean } {
  const full = new Size();
  const packed = new Size();
  const forms = terms.algebras.map((algebra, i) => {
    const dense = algebra.save(summary.totals[i]) as Saved;
    const sparse = { ...dense };
    for (const [field, list] of Object.entries(dense)) {
      if (!Array.isArray(list)) continue;
      const runs = TABLES.includes(field) ? packZeros(list) : list;
      packed.add(runs).check();
      full.add(list);
      if (runs.length < list.length) sparse[field] = { sparse: runs };
    }
    return { dense, sparse };
  });
  const isSparse =
    !full.fits || full.bytes - packed.bytes >= Math.max(LEAST_SAVING.bytes, LEAST_SAVING.share * full.bytes);
  return { statistics: forms.map(({ dense, sparse }) => (isSparse ? sparse : dense)), isSparse };
}

/** One entry of `statistics`, with its sparse tables written out. */
export function unpacked(saved: Saved): Saved {
  const tables = TABLES.filter((field) => isRecord(saved[field]));
  return { ...saved, ...Object.fromEntries(tables.map((field) => [field, unpackZeros(saved[field] as Saved, field)])) };
}

class Size {
  values = 0;
  bytes = 0;

  add(list: readonly (number | string)[]): this {
    this.values += list.length;
    this.bytes += bytesOf(list);
    return this;
  }

  get fits(): boolean {
    return this.values <= MAX_MODEL_VALUES && this.bytes <= MAX_MODEL_BYTES;
  }

  check(): void {
    checkLimit(this.values, MAX_MODEL_VALUES, "numbers to save", FEWER);
    checkLimit(this.bytes, MAX_MODEL_BYTES, "bytes to save", FEWER);
  }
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

function unpackZeros({ sparse: runs }: Saved, field: string): number[] {
  checkSaved(Array.isArray(runs), field);
  let length = 0;
  for (const run of runs) {
    checkSaved(typeof run === "number" && (run >= 0 || Number.isInteger(run)), field);
    length += run < 0 ? -run : 1;
  }
  checkSaved(length <= MAX_STATISTICS, field);
  const counts: number[] = [];
  for (const run of runs) {
    if (run >= 0) counts.push(run);
    for (let left = -run; left > 0; left--) counts.push(0);
  }
  return counts;
}

/** As JSON, with commas, and leaving escapes aside. */
function bytesOf(list: readonly (number | string)[]): number {
  let bytes = list.length;
  for (let at = 0; at < list.length; at++) {
    const value = list[at];
    if (typeof value === "string") bytes += value.length + 2;
    else if (value === 0) bytes += 1;
    else if (Number.isFinite(value)) bytes += String(value).length;
    else fail("INVALID_DATA", "The model's totals are too large to save. Rescale the values or the weights.");
  }
  return bytes;
}
