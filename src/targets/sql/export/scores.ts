// Each row's log probabilities, in one scan.

import type { Label } from "../../../data/labels.js";
import type { Exported } from "../../parameters.js";
import type { Dialect } from "../dialects/dialects.js";
import type { SqlColumn } from "../source/schema.js";
import { Inputs } from "./scoring/inputs.js";
import { posteriorOf } from "./scoring/posterior.js";
import { select } from "./scoring/select.js";

export interface Scoring {
  readonly dialect: Dialect;
  /** As the caller wrote it. */
  readonly from: string;
  readonly columns: readonly SqlColumn[];
  /** One model, or one for each fold. A class that a model lacks has probability 0 under it. */
  readonly models: readonly Exported[];
  readonly classes: readonly Label[];
  /** An integer that picks a row's model, from 0. Like `keep`, it is of one row of `SOURCE`, and has no window. */
  readonly fold?: string;
  /** Expressions to return too, by plain lower-case names. */
  readonly keep?: Readonly<Record<string, string>>;
}

/**
 * A SELECT of `keep`, then `best` (the predicted class, from 0), then for each class c `log_c` (its log probability,
 * which may be minus infinity) and `proba_c`.
 */
export function scoreQuery({ dialect, from, columns, models, classes, fold = "0", keep = {} }: Scoring): string {
  const inputs = new Inputs(dialect, models[0].source, columns);
  const kept = Object.entries(keep).map(([name, sql]) => ({ name, sql: inputs.shared.define("kept", sql) }));
  const picker = inputs.shared.define("fold", fold);
  const { steps, best, probabilities, logProbabilities } = posteriorOf(models, classes, inputs, picker);
  const byClass = classes.flatMap((_, c) => [
    { name: `log_${c}`, sql: logProbabilities[c] },
    { name: `proba_${c}`, sql: probabilities[c] },
  ]);
  return select({
    dialect,
    from,
    steps,
    kept,
    results: [{ name: "best", sql: best }, ...byClass],
    withSource: false,
  });
}
