// `auto` is the blend, unless there is a reason here for naive Bayes.

import { counted } from "../errors.js";
import type { OpenFile } from "../io/columns/schema.js";
import { advice, type Message, option } from "../messages.js";
import { cellType, leavesOut, type Roles } from "./dataset/roles.js";
import type { GivenType } from "./options/columns.js";
import { type CandidateOptions, SETTINGS } from "./options/models.js";
import type { TuneOptions } from "./options/workflows.js";

/** The blend always counts words and pairs of words. */
export const TERM_OPTIONS = ["ngrams", "analyzer"] as const;

const NAIVE_OPTIONS = ["numeric", ...SETTINGS, "calibrate", ...TERM_OPTIONS] as const;

/** Leave-one-out fits the blend once for each row, and naive Bayes once in all. More fits than this take minutes. */
const MOST_REFITS = 500;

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

/** Why the blend does not suit these folds of this many rows, if it does not. */
export function tooManyRefits(
  rows: number,
  { folds, nested }: Pick<TuneOptions, "folds" | "nested">,
): Message | undefined {
  if (folds !== "loo" || (nested ? rows * rows : rows) <= MOST_REFITS) return undefined;
  return `Leave-one-out would fit the blend more than ${counted(MOST_REFITS, "time")}.`;
}
