import type { Label } from "../data/labels.js";
import type { TrainingSource } from "../io/columns/names.js";
import type { Decision } from "../models/decision.js";
import type { AnyModel } from "../models/estimator.js";
import type { Contribution, Explanation } from "../parameters/explain.js";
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

interface Reason {
  readonly name: string;
  readonly value: Label | null;
  readonly odds: number;
}

/** The features that most favour the predicted class over the runner-up, each with its log odds. */
export function reasonsFor(explanation: Explanation): string {
  const winner = explanation.classes.indexOf(explanation.predicted);
  const rival = runnerUp(explanation, winner);
  const reasons: Reason[] = [];
  function consider({ name, contributions }: Contribution, value: Label | null): void {
    const odds = contributions[winner] - contributions[rival];
    if (!(odds > (reasons[MOST_REASONS - 1]?.odds ?? 0))) return;
    let at = Math.min(reasons.length, MOST_REASONS - 1);
    for (; at > 0 && reasons[at - 1].odds < odds; at--) reasons[at] = reasons[at - 1];
    reasons[at] = { name, value, odds };
  }
  for (const feature of explanation.features) {
    if (feature.words) for (const word of feature.words) consider(word, null);
    else consider(feature, feature.value);
  }
  return reasons
    .map(({ name, value, odds }) => `${name}${value === null ? "" : `=${value}`} (+${odds.toFixed(2)})`)
    .join("; ");
}

/** The first of the likeliest other classes, or the winner if there is no other. */
function runnerUp({ baseline, features }: Explanation, winner: number): number {
  let rival = winner;
  let top = -Infinity;
  for (let c = 0; c < baseline.length; c++) {
    if (c === winner) continue;
    let joint = baseline[c];
    for (const { contributions } of features) joint += contributions[c];
    if (rival !== winner && !(joint > top)) continue;
    rival = c;
    top = joint;
  }
  return rival;
}
