import { fail, show } from "../errors.js";
import { advice, option } from "../messages.js";
import { readOptions } from "../options.js";
import { comparisonOf } from "../validation/compare.js";
import { HOST, Input } from "./dataset/input.js";
import type { Source } from "./options/columns.js";
import { modelOptionsFor } from "./options/models.js";
import { COMPARE_OPTIONS, type CompareOptions } from "./options/workflows.js";
import type { CompareResult, ValidationResult } from "./results.js";
import { validate } from "./validate.js";

/** Cross-validates some models on the same folds of a source. Each reads the source in its own way. */
export async function compare(source: Source, given: CompareOptions = {}): Promise<CompareResult> {
  const checked = readOptions("compare", given, COMPARE_OPTIONS, { models: ["blend", "naive"], scoring: "accuracy" });
  const { models, scoring, report, ...rest } = checked;
  const repeated = models.find((name, i) => models.indexOf(name) < i);
  if (repeated) fail("INVALID_OPTION", advice`${option("models")} names ${show(repeated)} twice.`);
  if (models.length < 2)
    fail("INVALID_OPTION", advice`Name at least two models, as in ${option("models", ["blend", "naive"])}.`);
  const kept = await new Input(source, given).kept();
  const shared = { ...rest, [HOST]: Reflect.get(given, HOST) };

  const validations = new Map<string, ValidationResult>();
  for (const name of models) validations.set(name, await validate(kept, { ...shared, ...modelOptionsFor(name) }));
  const comparison = comparisonOf(
    Array.from(validations, ([name, { dataset: _, ...result }]) => ({ name, ...result })),
    scoring,
  );
  const best = comparison.results[0].name as (typeof models)[number];
  const validation = report
    ? await validate(kept, { ...shared, ...modelOptionsFor(best), report })
    : (validations.get(best) as ValidationResult);
  return { ...comparison, validation, warnings: validation.warnings };
}
