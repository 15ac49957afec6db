// `auto` is the blend, unless there is a reason here for naive Bayes.

import { counted } from "../errors.js";
import type { OpenFile } from "../io/columns/schema.js";
import { MAX_REFITTED_ROWS } from "../limits.js";
import { advice, type Message, option } from "../messages.js";
import { cellType, leavesOut, type Roles } from "./dataset/roles.js";
import type { GivenType } from "./options/columns.js";
import { type CandidateOptions, SETTINGS } from "./options/models.js";
import type { TuneOptions } from "./options/workflows.js";

/** The blend always counts words and pairs of words. */
export const TERM_OPTIONS = ["ngrams", "analyzer"] as const;

const NAIVE_OPTIONS = ["numeric", ...SETTINGS, "calibrate", ...TERM_OPTIONS] as const;

/** Whether a type names a likelihood, and not only what the cells hold. */
export function isLikelihood(type: GivenType): boolean {
  return !leavesOut(type) && type !== cellType(type);
}

/** Why the blend does not suit a file or the options given, if it does not. */
export function misfitOfBlend(
  file: OpenFile,
  { features, types }: Roles,
  options: CandidateOptions,
): Message | undefined {
  if (file.sparse) return "The blend would have to fill in the sparse rows.";
  const flag = NAIVE_OPTIONS.find((name) => options[name] !== undefined && options[name] !== false);
  const typed = [...types].find(([name, type]) => isLikelihood(type) && features.includes(name));
  const given = flag ? option(flag) : typed && option("types", { [typed[0]]: typed[1] });
  return given && advice`${given} belongs to naive Bayes.`;
}

/** Why the blend cannot leave out each of this many rows, if it is asked to and cannot. */
export function tooManyRefits(
  rows: number,
  { folds, nested }: Pick<TuneOptions, "folds" | "nested">,
): Message | undefined {
  if (folds !== "loo" || (nested ? rows * rows : rows) <= MAX_REFITTED_ROWS) return undefined;
  return `Leave-one-out would fit the blend more than ${counted(MAX_REFITTED_ROWS, "time")}.`;
}
