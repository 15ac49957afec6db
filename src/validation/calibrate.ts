import type { Label, Labels } from "../data/labels.js";
import { CALIBRATES, Calibrator, sampleOf } from "../models/calibration/calibrator.js";
import { Classifier } from "../models/classifier.js";
import type { AnyModel } from "../models/estimator.js";
import { readOptions } from "../options.js";
import { asModel, type ModelFor } from "./cross-validate.js";
import { forEachTraining } from "./folds.js";
import { Counter, runOn } from "./passes.js";
import { type Plan, planFor, type ValidationOptions, validationRules } from "./plan.js";

export type CalibrateOptions = Pick<ValidationOptions, "cv" | "groups" | "sampleWeight">;

/**
 * A new model of the same settings, fitted on all the rows, whose probabilities are calibrated on out-of-fold scores.
 * Without `cv`, each row of the sample is left out by itself.
 */
export function calibrate<Model extends ModelFor<never>>(
  model: Model,
  X: Parameters<Model["predict"]>[0],
  y: Labels<Label>,
  options: CalibrateOptions = {},
): Model {
  const { cv, groups, sampleWeight } = validationRules;
  const given = readOptions("calibrate", options, { cv, groups, sampleWeight }, {});
  const plan = given.cv === undefined && given.groups === undefined ? undefined : planFor(y, given);
  const calibrated = asModel(model).calibrating(CALIBRATES).fit(X, y, { sampleWeight: given.sampleWeight });
  if (plan && plan.settings.splitter !== "leaveOneOut") recalibrate(calibrated, X, plan);
  return calibrated as unknown as Model;
}

/** Each sampled row is scored by the first fold that tests it. */
function recalibrate(model: AnyModel, X: unknown, plan: Plan): void {
  const { spec, fitted } = model;
  const { target, weights } = plan;
  const { codes, classes } = target;
  const counter = new Counter(spec, plan, X);
  const classifierOf = (summary: Classifier["summary"]): Classifier =>
    new Classifier({ ...spec, priors: undefined }, counter.terms, classes, summary);
  // The model itself lacks any class that has no weight.
  const whole = { weights: new Float64Array(classes.length) };
  for (const [r, code] of codes.entries()) whole.weights[code] += weights?.[r] ?? 1;
  const calibrator = new Calibrator({ terms: counter.terms, labels: classes, summary: whole });
  let waiting = sampleOf(
    codes.map((code, r) => (weights?.[r] === 0 ? -1 : code)),
    classes.length,
  );
  for (const round of plan.rounds()) {
    const { testedIn } = round;
    const passes = forEachTraining(counter, round, function* (first, training) {
      yield () => {
        for (const [i, summary] of training.entries()) {
          const tested = waiting.filter((row) => testedIn[row] === first + i);
          calibrator.addOutOfFold(classifierOf(summary), counter.batchOf(X), tested, { codes, weights });
        }
      };
    });
    runOn(X, passes);
    waiting = waiting.filter((row) => testedIn[row] < 0);
    if (waiting.length === 0) break;
  }
  model.fitted = fitted.calibrate(calibrator.finish());
}
