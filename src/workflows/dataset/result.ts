import { type Message, worded } from "../../messages.js";
import type { AnyModel } from "../../models/estimator.js";
import type { Model } from "../../models/types.js";
import type { OutOfFold, Validation } from "../../validation/result.js";
import type { SourceOptions } from "../options/columns.js";
import type { Profile } from "../profile/profile.js";
import type { Mistake, ValidationResult } from "../results.js";
import type { Tally } from "../tally.js";
import type { Dataset } from "./dataset.js";

/** Their rows count among the labelled ones. */
interface Details {
  readonly outOfFold?: OutOfFold;
  readonly mistakes?: readonly Mistake[];
  readonly tally?: Tally;
  readonly model?: AnyModel;
  readonly profile?: Profile;
  readonly fallback?: Message;
}

/** Adds what the reading of the source has to say, and numbers the rows as the source does. */
export function validationResult(
  validation: Validation,
  dataset: Dataset,
  { wording }: SourceOptions,
  { outOfFold, mistakes, tally, profile, model, fallback }: Details = {},
): ValidationResult {
  return {
    ...validation,
    settings: {
      ...validation.settings,
      ...(fallback && { fallback: worded(fallback, wording) }),
      ...dataset.settings(),
    },
    warnings: [...dataset.warnings(), ...validation.warnings].map((warning) => worded(warning, wording)),
    dataset: dataset.summary(),
    ...(outOfFold && { outOfFold: { ...outOfFold, rows: outOfFold.rows.map((row) => dataset.sourceRow(row)) } }),
    ...(mistakes && { mistakes: mistakes.map((mistake) => ({ ...mistake, row: dataset.sourceRow(mistake.row) })) }),
    ...(tally && { tally }),
    ...(profile && { profile }),
    ...(model && { model: model as Model }),
  };
}
