// Brings the files of earlier releases up to today's format. Nothing else knows that there were other versions.

import { isRecord } from "../../options.js";

type Saved = Readonly<Record<string, unknown>>;

/**
 * Gives a version 3 copy of a file of version 1 or 2. Version 2 only added fields to version 1, so one step serves both.
 * The checksum has been checked, but no field has: whatever is malformed passes through, to be refused.
 */
export function migrate(file: Saved): Saved {
  const { statistics } = file;
  return { ...file, version: 3, ...(Array.isArray(statistics) && { statistics: statistics.map(unwrapTables) }) };
}

/** Version 2 wrapped a table that has runs of zeros as `{ sparse: [...] }`. Now any table may have them. */
function unwrapTables(totals: unknown): unknown {
  if (!isRecord(totals)) return totals;
  const unwrapped = (value: unknown): unknown => (isRecord(value) && "sparse" in value ? value.sparse : value);
  return Object.fromEntries(Object.entries(totals).map(([field, value]) => [field, unwrapped(value)]));
}
