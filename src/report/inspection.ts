import type { Label } from "../data/labels.js";
import type { TrainingSource } from "../io/columns/names.js";
import type { Decision } from "../models/decision.js";
import type { AnyModel } from "../models/estimator.js";
import type { Explanation } from "../parameters/explain.js";
import { type TellingFeature, tellingFeatures } from "./learned.js";

/** What a model has learned. Arrays of numbers follow `classes`. */
export interface ModelInspection extends Decision {
  readonly model: string;
  readonly options: object;
  readonly target: string | null;
  readonly classes: Label[];
  readonly classPrior: number[];
  readonly classWeights: number[];
  readonly features: TellingFeature[];
}

export function inspectModel({ spec, fitted, source, classes, classPrior }: AnyModel): ModelInspection {
  return {
    model: spec.name,
    options: spec.saved ?? spec.settings,
    ...spec.decision,
    target: (source as TrainingSource | undefined)?.target ?? null,
    classes,
    classPrior,
    classWeights: Array.from(fitted.classWeights),
    features: tellingFeatures(fitted),
  };
}

const MOST_REASONS = 3;

/** The features that most favour the predicted class over the runner-up, each with its log odds. */
export function reasonsFor({ predicted, classes, baseline, features }: Explanation): string {
  const joint = baseline.map((start, c) => features.reduce((sum, { contributions }) => sum + contributions[c], start));
  const winner = classes.indexOf(predicted);
  const rival = [...classes.keys()].filter((c) => c !== winner).sort((a, b) => joint[b] - joint[a])[0] ?? winner;
  return features
    .flatMap((feature) => feature.words?.map((word) => ({ ...word, value: null })) ?? feature)
    .map((feature) => ({ ...feature, odds: feature.contributions[winner] - feature.contributions[rival] }))
    .filter(({ odds }) => odds > 0)
    .sort((a, b) => b.odds - a.odds)
    .slice(0, MOST_REASONS)
    .map(({ name, value, odds }) => {
      const cell = value === null ? "" : `=${value}`;
      return `${name}${cell} (+${odds.toFixed(2)})`;
    })
    .join("; ");
}
