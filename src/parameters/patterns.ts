/** Halves round away from zero. */
export function stepOf(x: number, width: number): number {
  return Math.sign(x) * Math.floor(Math.abs(x / width) + 0.5);
}

/** One row of `spellPatterns`, with steps of any size. */
export function patternOf(cells: Float64Array, width: number): string | null {
  let pattern = "";
  for (let j = 0; j < cells.length; j++) {
    const step = stepOf(cells[j], width);
    if (Number.isNaN(step)) return null;
    pattern += j === 0 ? step : `,${step}`;
  }
  return pattern;
}
