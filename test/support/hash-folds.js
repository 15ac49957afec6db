import { createHash } from "node:crypto";

/** The fold that the manual promises for a value of `foldBy`. */
export const foldOf = (value, folds) => createHash("md5").update(String(value)).digest().readUInt32BE() % folds;

/** For the option `cv`, from each row's fold. */
export function splitsOf(folds) {
  const where = (holds) => [...folds.keys()].filter((r) => holds(folds[r]));
  return [...new Set(folds)]
    .sort((a, b) => a - b)
    .map((fold) => ({ train: where((f) => f !== fold), test: where((f) => f === fold) }));
}

/** A result without what says how it was run. */
export const figuresOf = ({ outOfFold, settings, warnings, ...figures }) => figures;

/** The same where `foldBy` made the folds. Its rows come in groups, so the accuracy has no interval. */
export const groupedFiguresOf = (result) => ({
  ...figuresOf(result),
  accuracy: { ...result.accuracy, interval: null },
});
