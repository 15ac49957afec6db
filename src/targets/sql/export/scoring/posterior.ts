// From a model's terms to its probabilities and its choice.

import type { Label } from "../../../../data/labels.js";
import type { Exported } from "../../../parameters.js";
import { sum } from "./arithmetic.js";
import type { Inputs } from "./inputs.js";
import { jointOf } from "./joint.js";
import { checkSize } from "./size.js";
import { mergeByFold, nameOf, type Step, Steps } from "./steps.js";

/** Odds below e to this power are 0. Above it, they can be divided by the number of classes without underflow. */
const LEAST_LOG_ODDS = -700;

/** Expressions over `steps`. The lists are by class. */
export interface Posterior {
  readonly steps: readonly Step[];
  /** The predicted class, from 0. */
  readonly best: string;
  readonly probabilities: readonly string[];
  readonly logProbabilities: readonly string[];
}

/** `fold` is the step that picks each row's model, if there are several. */
export function posteriorOf(
  models: readonly Exported[],
  classes: readonly Label[],
  inputs: Inputs,
  fold = "",
): Posterior {
  checkSize(models);
  const own = mergeByFold(
    models.map((model) => stepsOf(model, classes, inputs)),
    fold,
  );
  const total = nameOf("total", 0);
  return {
    steps: [...inputs.steps, ...own],
    best: nameOf("best", 0),
    probabilities: classes.map((_, c) => `${nameOf("odds", c)} / ${total}`),
    logProbabilities: classes.map((_, c) => `${nameOf("lead", c)} - ln(${total})`),
  };
}

function stepsOf(model: Exported, classes: readonly Label[], inputs: Inputs): Steps {
  const { dialect } = inputs.shared;
  const { columns, logPriors, threshold } = model;
  const steps = new Steps(dialect);
  const impossible = dialect.double(-Infinity);
  const scoreOf = jointOf(model, { dialect, inputs, steps, columns, classes: model.classes.length });
  const places = classes.map((label) => model.classes.indexOf(label));

  const scores = steps.defineEach(
    "score",
    places.map((c) => (c < 0 ? impossible : scoreOf(c))),
  );
  const top = steps.define("top", greatest(scores));

  // A class's lead is its score less the highest, so no exponential overflows. A row that rules out all gets the priors.
  const topPrior = Math.max(...logPriors);
  const leads = steps.defineEach(
    "lead",
    places.map((c, i) => {
      const prior = dialect.double(c < 0 ? -Infinity : logPriors[c] - topPrior);
      return `CASE WHEN ${top} = ${impossible} THEN ${prior} ELSE ${scores[i]} - ${top} END`;
    }),
  );
  const odds = steps.defineEach(
    "odds",
    leads.map((lead) => `CASE WHEN ${lead} < ${LEAST_LOG_ODDS} THEN 0 ELSE exp(${lead}) END`),
  );
  const total = steps.define("total", sum(odds));

  const candidates = leads.map((lead, c) => ({ lead, c }));
  if (threshold && model.classes.length > 1) {
    const chosen = places.indexOf(threshold.chosen);
    const reached = `${odds[chosen]} / ${total} >= ${dialect.double(threshold.probability)}`;
    const rest = candidates.filter(({ c }) => c !== chosen);
    const second = firstAt(greatest(rest.map(({ lead }) => lead)), rest);
    steps.define("best", `CASE WHEN ${reached} THEN ${chosen} ELSE ${second} END`);
  } else steps.define("best", firstAt(dialect.double(0), candidates));
  return steps;
}

/** Spark's takes no fewer than two. */
function greatest(values: readonly string[]): string {
  return values.length === 1 ? values[0] : `greatest(${values.join(", ")})`;
}

/** The first class whose lead is `value`. */
function firstAt(value: string, candidates: readonly { lead: string; c: number }[]): string {
  return `CASE ${value} ${candidates.map(({ lead, c }) => `WHEN ${lead} THEN ${c}`).join(" ")} END`;
}
