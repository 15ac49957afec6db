import { encodeLabels, type Label, type Labels, readWeights, type Target } from "../data/labels.js";
import { fail, show } from "../errors.js";
import { checkLimit, MAX_LEAVE_ONE_OUT_ROWS } from "../limits.js";
import { Decider, type Decision } from "../models/decision.js";
import { anything, isRecord, type Rule } from "../options.js";
import { type Round, roundOf, type Split } from "./splitters/rounds.js";
import { Splitter, stratifiedKFold } from "./splitters/splitters.js";
import { checkWorkload } from "./workload.js";

export interface ValidationOptions {
  /** A splitter, a list of splits, or a number n for `stratifiedKFold(n)`. Default 10. */
  readonly cv?: number | Pick<Splitter, "split"> | Iterable<Split>;
  /** Each row's group, for `groupKFold`. */
  readonly groups?: Labels;
  /** Weights count in fitting and in the metrics. */
  readonly sampleWeight?: ArrayLike<number>;
}

/** @internal */
export const validationRules: Record<keyof ValidationOptions, Rule> = {
  cv: anything,
  groups: anything,
  sampleWeight: anything,
};

/**
 * All that validation knows of the rows, apart from their features.
 * @internal
 */
export interface Plan<L extends Label = Label> {
  readonly target: Target<L>;
  readonly weights?: Float64Array;
  /** A calibration leaves whole groups out too. */
  readonly groups?: Target;
  /** Nothing, if the likeliest class is always predicted. */
  readonly decider?: Decider;
  /** How the folds were made. */
  readonly settings: Splitter["settings"];
  /** How many times a splitter divides the rows. */
  readonly repeats: number;
  rounds(): Iterable<Round>;
}

/** @internal */
export function splitterOf({ cv = 10 }: ValidationOptions): Splitter | undefined {
  return typeof cv === "number" ? stratifiedKFold(cv) : cv instanceof Splitter ? cv : undefined;
}

/**
 * The folds of all repeats together, and the models that are fitted for them.
 * @internal
 */
export function sizeOf(settings: Plan["settings"], rows: number): Record<"folds" | "fits" | "repeats", number> {
  const { splitter, folds = 1, repeats = 1 } = settings as { splitter: string; folds?: number; repeats?: number };
  return { folds: splitter === "leaveOneOut" ? rows : folds * repeats, fits: folds * repeats, repeats };
}

/** @internal */
export function planFor<L extends Label>(
  y: Labels<L> | Target<L>,
  options: ValidationOptions,
  decision?: Decision,
): Plan<L> {
  const { cv, groups } = options;
  const target = encodeLabels(y);
  const rows = target.codes.length;
  if (rows === 0) fail("INVALID_DATA", "There are no rows to validate on.");
  const weights = readWeights(options.sampleWeight, rows);
  const decider = decision && new Decider(decision, target.classes);
  const splitter = splitterOf(options);
  const known = { target, weights, decider, groups: groups && encodeLabels(groups, "group") };
  if (splitter) {
    const sample = splitter.sample(target, known.groups?.asLabels);
    const { fits, repeats } = sizeOf(splitter.settings, rows);
    if (splitter.settings.splitter === "leaveOneOut") {
      checkLimit(rows, MAX_LEAVE_ONE_OUT_ROWS, "rows to leave out one at a time", "Use fewer folds.");
    }
    // More folds than rows is a mistake that the splitter describes better.
    checkWorkload(Math.min(fits, repeats * rows), repeats * rows);
    return { ...known, repeats, settings: splitter.settings, rounds: () => splitter.rounds(sample) };
  }

  const custom = isRecord(cv) && "split" in cv && typeof cv.split === "function";
  if (groups && !custom) fail("INVALID_OPTION", "A list of splits would ignore groups. Use groupKFold.");
  const listed = custom ? (cv as Splitter).split(y as Labels, groups) : cv;
  const splits = typeof listed === "object" && listed && Symbol.iterator in listed ? Array.from(listed) : [];
  if (splits.length === 0) {
    fail("INVALID_OPTION", `cv must be a number, a splitter or a list of { train, test }, but is ${show(cv)}.`);
  }
  return {
    ...known,
    repeats: 1,
    settings: { splitter: "list", folds: splits.length },
    *rounds() {
      for (const [index, split] of splits.entries()) yield roundOf(split, index, rows);
    },
  };
}
