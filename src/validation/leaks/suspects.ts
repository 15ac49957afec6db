// How well one column alone can tell the classes apart.

import { sum } from "../metrics/metrics.js";

/** A rule from a column's value to a class. */
export interface Suspect<Value> {
  /** Whether the rule gets this filled cell wrong. */
  misses(value: Value, c: number): boolean;
  /** Whether few misses would mean anything, among so many rows. */
  isTelling(rows: number): boolean;
}

const MOST_CATEGORIES = 1e5;

/** Each category stands for its commonest class. The misses so far are always those of the best such rule. */
export function categorySuspect(classes: number): Suspect<unknown> {
  const places = new Map<unknown, number>();
  /** By category and class, and by category the largest of those. */
  const counts = new Map<number, number>();
  const largest: number[] = [];
  const named = new Set<number>();
  return {
    misses(value, c) {
      if (places.size > MOST_CATEGORIES) return true;
      const place = places.get(value) ?? places.size;
      if (place === places.size) places.set(value, place);
      const count = (counts.get(place * classes + c) ?? 0) + 1;
      counts.set(place * classes + c, count);
      if (count <= largest[place]) return true;
      largest[place] = count;
      named.add(c);
      return false;
    },
    // Categories must recur, since an identifier separates anything.
    isTelling: (rows) => named.size > 1 && 4 * places.size <= rows,
  };
}

/** Some of one class's numbers, each of which stands for `weight` rows. NaN is a gap. */
export interface ClassSample {
  readonly c: number;
  readonly values: Float64Array;
  readonly weight: number;
}

/**
 * Each class has one range of numbers, and a number in another class's range is a miss. The ranges are fitted to
 * `samples`, which this sorts. Gives nothing if they are already wrong for more than `mostMissed` rows.
 */
export function rangeSuspect(samples: readonly ClassSample[], mostMissed: number): Suspect<number> | undefined {
  if (leastMissed(samples) > mostMissed) return undefined;
  const median = ({ values }: ClassSample): number => values[values.length >> 1];
  const ordered = samples
    .map((sample) => ({ ...sample, values: ascending(sample.values) }))
    .filter(({ values }) => values.length > 0)
    .sort((a, b) => median(a) - median(b));
  const cuts = [-Infinity, ...ordered.slice(1).map((upper, i) => cutBetween(ordered[i], upper)), Infinity];
  const inside = ordered.map(({ values }, i) => values.filter((value) => value > cuts[i] && value <= cuts[i + 1]));
  const missed = sum(ordered.map(({ values, weight }, i) => weight * (values.length - inside[i].length)));
  const ranges = inside.flatMap((values, i) =>
    values.length > 0 ? [{ c: ordered[i].c, low: values[0], high: values[values.length - 1] }] : [],
  );
  if (ranges.length < 2 || missed > mostMissed) return undefined;
  ranges[0].low = -Infinity;
  ranges[ranges.length - 1].high = Infinity;
  return {
    misses: (value, own) => ranges.some(({ c, low, high }) => c !== own && value >= low && value <= high),
    isTelling: () => true,
  };
}

/** Sorts in place, and leaves out the gaps. */
function ascending(values: Float64Array): Float64Array {
  let end = values.sort().length;
  while (Number.isNaN(values[end - 1])) end--;
  return values.subarray(0, end);
}

/**
 * How many rows any separate ranges must miss, which rules most columns out with no sorting. It pairs off the values of
 * two classes: whichever class has the lower range, each pair in the other order holds a miss.
 */
function leastMissed(samples: readonly ClassSample[]): number {
  let missed = 0;
  for (let k = 1; k < samples.length; k += 2) {
    const [one, other] = [samples[k - 1], samples[k]];
    const pairs = Math.min(one.values.length, other.values.length);
    let rising = 0;
    let falling = 0;
    for (let i = 0; i < pairs; i++) {
      rising += Number(one.values[i] <= other.values[i]);
      falling += Number(one.values[i] >= other.values[i]);
    }
    if (pairs > 0) missed += Math.min(rising, falling) * Math.min(one.weight, other.weight);
  }
  return missed;
}

/** The greatest number to give the lower class, so that the fewest rows of the two are on the wrong side. */
function cutBetween(lower: ClassSample, upper: ClassSample): number {
  let cut = -Infinity;
  let bestGain = 0;
  for (let i = 0, passed = 0; i < lower.values.length; i++) {
    while (passed < upper.values.length && upper.values[passed] <= lower.values[i]) passed++;
    const gain = (i + 1) * lower.weight - passed * upper.weight;
    if (gain > bestGain) [cut, bestGain] = [lower.values[i], gain];
  }
  return cut;
}
