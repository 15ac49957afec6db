// Brings the files of earlier releases up to today's format. Nothing else knows that there were other versions.

import { isRecord } from "../../options.js";

type Saved = Readonly<Record<string, unknown>>;

/**
 * Gives a version 3 copy of a file of version 1 or 2. Version 2 only added fields to version 1, so one step serves both.
 * The checksum has been checked, but no field has: whatever is malformed passes through, to be refused.
 */
export function migrate(file: Saved): Saved {
  const { statistics, calibration, source } = file;
  const current = { ...file, version: 3, ...(isRecord(source) && { source: { ...source, ticks: true } }) };
  if (!Array.isArray(statistics)) return current;
  const settings = splitsWords(file) ? { ...(file.settings as Saved), legacyWords: true } : file.settings;
  const updated = { ...current, settings, statistics: statistics.map(unwrapTables) };
  if (!isRecord(calibration)) return updated;
  // The weights were fitted on at most 2,000 rows.
  const rows = Math.min(
    [file.classWeights].flat().reduce<number>((sum, weight) => sum + Number(weight), 0),
    2000,
  );
  const calibrated = { ...updated, calibration: { ...calibration, rows } };
  return file.model === "BlendNB" ? asRing(calibrated) : calibrated;
}

/** Whether the model may have counted words by the built-in rule. Any other can still merge with a new model. */
function splitsWords({ model, settings, columns }: Saved): boolean {
  if (model !== "TextNB") return isRecord(columns) && [columns.types].flat().includes("text");
  return isRecord(settings) && settings.model !== "bayes" && settings.analyzer === "word" && !settings.tokenizer;
}

/** A blend keeps its ring of pairs, and its three members. One that came after the weights were fitted weighed 0.25. */
function asRing(file: Saved & { statistics: unknown[]; calibration: Saved }): Saved {
  const { columns, statistics, calibration } = file;
  const [members, weights] = [[calibration.members].flat(), [calibration.weights].flat()];
  const later = ["single", "pairs", "joint"].filter((member) => !members.includes(member));
  return {
    ...file,
    columns: isRecord(columns) && { ...columns, ring: true },
    statistics: statistics.map((totals) =>
      isRecord(totals) && "pairs" in totals ? { ...totals, lostPairs: [] } : totals,
    ),
    calibration: { ...calibration, members: [...members, ...later], weights: [...weights, ...later.map(() => 0.25)] },
  };
}

/** Version 2 wrapped a table that has runs of zeros as `{ sparse: [...] }`. Now any table may have them. */
function unwrapTables(totals: unknown): unknown {
  if (!isRecord(totals)) return totals;
  const unwrapped = (value: unknown): unknown => (isRecord(value) && "sparse" in value ? value.sparse : value);
  return Object.fromEntries(Object.entries(totals).map(([field, value]) => [field, unwrapped(value)]));
}
