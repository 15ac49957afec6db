// From statistics to posteriors, block by block. Prediction and cross-validation both go through here.

import { engine } from "../engine/backend.js";
import { highest } from "../engine/reference/rows.js";
import { rowsKernels } from "../engine/rows.js";
import type { Floats, Ints } from "../engine/scratch.js";
import { counted, fail } from "../errors.js";
import { forEachBlock } from "../likelihoods/blocks.js";
import { Grouping } from "../likelihoods/grouping.js";
import type { Input, Likelihood, Scorer } from "../likelihoods/likelihood.js";
import type { ModelSpec } from "./spec.js";
import type { Summary } from "./totals.js";

/** A model that is ready to score. */
export interface Derived {
  readonly scorer: Scorer;
  readonly logPriors: Float64Array;
  /** What every row's joint log probabilities start from. */
  readonly baseline: Float64Array;
}

export function derive(spec: ModelSpec, likelihood: Likelihood, labels: readonly unknown[], summary: Summary): Derived {
  const { weights, stats } = summary;
  return { ...startingPoint(spec, likelihood, weights), scorer: likelihood.derive(stats, { labels, weights }) };
}

/** A class of weight 0 is impossible, whatever its prior. */
export function startingPoint(spec: ModelSpec, likelihood: Likelihood, weights: Float64Array): Omit<Derived, "scorer"> {
  const { priors } = spec;
  if (Array.isArray(priors) && priors.length !== weights.length) {
    const classes = counted(weights.length, "class", "classes");
    fail("INVALID_OPTION", `${spec.name} has ${counted(priors.length, "prior")}, but the data has ${classes}.`);
  }
  const present = weights.map((weight) => (weight > 0 ? 1 : 0));
  const fixed = Array.isArray(priors) ? present.map((one, c) => one * priors[c]) : present;
  const shares = priors === undefined ? weights : fixed.some((share) => share > 0) ? fixed : present;
  const total = shares.reduce((sum, share) => sum + share, 0);
  const logPriors = shares.map((share) => Math.log(share / total));
  return { logPriors, baseline: likelihood.ignoresPriors ? present.map(Math.log) : logPriors };
}

/** How far scoring goes: joint log probabilities, then the best class, then probabilities. */
export type Depth = "joint" | "best" | "probabilities";

/** Some rows' results. The arrays are valid only during the call that receives them. */
export interface Scored {
  readonly rows: Int32Array;
  /** At the full depth, less the row's highest. */
  readonly joint: Float64Array;
  readonly best: Int32Array;
  readonly probabilities: Float64Array;
  /** What the exponentials of each row of `joint` sum to. */
  readonly sums: Float64Array;
}

/**
 * Scores each row once for each team, with the member that `chosen` names for it, or skips it at -1. By default that is
 * the first. The teams share the work of staging the rows.
 */
export function scoreRows(
  input: Input,
  teams: readonly (readonly Derived[])[],
  chosen: Int32Array | undefined,
  depth: Depth,
  visit: (scored: Scored, team: number) => void,
): void {
  const kernels = rowsKernels();
  const { scratch } = engine();
  const [members] = teams;
  const classes = members[0].baseline.length;
  scratch.frame(() => {
    const bound = teams.map((team) =>
      team.map(({ scorer, baseline }) => ({ score: scorer.bind(input), start: scratch.resident(baseline) })),
    );
    const grouping = new Grouping(members.length);
    let order: Ints;
    forEachBlock(input.rows, chosen, input.width + classes, (rows, marks) => {
      const block = input.stage(rows);
      const joint = scratch.floats(rows.length * classes);
      // With one member, every full block is in the same order.
      if (members.length > 1 || grouping.ends[0] !== rows.length) order = grouping.sort(marks);
      for (const [t, team] of bound.entries()) {
        for (const [g, m] of grouping.marks.entries()) {
          const first = g > 0 ? grouping.ends[g - 1] : 0;
          const picks = order.from(first);
          kernels.fillRows(team[m].start, classes, picks, grouping.ends[g] - first, joint);
          team[m].score(block, picks, grouping.ends[g] - first, joint);
        }
        const logPriorsOf = (i: number): Float64Array => teams[t][marks[i]].logPriors;
        scratch.frame(() => visit(conclude(rows, joint, depth, logPriorsOf), t));
      }
    });
  });
}

/** Takes a block's joint log probabilities to `depth`. A row in which every class is impossible gets its priors. */
export function conclude(
  rows: Int32Array,
  joint: Floats,
  depth: Depth,
  logPriorsOf: (index: number) => Float64Array,
): Scored {
  const kernels = rowsKernels();
  const { scratch } = engine();
  const classes = joint.length / rows.length;
  const best = scratch.ints(rows.length);
  const probabilities = scratch.floats(joint.length);
  const sums = scratch.floats(rows.length);
  if (depth !== "joint" && !kernels.argMax(joint, rows.length, classes, best)) {
    for (const [i, winner] of best.array.entries()) {
      if (winner >= 0) continue;
      joint.array.set(logPriorsOf(i), i * classes);
      best.array[i] = highest(joint.array, i * classes, classes);
    }
  }
  if (depth === "probabilities") kernels.normalize(joint, rows.length, classes, best, probabilities, sums);
  return { rows, joint: joint.array, best: best.array, probabilities: probabilities.array, sums: sums.array };
}
