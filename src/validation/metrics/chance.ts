// How far chance alone may move a score.

/** The normal quantile for an interval of 95%. */
const Z_95 = 1.959963984540054;

/** Wilson's interval for a share that was observed in some rows. */
export function wilson(share: number, rows: number, z = Z_95): [low: number, high: number] {
  const pull = (z * z) / rows;
  const middle = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * share * (1 - share) + (pull * pull) / 4) / (1 + pull);
  return [Math.max(0, middle - reach), Math.min(1, middle + reach)];
}

/**
 * Two-sided, for two models' differences on the same folds. The folds share training rows, so Nadeau and Bengio (2003)
 * widen the variance by the ratio of test rows to training rows.
 */
export function correctedTTest(differences: readonly number[], testToTrain: number): number | null {
  const { length } = differences;
  if (length < 2) return null;
  const mean = differences.reduce((sum, difference) => sum + difference, 0) / length;
  const variance = differences.reduce((sum, difference) => sum + (difference - mean) ** 2, 0) / (length - 1);
  return mean === 0 ? 1 : studentTails(Math.abs(mean) / Math.sqrt(variance * (1 / length + testToTrain)), length - 1);
}

/** The chance that Student's t lies further from 0, by the finite series for whole degrees of freedom. */
function studentTails(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const [cosine, isOdd] = [Math.cos(angle), freedom % 2];
  let series = 0;
  for (let power = isOdd, term = isOdd ? cosine : 1; power < freedom - 1; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  const within = Math.sin(angle) * series;
  return Math.max(0, 1 - (isOdd ? (angle + within) / (Math.PI / 2) : within));
}
