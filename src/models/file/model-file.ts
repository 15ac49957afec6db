// The model file, as docs/model-file.md describes it. Every release must load every earlier version.

import { compareLabels, isLabel, type Label } from "../../data/labels.js";
import { fail, show } from "../../errors.js";
import { MAX_CLASSES, MAX_JSON_DEPTH } from "../../limits.js";
import { isRecord, nonNegative } from "../../options.js";
import { checkSaved, savedNumbers } from "../../terms/saved.js";
import { loadCalibration, saveCalibration, UNCALIBRATED } from "../calibration/calibration.js";
import type { Columns } from "../columns/columns.js";
import { Fit } from "../fit.js";
import type { ModelSpec } from "../spec.js";
import { migrate } from "./migrate.js";
import { saveStatistics, unpacked } from "./saved-statistics.js";

const FORMAT = "bayesfold-model";
const VERSION = 3;
const QUOTE = 34;

/** A saved model. Pass it whole to `JSON.stringify`, and to `loadModel`. */
export interface ModelFile {
  readonly format: typeof FORMAT;
  readonly version: number;
  /** The name of the model's class. */
  readonly model: string;
  readonly [field: string]: unknown;
}

/** @internal */
export function saveFit(fitted: Fit, source: object | undefined): ModelFile {
  const { spec, labels, columns, summary, calibration } = fitted;
  const content = {
    format: FORMAT,
    version: VERSION,
    model: spec.name,
    ...JSON.parse(JSON.stringify({ settings: spec.saved ?? spec.settings, source, columns })),
    classes: [...labels],
    classWeights: Array.from(summary.weights),
    ...(calibration && { rows: summary.rows, calibration: saveCalibration(calibration, labels) }),
    ...(spec.decision && { decision: structuredClone(spec.decision) }),
    statistics: saveStatistics(fitted),
  };
  return { ...content, checksum: checksum(content) };
}

/**
 * The file of a model that has no rows, and so no columns or classes either.
 * @internal
 */
export function saveEmpty({ name, saved, settings, calibrates, decision }: ModelSpec): ModelFile {
  // An empty calibration says that the first rows are to fit one.
  const calibration = calibrates ? saveCalibration(UNCALIBRATED, []) : undefined;
  const content = {
    format: FORMAT,
    version: VERSION,
    model: name,
    ...JSON.parse(JSON.stringify({ settings: saved ?? settings, classes: [], calibration, decision })),
  };
  return { ...content, checksum: checksum(content) };
}

/**
 * Whether `saveEmpty` wrote it, for a model of this kind.
 * @internal
 */
export function isEmptyFile({ model, classes, statistics }: ModelFile, { name }: ModelSpec): boolean {
  return model === name && Array.isArray(classes) && classes.length === 0 && statistics === undefined;
}

/**
 * Parses a model file, checks that it is one, of a known version, and whole, and brings it up to today's version.
 * @internal
 */
export function openModelFile(json: unknown): ModelFile {
  let file = json;
  try {
    if (typeof json === "string") file = JSON.parse(json);
  } catch (cause) {
    const problem = (json as string).includes(FORMAT) ? "The model file is truncated or damaged" : "This is no model";
    fail("INVALID_MODEL", `${problem}: it is not valid JSON.`, cause);
  }
  if (!isRecord(file) || file.format !== FORMAT) {
    fail("INVALID_MODEL", `This is not a bayesfold model: its format field is not "${FORMAT}".`);
  }
  const { checksum: expected, ...content } = file;
  if (typeof file.version === "number" && file.version > VERSION) {
    const versions = `version ${file.version}, and this release reads up to ${VERSION}`;
    fail("INVALID_MODEL", `The model file is from a newer bayesfold: it has format ${versions}. Upgrade bayesfold.`);
  }
  checkSaved(Number.isInteger(file.version) && (file.version as number) >= 1, "version");
  if (expected !== checksum(content)) {
    fail("INVALID_MODEL", "The model file was edited or damaged: its checksum does not match. Save it again.");
  }
  checkSaved(isRecord(file.settings), "settings");
  return (file.version === VERSION ? content : migrate(content)) as ModelFile;
}

/** @internal */
export function loadFit(file: Readonly<Record<string, unknown>>, spec: ModelSpec): Fit {
  if (file.model !== spec.name) {
    fail("INVALID_MODEL", `The model is a ${show(file.model)}, not a ${spec.name}. Open it with loadModel.`);
  }
  const labels = file.classes as Label[];
  checkSaved(Array.isArray(labels) && labels.length > 0 && labels.length <= MAX_CLASSES, "classes");
  const follows = (label: Label, c: number): boolean =>
    typeof label === typeof labels[0] && (c === 0 || compareLabels(labels[c - 1], label) < 0);
  checkSaved(labels.every(isLabel) && labels.every(follows), "classes");
  const weights = savedNumbers(file, "classWeights", labels.length);
  checkSaved(Math.max(...weights) > 0, "classWeights");
  const columns = loadColumns(file.columns);
  const terms = spec.terms(columns);
  const saved = file.statistics;
  checkSaved(Array.isArray(saved) && saved.length === terms.algebras.length, "statistics");
  checkSaved(saved.every(isRecord), "statistics");
  const totals = terms.algebras.map((algebra, i) => algebra.load(unpacked(saved[i]), labels.length));
  const calibration = spec.calibrates ? loadCalibration(file.calibration, labels) : undefined;
  const { rows = 0 } = file;
  checkSaved(nonNegative.accepts(rows), "rows");
  return new Fit(spec, columns, terms, [...labels], { weights, rows: rows as number, totals }).calibrate(calibration);
}

function loadColumns(saved: unknown): Columns {
  checkSaved(isRecord(saved) && Number.isInteger(saved.count) && (saved.count as number) > 0, "columns");
  const list = (values: unknown, valid: (value: unknown) => boolean): boolean =>
    values === undefined || (Array.isArray(values) && values.length === saved.count && values.every(valid));
  const isType = (type: unknown): boolean => type === null || typeof type === "string";
  checkSaved(list(saved.names, (name) => typeof name === "string") && list(saved.types, isType), "columns");
  const { dates = [] } = saved;
  checkSaved(Array.isArray(dates) && dates.every((name) => saved.types && typeof name === "string"), "columns");
  checkSaved(saved.ring === undefined || saved.ring === true, "columns");
  return structuredClone(saved) as unknown as Columns;
}

/** A 32-bit hash of the values, which white space, key order and the spelling of numbers do not change. */
function checksum(content: unknown): string {
  const bits = new DataView(new ArrayBuffer(8));
  let hash = 0x811c9dc5;
  const mix = (word: number): void => {
    hash = Math.imul(hash ^ word, 0x01000193);
    hash ^= hash >>> 15;
  };
  const walk = (value: unknown, depth: number): void => {
    checkSaved(depth <= MAX_JSON_DEPTH, "deepest");
    if (typeof value === "number") {
      bits.setFloat64(0, value + 0);
      mix(bits.getInt32(0));
      mix(bits.getInt32(4));
    } else if (Array.isArray(value)) {
      mix(value.length);
      for (let i = 0; i < value.length; i++) walk(value[i], depth + 1);
    } else if (isRecord(value)) {
      for (const key of Object.keys(value).sort()) walk([key, value[key]], depth + 1);
    } else {
      const text = String(value);
      if (typeof value === "string") mix(QUOTE);
      for (let i = 0; i < text.length; i++) mix(text.charCodeAt(i));
      if (typeof value === "string") mix(QUOTE);
    }
  };
  walk(content, 0);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
