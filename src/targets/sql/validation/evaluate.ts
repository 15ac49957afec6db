import { Dictionary } from "../../../data/dictionary.js";
import { type Label, Target } from "../../../data/labels.js";
import type { Model } from "../../../models/types.js";
import { describeModel } from "../../../validation/cross-validate.js";
import { checkUnseen } from "../../../validation/evaluation.js";
import { sum } from "../../../validation/metrics/metrics.js";
import type { Validation } from "../../../validation/result.js";
import { asLabelsOf } from "../../../workflows/dataset/mismatch.js";
import type { Relation } from "../source/relation.js";
import { Scanner } from "../totals/scanner.js";
import { measure } from "./measure.js";

/** Scores a fitted model in two scans, of which the first reads only labels and weights. Unlabelled rows are skipped. */
export async function evaluateOn(model: Model, relation: Relation): Promise<Validation & { unlabelled: number }> {
  const { classes, fitted, spec } = model;
  const found = await new Scanner(relation, { skipsUnlabelled: true, keepsWeightless: true }).strata();
  const all = new Dictionary<Label>();
  for (const label of classes) all.add(label);
  const spelled = asLabelsOf(classes, new Target([...found.labels], new Int32Array(0))).classes;
  const positions = new Map(found.labels.map((label, i) => [label, all.add(spelled[i])]));
  const labels = all.keys;
  const result = await measure(relation, { models: [model], fold: "0", sizes: [sum(found.rows)], labels, positions });
  return {
    ...result,
    folds: [{ trainSize: sum(fitted.classWeights), ...result.folds[0] }],
    settings: describeModel(spec),
    warnings: checkUnseen(result, classes, labels.slice(classes.length)),
    unlabelled: found.unlabelled,
  };
}
