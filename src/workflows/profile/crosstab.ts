/** A batch's rows: each one's class, and its weight. A row of weight 0 is not there. */
export interface LabelledRows {
  readonly classes: Int32Array;
  readonly weights?: Float64Array;
}

/** The weight that each class has of each key. It is sparse, so many classes cost no more than their rows. */
export class Crosstab<Key> {
  /** Over all classes, in order of arrival. */
  readonly totals = new Map<Key, number>();
  readonly byClass: Map<Key, number>[] = [];

  add(key: Key, c: number, weight: number): void {
    while (this.byClass.length <= c) this.byClass.push(new Map());
    this.byClass[c].set(key, (this.byClass[c].get(key) ?? 0) + weight);
    this.totals.set(key, (this.totals.get(key) ?? 0) + weight);
  }

  get(key: Key, c: number): number {
    return this.byClass[c]?.get(key) ?? 0;
  }

  /** A new crosstab, in which keys that are given one name become one key. */
  regroup<Name>(nameOf: (key: Key) => Name): Crosstab<Name> {
    const grouped = new Crosstab<Name>();
    for (const [c, weights] of this.byClass.entries()) {
      for (const [key, weight] of weights) grouped.add(nameOf(key), c, weight);
    }
    return grouped;
  }

  /** How much of a class's whole weight has no key. */
  remainder(c: number, whole: number): number {
    let left = whole;
    for (const weight of this.byClass[c]?.values() ?? []) left -= weight;
    return beyondRounding(left, whole);
  }
}

/** Sums of fractional weights differ in their last digits, which must not pass for a row. */
export function beyondRounding(difference: number, whole: number): number {
  return difference > 1e-9 * whole ? difference : 0;
}

/** Adds up weights, to say how many rows' worth of evidence they are. */
export class Evidence {
  #sum = 0;
  #squares = 0;

  add(weight: number): void {
    this.#sum += weight;
    this.#squares += weight * weight;
  }

  /** Kish's effective size. A row of weight 1,000 is still one observation. */
  get rows(): number {
    return this.#sum ** 2 / this.#squares;
  }
}
