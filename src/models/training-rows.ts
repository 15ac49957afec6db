import { checkLength, encodeLabels, type Labels, readWeights, type Target } from "../data/labels.js";
import { anything, readOptions } from "../options.js";
import type { Label } from "../parameters/shapes.js";
import type { Columns } from "./columns/columns.js";
import type { ModelSpec } from "./spec.js";
import type { ModelBatch, Terms } from "./terms.js";

/** Rows that a model is to learn, or to unlearn, as its terms have encoded them. */
export interface TrainingRows {
  readonly spec: ModelSpec;
  readonly terms: Terms;
  readonly batch: ModelBatch;
  readonly labels: readonly Label[];
  /** By row, the position of its label, or -1 if it is not to be learned. */
  readonly codes: Int32Array;
  readonly weights?: Float64Array;
  /** The rows of one group are left out together when a calibration is fitted. */
  readonly groups?: Pick<Target, "classes" | "codes">;
}

/** `known` has the columns that the rows may add to, and terms that may serve again. */
export function readTrainingRows(
  spec: ModelSpec,
  X: unknown,
  y: Labels,
  options: { readonly sampleWeight?: ArrayLike<number>; readonly groups?: Labels },
  purpose: "fit" | "partialFit",
  known?: { readonly columns: Columns; readonly largest: { readonly columns: Columns; readonly terms: Terms } },
): TrainingRows {
  const target = encodeLabels(y);
  const given = readOptions("fit", options, { sampleWeight: anything, groups: anything }, {});
  const weights = readWeights(given.sampleWeight, target.codes.length);
  const groups = given.groups && encodeLabels(given.groups, "group");
  const reading = spec.read(X, known?.columns, purpose);
  const terms = reading.columns === known?.largest.columns ? known.largest.terms : spec.terms(reading.columns);
  const batch = terms.encode(reading);
  checkLength("label", target.codes.length, batch.rows);
  if (groups) checkLength("group", groups.codes.length, batch.rows);
  const { classes: labels, codes } = weights ? weighted(target, weights) : target;
  return { spec, terms, batch, labels, codes, weights, groups };
}

/** The classes that have any weight, and codes into them, with -1 for the rows of weight 0. */
function weighted(target: Target, weights: Float64Array): { classes: Label[]; codes: Int32Array } {
  const used = new Uint8Array(target.classes.length);
  for (let r = 0; r < weights.length; r++) if (weights[r] > 0) used[target.codes[r]] = 1;
  const classes: Label[] = [];
  const recoded = target.classes.map((label, c) => (used[c] ? classes.push(label) - 1 : -1));
  return { classes, codes: target.codes.map((code, r) => (weights[r] > 0 ? recoded[code] : -1)) };
}
